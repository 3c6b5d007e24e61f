//! Feature norms: an item and one of its features in each row, perhaps with how many people named it.

use induction::limits::{MAX_CELLS, cut};
use rustc_hash::FxHashMap;

use crate::codebook::Role;
use crate::columns::VALUES;
use crate::feature_list::features_in;
use crate::findings::{Doubt, Log, Waits};
use crate::headers::quoted;
use crate::heading::Heading;
use crate::items::{Items, from_vectors};
use crate::numbers::read_flag;
use crate::table::Table;
use crate::{ImportError, Imported, Row};

impl Table<'_> {
    pub(super) fn features(&self, heading: &Heading, rows: &[usize], log: &mut Log) -> Result<Imported, ImportError> {
        let weight = VALUES.into_iter().find(|&role| self.columns.has(role));
        match weight.and_then(|role| self.columns.with(role).next()) {
            Some(column) => log.note(format!("Each feature counts by its value under {}.", self.quoted(column))),
            None => self.doubt_the_frequency(heading, rows, log),
        }
        let (mut items, mut features, mut listed) = (Items::default(), FxHashMap::default(), Vec::new());
        for row in rows.iter().map(|&at| self.grid.row(at)) {
            let row = &row;
            let item = items.number(self.columns.cell(row, Role::Item), row)?;
            let name = row.decoded(self.columns.cell(row, Role::Feature))?.to_lowercase();
            let value = weight.map_or(Ok(Some(1.0)), |role| self.number_or_flag(row, role))?;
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

    fn number_or_flag(&self, row: &Row, role: Role) -> Result<Option<f64>, ImportError> {
        self.number(row, role).or_else(|fault| match read_flag(self.columns.cell(row, role)) {
            Ok(applies) => Ok(Some(f64::from(applies))),
            Err(_) => Err(fault),
        })
    }

    /// A column of numbers, or of yes and no, may say how far a feature applies.
    fn doubt_the_frequency(&self, heading: &Heading, rows: &[usize], log: &mut Log) {
        let holds_flags = |&at: &usize| {
            let mut cells = rows.iter().map(|&row| self.grid.cell(row, at));
            let says_no = |cell: &str| self.grid.numbers.is_text(cell) && read_flag(cell) == Ok(false);
            self.is_free(at) && cells.clone().all(|cell| read_flag(cell).is_ok()) && cells.any(says_no)
        };
        let mut columns = heading.numeric_columns(self.grid, &self.said.roles);
        columns.extend((0..self.texts.len()).filter(holds_flags));
        if columns.is_empty() {
            return;
        }
        let names = quoted(columns.iter().map(|&at| &*self.names[at]));
        let question =
            format!("The table has no \"frequency\", but it has {names}. Does one say how far a feature applies?");
        let mut doubt = Doubt::new(Waits::Everything, question);
        for &at in columns.iter().take(6) {
            doubt = doubt.choice(cut(&self.names[at], 40), [self.role_entry(at, Role::Rating)]);
        }
        log.doubt(
            doubt.choice("None: each row counts once", columns.iter().map(|&at| self.role_entry(at, Role::Ignored))),
        );
    }
}
