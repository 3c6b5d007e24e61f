//! Where a table of records starts, and what its columns hold, judged by their headers and their cells.

use induction::limits::cut;
use induction::names::squash;

use super::columns::Records;
use super::headers::{key, quoted, recognised_names};
use super::rows::HEAD_ROWS;
use super::{Columns, Grid, ImportError, Row};
use crate::layout::{Column, Options, Role};

pub(crate) struct Heading {
    /// How many rows come before the first record.
    pub first_record: usize,
    pub columns: Columns,
    /// Two names and a number under headers that say nothing: similarities, or else rated arguments.
    pub is_doubtful: bool,
    /// Two columns name items, so the table is a list and no matrix, even if it lacks a column of values.
    pub lists_pairs: bool,
}

impl Heading {
    pub fn find(grid: &Grid, options: &Options) -> Self {
        let head = &grid.rows[..grid.rows.len().min(HEAD_ROWS)];
        let found = Columns::find(head);
        if found
            .as_ref()
            .is_none_or(|(_, columns)| matches!(columns.records(), Some(Records::Taxonomy | Records::Similarities)))
            && let Some(heading) = (0..head.len()).find_map(|at| Self::of_listed_pairs(grid, at, options))
        {
            return heading;
        }
        if let Some((at, _)) = found {
            return Self::at(grid, at, &options.roles);
        }
        Self::of_triples(grid, head, options).unwrap_or_else(|| {
            let likeness = |&at: &usize| (recognised_names(head[at].cells()).min(2), head[at].width());
            Self::at(grid, (0..head.len()).rev().max_by_key(likeness).unwrap_or(0), &options.roles)
        })
    }

    fn at(grid: &Grid, at: usize, roles: &[(usize, Role)]) -> Self {
        Self {
            first_record: at + header_rows(&grid.rows[at..]),
            columns: Columns::of(&grid.rows[at], roles),
            is_doubtful: false,
            lists_pairs: false,
        }
    }

    /// Two columns of names, or an item and its feature, with the value wherever only one column can be it.
    fn of_listed_pairs(grid: &Grid, at: usize, options: &Options) -> Option<Self> {
        let header = Some(&grid.rows[at]).filter(|row| recognised_names(row.cells()) > 0)?;
        let (columns, rows) = (Columns::of(header, &options.roles), &grid.rows[at + 1..]);
        let headed = |names: &[&str]| header.cells().position(|cell| names.contains(&key(cell).as_str()));
        let feature = headed(&["feature", "features", "attribute"]);
        let (item, other) = (columns.with(Role::Item).next()?, columns.with(Role::OtherItem).next().or(feature)?);
        if columns.names_arguments()
            || ![item, other].iter().all(|&at| rows.first().is_some_and(|row| grid.numbers.is_text(row.cell(at))))
        {
            return None;
        }
        let mut roles = vec![(other, Role::OtherItem)];
        if !columns.has_value() {
            let mut numeric = numeric_columns(grid, &columns, rows);
            numeric.retain(|at| !options.roles.contains(&(*at, Role::Ignored)));
            let only = numeric.first().copied().filter(|_| numeric.len() == 1);
            if feature == Some(other) {
                roles.extend(headed(&["prodfreq", "frequency"]).or(only).map(|at| (at, Role::Embedding)));
            } else {
                roles.extend(only.map(|at| (at, value_role(header.cell(at)))));
            }
        }
        roles.extend(&options.roles);
        Some(Self { lists_pairs: true, ..Self::at(grid, at, &roles) })
    }

