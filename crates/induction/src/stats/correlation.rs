use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::{Interval, ranks};

const Z_95: f64 = 1.959_963_984_540_054;

/// A correlation coefficient with the number of points behind it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Correlation {
    pub r: f64,
    pub n: usize,
    /// Whether this is Spearman's coefficient, whose interval is a little wider.
    pub of_ranks: bool,
}

fn columns(points: &[(f64, f64)]) -> (Vec<f64>, Vec<f64>) {
    points.iter().copied().unzip()
}

/// The standard deviation, unless the values are all the same but for rounding.
fn spread(values: &[f64]) -> Option<f64> {
    Some(values.std_dev()).filter(|&spread| spread > 1e-12 * values.abs_max())
}

impl Correlation {
    /// A Pearson coefficient that someone else computed.
    pub fn published(r: f64, n: usize) -> Self {
        Self { r, n, of_ranks: false }
    }

    /// `None` for fewer than three points, or when either side never varies.
    pub fn pearson(points: &[(f64, f64)]) -> Option<Self> {
        if points.len() < 3 {
            return None;
        }
        let (xs, ys) = columns(points);
        let r = (&xs).covariance(&ys) / (spread(&xs)? * spread(&ys)?);
        r.is_finite().then(|| Self::published(r.clamp(-1.0, 1.0), points.len()))
    }

    pub fn spearman(points: &[(f64, f64)]) -> Option<Self> {
        let (xs, ys) = columns(points);
        let ranked: Vec<(f64, f64)> = ranks(xs).into_iter().zip(ranks(ys)).collect();
        Some(Self { of_ranks: true, ..Self::pearson(&ranked)? })
    }

    /// The paper's error bar: (1 − r²) / √(n − 2).
    pub fn standard_error(&self) -> f64 {
        (1.0 - self.r * self.r) / (self.n as f64 - 2.0).sqrt()
    }

    /// The standard error of Fisher's z. For ranks, the variance has Bonett and Wright's factor 1 + r²/2.
    pub fn error_of_z(&self) -> f64 {
        let factor = if self.of_ranks { 1.0 + self.r * self.r / 2.0 } else { 1.0 };
        (factor / (self.n as f64 - 3.0)).sqrt()
    }

    /// The 95% interval by Fisher's z.
    pub fn interval(&self) -> Interval {
        if self.n <= 3 {
            return Interval { low: -1.0, high: 1.0 };
        }
        let (z, margin) = (self.r.atanh(), Z_95 * self.error_of_z());
        Interval { low: (z - margin).tanh(), high: (z + margin).tanh() }
    }

    /// Two-sided, by Student's t.
    pub fn p_value(&self) -> Option<f64> {
        let freedom = self.n as f64 - 2.0;
        let t = self.r.abs() * (freedom / (1.0 - self.r * self.r)).sqrt();
        Some(2.0 * StudentsT::new(0.0, 1.0, freedom).ok()?.sf(t))
    }
}

/// A least-squares line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    pub slope: f64,
    pub intercept: f64,
}

impl Line {
    /// Flat when x never varies; `None` when there are no points.
    pub fn through(points: &[(f64, f64)]) -> Option<Self> {
        let (xs, ys) = columns(points);
        let slope = spread(&xs).map_or(0.0, |spread| (&xs).covariance(&ys) / (spread * spread));
        (!points.is_empty()).then(|| Self { slope, intercept: ys.mean() - slope * xs.mean() })
    }

    pub fn at(&self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}
