//! Workbooks, read cell by cell so that a far-off cell or a zip bomb cannot exhaust memory.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use unicode_normalization::UnicodeNormalization;

use super::{Columns, Grid, ImportError, Row};
use crate::limits::{MAX_FILE_BYTES, cut};

/// Excel's own limit.
const MAX_COLUMNS: u32 = 16_384;

/// Whether the bytes start as a zip archive does.
pub fn is_xlsx(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn unreadable(error: impl ToString) -> ImportError {
    ImportError::Unreadable(format!("it is not a valid xlsx workbook ({})", cut(&error.to_string(), 100)))
}

/// The first sheet with a header that is understood, or else the one with the most rows.
pub(super) fn read(bytes: &[u8]) -> Result<Grid, ImportError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let unpacked =
        (0..archive.len()).filter_map(|at| Some(archive.by_index_raw(at).ok()?.size())).fold(0, u64::saturating_add);
    if unpacked > MAX_FILE_BYTES as u64 {
        return Err(ImportError::FileTooLarge);
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names = workbook.sheet_names();
    let mut chosen = Grid::default();
    for name in &names {
        let mut sheet = read_sheet(&mut workbook, name)?;
        sheet.sheet_note =
            (names.len() > 1).then(|| format!("Of {} sheets, \"{}\" was read.", names.len(), cut(name, 40)));
        if Columns::find(&sheet.rows).is_some() {
            return Ok(sheet);
        }
        if sheet.rows.len() > chosen.rows.len() {
            chosen = sheet;
        }
    }
    Ok(chosen)
}

fn read_sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Grid, ImportError> {
    let mut grid = Grid::default();
    let mut cells = match workbook.worksheet_cells_reader(name) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(grid),
        cells => cells.map_err(unreadable)?,
    };
    let mut row = Row::default();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let (number, column) = (u64::from(cell.get_position().0) + 1, cell.get_position().1);
        let text = Data::from(cell.get_value().clone()).to_string();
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
    }
    if !row.cells.is_empty() {
        grid.push(row)?;
    }
    Ok(grid)
}
