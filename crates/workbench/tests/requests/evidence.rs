//! Negative premises, θ, and the two studies of how premises are chosen.

use figures::{Cell, Report, View, ViewName};
use induction::stored::Stored;
use induction::{Context, Model, Norms, Parameter, Parameters, Scorer};
use sesamoid_workbench::ids::{LanguageId, ReasonerId};
use sesamoid_workbench::requests::{Compare, Export, NearestRecorded, RecordedAnswer, RunModel};
use studies::dataset::Content;
use studies::stimuli::random_arguments;
use studies::{Item, Observations, Observed, Study, Task};

use crate::playground::on;
use crate::{Bench, argument, in_project, unrated};

fn gaps(study: &str) -> Vec<(String, f64)> {
    let view = View { study: study.parse().ok(), ..View::new(ViewName::Study) };
    let report = Bench::default().view(view).expect("the study is bundled");
    let table = report.tables().find(|table| table.name.starts_with("effect")).expect("it has an effect");
    let gap = |cell: &Cell| if let Cell::Number(gap, _) = cell { *gap } else { f64::NAN };
    table.rows.iter().map(|row| (row.cells[0].to_string(), gap(&row.cells[4]))).collect()
}

#[test]
fn both_studies_set_people_beside_the_scm_bayes_and_seven_recorded_models() {
    let ransom = (-0.073 - 0.079) / 2.0 - (0.031 + 0.038) / 2.0;
    let hayes = 3.75 / (3.75 + 2.89) - 4.39 / (4.39 + 4.07);
    for (study, peoples) in [("ransom-2016", ransom), ("hayes-2019", hayes)] {
        let gaps = gaps(study);
        assert!((gaps[0].1 - peoples).abs() < 1e-12, "{gaps:?}");
        assert_eq!(gaps[1], ("SCM on everyday".to_owned(), 0.0));
        assert!(gaps[2].0 == "Bayes on everyday, θ by story" && gaps[2].1 / peoples > 0.5, "{gaps:?}");
        assert!(gaps.len() == 10 && gaps.iter().all(|(_, gap)| gap.is_finite()), "{gaps:?}");
    }
}

#[test]
fn a_gap_that_holds_only_as_a_ratio_is_said_to() {
    for (study, is_fragile) in [("ransom-2016", false), ("hayes-2019", true)] {
        let report = Bench::default().view(View { study: study.parse().ok(), ..View::new(ViewName::Study) }).unwrap();
        let finding = &report.figures().next().unwrap().description;
        assert_eq!(finding.contains("the gap of Bayes on everyday, θ by story runs against"), is_fragile, "{finding}");
    }
}

#[test]
fn a_relay_takes_the_bundled_studies_stories_by_default() {
    let mut stories = Vec::new();
    for name in ["ransom-2016", "hayes-2019"] {
        let study = Study::from_json(in_project(&format!("public/data/studies/{name}.json")).as_bytes()).unwrap();
        stories.extend(study.conditions.iter().map(|condition| condition.instructions.as_ref().unwrap().to_string()));
    }
    assert_eq!(stories, Context::OURS);
}

#[test]
fn a_negative_premise_keeps_its_map_and_is_answered_by_bayes_alone() {
    let mut bench = Bench::default();
    let examined = bench.examine(on("everyday"), "lion, not cat -> tiger");
    assert!(!examined.scm.unwrap_err().is_a_fault && bench.fetched == ["data/everyday.json"]);
    let lacking: Vec<_> = examined.map.unwrap().spots.into_iter().filter_map(|spot| spot.as_lacking).collect();
    assert_eq!(lacking, ["cat".parse().unwrap()]);
    let mut run =
        |model, typed| bench.ask(RunModel { model, setting: on("everyday"), argument: argument(typed), width: 328 });
    assert!(run(Model::MaxSim, "lion, not cat -> tiger").words.contains("no account"));
    // Neither of these animals is among the members of the tree's class.
    let bayes = run(Model::Bayes, "lion, not raccoon -> ferret");
    let chance = |name: &str| bayes.chances.iter().find(|(word, _)| word.name() == name).unwrap().1;
    assert_eq!([chance("lion"), chance("raccoon")], [1.0, 0.0]);
    assert!((chance("ferret") - bayes.strength.unwrap()).abs() < 1e-12);
    assert!(bayes.picture.unwrap().svg.contains("not raccoon"));
}

#[test]
fn a_plain_arguments_record_never_answers_for_one_that_says_more() {
    let (mut bench, model) = (Bench::default(), LanguageId::Model("openai-community/gpt2".to_owned()));
    let plain = argument("lion -> tiger");
    let told = plain.clone().with_context(Context::OURS[0].parse().ok());
    for more in [argument("lion, not cat -> tiger"), argument("Lions have fur. Do tigers?"), told] {
        assert_eq!(bench.ask(RecordedAnswer { model: model.clone(), argument: more.clone() }), None);
        assert_eq!(bench.ask(NearestRecorded { model: model.clone(), argument: more }), Some(plain.clone()));
    }
}

#[test]
fn an_export_keeps_every_part_of_an_argument() {
    let mut bench = Bench::default();
    let told = argument("Lions can swim but cats can't. Can cows?").with_context("=1+1".parse().ok());
    bench.open("mine", unrated(&[told, argument("lion -> cow")]));
    assert_eq!(
        bench.ask(Export { data: "mine".to_owned() }).text,
        "premises,conclusion,property,context\nlion + not cat,cow,can swim,'=1+1\nlion,cow,,\n"
    );
}

#[test]
fn theta_is_fitted_only_when_that_is_asked_for() {
    let (scorer, mut parameters) = (Scorer::new(Norms::Leuven.similarities()), Parameters::default());
    parameters.set_value(&Parameter::THETA, 0.75).unwrap();
    let rated = |argument| (scorer.strength(Model::Bayes.with(&parameters), &argument).unwrap(), argument);
    let trials: Vec<_> = random_arguments(scorer.source(), 3, 40)
        .into_iter()
        .map(rated)
        .map(|(rating, one)| Observed::once(Item::single(&one), Some(rating)))
        .collect();
    let mut bench = Bench::default();
    bench.open("mine", Content::Observations(Observations::new(Task::Rating, trials)));
    let first_table = |report: Report| report.tables().next().unwrap().to_csv();
    for fitted in [None, Some(&Parameter::THETA)] {
        let mut parameters = Parameters::default();
        parameters.fit(fitted);
        let view = View {
            parameters: parameters.clone(),
            ..View::of(ViewName::Explanation, ReasonerId::Own("mine".to_owned()))
        };
        let explained = first_table(bench.view(view).unwrap());
        assert_eq!(
            explained.contains("Bayes on leuven,model,\"λ = 0.5, θ = 0.75\",1.000000"),
            fitted.is_some(),
            "{explained}"
        );
        assert_eq!(explained.contains('θ'), fitted.is_some());
        let models = vec![ReasonerId::on(Model::Bayes, Norms::Leuven)];
        let compared = first_table(bench.ask(Compare {
            data: "mine".to_owned(),
            models,
            parameters,
            grouping: Default::default(),
            width: None,
        }));
        assert_eq!(compared.contains("with θ fitted (best θ = 0.75)"), fitted.is_some(), "{compared}");
    }
}
