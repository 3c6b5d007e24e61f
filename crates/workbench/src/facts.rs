//! The numbers in the prose of the site's own pages.

use induction::{
    Argument, CognitiveModel, Model, Norms, Origin, Phenomenon, Prompt, Responses, Scorer, Taxonomy, list_in_words,
};
use studies::analysis::{Catalogue, Design, Finding, RecordedRun, Verdict, ranking_fit};
use studies::{Measure, RankedSet, bundled};

use crate::ids::{LanguageId, ReasonerId, StudyId};
use crate::{Answerer, DEFAULT_REPRESENTATION, STAND_IN_RUN, Stop, Workbench, default_run, stand_in_run};

fn two_decimals(value: f64) -> String {
    induction::digits::rounded(value, 2)
}

impl Workbench {
    /// Each fact's name and text.
    pub(crate) fn facts(&self) -> Result<Vec<(String, String)>, Stop> {
        Ok([facts(self.catalogue()?), self.later_facts()?].concat())
    }

    /// Those beyond the paper.
    fn later_facts(&self) -> Result<Vec<(String, String)>, Stop> {
        let (everyday, mut facts) = (self.everyday()?, Vec::new());
        for animal in ["possum", "hamster", "elephant"] {
            let argument = Argument::known("mouse", animal);
            let table = everyday.table(&argument.categories().collect::<Vec<_>>(), &[])?;
            let scm = Scorer::new(&table).strength(CognitiveModel::default(), &argument).ok();
            let recorded = |whose: Answerer| -> Result<Option<f64>, Stop> {
                let answered = self.recorded_answer(&LanguageId::Model(whose.model().to_owned()), &argument)?;
                Ok(answered.and_then(|answered| answered.score.strength()))
            };
            let (gpt2, stand_in) = (recorded(Answerer::Gpt2)?, recorded(Answerer::StandIn)?);
            for (whose, strength) in [("scm", scm), ("gpt2", gpt2), ("stand-in", stand_in)] {
                facts.extend(strength.map(|strength| (format!("{animal}-{whose}"), two_decimals(strength))));
            }
            for estimate in everyday.estimates(&argument, &[])? {
                facts.push((format!("{animal}-place"), estimate.place()));
            }
        }
        let sampling = self.study(&StudyId::sampling())?;
        for (effect, condition) in
            sampling.effect.iter().flat_map(|effect| sampling.conditions.iter().map(move |one| (effect, one)))
        {
            let first = effect.peoples_shifts(condition).each.first().copied().flatten();
            for (level, strength) in effect.levels.iter().zip(first.iter().flat_map(|shift| shift.strengths)) {
                facts.push((format!("{}-{level}", condition.name), two_decimals(strength)));
            }
        }
        facts.extend(self.follow_up_facts()?);
        facts.extend(self.property_facts()?);
        Ok(facts)
    }

    /// People's ratings for bats under each kind of property, and who follows them over the whole study.
    fn property_facts(&self) -> Result<Vec<(String, String)>, Stop> {
        let (study, mut facts) = (self.study(&StudyId::properties())?, Vec::new());
        for (effect, condition) in study.effect.iter().zip(&study.conditions) {
            for (variation, shift) in effect.variations.iter().zip(effect.peoples_shifts(condition).each) {
                let (premise, conclusion) =
                    (variation.arguments[0].joined_premises(), variation.arguments[0].conclusion());
                for (level, rating) in effect.levels.iter().zip(shift.iter().flat_map(|shift| shift.strengths)) {
                    facts.push((format!("{premise}-{conclusion}-{level}"), format!("{:.0}", 100.0 * rating)));
                }
            }
        }
        for (id, r) in self.fits_to_changes(&StudyId::properties())? {
            let whose = if let ReasonerId::Cognitive(model, _) = id { model.to_string() } else { id.to_string() };
            facts.push((format!("kinds-{whose}"), two_decimals(r)));
        }
        Ok(facts)
    }

    /// How well GPT-4 and the stand-in follow the people of 2024 from one mammal to another.
    fn follow_up_facts(&self) -> Result<Vec<(String, String)>, Stop> {
        let study = self.study(&StudyId::follow_up())?;
        let Some(part) = study.parts.iter().find(|part| part.name == "mammals, specific, single-premise") else {
            return Ok(Vec::new());
        };
        let gpt4 = part.published.iter().find(|published| published.model == "GPT-4").map(|found| found.measure);
        let stand_in = self.subjects_recorded_on(&study)?.into_iter().find(|run| run.id == stand_in_run());
        let mut facts = Vec::new();
        for (whose, measure) in [("gpt4", gpt4), ("stand-in", stand_in.and_then(|run| part.measure(&run.responses)))] {
            if let Some(Measure::Fit(fit)) = measure {
                facts.push((format!("follow-up-{whose}"), two_decimals(fit.r)));
            }
        }
        Ok(facts)
    }
}

fn stand_in_facts(run: &RecordedRun) -> Vec<(String, String)> {
    let (responses, mut facts) = (run.classic.responses(Origin::Recorded), Vec::new());
    for &set in RankedSet::ALL {
        let fit = ranking_fit(&responses, set).pearson();
        facts.extend(fit.map(|fit| (format!("stand-in-{set}"), two_decimals(fit.r))));
    }
    for Finding { phenomenon, design, tally, median_preference, .. } in &run.summary.findings {
        let Some(phenomenon) = phenomenon else { continue };
        facts.push((format!("stand-in-{design}-{phenomenon}"), format!("{} of {}", tally.won, tally.total())));
        if (*design, *phenomenon) == (Design::Crossed, Phenomenon::DiversityGeneral) {
            facts.extend(median_preference.map(|median| ("stand-in-crossed-median".to_owned(), two_decimals(median))));
        }
    }
    facts
}

