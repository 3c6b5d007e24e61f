use classroom::{Answers, ClassResults, DesignLink, Experiment, Wanted};
use figures::{Report, Table, View, ViewName};
use induction::{Phenomenon, Taxonomy};
use sesamoid_workbench::ids::{ReasonerId, StudyId};
use sesamoid_workbench::protocol::{ClassCodes, Starter};
use sesamoid_workbench::requests::{Draw, PoolCodes, StartDesign, Topic};
use studies::design::Design;

use crate::{Bench, in_project};

fn draw(bench: &mut Bench, topic: Topic) -> Report {
    bench.ask(Draw { topic, width: 360, max_rows: None })
}

fn rows(report: &Report, name: &str) -> Vec<String> {
    let table: &Table = report.tables().find(|table| table.name == name).unwrap_or_else(|| panic!("no table {name}"));
    table.rows.iter().map(|row| row.cells.iter().map(ToString::to_string).collect::<Vec<_>>().join("|")).collect()
}

#[test]
fn every_starter_is_ready_to_run_and_has_predictions() {
    let mut bench = Bench::default();
    let studies = ["hayes-2019", "ransom-2016"].map(|name| Starter::Study(StudyId::Bundled(name.to_owned())));
    let phenomena = Phenomenon::ALL.iter().map(|&phenomenon| Starter::Phenomenon(phenomenon, 1));
    for starter in studies.into_iter().chain([Starter::Classic]).chain(phenomena) {
        let link = bench.ask(StartDesign { starter: starter.clone() });
        let design = Design::from_link(&link).unwrap();
        assert_eq!(design.faults(), [""; 0], "{starter:?}");
        assert!(link.len() < 900, "{starter:?} has {} characters", link.len());
        let scm = rows(&draw(&mut bench, Topic::Predictions(link)), "predictions").remove(0);
        assert!(scm.starts_with("SCM|") && !scm.contains('–'), "{starter:?}: {scm}");
        let class =
            |item: &studies::Item| Taxonomy::leuven().class_of(&item.stimulus.argument().premises()[0]).cloned();
        assert!(
            design.conditions[0].items.iter().any(|item| class(item) != class(&design.conditions[0].items[0])),
            "{starter:?}"
        );
    }
}

#[test]
fn a_sampling_studys_predictions_include_the_recorded_model_under_each_story() {
    let mut bench = Bench::default();
    let link = bench.ask(StartDesign { starter: Starter::Study(StudyId::Bundled("hayes-2019".to_owned())) });
    let predicted = rows(&draw(&mut bench, Topic::Predictions(link)), "predictions");
    assert_eq!(predicted[0], "SCM|0.483|0.497|0.483|0.497|estimated");
    assert!(predicted.iter().any(|row| row.starts_with("GPT-2|") && row.ends_with("|recorded") && !row.contains('–')));
}

#[test]
fn a_classs_own_similarities_reach_the_scm_and_its_chatbots_stay_apart() {
    let design = Design::from_file(in_project("crates/classroom/tests/fixtures/design-v1.json").as_bytes()).unwrap();
    let experiment = Experiment::of(design.clone()).unwrap();
    let given = |student: u32| {
        (0..13).map(|slot| ((student * student + slot * (student + 2)) % 7 + 1) as u8).collect::<Vec<_>>()
    };
    let mut codes: Vec<String> =
        (0..10).map(|student| Answers::new(7, student, experiment.id(), &given(student)).to_string()).collect();
    codes.push(Answers::new(7, 0, experiment.id(), &[7, 0, 1]).by_chatbot("=Bot").to_string());
    let class = ClassCodes { study: Some(design.to_link()), codes: codes.join("\n"), wanted: Wanted::Class(7) };
    let mut bench = Bench::default();
    let summary = bench.ask(PoolCodes { class: class.clone() });
    assert_eq!((summary.in_conditions, summary.chatbots, summary.counted), (vec![5, 5], 1, codes));
    let results = StudyId::Class(ClassResults::id(class.study.as_deref(), &summary.shared));
    let report = bench.view(View::of(ViewName::Dataset, ReasonerId::People(results))).unwrap();
    assert!(rows(&report, "chatbots")[0].starts_with("=Bot (pasted)|1|"));
    assert!(rows(&report, "chatbot-items")[1].ends_with("|–"));

    assert_eq!(rows(&report, "cells").len(), 4);
    let strengths = report.tables().find(|table| table.name == "strengths").unwrap();
    assert!(strengths.columns.iter().any(|column| column.heading == "SCM on the class's similarities"));
}

#[test]
fn a_table_gives_conditions_stories_and_labels_or_names_what_is_wrong() {
    use sesamoid_workbench::importing::design_in;
    let header = "My study\n\nCondition;Premises;Conclusion;Context;Label\n";
    let table = format!(
        "{header}told;lions + tigers;mammal;Hello.;narrow\ntold;lion + mouse;mammal;Hello.;diverse\nplain;lions + tigers;mammal;;narrow\n"
    );
    let (design, _) = design_in("items.csv", table.as_bytes()).unwrap();
    let conditions: Vec<_> =
        design.conditions.iter().map(|one| (one.name.as_str(), one.instructions.is_some(), one.items.len())).collect();
    assert_eq!((conditions, design.faults()), (vec![("told", true, 2), ("plain", false, 1)], vec![]));
    assert_eq!(design.conditions[0].items[1].label.as_deref(), Some("diverse"));
    let mixed = design_in("items.csv", table.replacen("Hello.", "Goodbye.", 1).as_bytes()).unwrap_err();
    assert!(mixed.to_string().contains("“told” has several cover stories"));
}
