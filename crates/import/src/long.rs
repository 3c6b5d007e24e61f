//! A wide table written out again with one rating in each row, so that the readers of records can take it.

use studies::Scale;

use super::numbers::Numbers;
use super::records::{Table, scale_of};
use super::{Columns, Grid, ImportError, Imported, Row};
use crate::layout::{Options, Role};

#[derive(Default)]
pub(crate) struct Long {
    header: Row,
    roles: Vec<Role>,
    conditions: Vec<usize>,
    grid: Grid,
}

impl Long {
    pub fn add_column(&mut self, header: &str, role: Role, is_condition: bool) {
        if is_condition {
            self.conditions.push(self.roles.len());
        }
        self.header.cells.push_field(header);
        self.roles.push(role);
    }

    /// The row keeps the number of the one that it came from.
    pub fn add_row<'a>(&mut self, from: &Row, cells: impl Iterator<Item = &'a str>) -> Result<(), ImportError> {
        self.grid.push(Row { number: from.number, cells: cells.collect() })
    }

    /// `scale` is guessed if it is `None`.
    pub fn read(
        &self,
        name: &str,
        numbers: Numbers,
        options: &Options,
        scale: &mut Option<Scale>,
    ) -> Result<Imported, ImportError> {
        let columns = Columns::with_roles(&self.header, self.roles.clone());
        let kind = columns.records().ok_or(ImportError::Empty)?;
        let rows = &self.grid.rows;
        *scale = scale_of(&columns, rows, numbers, *scale);
        // The user's roles are for the wide table's columns.
        let options = &Options { roles: Vec::new(), ..options.clone() };
        Table { name, columns, rows, numbers, scale: *scale, options, conditions: &self.conditions }.read(kind)
    }
}
