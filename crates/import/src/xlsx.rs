//! Workbooks, read cell by cell so that a far-off cell cannot exhaust memory.

use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetVisible, Xlsx};
use induction::limits::{MAX_CELLS, MAX_FILE_BYTES, MAX_ROW_BYTES, cut};
use unicode_normalization::UnicodeNormalization;

use super::{Grid, ImportError, Row};

/// Excel's own limit.
const MAX_COLUMNS: u32 = 16_384;

pub(crate) struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

fn unreadable(error: impl ToString) -> ImportError {
    ImportError::Unreadable(format!("it is not a valid xlsx workbook ({})", cut(&error.to_string(), 100)))
}

impl<'a> Workbook<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, ImportError> {
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(unreadable)
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let visible = self.0.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
        visible.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn sheet(&mut self, name: &str) -> Result<Grid, ImportError> {
        let grid = self.cells(name)?;
        if grid.rows.is_empty() {
            return Ok(grid);
        }
        let merged = self.0.merge_cells_by_sheet_name(name).map_err(unreadable)?;
        if merged.is_empty() { Ok(grid) } else { fill_merged(&grid, &merged) }
    }

    fn cells(&mut self, name: &str) -> Result<Grid, ImportError> {
        let mut grid = Grid::default();
        let mut cells = match self.0.worksheet_cells_reader(name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(grid),
            cells => cells.map_err(unreadable)?,
        };
        let mut row = Row::default();
        while let Some(cell) = cells.next_cell_with_formula().map_err(unreadable)? {
            let (number, column) = (u64::from(cell.pos.0) + 1, cell.pos.1);
            let value = Data::from(cell.value);
            if value == Data::Empty && cell.formula.is_some() {
                grid.unsaved_formula.get_or_insert(number);
            }
            let text = value.to_string();
            if text.trim().is_empty() || column >= MAX_COLUMNS {
                continue;
            }
            if number != row.number {
                let finished = std::mem::replace(&mut row, Row { number, ..Row::default() });
                if !finished.cells.is_empty() {
                    grid.push(finished)?;
                }
            }
            (row.cells.len()..column as usize).for_each(|_| row.cells.push_field(""));
            row.cells.push_field(&text.nfc().collect::<String>());
            if row.cells.as_slice().len() > MAX_ROW_BYTES {
                return Err(ImportError::RowTooLong(number));
            }
        }
        if !row.cells.is_empty() {
            grid.push(row)?;
        }
        Ok(grid)
    }
}

/// A merged range holds its value only in its first cell. Blank rows stay blank, and a title stays one cell.
fn fill_merged(grid: &Grid, merged: &[Dimensions]) -> Result<Grid, ImportError> {
    let place_of = |row: u64| grid.rows.partition_point(|other| other.number <= row);
    let mut rows: Vec<Vec<&str>> = grid.rows.iter().map(|row| row.cells.iter().collect()).collect();
    let (mut cell_count, mut byte_count) = (0, 0);
    for Dimensions { start, end } in merged {
        let (top, bottom) = (place_of(u64::from(start.0)), place_of(u64::from(end.0) + 1));
        let Some(first) = grid.rows.get(top).filter(|row| row.number == u64::from(start.0) + 1) else { continue };
        let (left, right) = (start.1 as usize, end.1.min(MAX_COLUMNS - 1) as usize);
        let value = first.cell(left);
        let is_title = bottom == top + 1 && first.cells().filter(|cell| !cell.is_empty()).nth(1).is_none();
        if value.is_empty() || is_title || right < left {
            continue;
        }
        for row in rows.iter_mut().take(bottom).skip(top) {
            cell_count += right + 1 - left.min(row.len());
            byte_count += value.len().saturating_mul(right + 1 - left).min(MAX_FILE_BYTES + 1);
            if cell_count > MAX_CELLS || byte_count > MAX_FILE_BYTES {
                return Err(ImportError::TableTooLarge);
            }
            row.resize(row.len().max(right + 1), "");
            row[left..=right].fill(value);
        }
    }
    let mut filled = Grid::default();
    filled.unsaved_formula = grid.unsaved_formula;
    for (row, cells) in grid.rows.iter().zip(rows) {
        filled.push(Row { number: row.number, cells: cells.into_iter().collect() })?;
    }
    Ok(filled)
}
