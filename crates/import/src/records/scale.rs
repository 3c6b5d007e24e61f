//! The scale of a table's ratings or similarities.

use studies::Scale;

use crate::columns::Records;
use crate::layout::Role;
use crate::numbers::{Numbers, rating_scale, similarity_scale, stated_scale};
use crate::{Columns, Row, authors};

/// `None` for a table that has no such values, even if a scale is `given`.
pub(crate) fn scale_of(columns: &Columns, rows: &[Row], numbers: Numbers, given: Option<Scale>) -> Option<Scale> {
    // A button pressed on an instruction screen is no rating.
    let records = rows.iter().filter(|row| !columns.lacks_argument(row));
    let values = |at| records.filter_map(move |row| numbers.answer(row.cell(at)).ok()?);
    match columns.records()? {
        Records::Pairs | Records::Judgements => {
            let at = columns.with(Role::Rating).next()?;
            given
                .or(stated_scale(columns.header.cell(at)))
                .or(authors::preference_scale(columns))
                .or_else(|| rating_scale(values(at)))
        }
        Records::Similarities if !columns.has(Role::Distance) => {
            let at = columns.with(Role::Similarity).chain(columns.with(Role::Rating)).next()?;
            given.or_else(|| similarity_scale(values(at), None))
        }
        _ => None,
    }
}
