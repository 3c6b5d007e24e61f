//! Guesses how a table is arranged, and sends it to the reader for that shape.

use super::columns::{Records, missing_header};
use super::heading::{Heading, listed_column};
use super::matrix::Matrix;
use super::rows::HEAD_ROWS;
use super::{Grid, ImportError, Imported, authors, feature_list, records};
use crate::layout::{Layout, Options, Role, Shape};

/// The page lists no more columns than this for correcting.
pub(crate) const MAX_LISTED_COLUMNS: usize = 400;
/// The roles that a feature table's columns may have.
const MATRIX_ROLES: [Role; 4] = [Role::Item, Role::Class, Role::Embedding, Role::Ignored];

impl Layout {
    /// What the grid seems to be, with the user's corrections applied.
    pub fn guess(grid: &Grid, options: &Options) -> Self {
        let Heading { first_record, columns, lists_pairs, .. } = Heading::find(grid, options);
        let rows = &grid.rows[first_record..];
        // An item and a class followed by nothing but numbers are a feature table, not a taxonomy.
        let has_features = || {
            let is_free =
                |&at: &usize| columns.roles[at] == Role::Ignored && !options.roles.contains(&(at, Role::Ignored));
            let others: Vec<usize> = (0..columns.roles.len()).filter(is_free).collect();
            others.len() > 1
                && rows.iter().take(HEAD_ROWS).all(|row| others.iter().all(|&at| grid.numbers.is_number(row.cell(at))))
        };
        let is_records = match columns.records() {
            Some(Records::Taxonomy) => !has_features(),
            Some(Records::Embeddings) => {
                !rows.first().is_some_and(|row| grid.numbers.is_number(columns.cell(row, Role::Embedding)))
            }
            kind => kind.is_some(),
        } || lists_pairs
            || columns.names_arguments()
            || options.roles.iter().any(|(_, role)| !MATRIX_ROLES.contains(role));
        let matrix = if is_records && options.shape.is_none() { None } else { Matrix::find(grid, &options.roles) };
        let guessed = authors::shape_of(grid)
            .or(feature_list::is_feature_list(grid).then_some(Shape::FeatureList))
            .or_else(|| matrix.as_ref().map(Matrix::likely_shape));
        let shape = options.shape.or(guessed).unwrap_or(Shape::Records);
        if shape != Shape::Records {
            let scale =
                options.scale.or_else(|| matrix.as_ref()?.similarity_scale()).filter(|_| shape == Shape::Similarities);
            return Self {
                shape,
                skipped_rows: matrix.map_or(0, |matrix| matrix.skipped_rows),
                columns: Vec::new(),
                scale,
            };
        }
        let column = |(at, &role): (usize, &Role)| listed_column(columns.header.cell(at), role, at, rows);
        Self {
            shape,
            skipped_rows: first_record.saturating_sub(1),
            columns: columns.roles.iter().enumerate().take(MAX_LISTED_COLUMNS).map(column).collect(),
            scale: records::scale_of(&columns, rows, grid.numbers, options.scale),
        }
    }

    pub(crate) fn read_trials(
        &self,
        name: &str,
        grid: &Grid,
        options: &Options,
        conditions: &[usize],
    ) -> Result<Imported, ImportError> {
        match self.shape {
            Shape::Records => {
                let heading = Heading::find(grid, options);
                heading.refuse_unclear_value(grid, options)?;
                let Heading { first_record, columns, .. } = heading;
                let kind = columns.records().ok_or_else(|| missing_header(&grid.rows))?;
                let rows = &grid.rows[first_record..];
                records::Table { name, columns, rows, numbers: grid.numbers, scale: self.scale, options, conditions }
                    .read(kind)
            }
            Shape::FeatureList => feature_list::read(name, grid, options.metric),
            Shape::LeuvenRatings => authors::leuven_ratings(name, &[grid]),
            Shape::LeuvenFeatures => authors::leuven_features(name, grid),
            Shape::OshersonNumbers => authors::osherson_numbers(name, grid),
            shape => {
                let no_numbers = || ImportError::Header("no row has a name followed by numbers".to_owned());
                Matrix::find(grid, &options.roles).ok_or_else(no_numbers)?.read(name, shape, self.scale, options)
            }
        }
    }
}
