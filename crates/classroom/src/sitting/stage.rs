//! Which screen a student sees.

use super::paper::Paper;
use super::room::Room;
use super::run::LabRun;
use crate::Answers;
use crate::class::Vote;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stage {
    Instructions(String),
    /// The pair on the projector.
    Vote(u16),
    /// A place among the student's own screens.
    Question(usize),
    /// All are answered, and the last can still be taken back.
    LastChance,
    Finished(Answers),
}

/// Where a student stands on the projector's pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ballot {
    Open(Vote),
    Sending(u8),
    Counted(u8),
    Closed,
}

impl LabRun {
    pub fn stage(&self, paper: &Paper, room: Room) -> Stage {
        if self.is_finished {
            return Stage::Finished(self.answers(paper));
        }
        if let Some(instructions) = paper.instructions(self.student).filter(|_| !self.has_read_instructions) {
            return Stage::Instructions(instructions);
        }
        let followed = room.followed().filter(|_| self.is_taking_part());
        let projected = followed.and_then(|showing| self.pending_vote().map(|vote| vote.item).or(showing.item));
        if let Some(item) = projected.filter(|&item| item < paper.experiment.common_pairs()) {
            return Stage::Vote(item);
        }
        let unanswered = paper.screens(self.student).iter().position(|screen| !self.has_passed(screen));
        unanswered.map_or(Stage::LastChance, Stage::Question)
    }

    pub fn ballot(&self, item: u16, room: Room) -> Ballot {
        let open = room.followed().and_then(|showing| showing.open_vote());
        match (self.answer_to(item.into()), open.filter(|vote| vote.item == item && Some(*vote) != self.missed)) {
            (Some(answer), _) if self.is_confirmed() => Ballot::Counted(answer),
            (Some(answer), _) => Ballot::Sending(answer),
            (None, Some(vote)) => Ballot::Open(vote),

            (None, None) => Ballot::Closed,
        }
    }

    /// The pair whose vote last came too late, until it has an answer.
    pub fn late_pair(&self) -> Option<u16> {
        self.missed.map(|vote| vote.item).filter(|&item| self.answer_to(item.into()).is_none())
    }
}
