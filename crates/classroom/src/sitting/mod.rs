//! A student's way through a study, with no browser in it: their answers, their votes, and which screen comes next.

mod first_format;
mod paper;
mod room;
mod run;
mod stage;

pub use self::first_format::LabProgress;
pub use self::paper::Paper;
pub use self::room::Room;
pub use self::run::{LabRun, LabRuns};
pub use self::stage::{Ballot, Stage};
