//! Workbooks, read cell by cell so that a far-off cell cannot exhaust memory.

use std::io::{BufReader, Cursor};

use calamine::{Data, Reader, SheetVisible, Xlsx};
use induction::limits::{MAX_CELLS, MAX_ROW_BYTES, cut};
use quick_xml::events::Event;

use super::grid::trimmed;
use super::rows::tidied;
use super::{Grid, ImportError};

/// Excel's own limit.
const MAX_COLUMNS: usize = 16_384;

pub(crate) struct Workbook<'a> {
    bytes: &'a [u8],
    reader: Xlsx<Cursor<&'a [u8]>>,
}

fn unreadable(error: impl ToString) -> ImportError {
    ImportError::Unreadable(format!("it is not a valid xlsx workbook ({})", cut(&error.to_string(), 100)))
}

impl<'a> Workbook<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, ImportError> {
        Ok(Self { bytes, reader: Xlsx::new(Cursor::new(bytes)).map_err(unreadable)? })
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let visible = self.reader.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
        visible.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn sheet(&mut self, name: &str) -> Result<Grid, ImportError> {
        let mut grid = self.cells(name)?;
        if !grid.is_empty() {
            let merged = self.reader.merge_cells_by_sheet_name(name).map_err(unreadable)?;
            if !merged.is_empty() {
                grid = fill_merged(&grid, merged)?;
            }
            let hidden = self.hidden_rows(name).unwrap_or_default();
            grid.hidden = (0..grid.len()).filter(|&at| hidden.binary_search(&grid.row(at).number).is_ok()).collect();
        }
        Ok(grid)
    }

    fn cells(&mut self, name: &str) -> Result<Grid, ImportError> {
        let mut grid = Grid::default();
        let mut cells = match self.reader.worksheet_cells_reader(name) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(grid),
            cells => cells.map_err(unreadable)?,
        };
        let mut row = csv::StringRecord::new();
        let mut current = 0;
        while let Some(cell) = cells.next_cell_with_formula().map_err(unreadable)? {
            let (number, column) = (u64::from(cell.pos.0) + 1, cell.pos.1 as usize);
            let value = Data::from(cell.value);
            if value == Data::Empty && cell.formula.is_some() {
                grid.unsaved_formula.get_or_insert(number);
            }
            let text = value.to_string();
            if text.trim().is_empty() || column >= MAX_COLUMNS {
                continue;
            }
            if number != current && !row.is_empty() {
                grid.push(current, row.iter().map(trimmed))?;
                row.clear();
            }
            current = number;
            (row.len()..column).for_each(|_| row.push_field(""));
            row.push_field(&tidied(&text));
            if row.as_slice().len() > MAX_ROW_BYTES || row.len() > MAX_COLUMNS {
                return Err(ImportError::RowTooLong(number));
            }
        }
        if !row.is_empty() {
            grid.push(current, row.iter().map(trimmed))?;
        }
        Ok(grid)
    }

    /// The numbers of the rows that a filter or the user has hidden, which calamine does not tell.
    fn hidden_rows(&self, sheet: &str) -> Option<Vec<u64>> {
        let id =
            self.attributes("xl/workbook.xml", "sheet", "id", |key, value| key == "name" && value == sheet)?.pop()?;
        let is_its_link = |key: &str, value: &str| key == "Id" && value == id;
        let target = self.attributes("xl/_rels/workbook.xml.rels", "Relationship", "Target", is_its_link)?.pop()?;
        let path = target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned);
        let rows =
            self.attributes(&path, "row", "r", |key, value| key == "hidden" && ["1", "true"].contains(&value))?;
        rows.iter().map(|number| number.parse().ok()).collect()
    }

    /// The `wanted` attribute of each element in one of the workbook's parts that has an attribute which fits.
    fn attributes(
        &self,
        path: &str,
        tag: &str,
        wanted: &str,
        fits: impl Fn(&str, &str) -> bool,
    ) -> Option<Vec<String>> {
        let mut archive = zip::ZipArchive::new(Cursor::new(self.bytes)).ok()?;
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name(path).ok()?));
        let (mut found, mut buffer) = (Vec::new(), Vec::new());
        loop {
            match reader.read_event_into(&mut buffer).ok()? {
                Event::Start(element) | Event::Empty(element) if element.local_name().as_ref() == tag => {
                    let (mut value, mut is_fit) = (None, false);
                    for attribute in element.attributes().flatten() {
                        let text = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?;
                        is_fit |= fits(attribute.key.local_name().as_ref(), &text);
                        if attribute.key.local_name().as_ref() == wanted {
                            value = Some(text.into_owned());
                        }
                    }
                    found.extend(value.filter(|_| is_fit));
                }
                Event::Eof => return Some(found),
                _ => {}
            }
            buffer.clear();
        }
    }
}

/// A merged range holds its value only in its first cell. Blank rows stay blank, and a title stays one cell.
fn fill_merged(grid: &Grid, mut merged: Vec<calamine::Dimensions>) -> Result<Grid, ImportError> {
    merged.sort_by_key(|range| std::cmp::Reverse(range.start));
    let mut filled = Grid::default();
    filled.unsaved_formula = grid.unsaved_formula;
    let (mut open, mut work) = (Vec::new(), 0);
    for row in grid.rows_from(0) {
        let line = (row.number - 1) as u32;
        let mut cells: Vec<&str> = row.cells().collect();
        let is_one_cell = cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        while let Some(range) = merged.pop_if(|range| range.start.0 <= line) {
            let value = row.cell(range.start.1 as usize);
            if range.start.0 == line && !value.is_empty() && !(is_one_cell && range.end.0 == line) {
                open.push((range, value));
            }
        }
        open.retain(|(range, _)| range.end.0 >= line && range.end.1 >= range.start.1);
        for (range, value) in &open {
            let columns = range.start.1 as usize..MAX_COLUMNS.min(range.end.1 as usize + 1);
            work += columns.len() * (1 + value.len() / 100);
            if work > MAX_CELLS {
                return Err(ImportError::TableTooLarge);
            }
            cells.resize(cells.len().max(columns.end), "");
            cells[columns].fill(value);
        }
        filled.push(row.number, cells.into_iter())?;
    }
    Ok(filled)
}
