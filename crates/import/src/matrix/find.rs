//! Finds a matrix in a grid: its header, and which columns hold names, classes and numbers.

use induction::Category;
use induction::limits::MAX_ITEMS;
use rustc_hash::FxHashSet;

use super::Matrix;
use crate::codebook::{Role, Roles, Said, Shape};
use crate::headers::key;
use crate::heading::value_role;
use crate::numbers::{Numbers, is_about_zero};
use crate::rows::HEAD_ROWS;
use crate::{Columns, Grid, Row};

/// Columns of text that a row may have besides its name, and that may be tried as the names.
const MAX_TEXT_COLUMNS: usize = 12;

/// Headers of numbers that tell rows apart, and say nothing about the items.
const ROW_LABELS: [&str; 6] = ["id", "itemid", "index", "nr", "itemnumber", "unnamed0"];

impl<'a> Matrix<'a> {
    pub(crate) fn find(grid: &'a Grid, said: &'a Said) -> Option<Self> {
        let numbers = grid.numbers;
        let first_data =
            grid.head().iter().zip(1..).position(|(row, count)| is_data(numbers, row, grid.len() - count))?;
        let all: Vec<Row> = grid.rows_from(0).collect();
        let widest = all[first_data..].iter().map(Row::width).max()?;
        // The first of the widest rows: one below it, with units or a spoilt number, is then refused as data.
        let header_at = (0..first_data)
            .rev()
            .max_by_key(|&at| all[at].width())
            .filter(|&at| all[at].width() + 1 >= widest && all[at].width() > 1);
        // A triangle with no header and no diagonal starts with a name alone.
        let starts_bare = first_data > 0
            && all[first_data - 1].width() + 1 == all[first_data].width()
            && widest == all[first_data - 1].width() + (all.len() - first_data);
        let start = header_at.map_or(first_data - usize::from(starts_bare), |at| at + 1);
        let (header, rows) = (header_at.map(|at| all[at]), &all[start..]);
        let header_shift = usize::from(
            header.is_some_and(|header| header.length + 1 == widest && is_one_short(numbers, &header, rows)),
        );
        let width = header.map_or(widest, |header| header.width() + header_shift);

        let head = &rows[..rows.len().min(HEAD_ROWS)];
        let cells = |column: usize| head.iter().map(move |row| row.cell(column));
        let is_text = |&column: &usize| {
            let count =
                |is_kind: fn(Numbers, &str) -> bool| cells(column).filter(|cell| is_kind(numbers, cell)).count();
            count(Numbers::is_text) > count(Numbers::is_number)
        };
        let (mut text_columns, mut value_columns): (Vec<usize>, Vec<usize>) = (0..width).partition(is_text);
        let roles = header.map(|header| Columns::of(&header, &said.roles));
        let has_role = |column: usize, role| {
            roles.as_ref().is_some_and(|roles| roles.with(role).any(|at| at + header_shift == column))
        };
        let given = |column: usize| said.roles.get(&column.checked_sub(header_shift)?).copied();
        let is_given = |column: usize, role| {
            given(column) == Some(role) || (role == Role::Feature && given(column) == Some(Role::Embedding))
        };
        let key_of =
            |column: usize| header.zip(column.checked_sub(header_shift)).map(|(header, at)| key(header.cell(at)));
        let is_headed = |column: usize, names: &[&str]| {
            !is_given(column, Role::Feature) && key_of(column).is_some_and(|key| names.contains(&key.as_str()))
        };
        let headings: FxHashSet<Category> = header
            .into_iter()
            .flat_map(|row| value_columns.iter().filter_map(move |at| Some(row.cell(at.checked_sub(header_shift)?))))
            .take(MAX_ITEMS)
            .filter_map(|cell| cell.parse().ok())
            .collect();
        let likeness_to_names = |&column: &usize| {
            let met: FxHashSet<_> =
                cells(column).filter_map(|cell| headings.get(&cell.parse::<Category>().ok()?)).collect();
            (2 * met.len() >= head.len(), has_role(column, Role::Item), !has_role(column, Role::Class))
        };
        let name_column = (0..width)
            .find(|&column| is_given(column, Role::Item))
            .or_else(|| text_columns.iter().copied().take(1 + MAX_TEXT_COLUMNS).rev().max_by_key(likeness_to_names))?;
        let is_class = |&column: &usize| {
            column != name_column && (has_role(column, Role::Class) || (header.is_none() && column == name_column + 1))
        };
        let is_numbered_class =
            |&column: &usize| has_role(column, Role::Class) && is_headed(column, &["class", "category"]);
        let class_column = (0..width)
            .find(|&column| is_given(column, Role::Class))
            .or_else(|| text_columns.iter().copied().find(is_class))
            .or_else(|| value_columns.iter().copied().find(is_numbered_class));
        let is_free =
            |&column: &usize| column != name_column && Some(column) != class_column && !is_given(column, Role::Ignored);
        text_columns.retain(is_free);
        value_columns.retain(is_free);
        let is_label = |column: &mut usize| {
            is_headed(*column, &ROW_LABELS)
                || (*column < name_column
                    && is_headed(*column, &[""])
                    && !counts_up(cells(*column))
                    && cells(*column).any(|cell| !cell.is_empty()))
        };
        let label_columns = value_columns.extract_if(.., is_label).collect();
        let is_blank = |column: usize| {
            header.is_some_and(|header| header.cell(column.saturating_sub(header_shift)).is_empty())
                && rows.iter().all(|row| row.cell(column).is_empty())
        };
        value_columns.retain(|&column| {
            is_given(column, Role::Feature) || !((column < name_column && counts_up(cells(column))) || is_blank(column))
        });
        let rows: Vec<Row> = rows.iter().copied().filter(|row| said.keeps(row)).collect();
        let mut titles = all[..header_at.unwrap_or(start)].iter().flat_map(|row| row.cells());
        let is_titled_distances =
            titles.any(|title| value_role(title.split('(').next().unwrap_or_default()) == Role::Distance);
        let matrix = (!value_columns.is_empty() && !rows.is_empty()).then_some(Self {
            said,
            header,
            rows,
            numbers,
            name_column,
            class_column,
            value_columns,
            remark_columns: text_columns,
            label_columns,
            width,
            header_shift,
            is_titled_distances,
            has_unnamed_columns: false,
        })?;
        Some(Self { has_unnamed_columns: matrix.is_an_unnamed_square(), ..matrix })
    }

