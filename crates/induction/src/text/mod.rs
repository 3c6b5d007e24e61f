//! From what people type to arguments.
//!
//! The text is cut into `tokens`. Every run of them that could name `things` gives possible `clauses`, and `alignment`
//! finds the ways in which clauses that say the same account for every word. Each way has a `cost`. A `sentence`, or a
//! table's `phrases`, is read only if the cheapest way stands well clear of the rest.

mod alignment;
mod clauses;
mod cost;
mod lead_ins;
pub mod lexicon;
mod naming;
pub mod phrases;
mod property;
mod roles;
mod sentence;
mod things;
mod token;
mod tokens;
pub mod word_classes;

pub use self::sentence::{Doubt, Heard};
pub use self::word_classes::WordClasses;
