//! Exact inference on counts of votes or wins.

use induction::stats::Interval;
use statrs::distribution::{Beta, Binomial, ContinuousCDF, Discrete, DiscreteCDF};
use statrs::stats_tests::{Alternative, fishers_exact};

/// The Clopper–Pearson 95% interval for `successes` out of `trials`.
pub fn exact_interval(successes: usize, trials: usize) -> Interval {
    let (won, lost) = (successes as f64, trials.saturating_sub(successes) as f64);
    // A shape of zero is refused exactly where the bound is the end of the scale.
    let quantile = |a, b, p| Beta::new(a, b).ok().map(|beta| beta.inverse_cdf(p));
    Interval {
        low: quantile(won, lost + 1.0, 0.025).unwrap_or(0.0),
        high: quantile(won + 1.0, lost, 0.975).unwrap_or(1.0),
    }
}

/// The two-sided p-value of a split under even odds.
pub fn sign_test(won: usize, lost: usize) -> f64 {
    let even_odds = Binomial::new(0.5, (won + lost) as u64).expect("a half is a probability");
    (2.0 * even_odds.cdf(won.min(lost) as u64)).min(1.0)
}

/// How often `voters` people give a significant majority (p < 0.05) when each agrees with probability `true_share`.
pub fn sign_test_power(voters: usize, true_share: f64) -> Option<f64> {
    let votes = Binomial::new(true_share, voters as u64).ok()?;
    let significant = (voters / 2 + 1..=voters).filter(|&won| sign_test(won, voters - won) < 0.05);
    Some(significant.fold(0.0, |power, won| power + votes.pmf(won as u64)))
}

/// Fisher's two-sided p-value for two groups' counts for and against.
pub fn fishers_test([first, second]: [[usize; 2]; 2]) -> Option<f64> {
    let table = [first[0], first[1], second[0], second[1]].map(|count| count as u64);
    fishers_exact(&table, Alternative::TwoSided).ok()
}
