//! A study that nobody has taken yet: where to start, what the models predict, and what a class could find.

use classroom::{DesignLink, Experiment, RISK_OF_A_GAP};
use figures::reports::Predicted;
use figures::{Report, Shown, Subject, reports};
use induction::stats::mean;
use induction::stored::Stored;
use induction::{
    Argument, Model, Norms, Origin, Pair, Parameter, Parameters, Phenomenon, Reasoner, Responses, capitalise,
};
use studies::design::Design;
use studies::{Generator, Item, Part, Study, bundled};

use super::evaluation::note_what_is_ignored;
use crate::ids::{LanguageId, ReasonerId, StudyId, TableId};
use crate::protocol::{File, Starter};
use crate::subjects::{Asked, subject_of};
use crate::{Stop, Workbench, default_run};

const GENERATED_PAIRS: usize = 6;
const CLEAREST: usize = 200;
const LISTED_REASONS: usize = 6;

/// Each item's values, and each label's means. A model that lacks one of a label's items has no mean for it.
pub(super) fn predictions(study: &Study, subjects: &[Subject]) -> Report {
    let (mut means, mut items) = (Vec::new(), Vec::new());
    for part in &study.parts {
        let condition = (study.parts.len() > 1).then_some(part.title.as_str());
        let all: Vec<&Item> = part.observations.items.iter().map(|observed| &observed.item).collect();
        let means_over = |over: &[&Item]| {
            let of_model = |model: &Subject| {
                mean(over.iter().map(|one| model.responses.value(&one.stimulus)).collect::<Option<Vec<_>>>()?)
            };
            subjects.iter().map(of_model).collect()
        };
        for (at, item) in all.iter().enumerate() {
            let label = item.label.as_deref();
            items.push(Predicted { condition, label, item: item.stimulus.in_words(), values: means_over(&[item]) });
            if all[..at].iter().all(|earlier| earlier.label != item.label) {
                // The row that has no label is "All items".
                let alike: Vec<&Item> =
                    all.iter().copied().filter(|other| label.is_none() || other.label == item.label).collect();
                means.push(Predicted { condition, label, item: String::new(), values: means_over(&alike) });
            }
        }
    }
    let models: Vec<_> = subjects.iter().map(|subject| (subject.name(), subject.origin())).collect();
    study.parts.first().map(|part| reports::predictions(&models, part.task(), &means, &items)).unwrap_or_default()
}

/// Each reason why a model has no strength, since any one of them may be a typo that participants would see.
fn explain_gaps(report: &mut Report, subject: &Subject, arguments: &[&Argument]) {
    let notes = arguments.iter().filter_map(|argument| subject.responses.score(argument)?.note());
    let mut reasons: Vec<String> = notes.map(|note| capitalise(note.trim_end_matches('.'))).collect();
    reasons.sort();
    reasons.dedup();
    if reasons.len() > LISTED_REASONS {
        reasons = vec![format!("{}. There are {} more like this", reasons[0], reasons.len() - 1)];
    }
    reasons
        .iter()
        .for_each(|reason| report.warning(format!("{reason}{}", if reason.ends_with('?') { "" } else { "." })));
    if subject.estimated > 0 {
        report.note("Nobody rated some of these words, so the cognitive models' values are estimated.");
    }
}

/// The clearest pair of each class in turn, since the very clearest are nearly all of reptiles.
fn varied_pairs(phenomenon: Phenomenon, seed: u32) -> Vec<Pair> {
    let leuven = Norms::Leuven.similarities();
    let mut clearest = Vec::new();
    for pair in Generator::new(leuven, seed.into()).pairs(phenomenon, CLEAREST) {
        let class = leuven.taxonomy().class_of(&pair.stronger.premises()[0]);
        clearest.push((clearest.iter().filter(|(_, earlier, _)| *earlier == class).count(), class, pair));
    }
    clearest.sort_by_key(|(turn, ..)| *turn);
    clearest.into_iter().map(|(.., pair)| pair).take(GENERATED_PAIRS).collect()
}

