//! The t-tests that compare means or correlations.

use induction::stats::{Interval, Sample};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A correlation this close to 1 differs from it only by rounding.
const ROUNDING: f64 = 1e-12;

/// A t statistic with its two-sided p-value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TTest {
    pub t: f64,
    pub freedom: f64,
    pub p: f64,
}

impl TTest {
    fn new(t: f64, freedom: f64) -> Option<Self> {
        let distribution = StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| t.is_finite())?;
        Some(Self { t, freedom, p: 2.0 * distribution.sf(t.abs()) })
    }

    /// Williams's (1959) test of two correlations with one target, over `n` points. `between` is that of the two
    /// predictors. `None` if they are the same but for scale.
    pub fn williams(first: f64, second: f64, between: f64, n: usize) -> Option<Self> {
        if 1.0 - between.abs() < ROUNDING {
            return None;
        }
        let n = n as f64;
        let determinant = 1.0 - first * first - second * second - between * between + 2.0 * first * second * between;
        let mean_squared = ((first + second) / 2.0).powi(2);
        let spread = 2.0 * determinant * (n - 1.0) / (n - 3.0) + mean_squared * (1.0 - between).powi(3);
        Self::new((first - second) * ((n - 1.0) * (1.0 + between) / spread).sqrt(), n - 3.0)
    }
}

/// The sum of independent samples' means, tested against 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Difference {
    pub estimate: f64,
    pub interval: Interval,
    pub test: TTest,
    /// The estimate over the pooled standard deviation: Cohen's d, or for one sample d_z.
    pub effect_size: f64,
}

impl Difference {
    /// The values carry their own signs. One sample of differences gives the paired test, and more give Welch's, with
    /// Satterthwaite's degrees of freedom. `None` if a sample has one value, or none of them varies.
    pub fn of(samples: &[Sample]) -> Option<Self> {
        let [mut estimate, mut variance, mut unsureness, mut squares, mut pooled_freedom] = [0.0; 5];
        for sample in samples {
            let (n, own_variance) = (sample.n as f64, sample.sd?.powi(2));
            estimate += sample.mean;
            variance += own_variance / n;
            unsureness += (own_variance / n).powi(2) / (n - 1.0);
            squares += own_variance * (n - 1.0);
            pooled_freedom += n - 1.0;
        }
        let freedom = if samples.len() == 1 { pooled_freedom } else { variance * variance / unsureness };
        Some(Self {
            estimate,
            test: TTest::new(estimate / variance.sqrt(), freedom)?,
            interval: Interval::around(estimate, variance.sqrt(), freedom)?,
            effect_size: estimate / (squares / pooled_freedom).sqrt(),
        })
    }
}

/// How often a two-sided t-test of one sample, or of two equal ones, finds an effect of Cohen's size `d`.
pub fn t_test_power(d: f64, in_each: usize, groups: usize, alpha: f64) -> Option<f64> {
    const STEPS: usize = 2_000;
    const WIDEST_SPREAD: f64 = 6.0;
    let freedom = (groups * in_each.checked_sub(1)?) as f64;
    let critical = StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(1.0 - alpha / 2.0);
    let (shift, normal) = (d * (in_each as f64 / groups as f64).sqrt(), Normal::standard());
    // `statrs` has no noncentral t, so the normal tails are averaged over the sample's estimate of the spread.
    let (mut found, mut total) = (0.0, 0.0);
    for spread in (0..STEPS).map(|step| (step as f64 + 0.5) * WIDEST_SPREAD / STEPS as f64) {
        let weight = ((freedom - 1.0) * spread.ln() - freedom * (spread * spread - 1.0) / 2.0).exp();
        found += weight * (normal.sf(critical * spread - shift) + normal.cdf(-critical * spread - shift));
        total += weight;
    }
    Some(found / total)
}

/// Holm's adjustment of some p-values, in the order given, from a family of `tests` that may have more.
pub fn holm(p_values: &[f64], tests: usize) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut highest = 0.0_f64;
    for (rank, at) in order.into_iter().enumerate() {
        highest = highest.max(p_values[at] * (tests - rank) as f64).min(1.0);
        adjusted[at] = highest;
    }
    adjusted
}
