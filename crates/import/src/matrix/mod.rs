//! Tables with a name at the start of each row and numbers after it: similarities, distances and features.

mod find;

use std::collections::BTreeSet;

use induction::limits::{MAX_ITEMS, cut};
use induction::stats::mean;
use induction::{Category, Membership, Metric, Similarities, Taxonomy};
use rustc_hash::FxHashMap;
use studies::Scale;

use super::anchors::stated_scale;
use super::feature_list::features_in;
use super::items::{Items, SAME_VALUE, as_similarity, class_named, from_vectors, with_notes};
use super::numbers::{Numbers, from_zero, is_about_zero, similarity_scale};
use super::{Columns, ImportError, Imported, Row};
use crate::codebook::{Entry, Role, Roles, Said, Shape, Wanted};
use crate::findings::{Column, Doubt, Log, Waits};
use crate::headers::quoted;
use crate::screening::rows::is_summary;
use crate::screening::values::{Run, doubt_codes, features_apart};
use crate::table::{MAX_LISTED_COLUMNS, column_names};

pub(super) struct Matrix<'a> {
    said: &'a Said<'a>,
    header: Option<Row<'a>>,
    rows: Vec<Row<'a>>,
    numbers: Numbers,
    name_column: usize,
    class_column: Option<usize>,
    value_columns: Vec<usize>,
    /// Columns of text that are neither names nor classes.
    remark_columns: Vec<usize>,
    /// Columns of numbers that only tell the rows apart.
    label_columns: Vec<usize>,
    width: usize,
    /// R leaves the corner cell out of its header, which moves each name one column left.
    header_shift: usize,
    is_titled_distances: bool,
    /// Whether it is a square whose columns have only numbers or abbreviations, as in a journal.
    has_unnamed_columns: bool,
}

impl<'a> Matrix<'a> {
    fn row_names(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(|row| self.name_in(row))
    }

    fn name_in(&self, row: &Row<'a>) -> &'a str {
        let name = row.cell(self.name_column);
        let after_number =
            name.split_once(". ").filter(|(number, _)| self.has_unnamed_columns && number.parse::<usize>().is_ok());
        after_number.map_or(name, |(_, name)| name)
    }

    fn number(&self, row: &Row, column: usize) -> Result<Option<f64>, String> {
        let cell = row.cell(column);
        if !self.said.missing.is_empty() && self.said.is_missing(cell) { Ok(None) } else { self.numbers.read(cell) }
    }

    /// With no names of their own, the columns are the rows in the same order.
    fn column_names(&self) -> Vec<&'a str> {
        match self.header.filter(|_| !self.has_unnamed_columns) {
            Some(header) => {
                // R writes the column of the row "polar bear" as "polar.bear".
                let dotted = |name: &str| name.replace(|c: char| !c.is_alphanumeric() && c != '_', ".");
                let rows: FxHashMap<String, &str> =
                    self.row_names().take(MAX_ITEMS).map(|name| (dotted(name), name)).collect();
                let name = |at: usize| header.cell(at.saturating_sub(self.header_shift));
                self.value_columns.iter().map(|&at| rows.get(name(at)).copied().unwrap_or(name(at))).collect()
            }
            None => self.row_names().take(self.value_columns.len()).collect(),
        }
    }

    /// For each column, the row of the same item.
    fn twins(&self) -> Vec<Option<usize>> {
        let rows: FxHashMap<Category, usize> = self
            .row_names()
            .zip(0..)
            .take(MAX_ITEMS + 1)
            .filter_map(|(name, at)| Some((name.parse().ok()?, at)))
            .collect();
        self.column_names().into_iter().map(|name| rows.get(&name.parse().ok()?).copied()).collect()
    }

    fn diagonal(&self) -> Vec<f64> {
        let cell = |(twin, &column): (Option<usize>, &usize)| self.numbers.read(self.rows[twin?].cell(column)).ok()?;
        self.twins().into_iter().zip(&self.value_columns).filter_map(cell).collect()
    }

