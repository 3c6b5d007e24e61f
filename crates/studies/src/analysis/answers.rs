//! How usable a run's answers are.

use induction::stats::{Interval, median};
use induction::{Argument, LOW_ANSWER_MASS, RepeatedRating};

use crate::Run;

/// Counts of what went wrong in a run.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct AnswerCounts {
    /// The median of P(Yes) + P(No), and its central 95%.
    pub answer_mass: Option<(f64, Interval)>,
    pub low_answer_mass: usize,
    /// Why each answer that gives no strength gives none.
    pub without_strength: Vec<String>,
    /// Replies to the `choice` prompt that name neither argument.
    pub without_choice: usize,
    pub position_bias: Option<f64>,
    pub unasked: usize,
    /// The arguments that were rated more than once.
    pub repeated: Vec<(Argument, RepeatedRating)>,
    /// The median of their ratings' standard deviations.
    pub median_sd: Option<f64>,
}

impl AnswerCounts {
    /// Reads every answer once.
    pub fn of(run: &Run) -> Self {
        let mut counts = Self { position_bias: run.position_bias(), unasked: run.remaining().len(), ..Self::default() };
        let mut masses = Vec::new();
        for record in &run.answers {
            let score = record.answer.score(run.setup.prompt.reading());
            masses.extend(score.answer_mass());
            if record.shown.second.is_some() {
                counts.without_choice += usize::from(record.answer.chose_first().is_none());
            } else if score.strength().is_none() {
                counts.without_strength.extend(score.note());
            }
        }
        counts.low_answer_mass = masses.iter().filter(|&&mass| mass < LOW_ANSWER_MASS).count();
        counts.answer_mass = median(masses.iter().copied()).zip(Interval::central(masses));
        counts.repeated =
            run.repeated_ratings().into_iter().map(|(argument, rating)| (argument.clone(), rating)).collect();
        counts.median_sd = median(counts.repeated.iter().filter_map(|(_, rating)| rating.sd()));
        counts
    }
}
