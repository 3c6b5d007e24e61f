//! The engine, through its public interface. Reference values were computed with NumPy and SciPy.

mod everyday;
mod everyday_answers;
mod everyday_placements;
mod evidence;
mod features;
mod language;
mod models;
mod sampling;
mod sentences;

use testing::{argument, assert_rounds_to, seeded_cases, word};
