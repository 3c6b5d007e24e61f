//! What can be known of a study beforehand: how long it takes, and what a class could detect.

use serde::{Deserialize, Serialize};
use studies::analysis::Effects;
use studies::stats::t_test_power;
use studies::{Condition, Task};

use super::experiment::chance_of_a_gap;
use super::{Answers, Experiment};

/// Guesses at an unhurried pace, which give the classic lab its four minutes.
const SECONDS_TO_CHOOSE: f64 = 18.0;
const SECONDS_TO_RATE: f64 = 10.0;
const SECONDS_TO_RANK: f64 = 15.0;
const SECONDS_TO_COMPARE: f64 = 4.0;
const WORDS_IN_A_SECOND: f64 = 3.0;

/// One of the tests that the results will get, and how often it would find a real effect.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    /// What it asks, as a question.
    pub question: String,
    /// `None` if the class is too small for the test.
    pub power: Option<f64>,
    /// The smallest class that finds it four times in five.
    pub needed: Option<usize>,
}

impl Experiment {
    /// The minutes that the longest condition takes.
    pub fn minutes(&self) -> usize {
        let design = self.design();
        let for_an_item = match design.task {
            Task::Choice => SECONDS_TO_CHOOSE,
            Task::Rating => SECONDS_TO_RATE,
            Task::Ranking => SECONDS_TO_RANK,
        };
        let reading = |text: &str| text.split_whitespace().count() as f64 / WORDS_IN_A_SECOND;
        let seconds = |condition: &Condition| {
            condition.items.len() as f64 * for_an_item
                + condition.instructions.as_ref().map_or(0.0, |story| reading(story.text()))
        };
        let shared = reading(design.consent_text()) + self.compared_by(0).len() as f64 * SECONDS_TO_COMPARE;
        ((design.conditions.iter().map(seconds).fold(0.0, f64::max) + shared) / 60.0).ceil() as usize
    }

    /// How many pairs of things are compared in all, and the mean number of ratings that a class gives each.
    pub fn similarity_load(&self, students: usize) -> (usize, f64) {
        let shares = self.shares();
        (shares.iter().map(Vec::len).sum(), students as f64 / shares.len() as f64)
    }

    /// The chance that some pairs of things are rated by none of so many students.
    pub fn chance_of_unrated_pairs(&self, students: usize) -> f64 {
        chance_of_a_gap(self.shares().len(), students)
    }

    /// How many pairs of things none of these students has rated.
    pub fn unrated_pairs(&self, students: &[Answers]) -> usize {
        let mut unrated: Vec<_> = self.shares().concat();
        for answers in students {
            let slots = self.condition(answers.student).items.len()..;
            let rated: Vec<_> =
                slots.zip(self.compared_by(answers.student)).filter(|(slot, _)| answers.get(*slot).is_some()).collect();
            unrated.retain(|pair| rated.iter().all(|(_, other)| other != pair));
        }
        unrated.len()
    }

    /// For a class that splits evenly, and effects of Cohen's size `d`. Several tests of one kind share the 5% among them.
    pub fn chances(&self, students: usize, d: f64) -> Vec<Chance> {
        const MAX_CLASS: usize = 2_000;
        let (design, conditions) = (self.design(), self.design().conditions.len());
        let mut labels: Vec<&String> =
            design.conditions.iter().flat_map(|one| &one.items).flat_map(|item| &item.label).collect();
        labels.sort();
        labels.dedup();
        let pairs_among = |count: usize| count * count.saturating_sub(1) / 2;
        let contrasts = if labels.len() <= Effects::MAX_CONTRASTED_LEVELS { pairs_among(labels.len()) } else { 0 };
        let is_within =
            design.conditions.iter().all(|one| one.items.iter().any(|item| item.label != one.items[0].label));
        let preferences = if design.task == Task::Choice { conditions * labels.len().max(1) } else { 0 };
        // Each question, with its number of tests, the groups that it compares, and the ways that the class is split.
        let questions = [
            ("Do people prefer one side?", preferences, 1, conditions),
            ("Do the labels differ?", if is_within { contrasts } else { 0 }, 1, 1),
            (
                "Do the conditions differ?",
                if design.task == Task::Ranking { 0 } else { pairs_among(conditions) },
                2,
                conditions,
            ),
            (
                "Does the labels' gap depend on the condition?",
                if is_within { contrasts * pairs_among(conditions) } else { 0 },
                2,
                conditions,
            ),
        ];
        let mut chances = Vec::new();
        for (question, tests, groups, ways) in questions.into_iter().filter(|question| question.1 > 0) {
            let power = |size: usize| t_test_power(d, size / ways, groups, 0.05 / tests as f64);
            let sizes: Vec<usize> = (0..=MAX_CLASS).collect();
            let needed = sizes.partition_point(|&size| power(size).is_none_or(|power| power < 0.8));
            chances.push(Chance {
                question: question.to_owned(),
                power: power(students),
                needed: (needed <= MAX_CLASS).then_some(needed),
            });
        }
        chances
    }
}
