//! Means, ranks and correlations, on top of `statrs`.

mod correlation;
mod sample;
mod scaling;

use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use statrs::statistics::{Data, OrderStatistics, RankTieBreaker};

pub use self::correlation::{Correlation, Line};
pub use self::sample::Sample;
pub use self::scaling::classical_scaling;

/// The seed of every analysis that draws at random, and the generator's default.
pub const SEED: u64 = 2022;

/// The same numbers on every platform. Each `stream` is a separate sequence.
pub fn seeded(seed: u64, stream: u64) -> rand_pcg::Pcg64Mcg {
    rand_pcg::Pcg64Mcg::seed_from_u64(seed ^ stream.rotate_left(40))
}

/// A 95% interval or range.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// The central 95% of some values.
    pub fn central(values: Vec<f64>) -> Option<Self> {
        let mut data = Data::new(values);
        (!data.is_empty()).then(|| Self { low: data.quantile(0.025), high: data.quantile(0.975) })
    }

    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut data = Data::new(values.into_iter().collect::<Vec<_>>());
    (!data.is_empty()).then(|| data.median())
}

/// Ranks from 1, with ties sharing their mean rank.
pub fn ranks(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    Data::new(values.into_iter().collect::<Vec<_>>()).ranks(RankTieBreaker::Average)
}
