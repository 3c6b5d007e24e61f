//! One reasoner set against others, on arguments that no model chose.

use std::borrow::Cow;

use figures::{Block, Report, View, paper, reports};
use induction::everyday::Everyday;
use induction::stats::SEED;
use induction::{Argument, CognitiveModel, Model, Norms, Scorer, Similarities, model_label};
use studies::analysis::{Contrast, Fit, explain_beside};
use studies::stimuli::{SEARCHED_COUNT, random_arguments};
use studies::{Part, Study, Task};

use super::groups::{column, split, warn_of_pooling};
use super::reasoner_in;
use crate::ids::{ReasonerId, Rival};
use crate::remarks::{labels_of, what_is_ignored};
use crate::subjects::{Asked, words_of};
use crate::{Stop, Workbench};

/// The rated parts, or all of a study that has none or is a user's own. The one to open on comes first.
pub(crate) fn parts_to_fit(study: &Study) -> Vec<&Part> {
    let mut parts: Vec<&Part> = study.rated_parts().collect();
    if parts.is_empty() || study.choice_parts().any(|part| part.observations.trials.is_some()) {
        parts = study.parts.iter().collect();
    }
    parts.sort_by_key(|part| study.opens_on.as_ref() != Some(&part.name));
    parts
}

/// Each part was rated by itself, so one is fitted at a time.
fn part_named<'a>(study: &'a Study, name: Option<&str>) -> Result<&'a Part, Stop> {
    let (parts, squash) = (parts_to_fit(study), induction::names::squash);
    if let Some(part) = parts.iter().find(|part| name.is_none_or(|name| squash(name) == squash(&part.name))) {
        return Ok(part);
    }
    let names: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
    Err(Stop::failed(match name.filter(|_| !names.is_empty()) {
        Some(name) => format!("\"{name}\" is not a part of these results; choose from: {}.", names.join("; ")),
        None if study.effect.is_some() => format!("{} has too few items to fit a model to.", study.title),
        None => format!(
            "{} has only pairs, which a model chose; a run of the whole paper also asks random arguments.",
            study.title
        ),
    }))
}

fn other_in(view: &View) -> &ReasonerId {
    view.other.as_ref().expect("a view of two reasoners has a default for each")
}

impl Workbench {
    pub(super) fn fit(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let study = self.study_of(other_in(view))?;
        let part = part_named(&study, view.part.as_deref())?;
        let asked =
            Asked { study: &study, arguments: &part.arguments().collect::<Vec<_>>(), parameters: &view.parameters };
        let (subject, target) = (self.subject(reasoner_in(view)?, asked)?, self.subject(other_in(view), asked)?);
        let (mut report, mut fits) = (Report::default(), Vec::new());
        match self.grouped_data(view)? {
            Some(_) => {
                let by = column(&target.responses.reasoner.name, &part.observations, view.by.as_deref())?;
                warn_of_pooling(&mut report, target.name(), &part.observations, by);
                for (level, group) in split(&part.observations, by) {
                    fits.extend(level.map(|level| (level, Fit::to(&group, &subject.responses))));
                }
            }
            None if view.by.as_ref().is_some_and(|by| by != View::POOLED) => {
                report.blocks.push(Block::Unused("by".to_owned(), "only your own data has columns".to_owned()));
            }
            None => {}
        }
        if fits.is_empty() {
            let fit = match part.task() {
                Task::Choice => Fit::to(&part.observations, &subject.responses),
                _ => Fit::of(&subject.responses, &target.responses, part.arguments()),
            };
            fits.push((part.title.clone(), fit));
        }
        let panels: Vec<_> = fits.iter().map(|(title, fit)| (title.as_str(), fit)).collect();
        report.blocks.push(Block::Figure(Box::new(paper::fit_scatter(
            "fit",
            &subject,
            &target.responses.reasoner,
            &panels,
            width,
        ))));
        for (title, fit) in panels {
            let level = (fits.len() > 1).then_some(title);
            let only_compares_classes = fit.within_classes().is_some_and(|within| within.is_level);
            fit.pearson()
                .filter(|_| !only_compares_classes)
                .into_iter()
                .for_each(|found| report.sentence(reports::fit_sentence(level, &subject, found)));
        }
        Ok(report)
    }

