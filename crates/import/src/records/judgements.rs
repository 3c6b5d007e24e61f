//! Ratings of arguments: means, or one row for each participant and trial.

use std::collections::BTreeMap;

use induction::limits::{MAX_ROWS, cut};
use induction::stats::ranks;
use induction::text::phrases::ArgumentReader;
use induction::{Kind, Stimulus};
use studies::Observations;
use studies::dataset::{Content, Dataset};

use super::{Notes, RowTrial, Table};
use crate::authors::ranks_within_blocks;
use crate::layout::Role;
use crate::{ImportError, Imported, Row, name_of_rows};

impl Table<'_> {
    /// One dataset, or one for each model that the table names.
    pub(super) fn judgements(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let mut by_model: BTreeMap<&str, Vec<RowTrial>> = BTreeMap::new();
        for trial in self.trials(notes)? {
            by_model.entry(trial.row.decoded(self.columns.cell(trial.row, Role::Model))?).or_default().push(trial);
        }
        let mut datasets = Vec::new();
        for (model, trials) in by_model {
            let (name, kind) = if model.is_empty() {
                (self.name.to_owned(), Kind::People)
            } else {
                (name_of_rows(self.name, model), Kind::Language)
            };
            let rows: Vec<&Row> = trials.iter().map(|trial| trial.row).collect();
            let mut observations = self.observations(kind, trials, notes)?;
            self.restore_counts(&mut observations, &rows);
            datasets.push(Dataset { name, content: Content::Observations(observations) });
        }
        let column = cut(self.columns.cell(&self.columns.header, Role::Rating), 40);
        let read_as = match self.scale {
            _ if ranks_within_blocks(&self.columns) => Some(format!(
                "Ratings, from the column \"{column}\", are taken as percentile ranks within each participant's block."
            )),
            // A wide table's ratings come from many columns.
            Some(scale) if column.is_empty() => Some(format!("Ratings are on a scale from {scale}.")),
            scale => scale.map(|scale| format!("Ratings, from the column \"{column}\", are on a scale from {scale}.")),
        };
        Ok(Imported { datasets, notes: read_as.into_iter().collect() })
    }

    /// Where each row is one argument's mean, a `count` column says of how many ratings.
    fn restore_counts(&self, pooled: &mut Observations, rows: &[&Row]) {
        let Some(at) = self.count_column().filter(|_| pooled.items.len() == rows.len()) else { return };
        for (judgement, row) in pooled.items.iter_mut().zip(rows) {
            judgement.count = row.cell(at).parse().map_or(1, |count: usize| count.clamp(1, MAX_ROWS));
        }
    }

    fn trials(&self, notes: &mut Notes) -> Result<Vec<RowTrial<'_>>, ImportError> {
        let mut reader = ArgumentReader::default();
        let mut trials = Vec::new();
        for row in self.records(notes)? {
            let Some(argument) = self.argument(row, [Role::Premises, Role::Conclusion], &mut reader, notes)? else {
                continue;
            };
            match self.rating(row)? {
                None => notes.count(row, "Left out, having no rating"),
                rating => trials.push(RowTrial { row, stimulus: Stimulus::Single(argument), rating }),
            }
        }
        if ranks_within_blocks(&self.columns) {
            let mut blocks: BTreeMap<_, Vec<&mut f64>> = BTreeMap::new();
            for RowTrial { row, rating, .. } in &mut trials {
                let block = [Role::Participant, Role::Block].map(|role| self.columns.cell(row, role));
                blocks.entry(block).or_default().extend(rating);
            }
            for block in blocks.into_values() {
                let (size, ranked) = (block.len() as f64, ranks(block.iter().map(|rating| **rating)));
                block.into_iter().zip(ranked).for_each(|(rating, rank)| *rating = rank / size);
            }
        }
        if self.columns.has(Role::Control) {
            for trial in std::mem::take(&mut trials) {
                if self.flag(trial.row, Role::Control)? {
                    notes.count(trial.row, "Left out, being controls")
                } else {
                    trials.push(trial)
                }
            }
        }
        if trials.is_empty() { Err(ImportError::Header("no row has a rating".to_owned())) } else { Ok(trials) }
    }
}
