//! Several answers on one line, and the rows of a table, whether in Markdown or copied with tabs.

use super::verdict::Format;
use super::words::{is_any, numbered, without, words_in};

const ANSWER_HEADINGS: [&str; 7] = ["answer", "choice", "rating", "stronger", "better", "pick", "winner"];

/// Questions, from 0, with their answers.
pub(super) type Entries = Vec<(usize, Option<u8>)>;

/// "1: A, 2: B", "1A 2B" or JSON. Anything else on the line but a label before them makes it no list.
pub(super) fn listed(words: &[String], format: Format) -> Option<Entries> {
    let start = words.iter().position(|word| word.parse::<usize>().is_ok())?;
    let is_labelled = start == 0 || is_any(&words[start - 1], &[":", "answers"]);
    let (mut rest, mut entries) = (&words[start..], Entries::new());
    while !rest.is_empty() {
        let (question, after) =
            numbered(rest).filter(|(question, _)| entries.last().is_none_or(|last| last.0 < *question))?;
        entries.push((question, format.bare(after.get(..1)?)?));
        rest = without(&after[1..], &[",", ";", "."]);
    }
    Some(entries).filter(|entries| is_labelled && entries.len() > 1)
}

/// "A, B, A", if there is exactly one for each question.
pub(super) fn unnumbered(words: &[String], format: Format, count: usize) -> Option<Entries> {
    let list = words.rsplit(|word| word == ":").next()?.iter().filter(|word| !is_any(word, &[",", ";", ".", ">"]));
    let answers: Vec<Option<u8>> = list.map(|word| format.bare(std::slice::from_ref(word))).collect::<Option<_>>()?;
    (count > 2 && answers.len() == count).then(|| answers.into_iter().enumerate().collect())
}

/// What the rows so far have said about the columns.
#[derive(Default)]
pub(super) struct Table {
    answer_column: Option<usize>,
    /// In a table that runs across, the question over each column.
    questions: Vec<Option<usize>>,
}

impl Table {
    /// `None` if the line is no row.
    pub fn row(&mut self, line: &str, format: Format) -> Option<Entries> {
        let line = line.trim();
        let cells: Vec<Vec<String>> = line.trim_matches('|').split(['|', '\t']).map(words_in).collect();
        if cells.len() < 2 {
            *self = Self::default();
            return None;
        }
        if cells.iter().all(|cell| cell.iter().all(|word| is_any(word, &["-", ":"]))) {
            return Some(Entries::new());
        }
        if !self.questions.is_empty() {
            let columns = std::mem::take(&mut self.questions).into_iter().zip(&cells);
            return Some(columns.filter_map(|(question, cell)| Some((question?, format.bare(cell)?))).collect());
        }
        let only_number =
            |cell: &Vec<String>| numbered(cell).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number);
        let numbers: Vec<Option<usize>> = cells.iter().map(only_number).collect();
        if numbers.len() > 3
            && numbers.iter().skip(usize::from(numbers[0].is_none())).zip(0..).all(|(number, at)| *number == Some(at))
        {
            self.questions = numbers;
            return Some(Entries::new());
        }
        let Some((question, _)) = numbered(&cells[0]) else {
            let names_answers =
                |cell: &Vec<String>| cell.len() <= 8 && cell.iter().any(|word| is_any(word, &ANSWER_HEADINGS));
            let mut named = (1..cells.len()).filter(|&at| names_answers(&cells[at]));
            self.answer_column = named.next().filter(|_| named.next().is_none());
            return Some(Entries::new());
        };
        Some(match self.answer_column.and_then(|at| cells.get(at)) {
            Some(cell) => format.verdicts(cell, true).into_iter().map(|(_, answer)| (question, answer)).collect(),
            None => cells[1..].iter().filter_map(|cell| Some((question, format.bare(cell)?))).collect(),
        })
    }
}
