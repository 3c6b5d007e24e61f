//! Answers the requests of the page and of the program, so that neither decides anything scientific.
//!
//! It does no I/O. When it lacks a file it stops with [`Stop::Needs`]; the caller fetches the file, calls
//! [`Workbench::provide`], and asks again. Bundled, recorded, live and imported results take this one path.

mod exercises;
mod export;
mod facts;
pub mod homework;
pub mod importing;
mod live_run;
mod pickers;
mod playground;
pub mod protocol;
pub mod record;
mod recorded;
mod remarks;
pub mod requests;
mod shelf;
mod sources;
mod subjects;
mod used;
mod views;
mod words;

pub use figures::ids;

pub use self::shelf::{Answerer, Embedding, Listing, Resource, Stop, Workbench};

/// The recorded run that the site opens with, and keeps for offline use.
pub fn default_run() -> ids::ReasonerId {
    ids::ReasonerId::Recorded("gpt2".to_owned())
}

/// The open model that stands in for GPT-3, and the id of its recorded runs.
pub const STAND_IN_MODEL: &str = "HuggingFaceTB/SmolLM2-1.7B-Instruct";
pub const STAND_IN_RUN: &str = "smollm2-1.7b-instruct";

pub fn stand_in_run() -> ids::ReasonerId {
    ids::ReasonerId::Recorded(STAND_IN_RUN.to_owned())
}

/// The recorded similarities that Figure 2C opens with.
const DEFAULT_REPRESENTATION: &str = "all-minilm-l6-v2";
