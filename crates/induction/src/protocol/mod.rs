//! The messages by which a page reaches a language model. Both ends of each wire use these types.

pub mod browser_model;
pub mod relay;
