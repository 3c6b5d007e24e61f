//! Answers one by one, with who gave each and under which conditions.

use induction::names::squash;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scale::Scale;

/// A column that sorts trials into groups, such as a condition or the user's own label.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factor {
    /// The column's header.
    pub name: String,
    /// Whether it is a condition, so that pooling over it must be said.
    pub is_condition: bool,
    /// In the order first seen. An empty cell is the level "".
    pub levels: Vec<String>,
    /// Each trial's place in `levels`.
    pub of_trial: Vec<u32>,
}

impl Factor {
    /// The name of the grouping that [`crate::Observations::diversity`] derives.
    pub const DIVERSITY: &str = "premise diversity";

    /// From each trial's level.
    pub fn new<'a>(name: &str, is_condition: bool, level_of_trial: impl IntoIterator<Item = &'a str>) -> Self {
        let mut factor = Self { name: name.to_owned(), is_condition, levels: Vec::new(), of_trial: Vec::new() };
        let mut places = FxHashMap::default();
        for level in level_of_trial {
            let place = *places.entry(level).or_insert(factor.levels.len());
            if place == factor.levels.len() {
                factor.levels.push(level.to_owned());
            }
            factor.of_trial.push(place as u32);
        }
        factor
    }

    /// A level as a reader sees it.
    pub fn label(&self, level: usize) -> &str {
        if self.levels[level].is_empty() { "(none)" } else { &self.levels[level] }
    }

    /// The levels that can be contrasted. An empty cell is missing, but for the items that lack a study's one label.
    pub fn contrasted_levels(&self) -> Vec<usize> {
        let is_one_label = !self.is_condition && self.levels.len() == 2;
        (0..self.levels.len()).filter(|&level| is_one_label || !self.levels[level].is_empty()).collect()
    }
}

/// Every trial, as columns of one length.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trials {
    /// The scale that the answers were given on. In a ranking it runs from the last place to the first.
    pub scale: Option<Scale>,
    pub participants: Vec<String>,
    pub factors: Vec<Factor>,
    /// Each trial's place in [`crate::Observations::items`].
    pub item_of_trial: Vec<u32>,
    /// Each trial's place in `participants`, if it names one.
    pub participant_of_trial: Vec<Option<u32>>,
    /// Each trial's rating, or preference for the stronger argument, from 0 to 1. Labelled stimuli have none.
    pub rating_of_trial: Vec<Option<f64>>,
}

impl Trials {
    pub fn push(&mut self, item: usize, participant: Option<u32>, rating: Option<f64>) {
        self.item_of_trial.push(item as u32);
        self.participant_of_trial.push(participant);
        self.rating_of_trial.push(rating);
    }

    pub fn len(&self) -> usize {
        self.item_of_trial.len()
    }

    pub fn is_empty(&self) -> bool {
        self.item_of_trial.is_empty()
    }

    /// A value from 0 to 1 as it was given.
    pub fn on_scale(&self, share: f64) -> f64 {
        self.scale.map_or(share, |scale| scale.rating_at(share))
    }

    /// The column with this header, in any letter case.
    pub fn factor(&self, name: &str) -> Option<&Factor> {
        let exact = self.factors.iter().find(|factor| factor.name == name);
        exact.or_else(|| self.factors.iter().find(|factor| squash(&factor.name) == squash(name)))
    }

    /// The columns that hold more than one condition.
    pub fn conditions(&self) -> impl Iterator<Item = &Factor> {
        self.factors.iter().filter(|factor| factor.is_condition && factor.levels.len() > 1)
    }
}
