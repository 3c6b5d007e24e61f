//! A report depends only on its link, and says when its words are the user's own.

use classroom::{ClassResults, LabResult, Wanted};
use figures::{Report, Target, View, ViewName};
use induction::stored::Stored;
use induction::{Model, Norms};
use sesamoid_workbench::ids::{ReasonerId, Rival, StudyId, TableId};
use sesamoid_workbench::protocol::ClassCodes;
use sesamoid_workbench::requests::{Download, PoolCodes};
use studies::dataset::{Content, Dataset};
use studies::{Item, Observations, Observed, Task};

use crate::{Bench, argument, in_project};

fn ratings() -> Content {
    let rated = [("tiger", 0.9), ("wolf", 0.6), ("cat", 0.7), ("cow", 0.3), ("bat", 0.1), ("mouse", 0.2)];
    let observed = |(word, mean)| Observed::once(Item::single(&argument(&format!("lion > {word}"))), Some(mean));
    Content::Observations(Observations::new(Task::Rating, rated.map(observed).into()))
}

fn report_on(name: &str) -> View {
    View::of(ViewName::Dataset, ReasonerId::Own(name.to_owned()))
}

fn names(report: &Report, model: &str) -> bool {
    report.tables().any(|table| table.name == "fits" && table.to_csv().contains(model))
}

#[test]
fn another_file_joins_a_report_only_when_its_link_names_it() {
    let mut bench = Bench::default();
    bench.open("mine", ratings());
    let alone = bench.view(report_on("mine")).unwrap();
    bench.open("a copy", ratings());
    bench.open("likeness", Content::Similarities(Norms::Leuven.similarities().clone()));
    assert!(bench.view(report_on("mine")).unwrap() == alone && !names(&alone, "a copy"));

    let models = vec![Rival::Site, Rival::One(ReasonerId::Own("a copy".to_owned()))];
    assert!(names(&bench.view(View { models, ..report_on("mine") }).unwrap(), "a copy"));
}

/// For each way from a report to the playground, whether it is private.
fn privacy(bench: &mut Bench, view: View) -> Vec<bool> {
    let report = bench.view(view).expect("the view has a report");
    let targets = report.tables().flat_map(|table| &table.rows).flat_map(|row| &row.target);
    let targets = targets.chain(report.figures().flat_map(|figure| &figure.marks).flat_map(|mark| &mark.target));
    targets.filter_map(|it| if let Target::Arguments(_, shown) = it { Some(shown.is_private) } else { None }).collect()
}

#[test]
fn every_way_from_a_users_words_to_the_playground_is_private_and_no_other() {
    let mut bench = Bench::default();
    bench.open("mine", ratings());
    bench.open("likeness", Content::Similarities(Norms::Osherson.similarities().clone()));
    let code = |student| LabResult {
        class: 1,
        student,
        chose_stronger: [student > 0; 11],
        ranking: Some([0, 1, 2, 3, 4, 5, 6, 7]),
    };
    let codes = (0..4).map(|student| format!("{}\n", code(student))).collect();
    let shared = bench.ask(PoolCodes { class: ClassCodes { study: None, codes, wanted: Wanted::AllClasses } }).shared;
    let class = ReasonerId::People(StudyId::Class(ClassResults::id(None, &shared)));
    for (view, is_private) in [
        (report_on("mine"), true),
        (View::of_source(ViewName::Pairs, TableId::Own("likeness".to_owned())), true),
        (View::of(ViewName::Dataset, class.clone()), true),
        (View::of(ViewName::Fit, ReasonerId::Cognitive(Model::Scm, None)).against(class), true),
        (View::new(ViewName::Pairs), false),
        (View::new(ViewName::Fit), false),
    ] {
        let ways = privacy(&mut bench, view.clone());
        assert!(ways.len() >= 6 && ways.iter().all(|&way| way == is_private), "{view:?}: {ways:?}");
    }
}

#[test]
fn a_download_has_the_contrast_that_was_on_screen_and_no_other_column() {
    let rows = ["a,tiger,6,near,Ann", "a,cow,2,far,Ann", "b,wolf,7,near,Ben", "b,bat,1,far,Ben", "c,cat,5,near,Cy"];
    let rows: String = rows.map(|row| format!("lion,{row}\n")).concat();
    let file = format!("premises,participant,conclusion,rating (1 to 7),reach (label),nickname (label)\n{rows}");
    let file = file + "lion,c,mouse,3,between,Cy\n";
    let mut bench = Bench::default();
    bench.open(
        "mine",
        import::read("mine.csv", file.as_bytes(), &Default::default()).unwrap().datasets.remove(0).content,
    );
    let shown = bench.view(report_on("mine")).unwrap();
    let packed = bench.ask(Download { view: report_on("mine"), title: String::new() });
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(packed)).unwrap();
    let mut text_of = |name: &str| std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
    let cells = shown.tables().find(|table| table.name == "cells").unwrap().to_csv_file();
    assert!(cells.contains("near"), "{cells}");
    assert_eq!(text_of("cells.csv"), cells);
    assert!(!text_of("inputs/1.json").contains("Ann"));
}

#[test]
fn stored_ranks_open_whole_and_have_a_report() {
    let stored = in_project("crates/studies/tests/fixtures/dataset-v4.json");
    let dataset = Dataset::from_json(stored.as_bytes()).unwrap();
    assert_eq!((dataset.to_json(), dataset.summary().as_str()), (stored, "9 ranks of 3 arguments"));
    let mut bench = Bench::default();
    bench.open("ranks", dataset.content);
    assert!(names(&bench.view(report_on("ranks")).unwrap(), "SCM"));
}
