//! What the story's prose says of its numbers is true of the engine's.

use std::collections::BTreeMap;

use figures::{View, ViewName};
use induction::{Norms, Phenomenon};
use sesamoid_workbench::ids::{LanguageId, ReasonerId, StudyId};
use sesamoid_workbench::requests::{Facts, RecordedAnswer};
use sesamoid_workbench::{Answerer, STAND_IN_RUN, stand_in_run};
use studies::analysis::{Design, Finding, Verdict};

use crate::{Bench, argument, in_project};

fn facts() -> BTreeMap<String, String> {
    Bench::default().ask(Facts {}).into_iter().collect()
}

#[test]
fn each_claim_holds() {
    let facts = facts();
    let number = |name: &str| facts[name].replace('−', "-").parse::<f64>().unwrap();
    for rising in [
        "horse-bat horse-zebra",
        "narrow-coverage horse-coverage",
        "polar-coverage horse-coverage",
        "narrow-coverage diverse-coverage",
        "polar-coverage diverse-coverage",
        "maxsim-diverse maxsim-narrow",
        "scm-narrow scm-diverse",
        "gpt3-general gpt3-specific scm-specific",
        "gpt3-specific hybrid-specific",
        "gpt3-general hybrid-general",
        "median-diversity-general median-typicality",
        "median-diversity-general median-similarity",
        "follow-up-stand-in follow-up-gpt4",
        "sparrow-bat-anatomy mouse-bat-anatomy",
        "mouse-bat-behaviour sparrow-bat-behaviour",
        "kinds-gpt2 kinds-features",
        "helpful-after helpful-before",
        "random-before random-after",
        "elephant-scm possum-scm hamster-scm",
        "possum-gpt2 elephant-gpt2 hamster-gpt2",
    ] {
        let values: Vec<f64> = rising.split(' ').map(number).collect();
        assert!(values.is_sorted_by(|a, b| a < b), "{rising}: {values:?}");
    }
    assert!(number("median-diversity-general") <= 0.5 && number("median-typicality") > 0.55);
    assert!(3.0 * (number("hamster-gpt2") - number("possum-gpt2")) < number("hamster-scm") - number("elephant-scm"));
    let to_lion = |name: &str| Norms::Leuven.similarities().between(&"lion".parse().unwrap(), &name.parse().unwrap());
    assert!(to_lion("polar bear") < to_lion("horse") && to_lion("horse") < to_lion("tiger"));
}

#[test]
fn the_stand_in_shows_what_the_story_and_the_readme_say() {
    let (facts, mut bench) = (facts(), Bench::default());
    let number = |name: &str| facts[name].replace('−', "-").parse::<f64>().unwrap();
    for set in ["specific", "general"] {
        assert!((number(&format!("stand-in-{set}")) - number(&format!("gpt3-{set}"))).abs() < 0.1);
        assert!(in_project("README.md").contains(&facts[&format!("stand-in-{set}")]));
    }
    assert!((0.5..0.52).contains(&number("stand-in-crossed-median")));
    bench.ask(Facts {});
    let run = bench.workbench.catalogue().unwrap().runs.iter().find(|run| run.id == STAND_IN_RUN).unwrap();
    for (design, phenomenon, verdict) in [
        (Design::Paper, Phenomenon::Similarity, Verdict::Shows),
        (Design::Paper, Phenomenon::Typicality, Verdict::Unclear),
        (Design::Paper, Phenomenon::DiversityGeneral, Verdict::Unclear),
        (Design::Paper, Phenomenon::DiversitySpecific, Verdict::Unclear),
        (Design::Crossed, Phenomenon::DiversityGeneral, Verdict::Shows),
    ] {
        let found = run.summary.findings.iter().find(|one| (one.design, one.phenomenon) == (design, Some(phenomenon)));
        assert_eq!(found.map(Finding::verdict), Some(verdict), "{design} {phenomenon}");
    }
    let figure = bench.view(View::new(ViewName::Figure3)).unwrap().tables().next().unwrap().to_csv();
    assert!(figure.lines().last().unwrap().starts_with("SmolLM2-1.7B-Instruct,general,recorded,"));
}

#[test]
fn size_brings_no_steady_gain() {
    let figure = Bench::default().view(View::new(ViewName::Figure3)).unwrap().tables().next().unwrap().to_csv();
    for set in ["specific", "general"] {
        let rows = figure
            .lines()
            .map(|row| row.split(',').collect::<Vec<_>>())
            .filter(|row| row[1..3] == [set, "recorded"] && row[0].contains("GPT"));
        let fits: Vec<f64> = rows.map(|row| row[3].parse().unwrap()).collect();
        assert!(fits.len() >= 4 && !fits.is_sorted() && !fits.is_sorted_by(|a, b| a > b), "{set}: {fits:?}");
    }
}

#[test]
fn both_models_are_recorded_on_the_storys_own_arguments() {
    let mut bench = Bench::default();
    for typed in "mouse>possum horse>zebra horse>bat lion>mammal lion+tiger>mammal lion+hamster>mammal lion+horse>mammal tiger+hamster>sheep tiger+lion>sheep".split(' ') {
        for name in [Answerer::Gpt2, Answerer::StandIn].map(Answerer::model) {
            let answered = bench.ask(RecordedAnswer { model: LanguageId::Model(name.to_owned()), argument: argument(typed) });
            assert_eq!(answered.and_then(|answered| answered.raw).map(|(setup, _)| setup.model).as_deref(), Some(name), "{typed}");
        }
    }
}

#[test]
fn the_follow_ups_report_has_the_stand_in_on_every_rated_set_and_its_mark_opens_the_same_fit() {
    let mut bench = Bench::default();
    for view in [View::new(ViewName::Study), View::of(ViewName::Study, stand_in_run())] {
        let report = bench.view(view).unwrap();
        let fits = report.tables().find(|table| table.name == "fits-2024").unwrap().to_csv();
        let own: Vec<&str> = fits.lines().filter(|row| row.contains("SmolLM2-1.7B-Instruct,recorded")).collect();
        assert_eq!(own.len(), 12, "{own:?}");
    }
    let people = ReasonerId::People(StudyId::follow_up());
    let fit = View::of(ViewName::Fit, stand_in_run()).against(people).part("mammals, specific, single-premise");
    assert!(bench.view(fit).unwrap().tables().any(|table| table.rows.len() == 159));
}
