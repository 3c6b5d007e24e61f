//! A user's conditions and labels: which columns to group by, and what the groups show.

use std::borrow::Cow;

use figures::reports::EffectsReport;
use figures::{Report, Subject, View, ViewName, reports};
use induction::{Argument, Norms, Phenomenon, Reasoner, Similarities, Taxonomy, list_in_words};
use studies::analysis::{Effects, Tally, Votes};
use studies::{Factor, Observations, Task};

use crate::ids::{SourceId, TableId};
use crate::subjects::words_of;
use crate::{Stop, Workbench};

/// More groups than this make no readable figure.
const MAX_GROUPS: usize = 50;

fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> String {
    list_in_words(&names.take(12).map(|name| format!("“{name}”")).collect::<Vec<_>>())
}

/// The columns that split the trials into a readable number of groups.
pub(crate) fn groupings(observations: &Observations) -> impl Iterator<Item = &Factor> + Clone {
    observations.factors().iter().filter(|factor| (2..=MAX_GROUPS).contains(&factor.levels.len()))
}

/// The column of that name, or none for [`View::POOLED`].
pub(super) fn column<'a>(
    whose: &str,
    observations: &'a Observations,
    name: Option<&str>,
) -> Result<Option<&'a Factor>, Stop> {
    let Some(name) = name else { return Ok(None) };
    match observations.trials.as_ref().and_then(|trials| trials.factor(name)) {
        Some(factor) if factor.levels.len() <= MAX_GROUPS => Ok(Some(factor)),
        None if name == View::POOLED => Ok(None),
        _ => {
            let choices = match quoted(groupings(observations).map(|factor| &factor.name)) {
                names if names.is_empty() => "It has none".to_owned(),
                names => format!("It has {names}"),
            };
            Err(Stop::failed(format!(
                "{whose} has no column “{name}” that sorts its rows into at most {MAX_GROUPS} groups. {choices}."
            )))
        }
    }
}

/// The observations in each of a column's groups, or else whole.
pub(super) fn split<'a>(
    observations: &'a Observations,
    by: Option<&Factor>,
) -> Vec<(Option<String>, Cow<'a, Observations>)> {
    let Some(by) = by else { return vec![(None, Cow::Borrowed(observations))] };
    let at = |level| (Some(by.label(level).to_owned()), Cow::Owned(observations.at_level(by, level)));
    (0..by.levels.len()).map(at).collect()
}

/// Names each column of conditions, other than `by`, whose ratings are averaged together.
pub(super) fn warn_of_pooling(report: &mut Report, whose: &str, observations: &Observations, by: Option<&Factor>) {
    let Some(trials) = observations.trials.as_ref().filter(|_| observations.is_answered()) else { return };
    for factor in trials.conditions().filter(|factor| by.is_none_or(|by| by.name != factor.name)) {
        report.warning(format!(
            "The conditions {} of {whose} are pooled here, which can hide an effect. Compare models by “{}” to keep them apart.",
            quoted(factor.levels.iter()),
            factor.name
        ));
    }
}

/// The user's labels for their items, which are what a study usually contrasts. Few enough to test come first.
fn labels<'a>(observations: &'a Observations, by: Option<&Factor>) -> Option<&'a Factor> {
    let mut labelling = groupings(observations).filter(|factor| {
        // A column that goes with the groups, as each condition's cover story does, contrasts nothing within them.
        let is_free =
            by.is_none_or(|by| by.of_trial != factor.of_trial) && !factor.is_condition && factor.name != "set";
        is_free && observations.level_of_items(factor).is_some()
    });
    let is_choice = observations.task == Task::Choice;
    let can_be_tested =
        |factor: &&Factor| is_choice || factor.contrasted_levels().len() <= Effects::MAX_CONTRASTED_LEVELS;
    let is_no_item_number = |factor: &&Factor| factor.name == "label" || factor.levels.len() < observations.items.len();
    labelling.clone().find(can_be_tested).or_else(|| labelling.find(is_no_item_number))
}

/// The columns that a view groups its results by, be they named in it or taken by default.
pub(crate) fn columns_shown(observations: &Observations, view: &View) -> Vec<String> {
    let mut names: Vec<String> = view.by.iter().chain(&view.within).cloned().collect();
    if let Some(trials) = observations.trials.as_ref().filter(|_| view.name == ViewName::Dataset) {
        let by = view.by.as_ref().map_or(trials.conditions().next(), |name| trials.factor(name));
        let contrast = labels(observations, by).filter(|_| view.within.is_none());
        let of_wins = labels(observations, None).filter(|_| observations.task == Task::Choice);
        names.extend(contrast.into_iter().chain(of_wins).map(|factor| factor.name.clone()));
    }
    names
}

