//! A dataset's content, whose file keeps arguments, ratings and pairs apart, and any trials beside their means.

use std::borrow::Cow;

use induction::{Argument, Kind, Pair, Representation, Similarities, Stimulus, Taxonomy};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::rows::StoredItem;
use super::stored_as;
use crate::dataset::Content;
use crate::{Factor, Item, Observations, Observed, Run, Scale, Task, Trials};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredContent<'a> {
    Arguments(Vec<Argument>),
    Judgements {
        kind: Kind,
        rows: Vec<StoredMean>,
        split_half: Option<f64>,
        /// Since version 4. Trials list these among their own items.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        unanswered: Vec<Argument>,
    },
    Pairs(Vec<StoredPair>),
    Similarities(Cow<'a, Similarities>),
    Representation(Box<Cow<'a, Representation>>),
    Taxonomy(Cow<'a, Taxonomy>),
    Run(Box<Cow<'a, Run>>),
    Trials {
        pooled: Box<Self>,
        trials: Box<StoredTrials<'a>>,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredMean {
    argument: Argument,
    rating: f64,
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredPair {
    pair: Pair,
    share: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrials<'a> {
    kind: Kind,
    scale: Option<Scale>,
    /// Since version 4.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    are_ranks: bool,
    items: Vec<StoredItem>,
    participants: Cow<'a, [String]>,
    factors: Cow<'a, [Factor]>,
    item_of_trial: Cow<'a, [u32]>,
    participant_of_trial: Cow<'a, [Option<u32>]>,
    rating_of_trial: Cow<'a, [Option<f64>]>,
}

stored_as!(Content, StoredContent<'_>);

impl<'a> From<&'a Content> for StoredContent<'a> {
    fn from(content: &'a Content) -> Self {
        let observations = match content {
            Content::Observations(observations) => observations,
            Content::Similarities(table) => return Self::Similarities(Cow::Borrowed(table)),
            Content::Representation(both) => return Self::Representation(Box::new(Cow::Borrowed(both))),
            Content::Taxonomy(taxonomy) => return Self::Taxonomy(Cow::Borrowed(taxonomy)),
            Content::Run(run) => return Self::Run(Box::new(Cow::Borrowed(run))),
        };
        let Some(trials) = &observations.trials else { return pooled(observations) };
        let trials = StoredTrials {
            kind: observations.kind,
            scale: trials.scale,
            are_ranks: observations.task == Task::Ranking,
            items: observations.stimuli().map(StoredItem::of).collect(),
            participants: Cow::Borrowed(&trials.participants),
            factors: Cow::Borrowed(&trials.factors),
            item_of_trial: Cow::Borrowed(&trials.item_of_trial),
            participant_of_trial: Cow::Borrowed(&trials.participant_of_trial),
            rating_of_trial: Cow::Borrowed(&trials.rating_of_trial),
        };
        Self::Trials { pooled: Box::new(pooled(observations)), trials: Box::new(trials) }
    }
}

fn pooled(observations: &Observations) -> StoredContent<'static> {
    let items = observations.items.iter();
    if observations.task == Task::Choice {
        let row = |one: &Observed| Some(StoredPair { pair: one.item.stimulus.pair()?.clone(), share: one.mean });
        return StoredContent::Pairs(items.filter_map(row).collect());
    }
    if !observations.is_answered() {
        return StoredContent::Arguments(observations.arguments().cloned().collect());
    }
    let row = |one: &Observed| {
        Some(StoredMean { argument: one.item.stimulus.argument().clone(), rating: one.mean?, count: one.count })
    };
    let rows = items.filter_map(row).collect();
    let unanswered = observations.unanswered_without_trials().cloned().collect();
    StoredContent::Judgements { kind: observations.kind, rows, split_half: observations.given_split_half, unanswered }
}

impl TryFrom<StoredContent<'_>> for Content {
    type Error = &'static str;

    fn try_from(stored: StoredContent) -> Result<Self, Self::Error> {
        Ok(Self::Observations(match stored {
            StoredContent::Similarities(table) => return Ok(Self::Similarities(table.into_owned())),
            StoredContent::Representation(both) => return Ok(Self::Representation(Box::new(both.into_owned()))),
            StoredContent::Taxonomy(taxonomy) => return Ok(Self::Taxonomy(taxonomy.into_owned())),
            StoredContent::Run(run) => return Ok(Self::Run(Box::new(run.into_owned()))),
            StoredContent::Arguments(arguments) => Observations::of_arguments(&arguments),
            StoredContent::Judgements { kind, rows, split_half, unanswered } => {
                let observed = |row: StoredMean| Observed {
                    item: Item::single(&row.argument),
                    mean: Some(row.rating),
                    count: row.count,
                };
                let items =
                    rows.into_iter().map(observed).chain(Observations::of_arguments(&unanswered).items).collect();
                Observations { kind, given_split_half: split_half, ..Observations::new(Task::Rating, items) }
            }
            StoredContent::Pairs(pairs) => {
                let items = pairs.iter().map(|row| Observed::once(Item::choice(&row.pair), row.share));
                Observations::new(Task::Choice, items.collect())
            }
            StoredContent::Trials { pooled, trials } => match Self::try_from(*pooled)? {
                Self::Observations(pooled) => trials.beside(pooled)?,
                _ => return Err("only arguments and pairs have trials"),
            },
        }))
    }
}

impl StoredTrials<'_> {
    fn check(&self) -> Result<(), &'static str> {
        let factors = self.factors.iter().map(|factor| factor.of_trial.len());
        let mut lengths = factors.chain([self.participant_of_trial.len(), self.rating_of_trial.len()]);
        if lengths.any(|length| length != self.item_of_trial.len()) {
            return Err("the trials' columns differ in length");
        }
        let are_listed = self.item_of_trial.iter().all(|&at| (at as usize) < self.items.len())
            && self.participant_of_trial.iter().flatten().all(|&at| (at as usize) < self.participants.len())
            && self.factors.iter().all(|factor| factor.of_trial.iter().all(|&at| (at as usize) < factor.levels.len()));
        if !are_listed {
            return Err("a trial names an item, a participant or a level that is not listed");
        }
        if self.rating_of_trial.iter().flatten().any(|rating| !(0.0..=1.0).contains(rating)) {
            return Err("a trial's rating is not from 0 to 1");
        }
        if self.scale.is_some_and(|scale| !(scale.rating_at(1.0) - scale.rating_at(0.0)).is_normal()) {
            return Err("the trials' scale needs two different ends");
        }
        Ok(())
    }

    /// The means say what the trials do not: what a pair tests, and how many ratings a row of means stands for.
    fn beside(self, pooled: Observations) -> Result<Observations, &'static str> {
        self.check()?;
        let items: Vec<Item> = self.items.into_iter().map(|stored| stored.observed().item).collect();
        if items.iter().any(|item| item.stimulus.pair().is_some() != (pooled.task == Task::Choice)) {
            return Err("the trials mix choices with single arguments");
        }
        let trials = Trials {
            scale: self.scale,
            participants: self.participants.into_owned(),
            factors: self.factors.into_owned(),
            item_of_trial: self.item_of_trial.into_owned(),
            participant_of_trial: self.participant_of_trial.into_owned(),
            rating_of_trial: self.rating_of_trial.into_owned(),
        };
        let task = if self.are_ranks && pooled.task != Task::Choice { Task::Ranking } else { pooled.task };
        let mut observations = Observations::of_trials(self.kind, task, items, trials);
        observations.given_split_half = pooled.given_split_half;
        // A pair may be listed under several phenomena, and each listing then takes its turn.
        let mut means: FxHashMap<Stimulus, Vec<Observed>> = FxHashMap::default();
        for observed in pooled.items.into_iter().rev() {
            let unlabelled = Item::new(observed.item.stimulus.clone(), None);
            means.entry(unlabelled.stimulus).or_default().push(observed);
        }
        for observed in &mut observations.items {
            if let Some(mean) = means.get_mut(&observed.item.stimulus).and_then(Vec::pop) {
                observed.count = observed.count.max(mean.count);
                observed.item = mean.item;
            }
        }
        Ok(observations)
    }
}
