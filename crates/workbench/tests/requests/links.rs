//! A report depends only on its link, and says when its words are the user's own.

use figures::{Report, Target, View, ViewName};
use induction::Norms;
use induction::stored::Stored;
use sesamoid_workbench::ids::{ReasonerId, Rival};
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

#[test]
fn every_way_from_a_users_report_to_the_playground_is_private() {
    let mut bench = Bench::default();
    bench.open("mine", ratings());
    let report = bench.view(report_on("mine")).unwrap();
    let mut ways = 0;
    for target in report.tables().flat_map(|table| &table.rows).flat_map(|row| &row.target) {
        if let Target::Arguments(_, shown) = target {
            assert!(shown.is_private);
            ways += 1;
        }
    }
    assert!(ways >= 6, "{ways}");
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
