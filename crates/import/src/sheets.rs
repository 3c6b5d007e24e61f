//! A form's export as plain lines, for a reader who only searches it.

use induction::limits::cut;

use super::heading::header_rows;
use super::xlsx::Workbook;
use super::{Grid, ImportError};

/// One table, with each row on the line of its number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SheetText {
    /// Its name, if a workbook has several.
    pub sheet: Option<String>,
    pub text: String,
    pub header_rows: usize,
}

/// Delimited text, the table in a zip, or each visible sheet of a workbook.
pub fn sheets_as_text(bytes: &[u8]) -> Result<Vec<SheetText>, ImportError> {
    let as_text = |sheet, grid: &Grid| SheetText {
        sheet,
        text: grid.to_text(),
        header_rows: if grid.is_empty() { 1 } else { header_rows(grid, 0) },
    };
    let first = Grid::read(bytes)?;
    if first.sheets.len() < 2 {
        return Ok(vec![as_text(None, &first)]);
    }
    let mut workbook = Workbook::new(bytes)?;
    let mut sheets = Vec::new();
    for name in &first.sheets {
        sheets.push(as_text(Some(cut(name, 40)), &workbook.sheet(name)?));
    }
    Ok(sheets)
}
