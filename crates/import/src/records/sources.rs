//! What a similarity source is made of: similarities in long form, embeddings, or a taxonomy.

use induction::limits::{MAX_ITEMS, cut};
use induction::{Category, Membership, Taxonomy};

use super::{Notes, Table};
use crate::headers::key;
use crate::items::{Items, PairMeans, as_similarity, class_named, from_vectors};
use crate::layout::Role;
use crate::numbers::is_missing;
use crate::{ImportError, Imported, authors};

impl Table<'_> {
    pub(super) fn similarities(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let role =
            [Role::Distance, Role::Similarity].into_iter().find(|&role| self.columns.has(role)).unwrap_or(Role::Rating);
        let (mut items, mut means, mut averaged) = (Items::default(), PairMeans::default(), 0);
        let class_columns =
            ["class1", "class2"].map(|name| self.columns.header.cells().position(|header| key(header) == name));
        let mut classes = Vec::new();
        for row in self.records(notes)? {
            let (a, b) = (
                items.number(self.columns.cell(row, Role::Item), row)?,
                items.number(self.columns.cell(row, Role::OtherItem), row)?,
            );
            if let [Some(first), Some(second)] = class_columns {
                for (item, cell) in [(a, row.cell(first)), (b, row.cell(second))] {
                    if item == classes.len() {
                        let class = (!is_missing(cell)).then(|| class_named(cell, row)).transpose()?;
                        classes.push(Membership::new(items.names[item].clone(), class));
                    }
                }
            }
            if let Some(value) = self.number(row, role)?.filter(|_| a != b) {
                averaged +=
                    usize::from(means.add(a, b, as_similarity(value, self.scale).map_err(|cause| row.error(cause))?));
            }
        }
        let taxonomy = if classes.is_empty() {
            items.default_taxonomy()?
        } else {
            (Taxonomy::new(classes)?, "Classes come from the class columns.".to_owned())
        };
        if taxonomy.0.items().len() != items.names.len() {
            return Err(ImportError::Header("a name in this table is both an item and a class".to_owned()));
        }
        means.into_imported(self.name, taxonomy, self.scale, averaged)
    }

    pub(super) fn embeddings(&self, notes: &mut Notes) -> Result<Imported, ImportError> {
        let (mut items, mut vectors) = (Items::default(), Vec::<Vec<f32>>::new());
        for row in self.records(notes)? {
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
                notes.count(row, "Left out, repeating an earlier word")
            }
        }
        match authors::gpt3_representation(self.name, &items, &vectors, self.options.metric) {
            Some(imported) => Ok(imported),
            None => Ok(from_vectors(self.name, &items, &vectors, None, items.default_taxonomy()?, self.options.metric)),
        }
    }

    pub(super) fn taxonomy(&self, notes: &mut Notes) -> Result<Taxonomy, ImportError> {
        let mut rows: Vec<Membership> = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for row in self.records(notes)? {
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
