//! Ratings of how alike two items are, from a list of pairs or from a survey.

use induction::{Membership, Taxonomy};
use studies::Scale;

use crate::answers::values::{Measure, Scaled, scaled};
use crate::answers::{Layout, Place, places};
use crate::codebook::{Entry, Role};
use crate::findings::{Certainty, Doubt, Log, Waits};
use crate::headers::quoted;
use crate::heading::Heading;
use crate::items::{Items, PairMeans, class_named};
use crate::numbers::{is_about_zero, is_missing};
use crate::screening::rows::doubt_rows_set_apart;
use crate::table::Table;
use crate::{ImportError, Imported};

/// Where a table has its ratings of pairs.
pub(crate) struct Rated<'a> {
    pub name: &'a str,
    pub layout: Layout,
    pub places: Vec<Place>,
    /// The two items of each place.
    pub pair_at: &'a dyn Fn(Place) -> (usize, usize),
    pub measure: Measure<'a>,
    pub scale: Option<Scale>,
    pub classes: (Taxonomy, String),
}

/// Each pair's mean.
pub(crate) fn similarities(table: &Table, rated: Rated, log: &mut Log) -> Result<Imported, ImportError> {
    let Rated { name, layout, mut places, pair_at, measure, scale, classes } = rated;
    places.retain(|&place| pair_at(place).0 != pair_at(place).1);
    let Scaled { scale, certainty, shares, .. } = scaled(table, layout, &places, measure, scale, log)?;
    let (mut means, mut averaged, mut rows) = (PairMeans::default(), 0, Vec::new());
    for (&place, share) in places.iter().zip(shares) {
        let (a, b) = pair_at(place);
        averaged += usize::from(share.is_some_and(|share| means.add(a, b, share)));
        rows.extend(Some(place.row).filter(|row| share.is_some() && rows.last() != Some(row)));
    }
    // A list of published means has columns that describe its pairs, and excludes none.
    if layout == Layout::Survey || table.columns.has(Role::Participant) {
        doubt_rows_set_apart(table, &rows, log);
    }
    if log.findings.scale.is_none() {
        log.findings.scale = scale;
        log.findings
            .proposal
            .extend(scale.filter(|_| certainty == Certainty::Guessed).map(|scale| (certainty, Entry::Scale(scale))));
    }
    means.into_imported(name, classes, scale, averaged)
}

impl Table<'_> {
    /// Asks which of several columns of numbers is meant, if none is.
    pub(super) fn doubt_the_value(&self, heading: &Heading, what: &str, role: Role, log: &mut Log) {
        let numeric = heading.numeric_columns(self.grid, &self.said.roles);
        if !self.columns.has_value() && !numeric.is_empty() {
            let question = format!(
                "No column is headed \"{what}\". Of those with numbers, {}, which is it?",
                quoted(numeric.iter().map(|&at| &*self.names[at]))
            );
            let with = |doubt: Doubt, &at: &usize| {
                doubt.choice(induction::limits::cut(&self.names[at], 40), [self.role_entry(at, role)])
            };
            log.doubt(numeric.iter().take(6).fold(Doubt::new(Waits::Everything, question), with));
        }
    }

    pub(super) fn listed_similarities(
        &self,
        heading: &Heading,
        rows: &[usize],
        raters: Vec<usize>,
        log: &mut Log,
    ) -> Result<Imported, ImportError> {
        let value = [Role::Distance, Role::Similarity, Role::Rating]
            .into_iter()
            .find_map(|role| self.columns.with(role).next());
        let (layout, columns) = match value {
            _ if !raters.is_empty() => (Layout::Raters, raters),
            Some(column) => (Layout::Long, vec![column]),
            None => {
                self.doubt_the_value(heading, "similarity", Role::Similarity, log);
                return Err(crate::heading::missing_header(self.grid));
            }
        };
        let class_columns = [["class1"], ["class2"]].map(|name| self.columns.headed(&name));
        let (mut items, mut classes) = (Items::default(), Vec::new());
        let mut pair_of_row = vec![(0, 0); self.grid.len()];
        for &at in rows {
            let row = self.grid.row(at);
            let mut pair = [0; 2];
            for (side, role) in [Role::Item, Role::OtherItem].into_iter().enumerate() {
                pair[side] = items.number(self.columns.cell(&row, role), &row)?;
                if let (Some(column), true) =
                    (class_columns[side], class_columns[1 - side].is_some() && pair[side] == classes.len())
                {
                    let class =
                        (!is_missing(row.cell(column))).then(|| class_named(row.cell(column), &row)).transpose()?;
                    classes.push(Membership::new(items.names[pair[side]].clone(), class));
                }
            }
            pair_of_row[at] = (pair[0], pair[1]);
        }
        let classes = if classes.is_empty() {
            items.default_taxonomy()?
        } else {
            (Taxonomy::new(classes)?, "Classes come from the class columns.".to_owned())
        };
        if classes.0.items().len() != items.names.len() {
            return Err(ImportError::Header("a name in this table is both an item and a class".to_owned()));
        }
        let is_distance = self.columns.has(Role::Distance);
        let mut own = rows
            .iter()
            .filter(|&&at| pair_of_row[at].0 == pair_of_row[at].1)
            .filter_map(|&at| self.grid.numbers.read(self.grid.cell(at, columns[0])).ok()?)
            .peekable();
        if !is_distance && !self.said.roles.contains_key(&columns[0]) && own.peek().is_some() && own.all(is_about_zero)
        {
            let doubt =
                Doubt::new(Waits::Everything, "Each item has 0 with itself, as a distance would. Are these distances?");
            let doubt = doubt.choice("Yes, distances", [self.role_entry(columns[0], Role::Distance)]);
            log.doubt(doubt.choice("No, similarities", [self.role_entry(columns[0], Role::Similarity)]));
        }
        let rated = Rated {
            name: self.name,
            layout,
            places: places(self, layout, rows, &columns)?,
            pair_at: &|place| pair_of_row[place.row],
            measure: if is_distance { Measure::Distance } else { Measure::Similarity },
            scale: self.said.scale,
            classes,
        };
        similarities(self, rated, log)
    }
}