pub(super) fn plan(link: &str, students: usize, effect_size: f64) -> Result<Report, Stop> {
    let (experiment, mut report) = (Experiment::of(Design::from_link(link)?)?, Report::default());
    let minutes = experiment.minutes();
    report
        .text(format!("It takes about {minutes} minute{}, at an unhurried pace.", if minutes == 1 { "" } else { "s" }));
    if let (pairs @ 1.., ratings) = experiment.similarity_load(students) {
        let each = experiment.compared_by(0).len();
        report.text(format!(
            "That includes {each} of the {pairs} similarity ratings. Each pair will be rated about {ratings:.0} times."
        ));
    }
    let gap = experiment.chance_of_unrated_pairs(students);
    if gap > RISK_OF_A_GAP {
        report.warning(format!(
            "With {students} people, the chance is {:.0}% that some pairs are rated by nobody, and the models could then not \
             use the class's similarities. Name fewer things, find more people, or deal the ratings for fewer.",
            100.0 * gap
        ));
    }
    let chances = experiment.chances(students, effect_size);
    report.table(reports::chances(&chances, students));
    report.note(match chances[..] {
        [] => "So far there is nothing to test, though models can be fitted. Give the items two labels, or add a condition.".to_owned(),
        _ => format!(
            "This assumes a real effect of d = {effect_size}, a class that splits evenly, and two-sided t-tests at 5%, shared \
             among tests of one kind. Nobody knows the true size beforehand, and the models do not predict it."
        ),
    });
    Ok(report)
}

impl Workbench {
    pub(crate) fn start_design(&self, starter: &Starter) -> Result<String, Stop> {
        let design = match starter {
            Starter::Classic => Design::classic(bundled::table1()),
            Starter::Study(id) => Design::of_study(&*self.study(id)?)
                .map_err(|error| Stop::failed(format!("That study cannot be a start: {error}.")))?,
            Starter::Phenomenon(phenomenon, seed) => {
                Design::of_pairs(phenomenon.title(), &varied_pairs(*phenomenon, *seed))
            }
        };
        Ok(design.to_link())
    }

    pub(crate) fn design_file(&self, link: &str) -> Result<File, Stop> {
        let design = Design::from_link(link)?;
        let words: Vec<&str> =
            design.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        Ok(File { name: format!("{}.study.json", words.join("-").to_lowercase()), text: design.to_json() })
    }

    /// Every cognitive model on the everyday words, and the site's language model where its answers are recorded.
    pub(super) fn design_predictions(&self, link: &str) -> Result<Report, Stop> {
        let study = Design::from_link(link)?.study();
        let arguments: Vec<&Argument> = study.parts.iter().flat_map(Part::arguments).collect();
        let (mut report, mut subjects) = (Report::default(), Vec::<Subject>::new());
        let mut taught = Parameters::default();
        taught.set(&Parameter::THETA, "1").expect("1 is a value of θ");
        let defaults = Model::ALL.iter().map(|&model| (model, Parameters::default(), ""));
        for (model, parameters, assumption) in defaults.chain([(Model::Bayes, taught, ", if picked to teach")]) {
            let asked = Asked { study: &study, arguments: &arguments, parameters: &parameters };
            let mut subject = self.subject(&ReasonerId::on(model, TableId::Everyday), asked)?;
            subject.responses.reasoner.name = model.declaration().label_with_caveat() + assumption;
            subjects.push(subject);
        }
        let recorded = self.recorded_on(&arguments)?;
        let is_recorded = recorded.is_some();
        subjects.extend(recorded.map(|responses| subject_of(default_run(), responses, Shown::default())));
        report.append(predictions(&study, &subjects));
        explain_gaps(&mut report, &subjects[0], &arguments);
        note_what_is_ignored(&mut report, &subjects, &arguments);
        if !is_recorded && !arguments.is_empty() {
            report.note("No language model's answers to these items are recorded. You can ask a chatbot, or run a model on the study's file.");
        }
        Ok(report)
    }

    fn recorded_on(&self, arguments: &[&Argument]) -> Result<Option<Responses>, Stop> {
        let name = default_run().to_string();
        let setup = &self.listed_run(&name)?.classic.setup;
        let model = LanguageId::Model(setup.model.clone());
        let mut responses = Responses::new(Reasoner::new(&setup.label(), induction::Kind::Language, Origin::Recorded));
        let mut in_studies = Vec::new();
        for (study, _) in self.listed_studies()?.iter().filter(|_| arguments.iter().any(|one| !one.is_plain())) {
            let is_recorded =
                |study: &StudyId| Ok::<_, Stop>(self.study_runs(study)?.is_some_and(|runs| runs.contains(&name)));
            if is_recorded(study)? {
                in_studies.extend(Stop::optional(self.study_run(study, &name))?);
            }
        }
        for &argument in arguments {
            let in_study =
                in_studies.iter().find_map(|run| Some(run.answer(argument)?.score(run.setup.prompt.reading())));
            let score = match in_study {
                None if argument.context().is_none() => {
                    Stop::optional(self.recorded_answer(&model, argument))?.flatten().map(|one| one.score)
                }
                found => found,
            };
            score.into_iter().for_each(|score| responses.insert(argument.clone(), score));
        }
        Ok(Some(responses).filter(|responses| !responses.arguments().is_empty()))
    }
}
