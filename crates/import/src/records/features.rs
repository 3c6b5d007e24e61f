//! Feature norms: an item and one of its features in each row, perhaps with how many people named it.

use induction::limits::MAX_CELLS;
use rustc_hash::FxHashMap;

use crate::codebook::Role;
use crate::columns::VALUES;
use crate::feature_list::features_in;
use crate::findings::Log;
use crate::heading::Heading;
use crate::items::{Items, from_vectors};
use crate::table::Table;
use crate::{ImportError, Imported};

impl Table<'_> {
    pub(super) fn features(&self, heading: &Heading, rows: &[usize], log: &mut Log) -> Result<Imported, ImportError> {
        self.doubt_the_value(heading, "frequency", Role::Rating, log);
        let weight = VALUES.into_iter().find(|&role| self.columns.has(role));
        let (mut items, mut features, mut listed) = (Items::default(), FxHashMap::default(), Vec::new());
        for row in rows.iter().map(|&at| self.grid.row(at)) {
            let row = &row;
            let item = items.number(self.columns.cell(row, Role::Item), row)?;
            let name = row.decoded(self.columns.cell(row, Role::Feature))?.to_lowercase();
            let value = weight.map_or(Ok(Some(1.0)), |role| self.number(row, role))?;
            let Some(value) = value.filter(|_| !name.is_empty()) else {
                log.count("Left out, having no feature or no value", row.number, 1);
                continue;
            };
            let next = features.len();
            listed.push((item, *features.entry(name).or_insert(next), value as f32));
        }
        if items.names.len().saturating_mul(features.len()) > MAX_CELLS {
            return Err(ImportError::TableTooLarge);
        }
        let mut vectors = vec![vec![0.0; features.len()]; items.names.len()];
        for (item, feature, value) in listed {
            vectors[item][feature] += value;
        }
        let mut labels = vec![""; features.len()];
        features.iter().for_each(|(label, &at)| labels[at] = label);
        Ok(from_vectors(
            self.name,
            &items,
            &vectors,
            features_in(&items, &labels, &vectors),
            items.default_taxonomy()?,
            self.said.metric,
        ))
    }
}