    /// The sources that the view names, and then the site's own. Each has the study's classes, and a name of its own.
    fn sources_to_try(
        &self,
        view: &View,
        study: &Study,
        arguments: &[&Argument],
    ) -> Result<Vec<Cow<'_, Similarities>>, Stop> {
        let mut words = words_of(arguments);
        let in_study = |table| study.restrict(Cow::as_ref(&table)).map_or(table, Cow::Owned);
        let rated = in_study(Cow::Borrowed(Norms::Leuven.similarities()));
        let scorer = Scorer::new(&rated);
        let falls_short = arguments.iter().any(|argument| !scorer.covers(CognitiveModel::default(), argument));
        words.extend(study.taxonomy.iter().flat_map(|taxonomy| taxonomy.items()));
        let named: Vec<_> = view.source.iter().chain(view.models.iter().filter_map(Rival::source)).cloned().collect();
        let wants_sites = view.models.is_empty() || view.models.contains(&Rival::Site);
        let mut ids = named.clone();
        ids.extend(self.site_sources(falls_short)?.into_iter().filter(|id| wants_sites && !named.contains(id)));
        let mut tables: Vec<Cow<Similarities>> = Vec::new();
        for id in &ids {
            let table = self.source(id, &words, &[]);
            let Some(mut table) = (if named.contains(id) { Some(table?) } else { Stop::optional(table)? }) else {
                continue;
            };
            let is_of_ten_mammals = !named.contains(id) && id.taxonomy.is_some();
            if is_of_ten_mammals || tables.iter().any(|known| known.name() == table.name()) {
                let name = format!("{} {}", model_label(table.name()), super::rivals::told_apart(id));
                table = Cow::Owned(table.into_owned().renamed(&name));
            }
            tables.push(in_study(table));
        }
        Ok(tables)
    }

    /// `features` is tried on any table that has features of its own, and once on the bundled ones: beside `everyday`
    /// if that is tried, or else beside the ratings.
    fn scorers_of<'a>(&'a self, tables: &'a [Cow<Similarities>]) -> Result<Vec<Scorer<'a>>, Stop> {
        let has_everyday = tables.iter().any(|table| table.name() == Everyday::NAME);
        let usual = if has_everyday { Everyday::NAME } else { Norms::Leuven.name() };
        let features = Stop::optional(self.features())?;
        let scorer = |table: &'a Cow<Similarities>| match features {
            Some(features) if table.name() == usual || table.features().is_some() => {
                Scorer::new(table).with_features(features)
            }
            _ => Scorer::new(table),
        };
        Ok(tables.iter().map(scorer).collect())
    }

    pub(super) fn explanation(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let study = self.study_of(reasoner_in(view)?)?;
        let part = part_named(&study, view.part.as_deref())?;
        if part.task() == Task::Choice {
            return Err(Stop::failed(format!(
                "{} rates pairs, not arguments; compare models with it instead.",
                study.title
            )));
        }
        let arguments: Vec<&Argument> = part.arguments().collect();
        let subject = self.subject(
            reasoner_in(view)?,
            Asked { study: &study, arguments: &arguments, parameters: &view.parameters },
        )?;
        let tables = self.sources_to_try(view, &study, &arguments)?;
        let scorers = self.scorers_of(&tables)?;
        tables.iter().for_each(|source| self.used().similarities(source.name()));
        Model::ALL.iter().for_each(|&model| self.used().model(model, None));
        self.used().model_labelled_features = true;
        let asked = Asked { study: &study, arguments: &arguments, parameters: &view.parameters };
        let other = view.other.as_ref().map(|id| self.subject(id, asked)).transpose()?;
        let outside: Vec<_> = other.iter().map(|other| &other.responses).collect();
        let explained = explain_beside(
            &subject.responses,
            &arguments,
            &scorers,
            &outside,
            view.parameters.fitted(),
            |done, total| self.progress(done, total),
        );
        let mut report = Report::default();
        report.text(format!("{}, {} in all.", part.title, arguments.len()));
        what_is_ignored(Model::ALL, &arguments).into_iter().for_each(|sentence| report.warning(sentence));
        if arguments.iter().any(|argument| !argument.lacking().is_empty()) {
            let readers = labels_of(Model::ALL.iter().filter(|model| model.declaration().reads.negative_premises));
            report.warning(format!(
                "Arguments with a negative premise are left out, since only {readers} have an account of them."
            ));
        }
        report.append(reports::explanation(&subject, &explained, part.observations.noise_ceiling(), width));
        Ok(report)
    }

    /// Two cognitive models are searched over new random arguments; otherwise over those that the other has answered.
    pub(super) fn contrast(&self, view: &View, width: u32) -> Result<Report, Stop> {
        let (first, second) = (reasoner_in(view)?, other_in(view));
        let limited = if let ReasonerId::Cognitive(..) = first { second } else { first };
        let study = self.study_of(limited)?;
        let arguments: Vec<Argument> = match (first, limited, self.dataset_of(limited)?) {
            (ReasonerId::Cognitive(_, source), ReasonerId::Cognitive(..), _) => {
                let table = self.source(source.as_ref().unwrap_or(&Norms::default().into()), &[], &[])?;
                random_arguments(&table, SEED, SEARCHED_COUNT)
            }
            (.., Some((dataset, _))) => dataset.arguments().into_iter().cloned().collect(),
            _ => study.parts.iter().flat_map(Part::arguments).cloned().collect(),
        };
        let asked =
            Asked { study: &study, arguments: &arguments.iter().collect::<Vec<_>>(), parameters: &view.parameters };
        let (first, second) = (self.subject(first, asked)?, self.subject(second, asked)?);
        Ok(reports::contrast(
            &first,
            &second,
            &Contrast::of(&first.responses, &second.responses, asked.arguments),
            width,
        ))
    }
}
