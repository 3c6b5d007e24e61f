//! The crate, through its public interface. Reference values were computed with NumPy and SciPy.

mod chatbot;
mod classes;
mod dealing;
mod designs;
mod lab;
mod sittings;

use testing::{assert_rounds_to, seeded_cases, word};
