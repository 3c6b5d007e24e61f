//! A whole table as text, held by column. A column keeps each distinct text once, so that it is also read once.

use std::hash::BuildHasher;

use csv::StringRecord;
use hashbrown::HashTable;
use induction::limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS};
use rustc_hash::FxBuildHasher;

use super::ImportError;
use super::numbers::{Numbers, has_decimal_comma};

/// How far down a header may be.
pub(crate) const HEAD_ROWS: usize = 50;

/// The columns share room for looking up this many texts. A later one is kept again each time that it comes.
const INDEXED_TEXTS: usize = 2_000_000;
/// A table of this many columns is wide, as a square one of similarities may be.
pub(crate) const WIDE_COLUMNS: usize = 500;
/// In a wide table, a column's decimals are looked up no further once this many have nearly all differed.
const VARIED_TEXTS: usize = 100;

/// One column. Cells with the same number have the same text, and an empty cell has the number 0.
#[derive(Debug, Clone)]
pub(crate) struct Cells {
    texts: String,
    /// Where each text starts, and then where the last ends.
    bounds: Vec<u32>,
    index: HashTable<u32>,
    /// Up to the last cell that is not empty.
    of_row: Vec<u32>,
}

fn text_in<'a>(texts: &'a str, bounds: &[u32], number: u32) -> &'a str {
    &texts[bounds[number as usize] as usize..bounds[number as usize + 1] as usize]
}

impl Cells {
    fn new() -> Self {
        Self { texts: String::new(), bounds: vec![0, 0], index: HashTable::new(), of_row: Vec::new() }
    }

    /// Every cell's number is below this.
    pub fn distinct(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn text(&self, number: u32) -> &str {
        text_in(&self.texts, &self.bounds, number)
    }

    #[inline]
    pub fn number_at(&self, row: usize) -> u32 {
        self.of_row.get(row).copied().unwrap_or(0)
    }

    /// Appends a cell, and says whether its text is new. `width` is the table's.
    #[inline]
    fn push(&mut self, text: &str, width: usize) -> bool {
        // Looking up seldom pays in a column of measurements, and would be most of the work of reading a square table.
        let is_varied = self.distinct() > VARIED_TEXTS && 10 * self.distinct() > 9 * self.of_row.len();
        let is_measurement =
            is_varied && width >= WIDE_COLUMNS && matches!(text.as_bytes(), [b'0'..=b'9', b'.' | b',', ..]);
        let hash = (!is_measurement).then(|| FxBuildHasher.hash_one(text));
        if let Some(&known) = hash.and_then(|hash| self.index.find(hash, |&number| self.text(number) == text)) {
            self.of_row.push(known);
            return false;
        }
        let number = self.distinct() as u32;
        if self.texts.capacity() - self.texts.len() < text.len() {
            // Doubling would take twice the size of a file of embeddings.
            self.texts.reserve_exact(text.len().max(self.texts.len() / 4));
        }
        self.texts.push_str(text);
        self.bounds.push(self.texts.len() as u32);
        self.of_row.push(number);
        if let Some(hash) = hash.filter(|_| self.index.len() < INDEXED_TEXTS / width) {
            let rehash = |&number: &u32| FxBuildHasher.hash_one(text_in(&self.texts, &self.bounds, number));
            self.index.insert_unique(hash, number, rehash);
        }
        true
    }
}

/// A table without its blank rows.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    columns: Vec<Cells>,
    /// Each row's number, and how many cells it has.
    pub(crate) lines: Vec<(u32, u32)>,
    pub(crate) numbers: Numbers,
    /// For a workbook: its visible sheets, those that were read, and those others that have the same headers.
    pub(crate) sheets: Vec<String>,
    pub(crate) sheets_read: Vec<String>,
    pub(crate) sheets_alike: Vec<String>,
    /// The rows that a workbook hides, in order.
    pub(crate) hidden: Vec<usize>,
    /// The first row with a formula whose value the workbook does not hold.
    pub(crate) unsaved_formula: Option<u64>,
    /// If tables were joined, each one's first row and name.
    pub(crate) parts: Vec<(usize, String)>,
    cell_count: usize,
    byte_count: usize,
}

