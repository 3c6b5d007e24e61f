//! From a file's bytes to one table: the text itself, the table in a zip, or a workbook's sheets.

use induction::limits::cut;
use rustc_hash::FxHashSet;

use super::archive::{is_xlsx, packed_table};
use super::grid::{sheet_key, sheet_named};
use super::headers::quoted;
use super::interpret::holdings;
use super::xlsx::Workbook;
use super::{Columns, Grid, ImportError};
use crate::codebook::Wanted;

impl Grid {
    /// Reads delimited text, a zip that holds one such table, or an xlsx workbook.
    pub fn read(bytes: &[u8]) -> Result<Self, ImportError> {
        Self::open(bytes, &[], None)
    }

    /// As [`Grid::read`]. Of a workbook it joins the sheets that are named, or else takes the first that fits.
    pub fn open(bytes: &[u8], sheets: &[&str], wanted: Option<Wanted>) -> Result<Self, ImportError> {
        let grid = Self::open_among_others(bytes, sheets, wanted)?;
        refuse_absent_sheets(sheets, &grid.sheets)?;
        Ok(grid)
    }

    /// As [`Grid::open`], for one of a study's files. A workbook needs only one of the named sheets.
    pub fn open_among_others(bytes: &[u8], sheets: &[&str], wanted: Option<Wanted>) -> Result<Self, ImportError> {
        let grid = if !is_xlsx(bytes) {
            Self::from_text(bytes)?
        } else if let Some(table) = packed_table(bytes)? {
            Self::from_text(&table)?
        } else {
            let mut workbook = Workbook::new(bytes)?;
            let mut grid = match sheets {
                [] => fitting_sheet(&mut workbook, wanted)?,
                named => named_sheets(&mut workbook, named)?,
            };
            grid.sheets = workbook.visible_sheets();
            grid
        };
        if grid.is_empty() { Err(ImportError::Empty) } else { Ok(grid) }
    }

    /// A study's files as one table, which has all of their sheets. Each of the `named` sheets must be in some file.
    pub fn join_files(files: &[(String, Self)], named: &[&str]) -> Result<Self, ImportError> {
        let of_all = |sheets_of: fn(&Self) -> &Vec<String>| -> Vec<String> {
            let mut seen = FxHashSet::default();
            let sheets = files.iter().flat_map(|(_, grid)| sheets_of(grid));
            sheets.filter(|sheet| seen.insert(sheet_key(sheet))).cloned().collect()
        };
        let mut sheets = of_all(|grid| &grid.sheets);
        refuse_absent_sheets(named, &sheets)?;
        let mut joined = Self::join(files, "file")?;
        joined.sheets_read = of_all(|grid| &grid.sheets_read);
        joined.sheets_alike = of_all(|grid| &grid.sheets_alike);
        // Workbooks of one sheet each leave nothing to choose, whatever those are called.
        if files.iter().all(|(_, grid)| grid.sheets.len() < 2) {
            sheets.truncate(1);
        }
        joined.sheets = sheets;
        Ok(joined)
    }

    pub fn is_from_workbook(&self) -> bool {
        !self.sheets.is_empty()
    }

    /// Which of a workbook's several sheets this is, and what the others are.
    pub fn sheet_note(&self) -> Option<String> {
        let others: Vec<&str> = self
            .sheets
            .iter()
            .filter(|sheet| sheet_named(sheet, &self.sheets_read).is_none())
            .map(String::as_str)
            .collect();
        let read = quoted(self.sheets_read.iter().map(String::as_str));
        let verb = if self.sheets_read.len() > 1 { "were" } else { "was" };
        (!others.is_empty())
            .then(|| format!("Of {} sheets, {read} {verb} read, and not {}.", self.sheets.len(), quoted(others)))
    }

    /// Whether it is one rater's file of the Leuven norms.
    pub fn is_from_leuven(&self) -> bool {
        crate::authors::shape_of(self) == Some(crate::codebook::Shape::LeuvenRatings)
    }

    /// Whether it holds people's answers, which may then be one part of a study.
    pub fn holds_answers(&self) -> bool {
        holdings(self).contains(&Wanted::Ratings)
    }
}

/// With no `sheets` there is no workbook, and so no choice to refuse.
fn refuse_absent_sheets(named: &[&str], sheets: &[String]) -> Result<(), ImportError> {
    match named.iter().find(|name| sheet_named(name, sheets).is_none()) {
        Some(name) if !sheets.is_empty() => {
            let choices = format!("choose from {}", quoted(sheets.iter().map(String::as_str)));
            Err(ImportError::NoSuchSheet { name: cut(name, 40), choices })
        }
        _ => Ok(()),
    }
}

fn named_sheets(workbook: &mut Workbook, named: &[&str]) -> Result<Grid, ImportError> {
    let sheets = workbook.visible_sheets();
    let found: Vec<&String> = named.iter().filter_map(|name| sheet_named(name, &sheets)).collect();
    if found.is_empty() {
        refuse_absent_sheets(named, &sheets)?;
    }
    let mut tables = Vec::new();
    for sheet in found {
        tables.extend(Some((sheet.clone(), workbook.sheet(sheet)?)).filter(|(_, grid)| !grid.is_empty()));
    }
    let read = tables.iter().map(|(name, _)| name.clone()).collect();
    let mut grid =
        if named.len() == 1 && tables.len() == 1 { tables.remove(0).1 } else { Grid::join(&tables, "sheet")? };
    grid.sheets_read = read;
    Ok(grid)
}

fn fitting_sheet(workbook: &mut Workbook, wanted: Option<Wanted>) -> Result<Grid, ImportError> {
    let sheets = workbook.visible_sheets();
    let (mut chosen, mut best) = (Grid::default(), None);
    for (at, name) in sheets.iter().enumerate() {
        let mut grid = workbook.sheet(name)?;
        if grid.is_empty() {
            continue;
        }
        grid.sheets_read = vec![name.clone()];
        let holds = if sheets.len() > 1 { holdings(&grid) } else { Vec::new() };
        let has_header = Columns::find(&grid.head()).is_some() || holds.contains(&Wanted::Ratings);
        if wanted.map_or(has_header && !holds.contains(&Wanted::Questions), |wanted| holds.contains(&wanted)) {
            for later in sheets[at + 1..].iter().filter(|_| holds.contains(&Wanted::Ratings)) {
                let other = workbook.sheet(later)?;
                grid.sheets_alike
                    .extend((!other.is_empty() && other.signature() == grid.signature()).then(|| later.clone()));
            }
            return Ok(grid);
        }
        let merit = Some((has_header, if has_header { 0 } else { grid.len() }));
        if merit > best {
            (chosen, best) = (grid, merit);
        }
    }
    Ok(chosen)
}
