//! The crate, through its public interface. Reference values were computed with NumPy and SciPy.

mod files;
mod invented;
mod reading;
mod screening;
mod surveys;
mod tables;

use testing::{argument, assert_rounds_to, seeded_cases, word};