    /// Columns that name no rows are more often features or an embedding's dimensions, but those are never symmetric.
    fn is_an_unnamed_square(&self) -> bool {
        let size = self.rows.len();
        let is_of_features = matches!(self.said.shape, Some(Shape::Features | Shape::FeaturesByColumn));
        let Some(header) = self.header.filter(|_| size > 2 && size == self.value_columns.len() && !is_of_features)
        else {
            return false;
        };
        let number = |&at: &usize| {
            header.cell(at.saturating_sub(self.header_shift)).trim_start_matches(['V', 'X']).trim_end_matches('.')
        };
        let cell = |row: usize, at: usize| self.number(&self.rows[row], self.value_columns[at]).ok().flatten();
        let agree =
            |one: Option<f64>, other: Option<f64>| one.zip(other).is_none_or(|(one, other)| is_about_zero(one - other));
        let is_graded = || (0..size).filter_map(|row| cell(row, 0)).any(|value| value != 0.0 && value != 1.0);
        let is_abbreviated = || is_graded() && self.twins().iter().all(Option::is_none);
        (counts_up(self.value_columns.iter().map(number)) || is_abbreviated())
            && (0..size)
                .all(|row| agree(cell(row, row), cell(0, 0)) && (0..row).all(|at| agree(cell(row, at), cell(at, row))))
    }
}

/// A name with numbers. A little other text is let through, so that a spoilt number is reported in its row.
fn is_data(numbers: Numbers, row: &Row, rows_below: usize) -> bool {
    let texts = row.cells().filter(|cell| numbers.is_text(cell)).take(2 + MAX_TEXT_COLUMNS).count();
    let values = row.cells().skip_while(|cell| !numbers.is_text(cell)).filter(|cell| numbers.is_number(cell));
    let numbers_the_columns = || {
        let is_a_corner = || values.clone().count() == rows_below || Columns::of(row, &Roles::new()).has(Role::Item);
        values.clone().nth(2).is_some() && counts_up(values.clone()) && is_a_corner()
    };
    (1..=1 + MAX_TEXT_COLUMNS).contains(&texts)
        && row.cells().filter(|cell| numbers.is_number(cell)).nth(texts.saturating_sub(2).min(2)).is_some()
        && !numbers_the_columns()
}

/// Whether a header that is one cell short lacks its corner, as against a row having a stray cell.
fn is_one_short(numbers: Numbers, header: &Row, rows: &[Row]) -> bool {
    !header.cell(0).is_empty()
        && !Columns::of(header, &Roles::new()).with(Role::Item).any(|at| at == 0)
        && rows.iter().all(|row| !numbers.is_number(row.cell(0)))
}

/// Whether the cells count up by one from 0 or 1, as pandas numbers rows and an embedding's dimensions.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0_u32, 1]
        .into_iter()
        .any(|first| cells.clone().zip(first..).all(|(cell, number)| cell.parse() == Ok(f64::from(number))))
}
