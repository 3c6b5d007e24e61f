//! Tables with one record in each row, under a header. What every kind of record shares is here.

mod answers;
mod features;
mod judgements;
mod pairs;
mod scale;
mod sources;
mod trials;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use self::scale::scale_of;
use super::authors::{self, authors_name};
use super::columns::Records;
use super::numbers::{Numbers, read_flag};
use super::rows::HEAD_ROWS;
use super::{Columns, ImportError, Imported, Row, unused_property_note};
use crate::layout::{Options, Role};
use induction::Stimulus;
use induction::text::phrases::ArgumentReader;
use induction::{Argument, Category, Kind};
use studies::Scale;
use studies::dataset::Content;

pub(super) struct Table<'a> {
    pub name: &'a str,
    pub columns: Columns,
    pub rows: &'a [Row],
    pub numbers: Numbers,
    pub scale: Option<Scale>,
    pub options: &'a Options,
    /// Columns that the user called conditions.
    pub conditions: &'a [usize],
}

/// What one row judged, and its rating from 0 to 1.
struct RowTrial<'a> {
    row: &'a Row,
    stimulus: Stimulus,
    rating: Option<f64>,
}

/// What was left out or changed, so that nothing happens in silence: the first such row, and how many there are.
#[derive(Default)]
struct Notes {
    counts: BTreeMap<String, (u64, usize)>,
    /// The words that were mapped or skipped.
    replaced: BTreeSet<Category>,
    /// Whole sentences about columns.
    remarks: BTreeSet<String>,
    has_met_property: bool,
}

impl Notes {
    fn count(&mut self, row: &Row, what: impl Into<String>) {
        self.counts.entry(what.into()).or_insert((row.number, 0)).1 += 1;
    }

    fn into_sentences(self) -> Vec<String> {
        let sentence = |(what, (first, count))| match count {
            1 => format!("{what}: row {first}."),
            _ => format!("{what}: {count} rows, from row {first}."),
        };
        self.remarks.into_iter().chain(self.counts.into_iter().map(sentence)).collect()
    }
}

