//! Keeps each row as a trial, with its participant and every column that could group it.

use induction::limits::cut;
use induction::{Kind, Stimulus};
use rustc_hash::FxHashMap;
use studies::{Factor, Item, Observations, Task, Trials};

use super::{Notes, RowTrial, Table};
use crate::authors::ranks_within_blocks;
use crate::headers::{CONDITION_MARK, is_condition, quoted};
use crate::layout::Role;
use crate::{ImportError, Row};

/// A column with more values than this, or a longer one, groups nothing unless it is a condition or a label.
const MAX_LEVELS: usize = 50;
const MAX_LEVEL_BYTES: usize = 2_000;
const LABELS: [Role; 3] = [Role::Phenomenon, Role::PhenomenonType, Role::Set];
/// Columns that a trial is made of, or that decide whether a row is one.
const NO_FACTORS: [Role; 12] = [
    Role::Premises,
    Role::Conclusion,
    Role::Rating,
    Role::Participant,
    Role::Excluded,
    Role::Control,
    Role::StrongerPremises,
    Role::StrongerConclusion,
    Role::WeakerPremises,
    Role::WeakerConclusion,
    Role::Swapped,
    Role::Model,
];

/// Distinct texts, numbered as they first appear.
#[derive(Default)]
struct Levels<'a> {
    names: Vec<String>,
    places: FxHashMap<&'a str, u32>,
}

impl<'a> Levels<'a> {
    fn place(&mut self, text: &'a str, row: &Row) -> Result<u32, ImportError> {
        if let Some(&place) = self.places.get(text) {
            return Ok(place);
        }
        let place = self.names.len() as u32;
        self.names.push(row.decoded(text)?.to_owned());
        self.places.insert(text, place);
        Ok(place)
    }
}

impl Table<'_> {
    /// The items with their means, and with their trials unless those would add nothing.
    pub(super) fn observations(
        &self,
        kind: Kind,
        found: Vec<RowTrial>,
        notes: &mut Notes,
    ) -> Result<Observations, ImportError> {
        let mut trials =
            Trials { scale: self.scale.filter(|_| !ranks_within_blocks(&self.columns)), ..Trials::default() };
        let mut places = FxHashMap::default();
        let mut participants = Levels::default();
        let mut items = Vec::new();
        for RowTrial { row, stimulus, rating } in &found {
            let place = *places.entry(stimulus).or_insert(items.len());
            if place == items.len() {
                items.push(match stimulus {
                    Stimulus::Single(argument) => Item::single(argument),
                    Stimulus::Pair(pair) => Item::choice(pair),
                });
            } else if stimulus.pair().is_some() && !self.columns.has(Role::Rating) {
                notes.count(row, "Left out, repeating an earlier pair");
            }
            let participant = match self.columns.cell(row, Role::Participant) {
                "" => None,
                name => Some(participants.place(name, row)?),
            };
            trials.push(place, participant, *rating);
        }
        trials.participants = participants.names;
        trials.factors = self.factors(&found.iter().map(|trial| trial.row).collect::<Vec<_>>(), notes)?;
        let task = if items.iter().any(|item| item.stimulus.pair().is_some()) { Task::Choice } else { Task::Rating };
        let repeats_ratings = items.len() < found.len() && self.columns.has(Role::Rating);
        let adds_nothing = trials.factors.is_empty() && trials.participants.is_empty() && !repeats_ratings;
        let mut observations = Observations::of_trials(kind, task, items, trials);
        observations.trials.take_if(|_| adds_nothing);
        Ok(observations)
    }

    /// For the kinds of table that keep no trials.
    pub(super) fn remark_on_pooling(&self, notes: &mut Notes) {
        for (at, header) in self.columns.header.cells().enumerate() {
            let mut levels = self.rows.iter().map(|row| row.cell(at));
            let first = levels.next();
            if (self.conditions.contains(&at) || is_condition(header)) && levels.any(|level| Some(level) != first) {
                notes.remarks.insert(format!(
                    "The conditions in the column {} are pooled; to keep them apart, give each its own file.",
                    quoted([header])
                ));
            }
        }
    }

    fn factors(&self, rows: &[&Row], notes: &mut Notes) -> Result<Vec<Factor>, ImportError> {
        let mut factors: Vec<Factor> = Vec::new();
        let count_column = self.count_column();
        for (at, role) in self.columns.roles.iter().enumerate() {
            let header = self.columns.header.cell(at);
            let is_unwanted = header.is_empty()
                || NO_FACTORS.contains(role)
                || Some(at) == count_column
                || self.options.roles.contains(&(at, Role::Ignored));
            if is_unwanted && !self.conditions.contains(&at) {
                continue;
            }
            let is_condition = self.conditions.contains(&at) || is_condition(header);
            let is_needed = is_condition || LABELS.contains(role);
            let mut name = cut(header.strip_suffix(CONDITION_MARK).unwrap_or(header), 200);
            let (levels, of_trial) = match levels_of(rows, at, is_needed) {
                Ok(Some(found)) => found,
                Ok(None) => continue,
                Err(error) if is_needed => return Err(error),
                Err(_) => {
                    notes
                        .remarks
                        .insert(format!("The column {} is not kept, since it is not UTF-8.", quoted([header])));
                    continue;
                }
            };
            if name.is_empty() || factors.iter().any(|factor| factor.name == name) {
                name = format!("{name} {}", at + 1).trim().to_owned();
            }
            if is_condition && levels.len() > 1 {
                let listed = quoted(levels.iter().map(String::as_str));
                notes.remarks.insert(format!("The column {} holds the conditions {listed}.", quoted([name.as_str()])));
            }
            factors.push(Factor { name, is_condition, levels, of_trial });
        }
        Ok(factors)
    }
}

/// A column's distinct values, and each row's place among them.
type Grouping = (Vec<String>, Vec<u32>);

fn levels_of(rows: &[&Row], at: usize, is_needed: bool) -> Result<Option<Grouping>, ImportError> {
    let (mut levels, mut of_trial) = (Levels::default(), Vec::new());
    for row in rows {
        let cell = row.cell(at);
        of_trial.push(levels.place(cell, row)?);
        if !is_needed && (levels.names.len() > MAX_LEVELS || cell.len() > MAX_LEVEL_BYTES) {
            return Ok(None);
        }
    }
    Ok((levels.names != [""]).then_some((levels.names, of_trial)))
}