impl Grid {
    pub(crate) fn push<'a>(&mut self, number: u64, cells: impl Iterator<Item = &'a str>) -> Result<(), ImportError> {
        let mut length = 0;
        for text in cells {
            self.put(self.lines.len(), length, text)?;
            length += 1;
        }
        self.end_row(number, length)
    }

    /// Takes numbered rows a column at a time. Some thousands of columns are more than the processor's cache holds.
    pub(crate) fn push_band(&mut self, rows: &[(u64, StringRecord)]) -> Result<(), ImportError> {
        for at in 0..rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0) {
            for (row, (_, cells)) in (self.lines.len()..).zip(rows) {
                self.put(row, at, cells.get(at).map_or("", trimmed))?;
            }
        }
        rows.iter().try_for_each(|(number, cells)| self.end_row(*number, cells.len()))
    }

    /// Makes room for this many times what it holds, since thousands of columns that grow in turn scatter their memory.
    pub(crate) fn reserve(&mut self, times: usize) {
        let times = times.min(MAX_CELLS / self.cell_count.max(1));
        for column in &mut self.columns {
            column.texts.reserve_exact(times * column.texts.len());
            column.bounds.reserve_exact(times * column.bounds.len());
            column.of_row.reserve_exact(times * column.of_row.len());
        }
    }

    #[inline]
    fn put(&mut self, row: usize, at: usize, text: &str) -> Result<(), ImportError> {
        if at == self.columns.len() {
            self.columns.push(Cells::new());
        }
        if text.is_empty() {
            return Ok(());
        }
        let width = self.columns.len();
        let column = &mut self.columns[at];
        self.cell_count += row + 1 - column.of_row.len();
        if self.cell_count > MAX_CELLS {
            return Err(ImportError::TableTooLarge);
        }
        column.of_row.resize(row, 0);
        if column.push(text, width) {
            self.numbers.decimal_comma |= has_decimal_comma(text);
            // A workbook stores a repeated text once, so its cells can outgrow the file.
            self.byte_count += text.len();
            if self.byte_count > MAX_FILE_BYTES {
                return Err(ImportError::FileTooLarge);
            }
        }
        Ok(())
    }

    fn end_row(&mut self, number: u64, length: usize) -> Result<(), ImportError> {
        self.lines.push((u32::try_from(number).unwrap_or(u32::MAX), length as u32));
        // The headers and a title do not count.
        if self.len() > MAX_ROWS + HEAD_ROWS { Err(ImportError::TableTooLarge) } else { Ok(()) }
    }

    /// Gives each row with no id, from `first` on, whatever is only written in the rows that have one.
    pub(crate) fn fill_down(&mut self, ids: usize, first: usize) {
        let has_id: Vec<bool> = (0..self.len()).map(|row| self.columns[ids].number_at(row) != 0).collect();
        for column in &mut self.columns {
            if column.of_row.len() > first && (first..has_id.len()).all(|row| has_id[row] || column.number_at(row) == 0)
            {
                column.of_row.resize(has_id.len(), 0);
                for row in (first + 1..has_id.len()).filter(|&row| !has_id[row]) {
                    column.of_row[row] = column.of_row[row - 1];
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Each different text of each column.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let columns = (0..self.width()).map(|at| self.column(at));
        columns.flat_map(|cells| (0..cells.distinct() as u32).map(|number| cells.text(number)))
    }

    pub(crate) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn column(&self, at: usize) -> &Cells {
        &self.columns[at]
    }

    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> &str {
        self.columns.get(column).map_or("", |cells| cells.text(cells.number_at(row)))
    }

    /// The name of the joined table that a row is from.
    pub(crate) fn part_of(&self, row: usize) -> Option<&str> {
        let after = self.parts.partition_point(|&(first, _)| first <= row);
        Some(&self.parts.get(after.checked_sub(1)?)?.1)
    }
}

#[inline]
pub(crate) fn trimmed(cell: &str) -> &str {
    // Most cells need nothing, and trimming them is a tenth of the work of scoring a file.
    let bytes = cell.as_bytes();
    if bytes.first().is_some_and(u8::is_ascii_alphanumeric) && bytes.last().is_some_and(u8::is_ascii_alphanumeric) {
        return cell;
    }
    let cell = cell.trim();
    // Our own exports put an apostrophe before text that a spreadsheet would run as a formula.
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

pub(crate) fn sheet_key(name: &str) -> String {
    name.trim().to_lowercase()
}

pub(crate) fn sheet_named<'a>(name: &str, sheets: &'a [String]) -> Option<&'a String> {
    sheets.iter().find(|sheet| sheet_key(sheet) == sheet_key(name))
}
