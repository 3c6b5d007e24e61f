use statrs::statistics::Statistics;

const OUTLINE_POINTS: u32 = 41;

/// A violin's outline: values from the lowest to the highest, each with the density there relative to the peak.
///
/// The kernel is Gaussian with Scott's bandwidth, as in the paper's figure. Values that never vary give one point.
pub fn violin_outline(values: &[f64]) -> Vec<(f64, f64)> {
    let (lowest, highest) = (Statistics::min(values), Statistics::max(values));
    let bandwidth = values.std_dev() * (values.len() as f64).powf(-0.2);
    if bandwidth.is_nan() || bandwidth < 1e-12 {
        return values.first().map(|&only| (only, 1.0)).into_iter().collect();
    }
    let density = |x: f64| values.iter().map(|value| (-0.5 * ((x - value) / bandwidth).powi(2)).exp()).sum::<f64>();
    let steps =
        (0..OUTLINE_POINTS).map(|step| lowest + (highest - lowest) * f64::from(step) / f64::from(OUTLINE_POINTS - 1));
    let outline: Vec<(f64, f64)> = steps.map(|x| (x, density(x))).collect();
    let peak = outline.iter().fold(0.0, |peak: f64, &(_, density)| peak.max(density));
    outline.into_iter().map(|(x, density)| (x, density / peak)).collect()
}
