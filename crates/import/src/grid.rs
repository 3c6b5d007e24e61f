use induction::limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_ROWS};

use super::numbers::{Numbers, has_decimal_comma};
use super::rows::HEAD_ROWS;
use super::{ImportError, Row, RowStream};

/// A whole table as text, without its blank rows.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    pub(crate) rows: Vec<Row>,
    pub(crate) numbers: Numbers,
    /// For a workbook: its visible sheets, which one this is, and a note if there are several.
    pub(crate) sheets: Vec<String>,
    pub(crate) sheet: Option<String>,
    pub(crate) sheet_note: Option<String>,
    /// The first row with a formula whose value the workbook does not hold.
    pub(crate) unsaved_formula: Option<u64>,
    cell_count: usize,
    byte_count: usize,
}

impl Grid {
    pub(crate) fn from_text(bytes: &[u8]) -> Result<Self, ImportError> {
        // Counting first refuses a flood of rows without building any of them.
        if bytes.iter().filter(|&&byte| byte == b'\n').nth(2 * MAX_ROWS).is_some() {
            return Err(ImportError::TableTooLarge);
        }
        let mut stream = RowStream::new(bytes)?;
        let mut grid = Self { numbers: Numbers { decimal_comma: stream.separator == b';' }, ..Self::default() };
        let mut row = Row::default();
        while stream.read(&mut row)? {
            // Copying cell by cell leaves behind the spare room of the longest row so far.
            grid.push(Row { number: row.number, cells: row.cells.iter().collect() })?;
        }
        Ok(grid)
    }

    pub(crate) fn push(&mut self, row: Row) -> Result<(), ImportError> {
        self.cell_count += row.cells.len();
        if self.rows.len() >= MAX_ROWS || self.cell_count > MAX_CELLS {
            return Err(ImportError::TableTooLarge);
        }
        // A workbook stores a repeated text once, so its cells can outgrow the file.
        self.byte_count += row.cells.as_slice().len();
        if self.byte_count > MAX_FILE_BYTES {
            return Err(ImportError::FileTooLarge);
        }
        self.numbers.decimal_comma = self.numbers.decimal_comma || row.cells().any(has_decimal_comma);
        self.rows.push(row);
        Ok(())
    }

    /// Where the columns with this header are, in the first row that has any.
    pub fn columns_headed(&self, header: &str) -> Vec<usize> {
        let mut found = self.rows.iter().take(HEAD_ROWS).map(|row| row.columns_headed(header));
        found.find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The table as tab-separated lines, each on the line of its row's number.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let mut line = 1;
        for row in &self.rows {
            text.extend((line..row.number).map(|_| '\n'));
            line = line.max(row.number);
            text.push_str(&row.cells().collect::<Vec<_>>().join("\t").replace(['\n', '\r'], " "));
        }
        text
    }
}
