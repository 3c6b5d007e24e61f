//! A mean with its spread.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::Interval;

/// A spread below this share of the values' size is only rounding.
const ROUNDING: f64 = 1e-12;

/// Some independent values in brief.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sample {
    pub n: usize,
    pub mean: f64,
    /// With n − 1 in the denominator. One value has none.
    pub sd: Option<f64>,
}

impl Sample {
    /// `None` if there are no values.
    pub fn of(values: &[f64]) -> Option<Self> {
        let (n, mean) = (values.len(), super::mean(values.iter().copied())?);
        let sd = (n > 1).then(|| Some(values.std_dev()).filter(|&sd| sd > ROUNDING * values.abs_max().max(1.0)));
        Some(Self { n, mean, sd: sd.map(Option::unwrap_or_default) })
    }

    /// The mean's 95% interval, by Student's t.
    pub fn interval(&self) -> Option<Interval> {
        Interval::around(self.mean, self.sd? / (self.n as f64).sqrt(), self.n as f64 - 1.0)
    }
}

impl Interval {
    /// An estimate's 95% interval, by Student's t.
    pub fn around(estimate: f64, standard_error: f64, freedom: f64) -> Option<Self> {
        let margin = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975) * standard_error;
        Some(Self { low: estimate - margin, high: estimate + margin })
    }
}
