use super::numbers::{Numbers, has_decimal_comma};
use super::{ImportError, Row, RowStream, xlsx};
use crate::limits::{MAX_CELLS, MAX_ROWS};

/// A whole table as text, without its blank rows.
#[derive(Debug, Clone, Default)]
pub struct Grid {
    pub(super) rows: Vec<Row>,
    pub(super) numbers: Numbers,
    /// For a workbook with several sheets: which one this is.
    pub(super) sheet_note: Option<String>,
    cell_count: usize,
}

impl Grid {
    /// Reads delimited text or an xlsx workbook.
    pub fn read(bytes: &[u8]) -> Result<Self, ImportError> {
        let mut grid = if xlsx::is_xlsx(bytes) { xlsx::read(bytes)? } else { Self::from_text(bytes)? };
        grid.numbers.decimal_comma |= grid.rows.iter().flat_map(Row::cells).any(has_decimal_comma);
        if grid.rows.is_empty() { Err(ImportError::Empty) } else { Ok(grid) }
    }

    fn from_text(bytes: &[u8]) -> Result<Self, ImportError> {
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

    pub(super) fn push(&mut self, row: Row) -> Result<(), ImportError> {
        self.cell_count += row.cells.len();
        if self.rows.len() >= MAX_ROWS || self.cell_count > MAX_CELLS {
            return Err(ImportError::TableTooLarge);
        }
        self.rows.push(row);
        Ok(())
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