    pub fn likely_shape(&self) -> Shape {
        let diagonal = self.diagonal();
        let is_square = match self.header {
            Some(_) => {
                2 * self.twins().iter().flatten().count() >= self.value_columns.len().min(self.rows.len()).max(1)
            }
            None => {
                self.rows.len().abs_diff(self.value_columns.len()) <= 1
                    && diagonal.iter().all(|&value| is_about_zero(value - diagonal[0]))
            }
        };
        let known_share = |names: Vec<&str>| {
            mean(
                names
                    .iter()
                    .take(200)
                    .map(|name| f64::from(name.parse().is_ok_and(|name| Taxonomy::leuven().knows(&name)))),
            )
        };
        let says_distance = self.header.is_some_and(|header| {
            Columns::of(&header, &Roles::new()).with(Role::Distance).any(|at| at <= self.name_column)
        });
        match is_square {
            true if says_distance || (diagonal.is_empty() && self.is_titled_distances) => Shape::Distances,
            true if !diagonal.is_empty() && diagonal.iter().copied().all(is_about_zero) => Shape::Distances,
            true => Shape::Similarities,
            false
                if self.header.is_some()
                    && known_share(self.column_names())
                        > known_share(self.row_names().take(200).collect()).map(|share| share + 0.25) =>
            {
                Shape::FeaturesByColumn
            }
            false => Shape::Features,
        }
    }

    /// Two columns of text under unknown headers could as well be premises and a conclusion, or a pair of items.
    pub fn could_be_records(&self) -> bool {
        let is_unknown = |header: Row| {
            !header.cell(self.name_column).is_empty() && !Columns::of(&header, &Roles::new()).has(Role::Item)
        };
        let is_possible = self.said.wanted != Some(Wanted::Similarities) || self.row_items().is_err();
        !self.remark_columns.is_empty() && self.header_shift == 0 && self.header.is_some_and(is_unknown) && is_possible
    }

    /// The columns with their roles, numbered as the header has them.
    fn listed_columns(&self) -> Vec<Column> {
        let headers = (0..self.width - self.header_shift).map(|at| self.header.map_or("", |header| header.cell(at)));
        let listed = |(place, (name, text)): (usize, (String, &str))| {
            let at = place + self.header_shift;
            let role = match at {
                _ if at == self.name_column => Role::Item,
                _ if Some(at) == self.class_column => Role::Class,
                _ if self.value_columns.binary_search(&at).is_ok() => Role::Feature,
                _ => Role::Ignored,
            };
            let examples = self.rows.iter().take(3).map(|row| cut(row.cell(at), 40)).collect();
            Column {
                number: place + 1,
                name,
                text: cut(text, 400),
                role,
                asks: String::new(),
                is_housekeeping: false,
                examples,
            }
        };
        column_names(headers.clone()).into_iter().zip(headers).enumerate().map(listed).collect()
    }

    /// The user's scale, the corner's, or else a usual one, with a doubt about any value that stands apart.
    fn similarity_scale(&self, square: &[f64], log: &mut Log) -> Option<Scale> {
        let stated = self.header.and_then(|header| stated_scale(header.cell(self.name_column))).map(from_zero);
        let own = self.diagonal().first().copied();
        let values = || square.iter().copied().filter(|value| !value.is_nan());
        let (guessed, mut run) = (similarity_scale(values(), own), Run::default());
        // Nearly all of a large table lies between 0 and 1, and is counted at once.
        let is_inside = |value: &f64| 0.0 < *value && *value < 1.0;
        let others = || values().filter(|&value| Some(value) != own);
        others().filter(|value| !is_inside(value)).for_each(|value| run.add(value, 1));
        others().find(is_inside).into_iter().for_each(|value| run.add(value, others().filter(is_inside).count()));
        let mut strays = run.strays();
        strays.retain(|&stray| self.said.scale.is_none() && own.is_none_or(|own| stray < 0.0 || stray > own));
        let stray_in = |row: &Row| {
            self.value_columns
                .iter()
                .filter_map(|&column| self.number(row, column).ok()?)
                .find(|it| strays.contains(it))
        };
        let mut rows = self.rows.iter().take_while(|_| !strays.is_empty());
        if let Some((row, value)) = rows.find_map(|row| Some((row, stray_in(row)?))) {
            log.doubt(doubt_codes(
                &format!("In {}, the value {value} stands apart from the others", row.place()),
                &strays,
                guessed,
            ));
        }
        self.said.scale.or(stated).or(guessed)
    }

    /// Asks about columns of numbers that are unlike the other features, unless the user has called them features.
    fn doubt_features(&self, vectors: &[Vec<f32>], log: &mut Log) {
        let columns = self.listed_columns();
        let listed_at = |at: usize| self.value_columns[at] - self.header_shift;
        let is_total = |&at: &usize| {
            is_summary(&columns[listed_at(at)].text) && vectors.iter().any(|vector| ![0.0, 1.0].contains(&vector[at]))
        };
        let totals = (0..self.value_columns.len()).filter(is_total);
        let mut apart: BTreeSet<usize> = features_apart(vectors).into_iter().chain(totals).map(listed_at).collect();
        apart.retain(|at| !self.said.roles.contains_key(at));
        if !apart.is_empty() {
            let names = quoted(apart.iter().map(|&at| &*columns[at].name));
            let all_as =
                |role| apart.iter().map(|&at| Entry::Column(columns[at].name.clone(), role)).collect::<Vec<_>>();
            let doubt = Doubt::new(
                Waits::Everything,
                format!(
                    "The numbers under {names} are unlike the others, as counts and row numbers are. Are they features?"
                ),
            );
            log.doubt(doubt.choice("No, leave them out", all_as(Role::Ignored)).choice("Yes", all_as(Role::Feature)));
        }
    }

