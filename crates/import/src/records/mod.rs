//! Tables with one record in each row, under a header.

mod features;
mod run;
mod similarities;
mod sources;

use studies::dataset::Content;

pub(crate) use self::similarities::{Rated, similarities};
use crate::answers::values::Measure;
use crate::answers::{Asking, Layout, observations, places, stimuli};
use crate::codebook::{Role, Wanted};
use crate::columns::Records;
use crate::findings::Log;
use crate::heading::{Heading, missing_header, own_columns};
use crate::table::Table;
use crate::{ImportError, Imported};

pub(crate) fn read(
    table: Table,
    heading: &Heading,
    kind: Option<Records>,
    log: &mut Log,
) -> Result<Imported, ImportError> {
    let kind = kind.ok_or_else(|| missing_header(table.grid))?;
    let raters = if matches!(kind, Records::Arguments | Records::Pairs | Records::Similarities) {
        table.raters()
    } else {
        Vec::new()
    };
    let single: Vec<Role> =
        Role::ALL.iter().copied().filter(|&role| role != Role::Rating || raters.is_empty()).collect();
    table.columns.refuse_repeats(&single).map_err(|cause| table.header().error(cause))?;
    if !raters.is_empty() {
        log.note(format!("Each of {} columns is one participant's ratings.", raters.len()));
        log.findings
            .columns
            .iter_mut()
            .filter(|column| raters.binary_search(&(column.number - 1)).is_ok())
            .for_each(|column| column.role = Role::Rating);
    }
    let rows = table.rows(&raters, log)?;
    if !matches!(kind, Records::Arguments | Records::Pairs) {
        table.note_pooling(&rows, log);
    }
    match kind {
        Records::Arguments | Records::Pairs => table.answers(heading, rows, raters, kind, log),
        Records::Run => table.run(rows, log),
        Records::Similarities => table.listed_similarities(heading, &rows, raters, log),
        Records::Embeddings => table.embeddings(&rows, log),
        Records::Features => table.features(heading, &rows, log),
        Records::Taxonomy => Ok(Imported::one(table.name, Content::Taxonomy(table.taxonomy(&rows)?), Vec::new())),
    }
}

impl Table<'_> {
    /// Arguments or pairs, with or without people's answers.
    fn answers(
        &self,
        heading: &Heading,
        mut rows: Vec<usize>,
        raters: Vec<usize>,
        kind: Records,
        log: &mut Log,
    ) -> Result<Imported, ImportError> {
        let (layout, columns) = if raters.is_empty() {
            (Layout::Long, self.columns.with(Role::Rating).collect())
        } else {
            (Layout::Raters, raters)
        };
        if columns.is_empty() && self.said.wanted == Some(Wanted::Ratings) {
            self.doubt_the_value(heading, "rating", Role::Rating, log);
            return Err(ImportError::Header(format!("there is no column of ratings; {}", own_columns(self.grid))));
        }
        let (shown, of_row) = stimuli::in_rows(self, &mut rows, log)?;
        let places = places(self, layout, &rows, &columns)?;
        let shown_at = places.iter().map(|place| of_row[place.row]).collect();
        drop((rows, of_row));
        let measure = Some(if kind == Records::Pairs { Measure::Preference } else { Measure::Rating })
            .filter(|_| !columns.is_empty());
        let asking = Asking {
            name: self.name,
            layout,
            places,
            shown,
            shown_at,
            measure,
            scale: self.said.scale,
            factors: Vec::new(),
        };
        observations(self, asking, log)
    }

    /// For the kinds of table that keep no trials.
    pub(crate) fn note_pooling(&self, rows: &[usize], log: &mut Log) {
        for column in self.columns.with(Role::Condition) {
            if rows.iter().any(|&row| self.grid.cell(row, column) != self.grid.cell(rows[0], column)) {
                log.note(format!(
                    "The conditions in the column {} are pooled; to keep them apart, keep only the rows of one.",
                    self.quoted(column)
                ));
            }
        }
    }
}
