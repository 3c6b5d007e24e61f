//! Means of ratings that do not depend on the order of the rows.

use induction::stats::mean;

/// Means of ratings from 0 to 1 that differ by less than this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-12;

/// Each group's mean. Means that tie are exactly equal, so that they share a rank.
pub(super) fn tied_means(groups: impl Iterator<Item = Vec<f64>>) -> Vec<Option<f64>> {
    let mut means = Vec::new();
    for mut values in groups {
        values.sort_by(f64::total_cmp);
        means.push(mean(values));
    }
    let mut rising: Vec<&mut f64> = means.iter_mut().flatten().collect();
    rising.sort_by(|a, b| a.total_cmp(b));
    let mut tie = f64::NEG_INFINITY;
    for value in rising {
        if *value - tie < ROUNDING * *value { *value = tie } else { tie = *value }
    }
    means
}
