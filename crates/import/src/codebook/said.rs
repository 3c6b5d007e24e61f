//! A codebook as it applies to one table, whose columns are numbered from 0.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use induction::names::squash;
use induction::{Category, Metric};
use rustc_hash::FxHashMap;
use studies::Scale;

use super::{Codebook, Entry, Given, Hidden, Ids, Repeated, Roles, Shape, Wanted};
use crate::heading::own_columns;
use crate::numbers::{could_be_a_name, is_missing, spelling};
use crate::{Grid, ImportError, Row};

#[derive(Default)]
pub(crate) struct Said<'a> {
    pub wanted: Option<Wanted>,
    pub metric: Metric,
    pub is_reused: bool,
    pub shape: Option<Shape>,
    pub roles: Roles,
    pub questions: Option<&'a [u8]>,
    pub asks: BTreeMap<usize, &'a str>,
    pub labels: BTreeMap<usize, &'a str>,
    pub scale: Option<Scale>,
    pub scales: BTreeMap<usize, Scale>,
    pub given: Option<Given>,
    /// These and the filters' values are as [`spelling`] gives them.
    pub order: Vec<String>,
    pub missing: Vec<String>,
    pub only: BTreeMap<usize, Vec<String>>,
    pub without: BTreeMap<usize, Vec<String>>,
    pub once_per: Vec<usize>,
    pub hidden: Option<Hidden>,
    pub ids: Vec<Ids>,
    pub repeated: Option<Repeated>,
    /// A word and what to read in its place, or `None` to skip the rows that name it.
    pub replacements: Vec<(&'a Category, Option<&'a Category>)>,
}

impl<'a> Said<'a> {
    /// Fails if an entry names a column that the table lacks.
    pub fn of(codebook: &'a Codebook, grid: &Grid) -> Result<Self, ImportError> {
        let names = LazyCell::new(|| ColumnNames::of(grid));
        let at = |name: &str| {
            let absent = || ImportError::NoSuchColumn(induction::limits::cut(name, 60), own_columns(grid));
            names.find(name).first().copied().ok_or_else(absent)
        };
        let mut said =
            Self { wanted: codebook.wanted, metric: codebook.metric, is_reused: codebook.is_reused, ..Self::default() };
        for entry in &codebook.entries {
            match entry {
                Entry::Sheet(_) => {}
                Entry::Shape(shape) => said.shape = Some(*shape),
                Entry::Column(name, role) => drop(said.roles.insert(at(name)?, *role)),
                Entry::Questions(_, table) => said.questions = Some(table),
                Entry::Asks(name, question) => drop(said.asks.insert(at(name)?, question)),
                Entry::Label(name, label) => drop(said.labels.insert(at(name)?, label.trim())),
                Entry::Scale(scale) => said.scale = Some(*scale),
                Entry::ScaleOf(name, scale) => drop(said.scales.insert(at(name)?, *scale)),
                Entry::Answers(given) => said.given = Some(*given),
                Entry::Order(words) => said.order = words.iter().map(|word| spelling(word)).collect(),
                Entry::Missing(code) => said.missing.push(spelling(code)),
                Entry::Where(name, value) => said.only.entry(at(name)?).or_default().push(spelling(value)),
                Entry::WhereNot(name, value) => said.without.entry(at(name)?).or_default().push(spelling(value)),
                Entry::OncePer(name) => said.once_per.push(at(name)?),
                Entry::Hidden(hidden) => said.hidden = Some(*hidden),
                Entry::Ids(ids) => said.ids.push(*ids),
                Entry::Repeated(repeated) => said.repeated = Some(*repeated),
                Entry::Map(from, to) => said.replacements.push((from, Some(to))),
                Entry::Skip(word) => said.replacements.push((word, None)),
            }
        }
        Ok(said)
    }

    /// Whether the filters let the row through.
    pub fn keeps(&self, row: &Row) -> bool {
        let has = |(&at, values): (&usize, &Vec<String>)| values.contains(&spelling(row.cell(at)));
        self.only.iter().all(has) && !self.without.iter().any(has)
    }

    /// Whether a cell holds no answer. "None" is an answer if the user's order has it.
    pub fn is_missing(&self, cell: &str) -> bool {
        let is_in_order = || !self.order.is_empty() && !cell.is_empty() && self.order.contains(&spelling(cell));
        (is_missing(cell) && !is_in_order()) || (!self.missing.is_empty() && self.missing.contains(&spelling(cell)))
    }

    /// Whether a cell names nobody and no group. The code 9 is still a person's number, and "none" a condition.
    pub fn is_blank(&self, cell: &str) -> bool {
        self.is_missing(cell) && !could_be_a_name(cell)
    }
}

/// Finds columns by their headers, in the first row near the top that has each.
pub(crate) struct ColumnNames<'a> {
    exact: FxHashMap<&'a str, (usize, Vec<usize>)>,
    squashed: FxHashMap<String, (usize, Vec<usize>)>,
    width: usize,
}

impl<'a> ColumnNames<'a> {
    pub fn of(grid: &'a Grid) -> Self {
        let mut names = Self { exact: FxHashMap::default(), squashed: FxHashMap::default(), width: grid.width() };
        for (line, row) in grid.head().iter().enumerate() {
            for (at, cell) in row.cells().enumerate().filter(|(_, cell)| !cell.is_empty() && cell.len() < 10_000) {
                let exact = names.exact.entry(cell).or_insert((line, Vec::new()));
                let squashed = names.squashed.entry(squash(cell)).or_insert((line, Vec::new()));
                for (first, columns) in [exact, squashed] {
                    columns.extend((*first == line).then_some(at));
                }
            }
        }
        names
    }

    /// The columns that are headed just so, or else but for capitals, spaces and marks, or else the one numbered so.
    pub fn find(&self, name: &str) -> Vec<usize> {
        let number = name.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let (exact, alike) = (self.exact.get(name.trim()), self.squashed.get(&squash(name)));
        match (exact, number, alike.filter(|_| !squash(name).is_empty())) {
            (Some((line, _)), _, Some((earlier, columns))) if earlier < line => columns.clone(),
            (Some((_, columns)), ..) | (None, None, Some((_, columns))) => columns.clone(),
            (None, number, _) => number.into_iter().filter(|&at| at < self.width).collect(),
        }
    }
}
