//! Sorts trials into groups: by one of their columns, or by how diverse their premises are.

use induction::stats::{mean, median};
use induction::{Argument, Similarities};

use super::trials::Factor;
use super::{Observations, averaged};
use crate::Task;

impl Observations {
    /// The columns that can sort its trials.
    pub fn factors(&self) -> &[Factor] {
        self.trials.as_ref().map_or(&[], |trials| &trials.factors)
    }

    /// Each item's level, if the factor labels items: that is, if no item has two. An item with no trial has none.
    pub fn level_of_items(&self, factor: &Factor) -> Option<Vec<Option<usize>>> {
        let mut levels = vec![None; self.items.len()];
        for (&item, &level) in self.trials.as_ref()?.item_of_trial.iter().zip(&factor.of_trial) {
            if *levels[item as usize].get_or_insert(level as usize) != level as usize {
                return None;
            }
        }
        Some(levels)
    }

    /// Calls an argument diverse if its premises are less alike than those of the median argument with several, be it
    /// answered or not. `None` unless that gives two groups.
    pub fn diversity(&self, source: &Similarities) -> Option<Factor> {
        const ROUNDING: f64 = 1e-9;
        let trials = self.trials.as_ref().filter(|_| self.task != Task::Choice)?;
        let likeness: Vec<Option<f64>> = self.arguments().map(|argument| likeness(argument, source)).collect();
        let middle = median(likeness.iter().flatten().copied())? - ROUNDING;
        let level = |item: &u32| likeness[*item as usize].map_or(2, |alike| u32::from(alike >= middle));
        let of_trial: Vec<u32> = trials.item_of_trial.iter().map(level).collect();
        let mut levels = vec!["diverse".to_owned(), "similar".to_owned()];
        if of_trial.contains(&2) {
            levels.push(String::new());
        }
        let name = Factor::DIVERSITY.to_owned();
        of_trial.contains(&0).then_some(Factor { name, is_condition: false, levels, of_trial })
    }

    /// The items that have a trial at one level, with their means there.
    #[must_use]
    pub fn at_level(&self, factor: &Factor, level: usize) -> Self {
        let Some(trials) = &self.trials else { return self.clone() };
        let is_at_level = |trial: usize| factor.of_trial[trial] as usize == level;
        let mut is_met = vec![false; self.items.len()];
        for trial in (0..trials.len()).filter(|&trial| is_at_level(trial)) {
            is_met[trials.item_of_trial[trial] as usize] = true;
        }
        let items = self.items.iter().map(|observed| observed.item.clone()).collect();
        let met = averaged(items, trials, is_at_level).into_iter().zip(is_met).filter(|(_, is_met)| *is_met);
        Self { kind: self.kind, ..Self::new(self.task, met.map(|(observed, _)| observed).collect()) }
    }
}

/// The mean similarity of an argument's premises to each other.
fn likeness(argument: &Argument, source: &Similarities) -> Option<f64> {
    let (premises, mut similarities) = (argument.premises(), Vec::new());
    for (at, one) in premises.iter().enumerate() {
        for other in &premises[at + 1..] {
            similarities.push(source.between(one, other)?);
        }
    }
    mean(similarities)
}
