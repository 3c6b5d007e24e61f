//! Numbers for a reader.

/// A number with a true minus sign and no negative zero. A half is rounded up, however it was summed.
pub fn rounded(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs() * (1.0 + 1e-12));
    if value < 0.0 && digits.contains(|c: char| ('1'..='9').contains(&c)) { format!("−{digits}") } else { digits }
}

/// Three decimals, or as many as it takes to show three digits of a small probability.
pub fn significant(value: f64) -> String {
    match value.abs() {
        0.0 | 0.1.. => rounded(value, 3),
        ..1e-7 => format!("{value:.2e}").replace('e', " × 10^").replace('-', "−"),
        size => rounded(value, (2.0 - size.log10().floor()) as usize),
    }
}