    /// Two names and a number in each row, with any header or none.
    fn of_triples(grid: &Grid, head: &[Row], options: &Options) -> Option<Self> {
        let is_triple = |row: &Row| {
            let is_name = |at| grid.numbers.is_text(row.cell(at));
            row.width() == 3 && is_name(0) && is_name(1) && grid.numbers.is_number(row.cell(2))
        };
        let first =
            head.iter().position(is_triple).filter(|&first| head[first..].iter().all(|row| row.width() <= 3))?;
        if head[..first].iter().any(|row| row.width() > 3 || Columns::of(row, &[]).names_arguments()) {
            return None;
        }
        let above = head[..first].last();
        let value =
            above.map_or(Role::Similarity, |row| value_role(&row.cells().take(3).collect::<Vec<_>>().join(" ")));
        let Some(header) = above.filter(|row| row.width() == 3) else {
            let header = Row { number: 0, cells: ["item 1", "item 2", value.name()].into_iter().collect() };
            let columns = Columns::of(&header, &options.roles);
            return Some(Self { first_record: first, columns, is_doubtful: false, lists_pairs: true });
        };
        let stem = |at| key(header.cell(at)).trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let is_clear = stem(0) == stem(1)
            || value == Role::Distance
            || stem(2).starts_with("sim")
            || stem(2).contains("similarit")
            || stem(2) == "cosine";
        let mut roles = Vec::new();
        if is_clear || options.roles.is_empty() {
            roles = vec![(0, Role::Item), (1, Role::OtherItem), (2, value)];
        }
        roles.extend(&options.roles);
        Some(Self {
            is_doubtful: !is_clear && options.roles.is_empty(),
            lists_pairs: true,
            ..Self::at(grid, first - 1, &roles)
        })
    }

    /// A list of pairs or of features whose value could be in several columns.
    pub fn refuse_unclear_value(&self, grid: &Grid, options: &Options) -> Result<(), ImportError> {
        let columns = &self.columns;
        if !(columns.has(Role::Item) && columns.has(Role::OtherItem)) || columns.has_value() || !self.lists_pairs {
            return Ok(());
        }
        let mut numeric = numeric_columns(grid, columns, &grid.rows[self.first_record..]);
        numeric.retain(|at| !options.roles.contains(&(*at, Role::Ignored)));
        if numeric.is_empty() {
            return Ok(());
        }
        Err(ImportError::UnclearColumns(format!(
            "each row names a pair, and {} hold numbers; say which is the similarity or the distance",
            quoted(numeric.iter().map(|&at| columns.header.cell(at)))
        )))
    }
}

fn value_role(header: &str) -> Role {
    let header = squash(&cut(header, 200));
    if header.contains("dissimilar") || header.contains("distance") || header.ends_with("dist") {
        Role::Distance
    } else {
        Role::Similarity
    }
}

/// The named columns that have no role, and start with numbers.
fn numeric_columns(grid: &Grid, columns: &Columns, rows: &[Row]) -> Vec<usize> {
    let has_numbers = |at: usize| rows.iter().take(HEAD_ROWS).any(|row| grid.numbers.is_number(row.cell(at)));
    let is_free =
        |at: usize| columns.roles[at] == Role::Ignored && !["", "id"].contains(&key(columns.header.cell(at)).as_str());
    (0..columns.roles.len()).filter(|&at| is_free(at) && has_numbers(at)).collect()
}

/// How many of the rows are headers. Qualtrics adds the questions' texts, and in CSV a row of `{"ImportId":…}`.
pub(crate) fn header_rows(rows: &[Row]) -> usize {
    let has_ids = |row: &Row| row.cells().any(|cell| cell.starts_with("{\"ImportId\""));
    if let Some(at) = rows.iter().take(3).position(has_ids) {
        return at + 1;
    }
    let has_texts = |row: &Row| row.cells().any(|cell| matches!(cell, "Start Date" | "Response ID" | "ResponseID"));
    1 + usize::from(rows.get(1).is_some_and(has_texts))
}

/// A column as the page shows it.
pub(crate) fn listed_column(header: &str, role: Role, at: usize, rows: &[Row]) -> Column {
    Column { header: cut(header, 40), role, examples: rows.iter().take(3).map(|row| cut(row.cell(at), 40)).collect() }
}
