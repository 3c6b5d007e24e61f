//! Chooses between a table's readings: a survey, a column for each rater, records or a matrix.

use super::columns::missing_header;
use super::guess::MAX_LISTED_COLUMNS;
use super::headers::quoted;
use super::heading::Heading;
use super::matrix::Matrix;
use super::raters::{rater_columns, read_raters};
use super::survey::Survey;
use super::{Grid, ImportError, Imported};
use crate::corrections::{Corrections, Findings, Wanted};
use crate::headers::is_condition;
use crate::layout::{Layout, Options, Role, Shape};

/// What a table was taken to be, and what it gave. Arguments, ratings and pairs keep their single trials.
///
/// The findings come even with an error, so that the user can correct them.
pub fn interpret(name: &str, grid: &Grid, corrections: &Corrections) -> (Findings, Result<Imported, ImportError>) {
    let mut corrections = corrections.clone();
    corrections.options.roles.extend(corrections.conditions.iter().map(|&at| (at, Role::Ignored)));
    let mut findings = Findings {
        layout: Layout { shape: Shape::Records, skipped_rows: 0, columns: Vec::new(), scale: None },
        sheets: grid.sheets.clone(),
        sheet: grid.sheet.clone(),
        conditions: corrections.conditions.clone(),
        survey: Vec::new(),
    };
    if grid.rows.is_empty() {
        return (findings, Err(ImportError::Empty));
    }
    let heading = Heading::find(grid, &corrections.options);
    let mut outcome = match Survey::find(grid, &heading, &corrections) {
        Some(survey) => survey.read(name, &corrections, &mut findings),
        None => read_table(name, grid, &heading, &corrections, &mut findings),
    };
    let is_corrected = |at: usize| corrections.options.roles.iter().any(|&(column, _)| column == at);
    for (at, column) in findings.layout.columns.iter().enumerate() {
        let has_arguments = heading.columns.names_arguments() || heading.columns.has(Role::StrongerPremises);
        let has_no_role = column.role == Role::Ignored && !is_corrected(at);
        if (has_arguments || !findings.survey.is_empty()) && has_no_role && is_condition(&column.header) {
            findings.conditions.push(at);
        }
    }
    match (&mut outcome, grid.unsaved_formula) {
        (Ok(imported), row) => {
            imported
                .notes
                .extend(row.map(|row| format!("Some cells count as empty: {}.", ImportError::UnsavedFormula(row))));
        }
        (Err(error @ (ImportError::Empty | ImportError::Header(_) | ImportError::Row { .. })), Some(row)) => {
            // The empty cells may be the cause, unless the fault lies in an earlier row.
            if !matches!(error, ImportError::Row { row: faulty, .. } if *faulty < row) {
                *error = ImportError::UnsavedFormula(row);
            }
        }
        (Err(_), _) => {}
    }
    (findings, outcome)
}

fn read_table(
    name: &str,
    grid: &Grid,
    heading: &Heading,
    corrections: &Corrections,
    findings: &mut Findings,
) -> Result<Imported, ImportError> {
    let Corrections { options, wanted, conditions, .. } = corrections;
    findings.layout = Layout::guess(grid, options);
    let layout = &mut findings.layout;
    match layout.shape {
        Shape::Records if heading.is_doubtful && *wanted != Some(Wanted::Similarities) => {
            layout.columns.iter_mut().for_each(|column| column.role = Role::Ignored);
            layout.scale = None;
            return Err(ImportError::UnclearColumns(format!(
                "the columns {} could be premises, a conclusion and a rating, or two items and their similarity; say which",
                quoted(heading.columns.header.cells().take(3))
            )));
        }
        Shape::Records => {
            let raters = rater_columns(grid, heading, options);
            if !raters.is_empty() {
                for &at in raters.iter().filter(|&&at| at < MAX_LISTED_COLUMNS) {
                    layout.columns[at].role = Role::Rating;
                }
                return read_raters(name, grid, heading, &raters, corrections, &mut layout.scale);
            }
        }
        Shape::Features | Shape::FeaturesByColumn
            if options.shape.is_none() && matches!(wanted, Some(Wanted::Ratings | Wanted::Pairs)) =>
        {
            return Err(missing_header(&grid.rows));
        }
        Shape::Features => {
            let matrix = Matrix::find(grid, &options.roles);
            let is_guessed =
                options.shape.is_none() && options.roles.is_empty() && *wanted != Some(Wanted::Similarities);
            if is_guessed && matrix.as_ref().is_some_and(Matrix::could_be_arguments) {
                *layout = Layout::guess(grid, &Options { shape: Some(Shape::Records), ..options.clone() });
                return Err(ImportError::UnclearColumns(format!(
                    "the columns {} could hold arguments, or items and their features; say what each holds",
                    quoted(heading.columns.header.cells())
                )));
            }
            layout.columns = matrix.map(|matrix| matrix.listed_columns(MAX_LISTED_COLUMNS)).unwrap_or_default();
        }
        _ => {}
    }
    layout.read_trials(name, grid, options, conditions)
}
