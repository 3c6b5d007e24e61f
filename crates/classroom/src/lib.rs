//! Classroom experiments: the classic lab or a student's own design, each student's screens and code, and pooled results.

mod answers;
pub mod chatbot;
pub mod class;
mod code;

mod experiment;
mod find;
mod link;
mod packing;
mod plan;
pub mod protocol;
mod respondents;
mod results;
pub mod sitting;

use rand::seq::SliceRandom;

pub use self::answers::{Answers, MAX_CHATBOT_BYTES};
pub use self::code::{CodeError, LabResult};
pub use self::experiment::{Experiment, RISK_OF_A_GAP, Screen};
pub use self::find::{FoundCodes, Problem, Wanted};
pub use self::link::DesignLink;
pub use self::packing::{LinkError, pack, unpack};
pub use self::plan::Chance;
pub use self::respondents::Respondents;
pub use self::results::ClassResults;
use induction::stats::seeded;

/// Pairs that a student judges: the rows of Table 1. A result code has a bit for each.
pub const PAIRS: usize = 11;
/// Arguments in the optional ranking block.
pub const RANKED: usize = 8;

/// One screen of the experiment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LabTrial {
    /// The row of Table 1.
    pub row: usize,
    pub stronger_first: bool,
}

/// A student's own order of the pairs. The stronger argument comes first in five or six of them.
pub fn trials(student: u32) -> Vec<LabTrial> {
    let mut rng = seeded(student.into(), 700);
    let mut sides: Vec<bool> = (0..=PAIRS).map(|at| at % 2 == 0).collect();
    sides.shuffle(&mut rng);
    let mut trials: Vec<LabTrial> =
        (0..PAIRS).zip(sides).map(|(row, stronger_first)| LabTrial { row, stronger_first }).collect();
    trials.shuffle(&mut rng);
    trials
}

/// The order in which a student first sees the ranking block.
pub fn shuffled_block(student: u32) -> [u8; RANKED] {
    let mut order = [0, 1, 2, 3, 4, 5, 6, 7];
    order.shuffle(&mut seeded(student.into(), 701));
    order
}
