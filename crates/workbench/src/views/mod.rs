//! Runs the analyses that each figure or report needs, and has their results drawn.

mod accuracy;
mod benchmark;
mod chatbot;
mod class;
mod cover_stories;
mod design;
mod evaluation;
mod fits;
mod groups;
mod held_out;
mod observed;
mod paper;
mod replication;
mod rivals;
mod study;

use figures::{Block, Field, Report, View, ViewName, reports};
use induction::{Model, Norms, Parameter, Phenomenon};
use studies::Observations;

use crate::record::Used;

pub(crate) use self::fits::parts_to_fit;
pub(crate) use self::groups::{columns_shown, groupings};
use crate::ids::{ReasonerId, SourceId, StudyId, TableId};
use crate::protocol::File;
use crate::requests::Topic;
use crate::{DEFAULT_REPRESENTATION, Stop, Workbench, default_run};

impl Workbench {
    pub(crate) fn draw(&self, topic: &Topic, width: &u32, max_rows: &Option<usize>) -> Result<Report, Stop> {
        *self.used() = Used::default();
        let mut report = match topic {
            Topic::View(view) => self.view(view, *width)?,
            Topic::Student(result) => self.student_report(result, *width)?,

            Topic::Chatbot { study, replies, setting } => {
                self.chatbot_report(study.as_deref(), replies, setting.as_ref(), *width)?
            }
            Topic::Predictions(study) => self.design_predictions(study)?,
            Topic::Plan { study, students, effect_size } => design::plan(study, *students, *effect_size)?,
        };
        report.shorten(max_rows.unwrap_or(usize::MAX));
        if has_users_words(topic) {
            report.keep_private();
        }
        Ok(report)
    }

    pub(crate) fn csv(&self, topic: &Topic, name: &str) -> Result<File, Stop> {
        let report = self.draw(topic, &figures::FILE_WIDTH, &None)?;
        match report.tables().find(|table| table.name == name) {
            Some(table) => Ok(File { name: format!("{}.csv", table.file_stem()), text: table.to_csv_file() }),
            None => Err(Stop::failed("That table is no longer there.")),
        }
    }

    /// The view with what it leaves open filled in, and the fields that it takes.
    pub(crate) fn with_defaults(&self, view: &View) -> Result<(View, Vec<Field>), Stop> {
        use Field::{By, Fit, Model as Whose, Models, Other, Part, Study, Within};
        let of = |reasoner| View::of(view.name, reasoner);
        let minilm = || TableId::Recorded(DEFAULT_REPRESENTATION.to_owned());
        let (defaults, fields): (View, &[Field]) = match view.name {
            ViewName::Figure1 => (of(ReasonerId::Gpt3), &[Whose, Part]),
            ViewName::Figure2a => (of(ReasonerId::Gpt3), &[Whose]),
            ViewName::Violin => (of(default_run()).part(Phenomenon::Similarity.name()), &[Whose, Part]),
            ViewName::Figure2b => (View::new(view.name), &[Models]),
            ViewName::Figure2c | ViewName::Hybrid => (View::of_source(view.name, minilm()), &[Whose]),
            ViewName::Domain => (View::of_source(view.name, minilm()).part("mammal"), &[Whose, Part]),
            ViewName::Pairs => (View::of_source(view.name, Norms::Leuven), &[Whose, Part]),
            ViewName::Evaluation => (of(default_run()), &[Whose, Study, Part]),
            ViewName::Explanation => (of(default_run()), &[Whose, Part, Other, Fit, Models]),
            ViewName::Contrast => {
                let [scm, bayes] = [Model::Scm, Model::Bayes].map(|model| ReasonerId::on(model, Norms::Leuven));
                (of(scm).against(bayes), &[Whose, Other])
            }
            ViewName::Fit => (
                of(ReasonerId::on(Model::Scm, Norms::Osherson)).against(ReasonerId::People(StudyId::Paper)),
                &[Whose, Other, Part, By],
            ),
            ViewName::Dataset => (View::new(view.name), &[Whose, Other, By, Within, Fit, Models]),
            ViewName::Benchmark => (of(ReasonerId::Cognitive(Model::Scm, None)), &[Whose, Part]),
            ViewName::Sampling => (of(ReasonerId::on(Model::Bayes, TableId::Everyday)), &[]),
            ViewName::Study => (
                View { study: Some(StudyId::follow_up()), ..of(ReasonerId::Cognitive(Model::Scm, None)) },
                &[Study, Whose, Part],
            ),
            ViewName::Diversity => (View { study: Some(StudyId::follow_up()), ..View::new(view.name) }, &[Study]),
            ViewName::Reproduction | ViewName::Reproduced => (View::new(view.name), &[Study]),
            _ => (View::new(view.name), &[]),
        };
        let View { name, reasoner, source, other, study, part, by, within, models, parameters } = view.clone();
        let mut filled = View {
            name,
            reasoner: reasoner.or(defaults.reasoner),
            source: source.or(defaults.source),
            other: other.or(defaults.other),
            study: study.or(defaults.study),
            part: part.or(defaults.part),
            by,
            within,
            models,
            parameters,
        };
        if filled.by.is_none() {
            let trials = self.grouped_data(&filled)?.and_then(|observations| observations.trials);
            filled.by = trials.and_then(|trials| Some(trials.conditions().next()?.name.clone()));
        }
        Ok((filled, fields.to_vec()))
    }

