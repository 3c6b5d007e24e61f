//! Survey exports: one row for each person, and one column for each question.

mod answers;
mod branches;
mod choice;
mod columns;
mod matching;
mod question;
mod task;

use rustc_hash::FxHashSet;

use self::choice::choice_among_answers;
pub(super) use self::matching::question_header;
use self::question::Asked;
use super::columns::Records;
use super::headers::key;
use super::heading::{Heading, header_rows};
use super::rows::HEAD_ROWS;
use super::{Columns, Grid, Row};
use crate::corrections::Corrections;
use crate::layout::Role;
use induction::limits::MAX_SURVEY_COLUMNS;

/// Headers that only a table of people has.
const SIGNS: [&str; 10] = [
    "timestamp",
    "starttime",
    "startdate",
    "completiontime",
    "submittedon",
    "responseid",
    "respondentid",
    "emailaddress",
    "gender",
    "sex",
];

pub(super) struct Survey<'a> {
    grid: &'a Grid,
    header_at: usize,
    columns: Columns,
    /// The row with the questions' texts, which is the header unless there is a second one.
    texts: &'a Row,
    /// Those under the headers.
    rows: &'a [Row],
    /// What each column's own words clearly ask.
    worded: Vec<Option<Asked>>,
    /// The same, once the user has corrected it.
    asked: Vec<Option<Asked>>,
}

impl<'a> Survey<'a> {
    /// `None` if the table is of another kind.
    pub fn find(grid: &'a Grid, heading: &Heading, corrections: &Corrections) -> Option<Self> {
        let has_questions = corrections.question_table.is_some() || !corrections.questions.is_empty();
        let is_survey = corrections.is_survey.or(has_questions.then_some(true));
        let has_records = heading.lists_pairs
            || heading.columns.names_arguments()
            || !matches!(heading.columns.records(), None | Some(Records::Taxonomy));
        let is_other = corrections.options.shape.is_some() || (has_records && !heading.is_doubtful);
        if !is_survey.unwrap_or(!is_other) {
            return None;
        }
        let header_at = (0..grid.rows.len().min(HEAD_ROWS)).rev().max_by_key(|&at| grid.rows[at].width())?;
        // A row with a cell too many is no header, and is refused later.
        let header_at = (0..header_at)
            .find(|&at| 2 * grid.rows[at].width() > grid.rows[header_at].width().max(2))
            .unwrap_or(header_at);
        let (headers, rows) = grid.rows[header_at..].split_at(header_rows(&grid.rows[header_at..]));
        let texts = headers.get(1).filter(|row| !row.cell(0).starts_with('{')).unwrap_or(&headers[0]);
        let columns = Columns::of(&headers[0], &corrections.options.roles);
        let worded: Vec<_> = (0..columns.roles.len().min(MAX_SURVEY_COLUMNS + 1))
            .map(|at| Asked::in_text(texts.cell(at)).or_else(|| choice_among_answers(rows, at)))
            .collect();
        let survey = Self { grid, header_at, columns, texts, rows, asked: worded.clone(), worded };
        (is_survey.is_some() || survey.is_evident()).then_some(survey)
    }

    fn is_evident(&self) -> bool {
        let columns = &self.columns;
        let has_sign = columns.header.cells().any(|header| SIGNS.contains(&key(header).as_str()));
        let mut seen = FxHashSet::default();
        let names_each_once = columns.has(Role::Participant)
            && self.rows.iter().all(|row| seen.insert(columns.cell(row, Role::Participant)));
        let lists_people = if columns.has(Role::Participant) { names_each_once } else { has_sign };
        let lists_items = columns.has(Role::Item) && key(columns.cell(&columns.header, Role::Item)) != "name";
        match self.asked.iter().flatten().count() {
            0 => lists_people && !lists_items && !columns.has(Role::Rating),
            1 => lists_people,
            _ => lists_people || !lists_items,
        }
    }

    pub fn asks_only_similarities(&self) -> bool {
        let mut asked = self.asked.iter().flatten().peekable();
        asked.peek().is_some() && asked.all(|asked| matches!(asked, Asked::Similarity(..)))
    }
}
