//! The one run that release 0.1.0 kept for a class.

use serde::{Deserialize, Serialize};

use super::run::{LabRun, LabRuns};
use crate::{PAIRS, RANKED, shuffled_block};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabProgress {
    student: u32,
    /// By row of Table 1.
    chose_stronger: [Option<bool>; PAIRS],
    /// The ranking block as it now stands, strongest first.
    order: [u8; RANKED],
    /// Whether the student ranked; `None` until they finish the block or skip it.
    ranked: Option<bool>,
}

impl LabRuns {
    pub fn adopt(&mut self, progress: &LabProgress) {
        if self.of(progress.student).is_some() {
            return;
        }
        let is_finished = progress.ranked.is_some() && !progress.chose_stronger.contains(&None);
        let mut run = LabRun::default();
        run.student = progress.student;
        run.is_past_ranking = is_finished;
        run.is_finished = is_finished;
        for (row, chose) in progress.chose_stronger.iter().enumerate() {
            run.set(row, chose.map_or(0, |is_stronger| if is_stronger { 1 } else { 2 }));
        }
        let was_moved = progress.order != shuffled_block(progress.student);
        if progress.ranked.filter(|_| is_finished).unwrap_or(was_moved) {
            (1..).zip(progress.order).for_each(|(place, argument)| run.set(PAIRS + usize::from(argument), place));
        }
        self.0.push(run);
    }
}