impl Table<'_> {
    pub fn read(&self, kind: Records) -> Result<Imported, ImportError> {
        if !self.columns.framing.keeps_named_property && self.varies_the_property() {
            let mut columns = self.columns.clone();
            columns.framing.keeps_named_property = true;
            return Table { columns, ..*self }.read(kind);
        }
        self.columns.refuse_repeats(Role::ALL)?;
        for at in (0..self.columns.roles.len()).filter(|&at| self.columns.roles[at] != Role::Ignored) {
            self.columns.header.decoded(self.columns.header.cell(at))?;
        }
        let mut notes = Notes::default();
        let one = |content| Imported::one(self.name, content, Vec::new());
        let mut imported = match kind {
            Records::Arguments => {
                let found = self.arguments(&mut notes)?.into_iter();
                let trials =
                    found.map(|(row, argument)| RowTrial { row, stimulus: Stimulus::Single(argument), rating: None });
                one(Content::Observations(self.observations(Kind::People, trials.collect(), &mut notes)?))
            }
            Records::Judgements => self.judgements(&mut notes)?,
            Records::Pairs => one(self.pairs(&mut notes)?),
            Records::Answers => self.answers(&mut notes)?,
            Records::Similarities => self.similarities(&mut notes)?,
            Records::Embeddings => self.embeddings(&mut notes)?,
            Records::Features => self.features(&mut notes)?,
            Records::Taxonomy => one(Content::Taxonomy(self.taxonomy(&mut notes)?)),
        };
        if matches!(kind, Records::Arguments | Records::Judgements | Records::Pairs | Records::Answers) {
            notes.remarks.extend(self.columns.framing.remarks(&self.columns.header));
        }
        if matches!(kind, Records::Answers | Records::Similarities | Records::Features) {
            self.remark_on_pooling(&mut notes);
        }
        for (word, _) in self.options.replacements.iter().filter(|(word, _)| !notes.replaced.contains(word)) {
            imported.notes.push(format!("No argument names \"{word}\", so mapping or skipping it had no effect."));
        }
        imported.notes.extend(notes.into_sentences());
        Ok(imported)
    }

    /// The rows that count.
    fn records(&self, notes: &mut Notes) -> Result<Vec<&Row>, ImportError> {
        let mut records = Vec::new();
        for row in self.rows.iter().filter(|row| !self.columns.is_repeated_header(row)) {
            self.columns.check_width(row).map_err(|cause| row.error(cause))?;
            if self.flag(row, Role::Excluded)? {
                notes.count(row, "Left out, being marked as excluded")
            } else if self.columns.lacks_argument(row) {
                notes.count(row, "Left out, having no argument")
            } else {
                records.push(row)
            }
        }
        if records.is_empty() { Err(ImportError::Empty) } else { Ok(records) }
    }

    /// In a table of means, the column that says how many ratings each is over.
    fn count_column(&self) -> Option<usize> {
        let holds_means = self.columns.records() == Some(Records::Judgements) && !self.columns.has(Role::Participant);
        self.columns
            .header
            .cells()
            .position(|header| header.eq_ignore_ascii_case("count"))
            .filter(|&at| holds_means && self.columns.roles[at] == Role::Ignored)
    }

    fn flag(&self, row: &Row, role: Role) -> Result<bool, ImportError> {
        read_flag(self.columns.cell(row, role)).map_err(|cause| row.error(format!("in the {role} column, {cause}")))
    }

    fn number(&self, row: &Row, role: Role) -> Result<Option<f64>, ImportError> {
        let cell = self.columns.cell(row, role);
        if role == Role::Rating { self.numbers.answer(cell) } else { self.numbers.read(cell) }
            .map_err(|cause| row.error(cause))
    }

    /// The rating from 0 to 1.
    fn rating(&self, row: &Row) -> Result<Option<f64>, ImportError> {
        let Some((rating, scale)) = self.number(row, Role::Rating)?.zip(self.scale) else { return Ok(None) };
        let normalised = Some(scale.normalise(rating)).filter(|value| (0.0..=1.0).contains(value));
        normalised.map(Some).ok_or_else(|| row.error(format!("the rating {rating} is off the scale from {scale}; correct it, empty the cell if it is missing, or give the scale")))
    }

    /// Whether the table is of sentences about different properties, whose ratings must not be pooled.
    fn varies_the_property(&self) -> bool {
        let [premises, conclusion] = match self.columns.has(Role::Premises) {
            true => [Role::Premises, Role::Conclusion],
            false => [Role::StrongerPremises, Role::StrongerConclusion],
        };
        let mut reader = ArgumentReader::default();
        let mut property_in = |row| {
            let (premises, conclusion) =
                (self.columns.premise_cells(row, premises), self.columns.cell(row, conclusion));
            reader.read_about(None, premises, conclusion).ok()?.property().cloned()
        };
        // Sentences show among the first rows, so a long list of names is not read twice.
        let first = self.rows.iter().take(HEAD_ROWS).find_map(&mut property_in);
        first.is_some_and(|first| self.rows.iter().filter_map(property_in).any(|other| !other.is_same_as(&first)))
    }

    /// `None` if the user chose to skip one of its words.
    fn argument(
        &self,
        row: &Row,
        [premises, conclusion]: [Role; 2],
        reader: &mut ArgumentReader,
        notes: &mut Notes,
    ) -> Result<Option<Argument>, ImportError> {
        let mut argument =
            self.columns.argument_in(row, [premises, conclusion], reader).map_err(|cause| row.error(cause))?;
        if self.columns.has_number_as(premises, row) {
            notes.count(row, "A number in place of a premise was read as no premise");
        }
        if let Some(property) = reader.unused_property().filter(|_| !notes.has_met_property) {
            notes.has_met_property = notes.remarks.insert(unused_property_note(property));
        }
        let replace = |argument: &mut Argument, notes: &mut Notes, from: &Category, to: &Category| {
            notes.count(row, format!("\"{from}\" was read as \"{to}\""));
            *argument = argument.map(|word| if word == from { to } else { word }.clone());
        };
        if authors::is_authors_table(&self.columns) {
            let corrections: Vec<_> =
                argument.categories().filter_map(|word| Some((word.clone(), authors_name(word)?))).collect();
            corrections.iter().for_each(|(from, to)| replace(&mut argument, notes, from, to));
        }
        for (from, to) in &self.options.replacements {
            if !argument.categories().any(|word| word == from) {
                continue;
            }
            notes.replaced.insert(from.clone());
            match to {
                Some(to) => replace(&mut argument, notes, from, to),
                None => {
                    notes.count(row, format!("Skipped for naming \"{from}\""));
                    return Ok(None);
                }
            }
        }
        argument.checked().map(Some).map_err(|cause| row.error(cause.to_string()))
    }

    fn arguments(&self, notes: &mut Notes) -> Result<Vec<(&Row, Argument)>, ImportError> {
        let mut reader = ArgumentReader::default();
        let mut arguments = Vec::new();
        for row in self.records(notes)? {
            arguments.extend(
                self.argument(row, [Role::Premises, Role::Conclusion], &mut reader, notes)?
                    .map(|argument| (row, argument)),
            );
        }
        if arguments.is_empty() { Err(ImportError::Empty) } else { Ok(arguments) }
    }
}
