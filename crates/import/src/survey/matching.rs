//! The second table, which matches a survey's columns to arguments and labels them.

use std::collections::BTreeMap;

use induction::Argument;
use induction::text::phrases::ArgumentReader;
use rustc_hash::FxHashMap;

use super::question::Asked;
use super::worded::Question;
use crate::answers::stimuli::Marks;
use crate::codebook::{ColumnNames, Role, Roles};
use crate::columns::{SINGLE, STRONGER, WEAKER};
use crate::headers::quoted;
use crate::table::Table;
use crate::{Columns, Grid, ImportError, Row};

const NAME_COLUMNS: [&str; 2] = ["column", "question"];

/// The header's row, if the table lists questions with their arguments.
pub(crate) fn question_header(grid: &Grid) -> Option<usize> {
    grid.head().iter().position(|row| {
        let columns = row
            .cells()
            .any(|cell| NAME_COLUMNS.iter().any(|name| cell.eq_ignore_ascii_case(name)))
            .then(|| Columns::of(row, &Roles::new()));
        columns.is_some_and(|columns| {
            [Role::Conclusion, Role::WeakerConclusion, Role::OtherItem].iter().any(|&role| columns.has(role))
                && !columns.has_value()
        })
    })
}

/// The labels' headers, and the listed questions. A row that gives only labels takes its question from the `worded` ones.
pub(super) fn match_questions(
    listing: &Grid,
    survey: &Table,
    worded: &BTreeMap<usize, Question>,
) -> Result<(Vec<String>, BTreeMap<usize, Question>), ImportError> {
    let header_at = question_header(listing).unwrap_or(0);
    let columns = Columns::of(&listing.row(header_at), &Roles::new());
    let name_column = NAME_COLUMNS.iter().find_map(|name| columns.headed(&[name])).ok_or_else(|| {
        ImportError::Header("the header needs \"column\", and \"premises\" and \"conclusion\", a pair's four columns, or \"item_1\" and \"item_2\"".to_owned())
    })?;
    let of_arguments = columns.of_arguments();
    let is_label = |&at: &usize| match columns.roles[at] {
        Role::Item => !columns.has(Role::OtherItem),
        Role::OtherItem | Role::Swapped | Role::Control => false,
        _ => at != name_column && !of_arguments.contains(&at) && !columns.header[at].is_empty(),
    };
    let labels: Vec<usize> = (0..columns.roles.len()).filter(is_label).collect();
    let rows = listing.rows_from(header_at + 1);
    if let Some(row) = rows.clone().nth(survey.texts.len()) {
        return Err(row.error("there are more rows than the survey has columns; is this the right table?"));
    }
    let mut listings: FxHashMap<&str, (usize, usize)> = FxHashMap::default();
    rows.clone().for_each(|row| listings.entry(row.cell(name_column)).or_default().0 += 1);
    let (names, mut reader, mut questions) = (ColumnNames::of(survey.grid), ArgumentReader::default(), BTreeMap::new());
    for row in rows {
        columns.check_width(&row).map_err(|cause| row.error(cause))?;
        let name = row.decoded(row.cell(name_column))?;
        let mut found = names.find(name);
        found.retain(|&at| at < survey.texts.len());
        let (count, earlier) = listings.entry(name).or_default();
        // A branched form repeats its headers. One row stands for them all, or there is one for each, in order.
        let matched = match (*count, found.len()) {
            (_, 0) => return Err(row.error(format!("the survey has no column {}; copy its header", quoted([name])))),
            (1, _) => &found[..],
            (count, times) if count == times => &found[*earlier..=*earlier],
            (count, times) => {
                return Err(row.error(format!(
                    "{} is listed {count} times, and heads {times} of the survey's columns",
                    quoted([name])
                )));
            }
        };
        *earlier += 1;
        for &at in matched {
            let mut question = question_in(&columns, &row, &mut reader, (survey, at), worded.get(&at))
                .map_err(|cause| row.error(cause))?;
            question.marks = Marks::read(&columns, &row)?;
            question.labels = labels.iter().map(|&at| row.cell(at).to_owned()).collect();
            if questions.insert(at, question).is_some() {
                return Err(row.error(format!("the column {} is listed twice", quoted([name]))));
            }
        }
    }
    Ok((labels.into_iter().map(|at| columns.header[at].clone()).collect(), questions))
}

fn question_in(
    columns: &Columns,
    row: &Row,
    reader: &mut ArgumentReader,
    (survey, at): (&Table, usize),
    worded: Option<&Question>,
) -> Result<Question, String> {
    let is_filled =
        |roles: &[Role]| roles.iter().flat_map(|&role| columns.with(role)).any(|at| !row.cell(at).is_empty());
    let asked = if is_filled(&STRONGER) || is_filled(&WEAKER) {
        Asked::Choice(columns.argument_in(row, STRONGER, reader)?, columns.argument_in(row, WEAKER, reader)?)
    } else if is_filled(&[Role::OtherItem]) {
        let item = |role| columns.cell(row, role).parse().map_err(|error: induction::ArgumentError| error.to_string());
        Asked::Similarity(item(Role::Item)?, item(Role::OtherItem)?)
    } else if is_filled(&SINGLE) {
        Asked::Rating(columns.argument(row, reader)?)
    } else {
        let mut question =
            worded.ok_or("the question's own text names no clear argument; give its premises and conclusion")?.clone();
        let (property, context) = columns.framing.read(row).map_err(|error| error.to_string())?;
        let frame = |argument: &mut Argument| {
            let property = property.clone().or(argument.property().cloned());
            *argument = argument
                .clone()
                .with_property(property)
                .with_context(context.clone())
                .with_kind(columns.framing.kind(row));
        };
        match &mut question.asked {
            Asked::Rating(argument) => frame(argument),
            Asked::Choice(first, second) => [first, second].into_iter().for_each(frame),
            Asked::Similarity(..) => {}
        }
        return Ok(question);
    };
    Ok(Question::new(survey, at, asked))
}
