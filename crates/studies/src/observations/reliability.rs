//! How well the participants agree, and so how well any model could fit them.

use induction::stats::{Correlation, SEED, mean, seeded};
use rand::seq::SliceRandom;

use super::Observations;
use crate::Task;

const SPLITS: usize = 100;

impl Observations {
    /// The correlation between the means of two random halves of the participants, averaged over seeded splits.
    pub fn split_half_by(&self, correlate: impl Fn(&[(f64, f64)]) -> Option<Correlation>) -> Option<f64> {
        let trials = self.trials.as_ref().filter(|trials| !trials.participants.is_empty())?;
        let mut answers = vec![Vec::new(); self.items.len()];
        for trial in 0..trials.len() {
            let answer = trials.participant_of_trial[trial].zip(trials.rating_of_trial[trial]);
            answers[trials.item_of_trial[trial] as usize].extend(answer);
        }
        let count = answers.iter().flatten().map(|&(participant, _)| participant as usize).max()? + 1;
        let mut half_of: Vec<usize> = (0..count).map(|participant| participant % 2).collect();
        let mut rng = seeded(SEED, 600);
        let mut correlations = Vec::new();
        for _ in 0..SPLITS {
            half_of.shuffle(&mut rng);
            let halves: Vec<(f64, f64)> = answers.iter().filter_map(|given| means_of_halves(given, &half_of)).collect();
            correlations.extend(correlate(&halves).map(|found| found.r));
        }
        mean(correlations)
    }

    /// As it was given, or else Pearson's from the trials.
    pub fn split_half(&self) -> Option<f64> {
        self.given_split_half.or_else(|| self.split_half_by(Correlation::pearson))
    }

    /// The most variance in the mean ratings that any model could predict: the split half, corrected by Spearman–Brown.
    pub fn noise_ceiling(&self) -> Option<f64> {
        if self.task == Task::Choice {
            return None;
        }
        let split_half = self.split_half()?.max(0.0);
        Some(2.0 * split_half / (1.0 + split_half))
    }
}

fn means_of_halves(answers: &[(u32, f64)], half_of: &[usize]) -> Option<(f64, f64)> {
    let mut sums = [0.0; 2];
    let mut counts = [0.0; 2];
    for &(participant, rating) in answers {
        let half = half_of[participant as usize];
        sums[half] += rating;
        counts[half] += 1.0;
    }
    (counts[0] > 0.0 && counts[1] > 0.0).then(|| (sums[0] / counts[0], sums[1] / counts[1]))
}
