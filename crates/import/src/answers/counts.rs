//! A table of means may say how many ratings each is of.

use induction::limits::MAX_ROWS;

use super::{Answers, Place, refine};
use crate::codebook::{Repeated, Role};
use crate::findings::{Doubt, Log, Waits};
use crate::table::Table;

impl Answers {
    /// Reads any `count` column, and makes one weighted mean of those that share an item and its conditions.
    pub(super) fn find_counts(&mut self, table: &Table, log: &mut Log) {
        let Some(column) = table.count_column().filter(|_| self.people.is_none()) else { return };
        let count_in = |place: &Place| table.grid.numbers.read(table.grid.cell(place.row, column)).ok().flatten();
        let counts: Vec<usize> = self
            .places
            .iter()
            .map(|place| count_in(place).map_or(1, |count| (count as usize).clamp(1, MAX_ROWS)))
            .collect();
        let mut cells = self.cells();
        let cell_count = refine(&mut cells, std::iter::repeat(0));
        if table.holds_means() || self.has_each_item_once() {
            self.counts = counts;
            if matches!(table.said.repeated, None | Some(Repeated::Average)) {
                self.pool(&cells, cell_count);
            }
        } else if refine(&mut cells, counts.iter().map(|&count| count as u32)) > cell_count {
            let question = format!(
                "Arguments come again with another {}. If that is how many gave the rating, head the ratings \"mean\". Or is it something else?",
                table.quoted(column)
            );
            let unused = [table.role_entry(column, Role::Ignored)];
            log.doubt(Doubt::new(Waits::Everything, question).choice("Something else", unused));
        }
    }

    fn has_each_item_once(&self) -> bool {
        let model = |at: usize| self.models.as_ref().map_or(0, |models| models.of_trial[at]);
        refine(&mut self.items.clone(), (0..self.len()).map(model)) == self.len()
    }

    fn pool(&mut self, cells: &[u32], cell_count: usize) {
        let (mut first_of_cell, mut stays) = (vec![None; cell_count], vec![true; self.len()]);
        for (at, &cell) in cells.iter().enumerate() {
            let first = *first_of_cell[cell as usize].get_or_insert(at);
            if let Some((so_far, share)) = self.shares[first].zip(self.shares[at]).filter(|_| first != at) {
                self.counts[first] += self.counts[at];
                let weight = self.counts[at] as f64 / self.counts[first] as f64;
                self.shares[first] = Some(so_far + weight * (share - so_far));
                stays[at] = false;
            }
        }
        self.retain(&stays);
    }
}
