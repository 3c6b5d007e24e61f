//! A show of hands on one pair.

use induction::stats::Interval;
use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::Observed;
use crate::stats::{exact_interval, sign_test};

/// Votes for the stronger argument, with their exact inference.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Votes {
    pub won: usize,
    pub voters: usize,
    /// The Clopper–Pearson 95% interval of the share.
    pub interval: Interval,
    /// Two-sided, under even odds.
    pub p: f64,
}

impl Votes {
    /// Counts `won` for the stronger argument and `lost` for the other.
    pub fn new(won: usize, lost: usize) -> Self {
        Self { won, voters: won + lost, interval: exact_interval(won, won + lost), p: sign_test(won, lost) }
    }

    /// The votes behind a pair's mean, if each answer was a plain pick.
    pub fn behind(observed: &Observed) -> Self {
        let won = (observed.mean.unwrap_or_default() * observed.count as f64).round() as usize;
        Self::new(won, observed.count - won)
    }

    /// Not a number when nobody voted.
    pub fn share(&self) -> f64 {
        self.won as f64 / self.voters as f64
    }

    /// At p < 0.05.
    pub fn verdict(&self) -> Verdict {
        match self.p {
            ..0.05 if 2 * self.won > self.voters => Verdict::Shows,
            ..0.05 => Verdict::Reverses,
            _ => Verdict::Unclear,
        }
    }
}