    /// The user's observations whose conditions the view can keep apart.
    pub(crate) fn grouped_data(&self, view: &View) -> Result<Option<Observations>, Stop> {
        let Some(id) = grouped_in(view) else { return Ok(None) };
        let study = Stop::optional(self.study_of(id))?;
        Ok(study.and_then(|study| Some(study.parts.first()?.observations.clone())))
    }

    /// The report, after a word on anything in the view that is unused or in doubt.
    fn view(&self, given: &View, width: u32) -> Result<Report, Stop> {
        let (view, fields) = self.with_defaults(given)?;
        let mut report = Report::default();
        for field in Field::ALL.iter().filter(|&field| given.get(*field).is_some() && !fields.contains(field)) {
            report.blocks.push(Block::Unused(field.to_string(), "this figure takes none".to_owned()));
        }
        let reasoners = || view.reasoner.iter().chain(&view.other);
        for parameter in Model::all_parameters() {
            let takes = |id: &ReasonerId| matches!(id, ReasonerId::Cognitive(model, _) if model.declaration().parameters.contains(parameter));
            if view.parameters.chosen(parameter).is_none() || reasoners().any(takes) || view.name == ViewName::Dataset {
                continue;
            }
            if *parameter != Parameter::ALPHA || self.hybrid_source(&view)?.is_none() {
                report.blocks.push(Block::Unused(parameter.name.to_owned(), "no model here takes it".to_owned()));
            }
        }
        for id in reasoners() {
            report.append(self.cautions(id, grouped_in(&view) != Some(id))?);
        }
        report.append(self.view_itself(&view, width)?);
        Ok(report)
    }

    fn view_itself(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let study = view.study.clone().unwrap_or_default();
        Ok(match view.name {
            ViewName::Table1 => figures::paper::table1().into(),
            ViewName::Figure1 => self.figure1(view, width)?,
            ViewName::Violin => self.violin(view, width)?.into(),
            ViewName::Figure2a => self.figure2a(reasoner_in(view)?, view, width)?.into(),
            ViewName::Hybrid => {
                self.figure2a(&ReasonerId::on(Model::Scm, source_in(view).among_ten_mammals()), view, width)?.into()
            }
            ViewName::Figure2b => self.figure2b(view, width)?.into(),
            ViewName::Figure2c => self.figure2c(source_in(view), width)?,
            ViewName::Domain => self.domain(view, width)?.into(),
            ViewName::Figure3 => self.figure3(width)?.into(),
            ViewName::Likeness => self.standings(width)?,
            ViewName::Benchmark => self.benchmark(view, width)?,
            ViewName::Models => self.models_table()?,
            ViewName::Prompts => reports::prompts(&paper::with_subjects(&self.catalogue()?.runs)),
            ViewName::Accounts => reports::accounts(self.catalogue()?),
            ViewName::Evaluation => self.evaluation(view, width)?,
            ViewName::Explanation => self.explanation(view, width)?,
            ViewName::Contrast => self.contrast(view, width)?,
            ViewName::Fit => self.fit(view, width)?,
            ViewName::Dataset => self.own_report(view, width)?,
            ViewName::Pairs => self.generated_pairs(view)?,
            ViewName::Study => self.study_report(&study, view, width)?,
            ViewName::Diversity => study::results(&study, &*self.study(&study)?, &[]).diversity(width).into(),
            ViewName::Sampling => self.sampling(view, width)?.into(),
            ViewName::Crossing => self.crossing(width)?.into(),
            ViewName::Reproduction => self.reproduction(&study)?,
            ViewName::Reproduced => self.reproduced(&study, width)?,
            ViewName::Provenance => self.provenance()?.into(),
            ViewName::Accuracy => self.accuracy()?,
            ViewName::Agreement => reports::agreement(&self.features()?.agreement).into(),
            ViewName::Formulae => reports::formulae().into(),
        })
    }
}

/// A study that someone built may have come from a file, so its words are as private as a dataset's.
fn has_users_words(topic: &Topic) -> bool {
    let Topic::View(view) = topic else { return !matches!(topic, Topic::Chatbot { study: None, .. }) };
    let is_a_class = |id: &ReasonerId| matches!(id, ReasonerId::People(StudyId::Class(_)));
    !view.own_data().is_empty()
        || view.reasoner.iter().chain(&view.other).any(is_a_class)
        || matches!(view.study, Some(StudyId::Class(_)))
}

fn reasoner_in(view: &View) -> Result<&ReasonerId, Stop> {
    view.reasoner.as_ref().ok_or_else(|| Stop::failed("The link names no data. Open a file on the Data page."))
}

fn source_in(view: &View) -> &SourceId {
    view.source.as_ref().expect("a view of a source has a default one")
}

fn grouped_in(view: &View) -> Option<&ReasonerId> {
    let id = match view.name {
        ViewName::Dataset => view.reasoner.as_ref(),
        ViewName::Fit => view.other.as_ref(),
        _ => None,
    };
    id.filter(|id| matches!(id, ReasonerId::Own(_) | ReasonerId::People(StudyId::Class(_))))
}
