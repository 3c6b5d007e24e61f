//! Everyone who took one study on this device, for one class.

use classroom::{PAIRS, Screen, shuffled_block};
use serde::{Deserialize, Serialize};

use super::LabProgress;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LabRun {
    pub student: u32,
    /// By slot, as in a result code. 0 is no answer yet.
    pub given: Vec<u8>,
    /// The slots that were sent as votes, and so cannot be taken back.
    #[serde(default)]
    pub voted: Vec<usize>,
    pub has_read_instructions: bool,
    /// Whether the ranking has been confirmed or skipped.
    pub is_past_ranking: bool,
    pub is_finished: bool,
    /// Milliseconds since 1970.
    pub started: Option<f64>,
    /// From the times that this student finished before.
    pub earlier_codes: Vec<String>,
}

impl LabRun {
    pub fn new(student: u32, now: f64) -> Self {
        Self { student, started: Some(now), ..Self::default() }
    }

    pub fn answer_to(&self, slot: usize) -> Option<u8> {
        self.given.get(slot).copied().filter(|&answer| answer != 0)
    }

    pub fn answer(&mut self, slot: usize, answer: u8) {
        self.given.resize(self.given.len().max(slot + 1), 0);
        self.given[slot] = answer;
    }

    pub fn has_passed(&self, screen: &Screen) -> bool {
        screen.slot().map_or(self.is_past_ranking, |slot| self.answer_to(slot).is_some())
    }

    /// Reopens a screen. A ranking keeps its places.
    pub fn take_back(&mut self, screen: &Screen) {
        match screen.slot() {
            Some(slot) => self.answer(slot, 0),
            None => self.is_past_ranking = false,
        }
    }

    /// How many of a ranking's slots have a place.
    pub fn placed(&self, slots: &[usize]) -> usize {
        slots.iter().filter_map(|&slot| self.answer_to(slot)).count()
    }

    /// Gives a slot the next place, unless it has one.
    pub fn place(&mut self, slot: usize, slots: &[usize]) {
        if self.answer_to(slot).is_none() {
            self.answer(slot, self.placed(slots) as u8 + 1);
        }
    }

    /// Keeps only a ranking's first `places`.
    pub fn keep_places(&mut self, places: usize, slots: &[usize]) {
        for &slot in slots {
            if self.answer_to(slot).is_some_and(|place| usize::from(place) > places) {
                self.answer(slot, 0);
            }
        }
    }

    /// The student keeps their number, so that a class counts them once.
    pub fn redo(&mut self, code: String) {
        let mut earlier_codes = std::mem::take(&mut self.earlier_codes);
        earlier_codes.extend(Some(code).filter(|code| !earlier_codes.contains(code)));
        *self = Self { student: self.student, started: self.started, earlier_codes, ..Self::default() };
    }
}

/// Oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LabRuns(pub Vec<LabRun>);

impl LabRuns {
    pub fn of(&self, student: u32) -> Option<&LabRun> {
        self.0.iter().find(|run| run.student == student)
    }

    /// Changes a run only if it is still as the student saw it. Otherwise another tab has moved on, and is right.
    pub fn change(&mut self, seen: &LabRun, edit: &dyn Fn(&mut LabRun)) {
        self.0.iter_mut().filter(|run| *run == seen).for_each(edit);
    }

    /// Takes in the one run that release 0.1.0 kept for a class.
    pub fn adopt(&mut self, progress: &LabProgress) {
        if self.of(progress.student).is_some() {
            return;
        }
        let is_finished = progress.ranked.is_some() && !progress.chose_stronger.contains(&None);
        let given =
            progress.chose_stronger.iter().map(|chose| chose.map_or(0, |is_stronger| if is_stronger { 1 } else { 2 }));
        let mut run = LabRun {
            student: progress.student,
            given: given.collect(),
            is_past_ranking: is_finished,
            is_finished,
            ..LabRun::default()
        };
        let was_moved = progress.order != shuffled_block(progress.student);
        if progress.ranked.filter(|_| is_finished).unwrap_or(was_moved) {
            (1..).zip(progress.order).for_each(|(place, argument)| run.answer(PAIRS + usize::from(argument), place));
        }
        self.0.push(run);
    }
}
