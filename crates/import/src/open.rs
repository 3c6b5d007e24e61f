//! From a file's bytes to one table: the text itself, the table in a zip, or a workbook's sheet.

use induction::limits::cut;

use super::archive::{is_xlsx, packed_table};
use super::columns::Records;
use super::headers::quoted;
use super::heading::Heading;
use super::raters::rater_columns;
use super::survey::{Survey, question_header};
use super::xlsx::Workbook;
use super::{Columns, Grid, ImportError};
use crate::corrections::{Corrections, Wanted};
use crate::layout::{Layout, Options, Role, Shape};

impl Grid {
    /// Reads delimited text, a zip that holds one such table, or an xlsx workbook.
    pub fn read(bytes: &[u8]) -> Result<Self, ImportError> {
        Self::open(bytes, None, None)
    }

    /// As [`Grid::read`]. Of a workbook it takes the sheet that is named, or else the first that fits what is wanted.
    pub fn open(bytes: &[u8], sheet: Option<&str>, wanted: Option<Wanted>) -> Result<Self, ImportError> {
        let grid = if !is_xlsx(bytes) {
            Self::from_text(bytes)?
        } else if let Some(table) = packed_table(bytes)? {
            Self::from_text(&table)?
        } else {
            choose_sheet(Workbook::new(bytes)?, sheet, wanted)?
        };
        if grid.rows.is_empty() { Err(ImportError::Empty) } else { Ok(grid) }
    }

    /// The sheet that this is, if the file is a workbook.
    pub fn sheet(&self) -> Option<&str> {
        self.sheet.as_deref()
    }

    /// Which of a workbook's several sheets this is, and what the others are.
    pub fn sheet_note(&self) -> Option<&str> {
        self.sheet_note.as_deref()
    }
}

fn choose_sheet(mut workbook: Workbook, named: Option<&str>, wanted: Option<Wanted>) -> Result<Grid, ImportError> {
    let sheets = workbook.visible_sheets();
    let mut candidates: Vec<&String> = sheets.iter().collect();
    if let Some(name) = named {
        candidates.retain(|sheet| sheet.trim().to_lowercase() == name.trim().to_lowercase());
        if candidates.is_empty() {
            let choices = format!("choose from {}", quoted(sheets.iter().map(String::as_str)));
            return Err(ImportError::NoSuchSheet { name: cut(name, 40), choices });
        }
    }
    let (mut chosen, mut best) = (Grid::default(), None);
    for name in &candidates {
        let mut grid = workbook.sheet(name)?;
        if grid.rows.is_empty() {
            continue;
        }
        let holds = if candidates.len() > 1 { holdings(&grid) } else { Vec::new() };
        let has_header = Columns::find(&grid.rows).is_some() || holds.contains(&Wanted::Ratings);
        let fits = wanted.map_or(has_header && !holds.contains(&Wanted::Questions), |wanted| holds.contains(&wanted));
        let merit = Some((has_header, if has_header { 0 } else { grid.rows.len() }));
        if fits || merit > best {
            grid.sheet = Some((*name).clone());
            (chosen, best) = (grid, merit);
        }
        if fits {
            break;
        }
    }
    if let Some(read) = chosen.sheet.as_deref().filter(|_| sheets.len() > 1) {
        let others = quoted(sheets.iter().map(String::as_str).filter(|&sheet| sheet != read));
        chosen.sheet_note =
            Some(format!("Of {} sheets, \"{}\" was read, and not {others}.", sheets.len(), cut(read, 40)));
    }
    chosen.sheets = sheets;
    Ok(chosen)
}

/// What a sheet could be used for.
fn holdings(grid: &Grid) -> Vec<Wanted> {
    let options = Options::default();
    if question_header(grid).is_some() {
        return vec![Wanted::Questions, Wanted::Arguments];
    }
    let heading = Heading::find(grid, &options);
    if let Some(survey) = Survey::find(grid, &heading, &Corrections::default()) {
        return vec![if survey.asks_only_similarities() { Wanted::Similarities } else { Wanted::Ratings }];
    }
    match Layout::guess(grid, &options).shape {
        Shape::Records => {}
        Shape::OshersonNumbers => return vec![Wanted::Ratings],
        _ => return vec![Wanted::Similarities],
    }
    let mut holds = match heading.columns.records() {
        Some(Records::Arguments | Records::Judgements) => vec![Wanted::Arguments],
        Some(Records::Answers) => return vec![Wanted::Arguments, Wanted::Ratings],
        Some(Records::Pairs) => vec![Wanted::Pairs],
        Some(Records::Similarities | Records::Embeddings | Records::Features) => return vec![Wanted::Similarities],
        Some(Records::Taxonomy) => return vec![Wanted::Taxonomy],
        None => return Vec::new(),
    };
    if heading.columns.has(Role::Rating) || !rater_columns(grid, &heading, &options).is_empty() {
        holds.push(Wanted::Ratings);
    }
    holds
}
