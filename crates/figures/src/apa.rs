//! Statistics as the APA's manual prints them.

use induction::digits::rounded;
use induction::stats::{Correlation, Interval, Sample};
use studies::stats::TTest;

pub(crate) const SIGNIFICANCE: f64 = 0.05;

/// A number that cannot pass 1 has no zero before its point.
fn bounded(value: f64, decimals: usize) -> String {
    rounded(value, decimals).replacen("0.", ".", 1)
}

/// "p = .023".
pub(crate) fn p_value(p: f64) -> String {
    match p {
        ..0.001 => "p < .001".to_owned(),
        0.9995.. => "p > .999".to_owned(),
        _ => format!("p = {}", bounded(p, 3)),
    }
}

/// The same, and then Holm's if there is one.
pub(crate) fn p_values(p: f64, adjusted: Option<f64>) -> String {
    let adjusted = adjusted.map(|p| format!(" (Holm-adjusted {})", p_value(p))).unwrap_or_default();
    p_value(p) + &adjusted
}

/// "t(29) = 2.41, p = .023", and Holm's p-value if there is one.
pub(crate) fn t_test(TTest { t, freedom, p, .. }: TTest, adjusted: Option<f64>) -> String {
    let freedom = rounded(freedom, if freedom.fract() == 0.0 { 0 } else { 2 });
    format!("t({freedom}) = {}, {}", rounded(t, 2), p_values(p, adjusted))
}

/// "95% CI [0.21, 0.95]".
pub(crate) fn interval(Interval { low, high }: Interval) -> String {
    format!("95% CI [{}, {}]", rounded(low, 2), rounded(high, 2))
}

/// "M = 5.10, SD = 0.80".
pub(crate) fn sample(sample: &Sample) -> String {
    let sd = sample.sd.map(|sd| format!(", SD = {}", rounded(sd, 2))).unwrap_or_default();
    format!("M = {}{sd}", rounded(sample.mean, 2))
}

/// "r = .55".
pub(crate) fn r(correlation: Correlation) -> String {
    format!("r = {}", bounded(correlation.r, 2))
}

/// "r(34) = .55, 95% CI [.27, .74], p < .001".
pub(crate) fn correlation(correlation: Correlation) -> String {
    let Interval { low, high } = correlation.interval();
    let [r, low, high] = [correlation.r, low, high].map(|value| bounded(value, 2));
    let p = correlation.p_value().map(|p| format!(", {}", p_value(p))).unwrap_or_default();
    format!("r({}) = {r}, 95% CI [{low}, {high}]{p}", correlation.n - 2)
}
