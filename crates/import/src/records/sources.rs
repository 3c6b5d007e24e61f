//! What a similarity source is made of: embeddings, or a taxonomy.

use induction::limits::{MAX_ITEMS, cut};
use induction::{Category, Membership, Taxonomy};

use crate::codebook::Role;
use crate::findings::Log;
use crate::items::{Items, from_vectors};
use crate::numbers::is_missing;
use crate::table::Table;
use crate::{ImportError, Imported, authors};

impl Table<'_> {
    pub(super) fn embeddings(&self, rows: &[usize], log: &mut Log) -> Result<Imported, ImportError> {
        let (mut items, mut vectors) = (Items::default(), Vec::<Vec<f32>>::new());
        for row in rows.iter().map(|&at| self.grid.row(at)) {
            let row = &row;
            // NumPy writes each number as np.float32(0.38).
            let listed = self
                .columns
                .cell(row, Role::Embedding)
                .split(['[', ']', '(', ')', ',', ' ', '\n', '\r'])
                .filter(|part| !part.is_empty() && !part.starts_with("np.float"));
            let number = |text: &str| {
                text.parse()
                    .ok()
                    .filter(|value: &f32| value.is_finite())
                    .ok_or_else(|| row.error(format!("\"{}\" in the embedding is not a number", cut(text, 30))))
            };
            let vector: Vec<f32> = listed.map(number).collect::<Result<_, _>>()?;
            if vector.is_empty() || vectors.first().is_some_and(|first| first.len() != vector.len()) {
                return Err(row.error(format!(
                    "the embedding has {} numbers, and the first has {}",
                    vector.len(),
                    vectors.first().map_or(0, Vec::len)
                )));
            }
            // The authors list a word once for each domain that it is in.
            if items.number(self.columns.cell(row, Role::Item), row)? == vectors.len() {
                vectors.push(vector)
            } else {
                log.count("Left out, repeating an earlier word", row.number, 1)
            }
        }
        match authors::gpt3_representation(self.name, &items, &vectors, self.said.metric) {
            Some(imported) => Ok(imported),
            None => Ok(from_vectors(self.name, &items, &vectors, None, items.default_taxonomy()?, self.said.metric)),
        }
    }

    pub(super) fn taxonomy(&self, records: &[usize]) -> Result<Taxonomy, ImportError> {
        let mut rows: Vec<Membership> = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for row in records.iter().map(|&at| self.grid.row(at)) {
            let row = &row;
            let word = |role| {
                let cell = Some(self.columns.cell(row, role)).filter(|cell| !is_missing(cell));
                cell.map(str::parse::<Category>).transpose().map_err(|error| row.error(error))
            };
            let (item, class) =
                (word(Role::Item)?.ok_or_else(|| row.error("the item has no name"))?, word(Role::Class)?);
            let class_row = class.clone().zip(word(Role::ParentClass)?).map(|(class, parent)| (class, Some(parent)));
            let new = [(item, class)].into_iter().chain(class_row).filter(|link| seen.insert(link.clone()));
            rows.extend(new.map(|(name, class)| Membership::new(name, class)));
            // Stopping early refuses a flood quickly: this many rows are already too many for a taxonomy.
            if rows.len() > 2 * MAX_ITEMS {
                break;
            }
        }
        Ok(Taxonomy::new(rows)?)
    }
}
