//! Answers, however they are laid out: one in each row, a column for each person, or a column for each question.
//!
//! Each distinct argument and each distinct answer is read once. A trial is then only a few numbers.

mod counts;
mod groups;
mod observations;
pub(crate) mod stimuli;
pub(crate) mod values;

use rustc_hash::FxHashMap;
use studies::Factor;

pub(crate) use self::groups::Levels;
pub(crate) use self::observations::{Asking, observations};
use crate::table::Table;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    Long,
    /// A column for each person.
    Raters,
    /// A column for each question.
    Survey,
}

/// The cell that holds an answer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub row: usize,
    pub column: usize,
}

/// Where a table's answers are. Of a wide table, empty cells are passed over.
pub(crate) fn places(
    table: &Table,
    layout: Layout,
    rows: &[usize],
    columns: &[usize],
) -> Result<Vec<Place>, crate::ImportError> {
    let mut places = Vec::with_capacity(rows.len());
    for &row in rows {
        match layout {
            Layout::Long => places.push(Place { row, column: columns.first().copied().unwrap_or(0) }),
            _ => {
                let filled = columns.iter().filter(|&&column| table.grid.column(column).number_at(row) != 0);
                places.extend(filled.map(|&column| Place { row, column }));
            }
        }
        if places.len() > induction::limits::MAX_ROWS {
            return Err(crate::ImportError::TableTooLarge);
        }
    }
    Ok(places)
}

/// Splits numbered classes by another numbering, and says how many there now are. They are numbered as they come.
pub(crate) fn refine(classes: &mut [u32], by: impl Iterator<Item = u32>) -> usize {
    let mut numbers = FxHashMap::default();
    for (class, other) in classes.iter_mut().zip(by) {
        let next = numbers.len() as u32;
        *class = *numbers.entry((*class, other)).or_insert(next);
    }
    numbers.len()
}

/// Every answer, as columns of one length.
#[derive(Clone)]
pub(crate) struct Answers {
    pub layout: Layout,
    pub places: Vec<Place>,
    pub items: Vec<u32>,
    /// From 0 to 1.
    pub shares: Vec<Option<f64>>,
    /// How many ratings each is the mean of. Empty unless the table says.
    pub counts: Vec<usize>,
    /// An empty level is nobody.
    pub people: Option<Factor>,
    pub models: Option<Factor>,
    pub factors: Vec<Factor>,
}

/// How often people met the same item in the same cell of the design.
pub(crate) struct Showings {
    /// For each answer, how many came before it, and how many there are in all.
    pub of_answer: Vec<u32>,
    pub totals: Vec<u32>,
    pub fewest: u32,
    pub most: u32,
    /// How many people met anything twice, and how many of those met everything equally often.
    pub repeaters: usize,
    pub doubled: usize,
}

impl Answers {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Keeps some of the answers, and the levels that those have.
    pub fn retain(&mut self, stays: &[bool]) {
        fn keep<T>(values: &mut Vec<T>, stays: &[bool]) {
            let mut stays = stays.iter();
            values.retain(|_| stays.next() == Some(&true));
        }
        keep(&mut self.places, stays);
        keep(&mut self.items, stays);
        keep(&mut self.shares, stays);
        keep(&mut self.counts, stays);
        for factor in self.people.iter_mut().chain(&mut self.models).chain(&mut self.factors) {
            keep(&mut factor.of_trial, stays);
            let mut is_met = vec![false; factor.levels.len()];
            factor.of_trial.iter().for_each(|&level| is_met[level as usize] = true);
            let numbers: Vec<u32> =
                is_met.iter().scan(0, |next, &met| Some(std::mem::replace(next, *next + u32::from(met)))).collect();
            factor.of_trial.iter_mut().for_each(|level| *level = numbers[*level as usize]);
            keep(&mut factor.levels, &is_met);
        }
    }

    /// A number for each answer's item together with its conditions and labels.
    pub fn cells(&self) -> Vec<u32> {
        let mut cells = self.items.clone();
        for factor in self.factors.iter().chain(&self.models) {
            refine(&mut cells, factor.of_trial.iter().copied());
        }
        cells
    }

    /// Where the file names no people, it counts as one person's. Answers that are nobody's repeat nothing.
    pub fn showings(&self) -> Showings {
        let cells = self.cells();
        let person = |at: &u32| self.people.as_ref().map_or(0, |people| people.of_trial[*at as usize]);
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        order.retain(|at| self.people.as_ref().is_none_or(|people| !people.levels[person(at) as usize].is_empty()));
        order.sort_by_key(person);
        let mut met = vec![0; cells.iter().max().map_or(0, |&last| last as usize + 1)];
        let mut showings = Showings {
            of_answer: vec![0; self.len()],
            totals: vec![1; self.len()],
            fewest: u32::MAX,
            most: 0,
            repeaters: 0,
            doubled: 0,
        };
        for own in order.chunk_by(|a, b| person(a) == person(b)) {
            let own = own.iter().map(|&at| (at as usize, cells[at as usize] as usize));
            for (at, cell) in own.clone() {
                showings.of_answer[at] = met[cell];
                met[cell] += 1;
            }
            for (at, cell) in own.clone() {
                showings.totals[at] = met[cell];
                showings.fewest = showings.fewest.min(met[cell]);
                showings.most = showings.most.max(met[cell]);
            }
            let most = own.clone().map(|(_, cell)| met[cell]).max().unwrap_or(0);
            showings.repeaters += usize::from(most > 1);
            showings.doubled += usize::from(most > 1 && own.clone().all(|(_, cell)| met[cell] == most));
            own.for_each(|(_, cell)| met[cell] = 0);
        }
        showings
    }
}