/// A reasoner's wins under each of the user's labels, or else in each of their conditions.
pub(super) fn wins_by_label(judge: &Subject, observations: &Observations, width: u32) -> Report {
    let is_own = |factor: &&Factor| factor.levels.iter().any(|level| level.parse::<Phenomenon>().is_err());
    let factor =
        labels(observations, None).filter(is_own).or_else(|| observations.trials.as_ref()?.conditions().next());
    let Some(factor) = factor.filter(|_| observations.task == Task::Choice) else { return Report::default() };
    let mut results = Vec::new();
    for (_, group) in split(observations, Some(factor)) {
        let tally = Tally::of(&judge.responses, group.pairs());
        results.push((tally, Votes::new(tally.won, tally.lost)));
    }
    reports::by_label(judge, factor, &results, width).into()
}

/// How to group some answers for their cells and tests.
pub(super) struct Contrasted<'a> {
    pub by: Option<&'a Factor>,
    /// With none, it is the user's labels, or else the premises' diversity.
    pub within: Option<&'a str>,
    /// The similarities that the user chose, which then say what is diverse.
    pub source: Option<&'a SourceId>,
}

impl Workbench {
    /// The chosen similarities, or else people's: rated ones, or estimates where a word has none. Then whose they are.
    fn premises_likeness(
        &self,
        observations: &Observations,
        chosen: Option<&SourceId>,
    ) -> Result<(Cow<'_, Similarities>, String), Stop> {
        let arguments: Vec<&Argument> = observations.arguments().collect();
        let words = words_of(&arguments);
        let is_rated = words.iter().all(|word| Taxonomy::leuven().knows(word));
        if let Some(chosen) = chosen.filter(|&id| *id != Norms::Leuven.into() && id.table != TableId::Everyday) {
            let table = self.source(chosen, &words, &[])?;
            if words.iter().any(|word| !word.is_class() && table.taxonomy().knows(word)) {
                let name = induction::model_label(table.name());
                return Ok((table, name));
            }
        }
        let estimates =
            if is_rated { None } else { Stop::optional(self.source(&TableId::Everyday.into(), &words, &[]))? };
        Ok(match estimates {
            Some(table) => (table, "our estimates of similarity".to_owned()),
            None => (Cow::Borrowed(Norms::Leuven.similarities()), "people's similarity ratings".to_owned()),
        })
    }

    /// Cells and tests. With no `width` the cells are not drawn.
    pub(super) fn effects(
        &self,
        whose: &Reasoner,
        observations: &Observations,
        contrasted: &Contrasted,
        width: Option<u32>,
    ) -> Result<Report, Stop> {
        let Contrasted { by, within, source } = *contrasted;
        let has_column = |name: &str| observations.trials.as_ref().is_none_or(|trials| trials.factor(name).is_some());
        let is_derived = |name: &str| [Factor::DIVERSITY, "diversity"].contains(&name) && !has_column(name);
        let own = match within {
            Some(name) if is_derived(name) => None,
            Some(name) => column(&whose.name, observations, Some(name))?,
            None => labels(observations, by),
        };
        if observations.trials.is_none() || !observations.is_answered() {
            return Ok(Report::default());
        }
        if own.is_some() && own == by {
            return Err(Stop::failed(
                "One column cannot both group the results and be the contrast. Choose another for one of them.",
            ));
        }
        let mut derived = None;
        let mut working = Report::default();
        if own.is_none() && within.is_none_or(is_derived) && observations.task != Task::Choice {
            let (table, name) = self.premises_likeness(observations, source)?;
            derived = observations.diversity(&table);
            if let Some(factor) = &derived
                && let Some(levels) = observations.level_of_items(factor)
            {
                working = reports::diversity_groups(observations, factor, &levels, &name);
            }
        }
        if derived.is_none() && within.is_some_and(is_derived) {
            return Err(Stop::failed(
                "Premise diversity needs rated arguments with several premises, some more alike than others.",
            ));
        }
        let factors = [by, own.or(derived.as_ref())];
        let Some(found) = Effects::of(observations, factors) else { return Ok(Report::default()) };
        let mut report = EffectsReport { whose, observations, factors, found: &found }.report(width);
        report.append(working);
        Ok(report)
    }
}