    pub fn read(&self, name: &str, shape: Shape, log: &mut Log) -> Result<Imported, ImportError> {
        if let Some(last) = self.rows.last().filter(|row| is_summary(row.cell(self.name_column))) {
            return Err(last.error("this row sums up the others; remove it"));
        }
        if let Some(row) = self.rows.iter().find(|row| self.header.is_some() && row.width() > self.width) {
            return Err(row.error("the row has more cells than the header"));
        }
        let mut imported = match shape {
            Shape::Features | Shape::FeaturesByColumn => self.read_features(name, shape, self.said.metric, log),
            _ => self.read_square(name, shape, log),
        }?;
        let passed_over = |column: &usize| format!("Column {} holds text, and is not used.", column + 1);
        imported.notes.extend(self.remark_columns.iter().take(5).map(passed_over));
        for column in &self.label_columns {
            imported.notes.push(format!("Column {} numbers the rows, and is not used.", column + 1));
        }
        Ok(imported)
    }

    fn row_items(&self) -> Result<Items, ImportError> {
        let mut items = Items::default();
        self.rows.iter().try_for_each(|row| items.add(self.name_in(row), row).map(drop))?;
        Ok(items)
    }

    fn read_features(&self, name: &str, shape: Shape, metric: Metric, log: &mut Log) -> Result<Imported, ImportError> {
        if shape == Shape::Features {
            log.findings.columns = self.listed_columns().into_iter().take(MAX_LISTED_COLUMNS).collect();
            let items = self.row_items()?;
            let vectors = self.vectors()?;
            self.doubt_features(&vectors, log);
            let features = self.header.and_then(|_| features_in(&items, &self.column_names(), &vectors));
            return Ok(from_vectors(name, &items, &vectors, features, self.taxonomy(&items)?, metric));
        }
        let mut items = Items::default();
        let labels = &self.header.unwrap_or(self.rows[0]);
        self.column_names().into_iter().try_for_each(|column| items.add(column, labels).map(drop))?;
        let features = self.vectors()?;
        let vectors: Vec<Vec<f32>> =
            (0..items.names.len()).map(|at| features.iter().map(|feature| feature[at]).collect()).collect();
        let features = features_in(&items, &self.row_names().collect::<Vec<_>>(), &vectors);
        Ok(from_vectors(name, &items, &vectors, features, items.default_taxonomy()?, metric))
    }

