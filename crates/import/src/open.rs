//! From a file's bytes to one table: the text itself, the table in a zip, or a workbook's sheets.

use induction::limits::cut;

use super::archive::{is_xlsx, packed_table};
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

    pub fn is_from_workbook(&self) -> bool {
        !self.sheets.is_empty()
    }

    /// Which of a workbook's several sheets this is, and what the others are.
    pub fn sheet_note(&self) -> Option<String> {
        let others: Vec<&str> =
            self.sheets.iter().filter(|sheet| !self.sheets_read.contains(sheet)).map(String::as_str).collect();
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

fn named_sheets(workbook: &mut Workbook, named: &[&str]) -> Result<Grid, ImportError> {
    let sheets = workbook.visible_sheets();
    let mut tables = Vec::new();
    for name in named {
        let Some(sheet) = sheets.iter().find(|sheet| sheet.trim().to_lowercase() == name.trim().to_lowercase()) else {
            let choices = format!("choose from {}", quoted(sheets.iter().map(String::as_str)));
            return Err(ImportError::NoSuchSheet { name: cut(name, 40), choices });
        };
        tables.extend(Some((sheet.clone(), workbook.sheet(sheet)?)).filter(|(_, grid)| !grid.is_empty()));
    }
    let read = tables.iter().map(|(name, _)| name.clone()).collect();
    let mut grid = if tables.len() == 1 { tables.remove(0).1 } else { Grid::join(&tables, "sheet")? };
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
