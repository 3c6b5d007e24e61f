//! What the other crates' tests have in common.

use induction::{Argument, Category};
use proptest::test_runner::{Config, RngSeed};

pub fn word(name: &str) -> Category {
    name.parse().expect("the test's word is valid")
}

/// Reads `lion + giraffe > rabbit`.
pub fn argument(text: &str) -> Argument {
    let (premises, conclusion) = text.split_once('>').expect("the test's argument has a conclusion");
    Argument::parse(premises, conclusion).expect("the test's argument is valid")
}

/// Passes when `actual` rounds to `expected` at that many decimals.
#[track_caller]
pub fn assert_rounds_to(actual: f64, expected: f64, decimals: i32) {
    assert!((actual - expected).abs() <= 0.5 * 10_f64.powi(-decimals), "{actual} does not round to {expected}");
}

pub fn seeded_cases() -> Config {
    Config { cases: 500, rng_seed: RngSeed::Fixed(2022), failure_persistence: None, ..Config::default() }
}
