//! Ratings with one row for each argument and one column for each person.

use studies::Scale;

use super::columns::Records;
use super::headers::{is_numbered_person, key};
use super::heading::Heading;
use super::long::Long;
use super::{Grid, ImportError, Imported};
use crate::corrections::Corrections;
use crate::layout::{Options, Role};

/// The columns headed `P1`, `P2` and so on, or several that the user called ratings.
pub(crate) fn rater_columns(grid: &Grid, heading: &Heading, options: &Options) -> Vec<usize> {
    let columns = &heading.columns;
    if !matches!(columns.records(), Some(Records::Arguments | Records::Judgements | Records::Pairs))
        || columns.has(Role::Participant)
    {
        return Vec::new();
    }
    let is_given = |at: usize, role| options.roles.contains(&(at, role));
    let is_numbered = |at: usize| {
        columns.roles[at] == Role::Ignored
            && !is_given(at, Role::Ignored)
            && is_numbered_person(&key(columns.header.cell(at)))
            && grid.rows[heading.first_record..]
                .iter()
                .any(|row| matches!(grid.numbers.answer(row.cell(at)), Ok(Some(_))))
    };
    let given: Vec<usize> = (0..columns.roles.len()).filter(|&at| is_given(at, Role::Rating)).collect();
    match given.len() {
        0 if !columns.has(Role::Rating) => (0..columns.roles.len()).filter(|&at| is_numbered(at)).collect(),
        0 | 1 => Vec::new(),
        _ => given,
    }
}

pub(crate) fn read_raters(
    name: &str,
    grid: &Grid,
    heading: &Heading,
    raters: &[usize],
    corrections: &Corrections,
    scale: &mut Option<Scale>,
) -> Result<Imported, ImportError> {
    let (columns, options) = (&heading.columns, &corrections.options);
    let is_kept = |at: &usize| {
        corrections.conditions.contains(at) || !(raters.contains(at) || options.roles.contains(&(*at, Role::Ignored)))
    };
    let others: Vec<usize> = (0..columns.roles.len()).filter(is_kept).collect();
    let mut long = Long::default();
    for &at in &others {
        long.add_column(columns.header.cell(at), columns.roles[at], corrections.conditions.contains(&at));
    }
    long.add_column("participant", Role::Participant, false);
    long.add_column("", Role::Rating, false);
    for row in grid.rows[heading.first_record..].iter().filter(|row| !columns.is_repeated_header(row)) {
        columns.check_width(row).map_err(|cause| row.error(cause))?;
        for &at in raters.iter().filter(|&&at| !row.cell(at).is_empty()) {
            long.add_row(
                row,
                others.iter().map(|&other| row.cell(other)).chain([columns.header.cell(at), row.cell(at)]),
            )?;
        }
    }
    *scale = options.scale;
    let mut imported = long.read(name, grid.numbers, options, scale)?;
    imported.notes.insert(0, format!("Each of {} columns is one participant's ratings.", raters.len()));
    Ok(imported)
}