    /// That the values are distances may be only a guess from the zeros on the diagonal.
    fn read_square(&self, name: &str, shape: Shape, log: &mut Log) -> Result<Imported, ImportError> {
        let mut items = self.row_items()?;
        let labels = &self.header.unwrap_or(self.rows[0]);
        let columns: Vec<usize> =
            self.column_names().into_iter().map(|column| items.number(column, labels)).collect::<Result<_, _>>()?;
        if columns.len() < self.value_columns.len() {
            return Err(labels.error("the table has more columns of numbers than rows, and no header to name them"));
        }
        // A triangle without its diagonal has one item that is only a column, and one that is only a row.
        if let Some(stray) = items
            .names
            .get(self.rows.len())
            .filter(|_| items.names.len() > self.rows.len() + 1 || !self.diagonal().is_empty())
        {
            return Err(labels.error(format!("the column \"{stray}\" has no row of that name")));
        }
        let strays: Vec<usize> = (0..self.rows.len()).filter(|item| !columns.contains(item)).collect();
        if let Some(&stray) = strays.last().filter(|_| strays.len() > 1 || !self.diagonal().is_empty()) {
            return Err(
                self.rows[stray].error(format!("the row \"{}\" has no column of that name", items.names[stray]))
            );
        }
        if let Some((_, &twice)) = columns.iter().enumerate().find(|&(at, item)| columns[..at].contains(item)) {
            return Err(labels.error(format!("\"{}\" heads two columns", items.names[twice])));
        }
        // Column by column, as the grid holds them, and each number is read once. NaN marks a cell that has none.
        let size = items.names.len();
        let (mut square, mut is_spoilt) = (vec![f64::NAN; size * size], false);
        for (&column, &other) in self.value_columns.iter().zip(&columns) {
            for (row, value) in self.rows.iter().zip(&mut square[other * size..]) {
                *value = self.number(row, column).inspect_err(|_| is_spoilt = true).ok().flatten().unwrap_or(f64::NAN);
            }
        }
        let scale = if shape == Shape::Similarities { self.similarity_scale(&square, log) } else { None };
        log.findings.scale = scale;
        let only_zeros = |side: fn(&usize, &usize) -> bool| {
            let in_column = |(other, column): (usize, _)| (0..).zip(column).filter(move |(item, _)| side(item, &other));
            let cells = square.chunks(size).enumerate().flat_map(in_column);
            let mut values = cells.map(|(_, value): (usize, &f64)| *value).filter(|value| !value.is_nan()).peekable();
            values.peek().is_some() && values.all(|value| value == 0.0)
        };
        let sides: [fn(&usize, &usize) -> bool; 2] = [usize::lt, usize::gt];
        let blank_side = sides.into_iter().find(|&side| only_zeros(side));
        if blank_side.is_some() && scale.is_none() && self.said.shape.is_none() {
            let doubt = Doubt::new(
                Waits::Everything,
                "The diagonal and one triangle are all 0. Are these similarities or distances?",
            );
            log.doubt(
                doubt
                    .choice("Similarities", [Entry::Shape(Shape::Similarities)])
                    .choice("Distances", [Entry::Shape(Shape::Distances)]),
            );
        }
        let counts = |item, other| item != other && !blank_side.is_some_and(|side| side(&item, &other));
        for (other, column) in square.chunks_mut(size).enumerate() {
            for (item, value) in column.iter_mut().enumerate().filter(|(_, value)| !value.is_nan()) {
                let similarity = if counts(item, other) { as_similarity(*value, scale) } else { Ok(f64::NAN) };
                *value = similarity.inspect_err(|_| is_spoilt = true).unwrap_or(f64::NAN);
            }
        }
        // The fault to name is the first as a reader meets them.
        for (item, row) in self.rows.iter().enumerate().take_while(|_| is_spoilt) {
            for (&column, &other) in self.value_columns.iter().zip(&columns) {
                let value = self.number(row, column).map_err(|cause| row.error(cause))?.filter(|_| counts(item, other));
                value.map(|value| as_similarity(value, scale)).transpose().map_err(|cause| row.error(cause))?;
            }
        }
        let ((taxonomy, class_note), mut averaged) = (self.taxonomy(&items)?, 0);
        let table = Similarities::from_square(name, taxonomy, square, |one, other| {
            averaged += usize::from((one - other).abs() > SAME_VALUE);
            if one.is_nan() || other.is_nan() { one.max(other) } else { (one + other) / 2.0 }
        });
        with_notes(table, class_note, scale, averaged)
    }

    fn vectors(&self) -> Result<Vec<Vec<f32>>, ImportError> {
        let names = self.column_names();
        let value = |row: &Row, at: usize, column: usize| {
            let blank = || {
                format!(
                    "there is no value in column {}; write 0 for a feature that is absent",
                    self.header.map_or((column + 1).to_string(), |_| format!("\"{}\"", cut(names[at], 40)))
                )
            };
            self.number(row, column)
                .and_then(|value| value.ok_or_else(blank))
                .map(|value| value as f32)
                .map_err(|cause| row.error(cause))
        };
        self.rows
            .iter()
            .map(|row| self.value_columns.iter().enumerate().map(|(at, &column)| value(row, at, column)).collect())
            .collect()
    }

    fn taxonomy(&self, items: &Items) -> Result<(Taxonomy, String), ImportError> {
        let (taxonomy, note) = match self.class_column {
            None => items.default_taxonomy()?,
            Some(column) => {
                let class_of = |row: &Row| class_named(row.cell(column), row);
                let classes: Vec<Category> = self.rows.iter().map(class_of).collect::<Result<_, _>>()?;
                let row = |(at, name): (usize, &Category)| Membership::new(name.clone(), classes.get(at).cloned());
                let rows = items.names.iter().enumerate().map(row).collect();
                (Taxonomy::new(rows)?, "Classes come from the class column.".to_owned())
            }
        };
        if taxonomy.items().len() != items.names.len() {
            return Err(ImportError::Header("a name in this table is both an item and a class".to_owned()));
        }
        Ok((taxonomy, note))
    }
}
