//! The second table, which matches a survey's columns to arguments and labels them.

use induction::text::phrases::ArgumentReader;

use super::question::Asked;
use crate::headers::{NUMBERED, key, quoted};
use crate::layout::Role;
use crate::rows::HEAD_ROWS;
use crate::{Columns, Grid, ImportError, Row};

const NAMING: [Role; 5] =
    [Role::Conclusion, Role::StrongerConclusion, Role::WeakerConclusion, Role::Item, Role::OtherItem];
/// A label with one of these roles means what it does in any table of ratings.
const KEPT_ROLES: [Role; 5] = [Role::Phenomenon, Role::PhenomenonType, Role::Set, Role::Swapped, Role::Control];

#[derive(Default)]
pub(super) struct Matching {
    /// Each label's header and role.
    pub labels: Vec<(String, Role)>,
    /// A column of the survey, what it asks, and its labels.
    pub questions: Vec<(usize, Asked, Vec<String>)>,
}

/// The header's row, and its column that names the survey's columns.
pub(crate) fn question_header(grid: &Grid) -> Option<(usize, usize)> {
    for (at, row) in grid.rows.iter().take(HEAD_ROWS).enumerate() {
        let Some(column) = name_column_in(row) else { continue };
        let columns = Columns::of(row, &[]);
        if (columns.has(Role::Conclusion) || columns.has(Role::WeakerConclusion) || columns.has(Role::OtherItem))
            && !columns.has_value()
        {
            return Some((at, column));
        }
    }
    None
}

fn name_column_in(header: &Row) -> Option<usize> {
    let headed = |name: &str| header.cells().position(|cell| key(cell) == name);
    headed("column").or_else(|| headed("question"))
}

impl Matching {
    pub fn labels_property(&self) -> bool {
        self.labels.iter().any(|(header, _)| key(header) == "property")
    }

    /// A row that gives only labels takes its question from `clear`, which is what the survey's own texts say.
    pub fn read(table: &Grid, survey: &Grid, clear: &[Option<Asked>]) -> Result<Self, ImportError> {
        let only_labels = || Some((0, name_column_in(&table.rows[0])?));
        let (header_at, name_column) = question_header(table).or_else(only_labels).ok_or_else(|| {
            ImportError::Header("the header needs \"column\", and \"premises\" and \"conclusion\", a pair's four columns, or \"item_1\" and \"item_2\"".to_owned())
        })?;
        let columns = Columns::of(&table.rows[header_at], &[]);
        let names_items = columns.has(Role::OtherItem);
        let is_label = |&at: &usize| match columns.roles[at] {
            Role::Item => !names_items,
            role => at != name_column && !NUMBERED.contains(&role) && !NAMING.contains(&role),
        };
        let label_columns: Vec<usize> = (0..columns.roles.len()).filter(is_label).collect();
        let mut matching = Self::default();
        for &at in &label_columns {
            let role = Some(columns.roles[at]).filter(|role| KEPT_ROLES.contains(role)).unwrap_or(Role::Ignored);
            matching.labels.push((columns.header.cell(at).to_owned(), role));
        }
        let (rows, mut reader) = (&table.rows[header_at + 1..], ArgumentReader::default());
        if rows.len() > clear.len() {
            return Err(
                rows[clear.len()].error("there are more rows than the survey has columns; is this the right table?")
            );
        }
        for (place, row) in rows.iter().enumerate() {
            columns.check_width(row).map_err(|cause| row.error(cause))?;
            let name = row.decoded(row.cell(name_column))?;
            let listings = |rows: &[Row]| rows.iter().filter(|other| other.cell(name_column) == name).count();
            let mut found = survey.columns_headed(name);
            found.retain(|&at| at < clear.len());
            // A branched form repeats its headers. One row stands for them all, or there is one for each, in order.
            let matched = match listings(rows) {
                _ if found.is_empty() => {
                    return Err(row.error(format!("the survey has no column {}; copy its header", quoted([name]))));
                }
                1 => &found[..],
                count if count == found.len() => &found[listings(&rows[..place])..][..1],
                count => {
                    return Err(row.error(format!(
                        "{} is listed {count} times, and the survey has it {}",
                        quoted([name]),
                        times(found.len())
                    )));
                }
            };
            for &at in matched {
                if matching.questions.iter().any(|(other, ..)| *other == at) {
                    return Err(row.error(format!("the column {} is listed twice", quoted([name]))));
                }
                let asked =
                    asked_in(&columns, row, &mut reader, clear[at].as_ref()).map_err(|cause| row.error(cause))?;
                matching.questions.push((at, asked, label_columns.iter().map(|&at| row.cell(at).to_owned()).collect()));
            }
        }
        Ok(matching)
    }
}

fn times(count: usize) -> String {
    if count == 1 { "once".to_owned() } else { format!("{count} times") }
}

fn asked_in(columns: &Columns, row: &Row, reader: &mut ArgumentReader, clear: Option<&Asked>) -> Result<Asked, String> {
    let is_filled = |role| columns.with(role).any(|at| !row.cell(at).is_empty());
    if [Role::StrongerPremises, Role::StrongerConclusion, Role::WeakerPremises, Role::WeakerConclusion]
        .into_iter()
        .any(is_filled)
    {
        let first = columns.argument_in(row, [Role::StrongerPremises, Role::StrongerConclusion], reader)?;
        Ok(Asked::Choice(first, columns.argument_in(row, [Role::WeakerPremises, Role::WeakerConclusion], reader)?))
    } else if is_filled(Role::OtherItem) {
        let item = |role| columns.cell(row, role).parse().map_err(|error: induction::ArgumentError| error.to_string());
        Ok(Asked::Similarity(item(Role::Item)?, item(Role::OtherItem)?))
    } else if is_filled(Role::Premises) || is_filled(Role::Conclusion) {
        columns.argument(row, reader).map(Asked::Rating)
    } else {
        clear.cloned().ok_or_else(|| {
            "the question's own text names no clear argument; give its premises and conclusion".to_owned()
        })
    }
}