/// Each fact's name and text. One that cannot be computed is left out, and the page that needs it is then not built.
fn facts(catalogue: &Catalogue) -> Vec<(String, String)> {
    let mut facts = Vec::new();
    let mut add = |name: &str, text: Option<String>| facts.extend(text.map(|text| (name.to_owned(), text)));
    let leuven = Scorer::new(Norms::Leuven.similarities());
    let strength = |model, premises, conclusion| leuven.strength(model, &Argument::known(premises, conclusion)).ok();
    let (scm, maxsim) = (CognitiveModel::default(), Model::MaxSim.into());
    for (name, model, premises, conclusion) in [
        ("horse-zebra", maxsim, "horse", "zebra"),
        ("horse-bat", maxsim, "horse", "bat"),
        ("narrow-coverage", scm, "lion + tiger", "mammal"),
        ("diverse-coverage", scm, "lion + hamster", "mammal"),
        ("horse-coverage", scm, "lion + horse", "mammal"),
        ("polar-coverage", scm, "lion + polar bear", "mammal"),
        ("scm-diverse", scm, "tiger + hamster", "sheep"),
        ("scm-narrow", scm, "tiger + lion", "sheep"),
        ("maxsim-diverse", maxsim, "tiger + hamster", "sheep"),
        ("maxsim-narrow", maxsim, "tiger + lion", "sheep"),
    ] {
        add(name, strength(model, premises, conclusion).map(two_decimals));
    }
    add("mammals", "mammal".parse().ok().map(|class| Taxonomy::leuven().members_of(&class).len().to_string()));
    let example = bundled::classic_pair(Phenomenon::DiversitySpecific).map(|classic| &classic.pair.stronger);
    add("prompt", example.map(|argument| Prompt::default().ask(argument).completion_text()));
    let gpt3 = bundled::gpt3();
    for classic in bundled::table1() {
        add(&format!("votes-{}", classic.phenomenon()), Some(classic.votes.to_string()));
        add(&format!("gpt3-{}", classic.phenomenon()), gpt3.preference(&classic.pair).share.map(two_decimals));
    }
    for violin in &bundled::published().figure1 {
        add(&format!("median-{}", violin.phenomenon), Some(two_decimals(violin.median)));
    }
    let on_osherson = Scorer::new(Norms::Osherson.similarities()).responses(scm, bundled::classic_arguments());
    let fit = |responses: &Responses, set| ranking_fit(responses, set).pearson().map(|fit| two_decimals(fit.r));
    let hybrids = catalogue
        .representations
        .iter()
        .find(|recorded| recorded.id == DEFAULT_REPRESENTATION)
        .map_or(&[][..], |recorded| &recorded.hybrids);
    for &set in RankedSet::ALL {
        add(&format!("count-{set}"), Some(bundled::ranked(set).count().to_string()));
        add(&format!("scm-{set}"), fit(&on_osherson, set));
        add(&format!("gpt3-{set}"), fit(&gpt3, set));
        add(&format!("hybrid-{set}"), Some(two_decimals(bundled::published().figure2b.on(set))));
        add(
            &format!("minilm-{set}"),
            hybrids.iter().find(|fit| fit.set == set).map(|fit| two_decimals(fit.correlation.r)),
        );
        add(
            &format!("shuffled-{set}"),
            hybrids.iter().find(|fit| fit.set == set).map(|fit| two_decimals(fit.shuffled.high)),
        );
    }
    add("hybrid-alpha", Some(bundled::published().figure2b_alpha.to_string()));
    let by_paper_prompt: Vec<_> =
        catalogue.runs.iter().filter(|run| run.classic.setup.prompt == Prompt::default()).collect();
    let shows_diversity = |run: &&&RecordedRun| {
        let is_test = |finding: &&Finding| {
            finding.design == Design::Crossed && finding.phenomenon == Some(Phenomenon::DiversityGeneral)
        };
        run.summary.findings.iter().find(is_test).is_some_and(|finding| finding.verdict() == Verdict::Shows)
    };
    let showing: Vec<String> =
        by_paper_prompt.iter().filter(shows_diversity).map(|run| run.classic.setup.label()).collect();
    add("recorded-models", Some(by_paper_prompt.len().to_string()));
    add(
        "showing-diversity",
        Some(if showing.is_empty() { "none".to_owned() } else { format!("only {}", list_in_words(&showing)) }),
    );
    let gpt2 = catalogue
        .runs
        .iter()
        .find(|run| ReasonerId::Recorded(run.id.clone()) == default_run())
        .and_then(|run| run.classic.answer(&bundled::classic_pair(Phenomenon::DiversitySpecific)?.pair.stronger));
    if let Some(answer @ induction::Answer::YesNo { log_p_yes, log_p_no }) = gpt2 {
        add("gpt2-yes", Some(format!("{:.1}%", 100.0 * log_p_yes.exp())));
        add("gpt2-no", Some(format!("{:.1}%", 100.0 * log_p_no.exp())));
        add("gpt2-strength", answer.score(induction::Reading::YesNo).strength().map(two_decimals));
    }
    facts.extend(catalogue.runs.iter().filter(|run| run.id == STAND_IN_RUN).flat_map(stand_in_facts));
    facts
}
