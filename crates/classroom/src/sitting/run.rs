//! One student's answers, and how many of them a relay has.

use serde::{Deserialize, Serialize};

use super::paper::Paper;
use crate::class::{Draft, Vote};
use crate::protocol::{Progress, Receipt};
use crate::{Answers, Screen};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LabRun {
    pub student: u32,
    /// By slot, as in a result code. 0 is no answer yet.
    pub(super) given: Vec<u8>,
    /// The slots whose votes have counted, and so cannot be taken back.
    #[serde(default)]
    voted: Vec<usize>,
    pub(super) has_read_instructions: bool,
    /// Whether the ranking has been confirmed or skipped.
    pub(super) is_past_ranking: bool,
    pub(super) is_finished: bool,
    /// Milliseconds since 1970.
    pub started: Option<f64>,
    /// From the times that this student finished before.
    earlier_codes: Vec<String>,
    /// When they last took up the device.
    #[serde(default)]
    pub resumed: Option<f64>,
    /// Goes up with each change that the student makes.
    #[serde(default)]
    revision: u32,
    /// The last revision that a relay has.
    #[serde(default)]
    confirmed: u32,
    /// A vote that has had no reply. Nothing later is sent before it has one, so the reply can only be about it.
    #[serde(default)]
    pending: Option<Progress>,
    /// The last vote that came too late.
    #[serde(default)]
    pub(super) missed: Option<Vote>,
}

impl LabRun {
    pub fn new(student: u32, now: f64) -> Self {
        Self { student, started: Some(now), revision: 1, ..Self::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn earlier_codes(&self) -> &[String] {
        &self.earlier_codes
    }

    /// Whether its answers still go to the class. A second try's do not.
    pub fn is_taking_part(&self) -> bool {
        !self.is_finished && self.earlier_codes.is_empty()
    }

    pub fn has_answers(&self) -> bool {
        self.given.iter().any(|&answer| answer != 0)
    }

    pub fn answer_to(&self, slot: usize) -> Option<u8> {
        self.given.get(slot).copied().filter(|&answer| answer != 0)
    }

    pub(super) fn set(&mut self, slot: usize, answer: u8) {
        self.given.resize(self.given.len().max(slot + 1), 0);
        self.given[slot] = answer;
        self.revision += 1;
    }

    pub(super) fn pending_vote(&self) -> Option<Vote> {
        self.pending.as_ref()?.vote
    }

    fn may_change(&self, slot: usize) -> bool {
        let is_pending = self.pending_vote().is_some_and(|vote| usize::from(vote.item) == slot);
        !self.is_finished && !self.voted.contains(&slot) && !is_pending
    }

    pub fn answer(&mut self, slot: usize, answer: u8) {
        if self.may_change(slot) {
            self.set(slot, answer);
        }
    }

    pub fn read_instructions(&mut self) {
        self.has_read_instructions = true;
        self.revision += 1;
    }

    pub fn has_passed(&self, screen: &Screen) -> bool {
        screen.slot().map_or(self.is_past_ranking, |slot| self.answer_to(slot).is_some())
    }

    pub fn may_take_back(&self, screen: &Screen) -> bool {
        screen.slot().map_or(!self.is_finished, |slot| self.may_change(slot))
    }

    /// Reopens a screen. A ranking keeps its places.
    pub fn take_back(&mut self, screen: &Screen) {
        match screen.slot() {
            Some(slot) => self.answer(slot, 0),
            None if self.is_finished => {}
            None => {
                self.is_past_ranking = false;
                self.revision += 1;
            }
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

    pub fn pass_ranking(&mut self) {
        self.is_past_ranking = true;
        self.revision += 1;
    }

    /// Makes the answers final, however many there are.
    pub fn finish(&mut self) {
        self.is_finished = true;
        self.pending = None;
        self.revision += 1;
    }

    /// The student keeps their number, so that a class counts them once.
    pub fn redo(&mut self, paper: &Paper) {
        let code = self.answers(paper).to_string();
        let mut earlier_codes = std::mem::take(&mut self.earlier_codes);
        earlier_codes.extend(Some(code).filter(|code| !earlier_codes.contains(code)));
        let Self { student, started, resumed, revision, .. } = *self;
        *self = Self { student, started, resumed, revision: revision + 1, earlier_codes, ..Self::default() };
    }

    /// A ranking that was never confirmed is no part of them.
    pub fn answers(&self, paper: &Paper) -> Answers {
        let mut given = self.given.clone();
        for screen in paper.experiment.screens(self.student) {
            if let (Screen::Ranking(lines), false) = (screen, self.is_past_ranking) {
                lines.iter().for_each(|(slot, _)| given.get_mut(*slot).into_iter().for_each(|answer| *answer = 0));
            }
        }
        Answers::new(paper.class, self.student, paper.experiment.id(), &given)
    }

    fn draft(&self, paper: &Paper) -> Draft {
        Draft { revision: self.revision, code: self.answers(paper).to_string() }
    }

    /// A tap on the projector's pair. The first one stands.
    pub fn vote(&mut self, vote: Vote, answer: u8, paper: &Paper) {
        let slot = usize::from(vote.item);
        if self.is_taking_part() && self.pending.is_none() && self.answer_to(slot).is_none() {
            self.set(slot, answer);
            self.pending = Some(Progress { draft: self.draft(paper), vote: Some(vote) });
        }
    }

    /// Whether a relay has the answers as they stand, short of the final code.
    pub fn is_confirmed(&self) -> bool {
        self.pending.is_none() && self.confirmed >= self.revision
    }

    /// What a relay should be sent next, again and again until it replies.
    pub fn outgoing(&self, paper: &Paper) -> Option<Progress> {
        let is_due = self.is_taking_part() && !self.is_confirmed();
        is_due.then(|| self.pending.clone().unwrap_or_else(|| Progress { draft: self.draft(paper), vote: None }))
    }

    /// Takes in a relay's reply, however late it comes. A vote that did not count is no answer.
    pub fn receive(&mut self, sent: &Progress, receipt: Receipt) {
        if let Some(vote) = sent.vote {
            if self.pending.take_if(|pending| pending == sent).is_none() {
                return;
            }
            if receipt.counted {
                self.voted.push(vote.item.into());
            } else {
                self.set(vote.item.into(), 0);
                self.missed = Some(vote);
            }
        }
        if receipt.counted {
            self.confirmed = self.confirmed.max(sent.draft.revision);
        }
    }

    /// Of two copies that both changed, as in two tabs, this one stands only if it has come further.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        (self.revision, self.confirmed) > (other.revision, other.confirmed)
    }
}

/// Everyone who took one study on one device, for one class. Oldest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LabRuns(pub Vec<LabRun>);

impl LabRuns {
    pub fn of(&self, student: u32) -> Option<&LabRun> {
        self.0.iter().find(|run| run.student == student)
    }

    pub fn of_mut(&mut self, student: u32) -> Option<&mut LabRun> {
        self.0.iter_mut().find(|run| run.student == student)
    }

    /// Of whoever had the device last.
    pub fn latest(&self) -> Option<&LabRun> {
        let taken_up = |run: &LabRun| run.resumed.or(run.started).unwrap_or_default();
        self.0.iter().max_by(|one, other| taken_up(one).total_cmp(&taken_up(other)))
    }

    /// Changes a run only if it is still as the student saw it. Otherwise another tab has moved on, and is right.
    pub fn change(&mut self, seen: &LabRun, edit: &dyn Fn(&mut LabRun)) {
        self.of_mut(seen.student).filter(|run| run.revision == seen.revision).into_iter().for_each(edit);
    }
}
