//! The crate, through its public interface. Reference values were computed with NumPy and SciPy.

mod analyses;
mod effects;
mod formats;
mod statistics;
mod stimuli;

use testing::{argument, assert_rounds_to, word};
