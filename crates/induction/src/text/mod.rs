//! From what people type to arguments.

mod clauses;
pub mod lexicon;
pub mod phrases;
mod sentence;
