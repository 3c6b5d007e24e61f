//! What the reader made of a table, for the user to see: its proposal, and its doubts.

use std::collections::BTreeMap;

use induction::named_choices;
use serde::{Deserialize, Serialize};
use studies::Scale;

use crate::codebook::{Entry, Role, Shape};

/// What a table was taken to be. It comes even with an error, so that the user can correct it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// Such as "24 people, 8 arguments, rated 1 to 7; 2 previews left out". Empty unless the table holds answers.
    pub headline: String,
    pub shape: Option<Shape>,
    /// A workbook's visible sheets, and those that were read.
    pub sheets: Vec<String>,
    pub sheets_read: Vec<String>,
    pub columns: Vec<Column>,
    pub scale: Option<Scale>,
    /// How often each answer was given, in order.
    pub spread: Vec<(String, usize)>,
    /// The codebook that would read the table in just this way, but for what is in doubt.
    pub proposal: Vec<(Certainty, Entry)>,
    pub doubts: Vec<Doubt>,
}

named_choices! {
    /// Where an entry of the proposal comes from.
    Certainty, "a certainty" {
        /// The file says so.
        Stated = "stated",
        /// The user says so.
        Confirmed = "confirmed",
        Guessed = "guessed",
    }
}

/// One column as the user sees it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    /// From 1.
    pub number: usize,
    /// As an entry names it.
    pub name: String,
    /// Its header, or in a survey its question's text.
    pub text: String,
    pub role: Role,
    /// In a survey, what it asks, as [`Entry::Asks`] spells it.
    pub asks: String,
    /// Whether a survey tool added it, as it does a timestamp.
    pub is_housekeeping: bool,
    pub examples: Vec<String>,
}

/// The results that a doubt could change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Waits {
    /// The likely reading is taken, and the others are on offer.
    Nothing,
    /// Cells and tests. A correlation with the items' means stands.
    Tests,
    Everything,
}

/// One question, with the entries that answer it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub question: String,
    pub waits: Waits,
    /// Each answer in words, and as entries.
    pub choices: Vec<(String, Vec<Entry>)>,
    /// What to type for any other answer, with an example.
    pub typed: Option<(String, Entry)>,
}

impl Doubt {
    pub(crate) fn new(waits: Waits, question: impl Into<String>) -> Self {
        Self { question: question.into(), waits, choices: Vec::new(), typed: None }
    }

    pub(crate) fn choice(mut self, label: impl Into<String>, entries: impl IntoIterator<Item = Entry>) -> Self {
        self.choices.push((label.into(), entries.into_iter().collect()));
        self
    }

    pub(crate) fn typed(self, label: &str, example: Entry) -> Self {
        Self { typed: Some((label.to_owned(), example)), ..self }
    }
}

impl Findings {
    /// The doubts that hold up such results.
    pub fn holding_up(&self, results: Waits) -> impl Iterator<Item = &Doubt> {
        self.doubts.iter().filter(move |doubt| doubt.waits >= results)
    }
}

/// Gathers what was found, left out or changed while a table is read, so that nothing happens in silence.
#[derive(Default)]
pub(crate) struct Log {
    pub findings: Findings,
    notes: Vec<String>,
    /// For each thing that befell rows, the first such row and how many there are.
    counts: BTreeMap<String, (u64, usize)>,
}

impl Log {
    pub fn note(&mut self, sentence: impl Into<String>) {
        let sentence = sentence.into();
        if !self.notes.contains(&sentence) {
            self.notes.push(sentence);
        }
    }

    pub fn count(&mut self, what: impl Into<String>, first_row: u64, rows: usize) {
        self.counts.entry(what.into()).or_insert((first_row, 0)).1 += rows;
    }

    pub fn counted(&self, what: &str) -> usize {
        self.counts.get(what).map_or(0, |&(_, rows)| rows)
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        const MAX_DOUBTS: usize = 100;
        if self.findings.doubts.len() < MAX_DOUBTS && !self.findings.doubts.contains(&doubt) {
            self.findings.doubts.push(doubt);
        }
    }

    pub fn is_in_doubt(&self) -> bool {
        self.findings.holding_up(Waits::Everything).next().is_some()
    }

    pub fn sentences(&self) -> Vec<String> {
        let sentence = |(what, &(first, count)): (&String, &(u64, usize))| match count {
            1 => format!("{what}: row {first}."),
            _ => format!("{what}: {count} rows, from row {first}."),
        };
        self.notes.iter().cloned().chain(self.counts.iter().map(sentence)).collect()
    }
}
