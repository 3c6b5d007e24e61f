//! The model that reads the property, and the study of Heit and Rubinstein.

use classroom::DesignLink;
use figures::{View, ViewName};
use induction::{Model, Parameters};
use sesamoid_workbench::ids::{StudyId, TableId};
use sesamoid_workbench::protocol::{Setting, Starter};
use sesamoid_workbench::requests::{Examine, RunModel, StartDesign};
use studies::design::Design;

use crate::{Bench, argument};

#[test]
fn the_table_is_fetched_only_for_the_model_that_needs_it() {
    let (mut bench, source) = (Bench::default(), TableId::Everyday.into());
    let setting = Setting { source, stand_ins: false, placements: Vec::new(), parameters: Parameters::default() };
    let argument = argument("mice -> bats").with_property("have a liver".parse().ok());
    let examined = bench.ask(Examine { setting: setting.clone(), argument: argument.clone(), width: 360 });
    assert!(examined.remarks.iter().any(|remark| remark.starts_with("The SCM ignores the property")));
    assert!(!bench.fetched.iter().any(|path| path.contains("features")));
    let answer = bench.ask(RunModel { model: Model::Features, setting, argument, width: 360 });
    assert!(answer.features.is_some_and(|working| working.is_model_labelled) && !answer.words.contains("ignores"));
    assert!(bench.fetched.contains(&"data/features.json".to_owned()));
}

#[test]
fn the_study_sets_people_beside_features_the_scm_and_the_recorded_models() {
    let report =
        Bench::default().view(View { study: Some(StudyId::properties()), ..View::new(ViewName::Study) }).unwrap();
    let figure = report.figures().next().unwrap();
    assert!(
        figure.description.starts_with("Changes as people do: Features on everyday (model-labelled)"),
        "{}",
        figure.description
    );
    assert!(figure.description.ends_with("Does not change at all: SCM on everyday."), "{}", figure.description);
    assert_eq!(
        figure.table.to_csv().lines().filter(|row| row.contains(",recorded,") && row.contains(",14,")).count(),
        7
    );
}

#[test]
fn the_lines_cross_for_people_and_for_features_and_not_for_the_scm() {
    let report = Bench::default().view(View::new(ViewName::Crossing)).unwrap();
    let reverses = "mice for anatomy, and sparrows for behaviour";
    let expected = format!("People, 1994: {reverses}. Features: {reverses}. SCM: mice for both.");
    assert!(report.figures().next().unwrap().description.starts_with(&expected));
}

#[test]
fn the_starter_asks_each_pair_under_both_properties() {
    let design =
        Design::from_link(&Bench::default().ask(StartDesign { starter: Starter::Study(StudyId::properties()) }))
            .unwrap();
    let labelled =
        |label| design.conditions[0].items.iter().filter(|item| item.label.as_deref() == Some(label)).count();
    assert_eq!((design.faults().len(), labelled("anatomy"), labelled("behaviour")), (0, 14, 14));
}
