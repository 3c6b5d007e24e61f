//! The messages by which a page reaches a language model or a relay. Both ends of each wire use these types.

pub mod browser_model;

pub mod relay;
