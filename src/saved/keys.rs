//! The names under which the device keeps things.

use classroom::sitting::Paper;

/// Of every key of ours.
pub const PREFIX: &str = "sesamoid:";
/// It is read before the first paint, which only local storage allows.
pub const THEME: &str = "sesamoid:theme";
pub const CLASSES: &str = "sesamoid:classes";
pub const OUTBOX: &str = "sesamoid:outbox";
pub const RUNS: &str = "sesamoid:runs:";
pub const CHATS: &str = "sesamoid:chats:";
/// Release 0.1.0's one run for a class, and the text that a teacher pasted.
pub const FIRST_RUN: &str = "sesamoid:lab:";
pub const FIRST_CODES: &str = "sesamoid:codes:";

/// What follows [`RUNS`] for one class's study.
pub fn place_of(paper: &Paper) -> String {
    match paper.experiment.id() {
        classroom::Answers::CLASSIC => paper.class.to_string(),
        study => format!("{}:{study:08x}", paper.class),
    }
}
