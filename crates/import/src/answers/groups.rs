//! Who gave each answer, and under which conditions and labels. No other column is kept.

use induction::limits::{MAX_CELLS, cut};
use rustc_hash::{FxHashMap, FxHashSet};
use studies::Factor;

use super::{Answers, Layout, Place, refine};
use crate::ImportError;
use crate::codebook::{Ids, Role};
use crate::findings::{Certainty, Log};
use crate::headers::{CONDITION_MARK, LABEL_MARK, LABELS, quoted};
use crate::numbers::spelling;
use crate::screening::people::doubt_copies;
use crate::table::Table;

/// A column with more values than this is no label, unless the user says so.
const MAX_LEVELS: usize = 50;

/// Distinct texts, numbered as they first appear. Those that differ only in their [`spelling`] are one.
#[derive(Default)]
pub(crate) struct Levels {
    names: Vec<String>,
    numbers: FxHashMap<String, u32>,
    is_exact: bool,
    /// The first two texts that were taken as one.
    merged: Option<[String; 2]>,
}

impl Levels {
    pub fn number(&mut self, text: &str) -> u32 {
        let next = self.names.len() as u32;
        let number = *self.numbers.entry(if self.is_exact { text.to_owned() } else { spelling(text) }).or_insert(next);
        match self.names.get(number as usize) {
            None => self.names.push(text.to_owned()),
            Some(name) if name != text && self.merged.is_none() => self.merged = Some([name.clone(), text.to_owned()]),
            Some(_) => {}
        }
        number
    }

    pub fn into_factor(self, name: &str, is_condition: bool, of_trial: Vec<u32>, log: &mut Log) -> Factor {
        let name = cut(name.strip_suffix(CONDITION_MARK).or(name.strip_suffix(LABEL_MARK)).unwrap_or(name), 200);
        if let Some([one, other]) = &self.merged {
            log.note(format!(
                "Under {}, spellings such as {} count as one.",
                quoted([&*name]),
                quoted([&**one, &**other])
            ));
        }
        Factor { name, is_condition, levels: self.names, of_trial }
    }
}

/// A column as each answer's level.
fn factor_of(
    table: &Table,
    column: usize,
    places: &[Place],
    is_exact: bool,
    log: &mut Log,
) -> Result<Factor, ImportError> {
    let cells = table.grid.column(column);
    let mut levels = Levels { is_exact, ..Levels::default() };
    let mut known = vec![None; cells.distinct()];
    let has_plus = (0..cells.distinct() as u32).any(|number| cells.text(number) == "+");
    let is_blank = |text: &str| table.said.is_blank(text) && !(has_plus && matches!(text, "-" | "–"));
    let mut of_trial = Vec::with_capacity(places.len());
    for place in places {
        let number = cells.number_at(place.row);
        if known[number as usize].is_none() {
            let text = table.grid.row(place.row).decoded(cells.text(number))?;
            known[number as usize] = Some(levels.number(if is_blank(text) { "" } else { text }));
        }
        of_trial.extend(known[number as usize]);
    }
    Ok(levels.into_factor(&table.columns.header[column], table.columns.roles[column] == Role::Condition, of_trial, log))
}

/// Numbers the answers by `key`, and names each number by the first answer that has it.
fn renamed(mut key: Vec<u32>, by: impl Iterator<Item = u32>, name: impl Fn(usize) -> String) -> Factor {
    refine(&mut key, by);
    let mut levels = Vec::new();
    for (at, &number) in key.iter().enumerate() {
        levels.extend((number as usize == levels.len()).then(|| name(at)));
    }
    Factor { name: "participant".to_owned(), is_condition: false, levels, of_trial: key }
}

/// Tells the user of a role that the data suggested.
fn propose(table: &Table, column: usize, role: Role, log: &mut Log) {
    log.findings.columns.get_mut(column).into_iter().for_each(|listed| listed.role = role);
    log.findings.proposal.push((Certainty::Guessed, table.role_entry(column, role)));
}

impl Answers {
    pub(super) fn find_people(&mut self, table: &Table, log: &mut Log) -> Result<(), ImportError> {
        let Self { places, layout, .. } = self;
        let mut column = table.columns.with(Role::Participant).next();
        let origin = table.texts.len() - 1;
        if column.is_none() && *layout == Layout::Long && table.grid.parts.len() > 2 && table.is_free(origin) {
            log.note(format!("Each {} is taken as one person.", table.texts[origin]));
            propose(table, origin, Role::Participant, log);
            doubt_copies(table, origin, places, log);
            column = Some(origin);
        }
        let is_exact = !table.said.ids.contains(&Ids::Merged);
        let ids = column.map(|column| factor_of(table, column, places, is_exact, log)).transpose()?;
        let id = |at: usize| ids.as_ref().map(|ids| &ids.levels[ids.of_trial[at] as usize]).filter(|id| !id.is_empty());
        self.people = match layout {
            Layout::Long => ids,
            Layout::Raters => {
                let columns = places.iter().map(|place| place.column as u32);
                Some(renamed(vec![0; places.len()], columns, |at| table.names[places[at].column].clone()))
            }
            Layout::Survey => {
                let goes_by_row = |at: usize| id(at).is_none() || table.said.ids.contains(&Ids::InOrder);
                let rows = (0..places.len()).map(|at| if goes_by_row(at) { places[at].row as u32 + 1 } else { 0 });
                let name = |at: usize| {
                    id(at)
                        .filter(|_| !goes_by_row(at))
                        .cloned()
                        .unwrap_or_else(|| table.grid.row(places[at].row).place())
                };
                Some(renamed(ids.as_ref().map_or(vec![0; places.len()], |ids| ids.of_trial.clone()), rows, name))
            }
        };
        self.models = table
            .columns
            .with(Role::Model)
            .next()
            .map(|column| factor_of(table, column, places, true, log))
            .transpose()?;
        Ok(())
    }

    /// `own` are a survey's branches and the labels of its questions.
    pub(super) fn find_factors(&mut self, table: &Table, own: Vec<Factor>, log: &mut Log) -> Result<(), ImportError> {
        for (column, role) in table.columns.roles.iter().enumerate() {
            let is_guessed =
                self.layout != Layout::Survey && table.is_free(column) && self.labels_items(table, column, log);
            if is_guessed {
                propose(table, column, Role::Label, log);
            }
            if is_guessed || *role == Role::Condition || LABELS.contains(role) {
                self.factors.push(factor_of(table, column, &self.places, false, log)?);
            }
            if (self.factors.len() + own.len()).saturating_mul(self.len()) > MAX_CELLS {
                return Err(ImportError::TableTooLarge);
            }
        }
        self.factors.extend(own);
        // The arguments hold their property, and one that they all share groups nothing.
        let is_the_only_property = |factor: &Factor| factor.levels.len() == 1 && factor.name == "property";
        self.factors.retain(|factor| factor.levels != [""] && !is_the_only_property(factor));
        let mut names = FxHashSet::default();
        for (at, factor) in self.factors.iter_mut().enumerate() {
            if factor.name.is_empty() || !names.insert(factor.name.clone()) {
                factor.name = format!("{} {}", factor.name, at + 1).trim().to_owned();
            }
        }
        Ok(())
    }

    /// Whether a column sorts the items into a few groups, whoever answered them.
    fn labels_items(&self, table: &Table, column: usize, log: &Log) -> bool {
        let cells = table.grid.column(column);
        let is_listed_as_free = log.findings.columns.get(column).is_some_and(|listed| listed.role == Role::Ignored);
        let is_count = table.count_column() == Some(column);
        if !is_listed_as_free
            || is_count
            || table.columns.header[column].is_empty()
            || cells.distinct() > 4 * MAX_LEVELS
        {
            return false;
        }
        let mut levels = Levels::default();
        let level_of: Vec<u32> = (0..cells.distinct() as u32).map(|number| levels.number(cells.text(number))).collect();
        let (mut of_item, mut of_person) = (FxHashMap::default(), FxHashMap::default());
        let mut varies_within_someone = self.people.is_none();
        for (at, place) in self.places.iter().enumerate() {
            let level = level_of[cells.number_at(place.row) as usize];
            if *of_item.entry(self.items[at]).or_insert(level) != level {
                return false;
            }
            if let Some(people) = self.people.as_ref().filter(|_| !varies_within_someone) {
                varies_within_someone = *of_person.entry(people.of_trial[at]).or_insert(level) != level;
            }
        }
        let groups = of_item.values().collect::<FxHashSet<_>>().len();
        // An item's number, or a remark in a list of arguments, is each one's own and so groups nothing.
        let is_proven = groups < of_item.len() || (groups == 2 && self.len() > 2);
        let is_text = levels.names.iter().all(|name| name.len() < 2_000 && !name.contains(char::REPLACEMENT_CHARACTER));
        varies_within_someone && is_proven && is_text && (2..=MAX_LEVELS).contains(&groups)
    }

    /// Splits each id that the user said stands for several people.
    pub(super) fn split_people(&mut self, table: &Table) {
        let Some(mut people) = self.people.take() else { return };
        let named = |people: &Factor, at: usize, part: &str| match people.levels[people.of_trial[at] as usize].as_str()
        {
            "" => String::new(),
            id => format!("{id} ({part})"),
        };
        for condition in
            self.factors.iter().filter(|factor| factor.is_condition && table.said.ids.contains(&Ids::PerCondition))
        {
            let name = |at: usize| named(&people, at, &condition.levels[condition.of_trial[at] as usize]);
            people = renamed(people.of_trial.clone(), condition.of_trial.iter().copied(), name);
        }
        if table.said.ids.contains(&Ids::InOrder) && self.layout == Layout::Long {
            let mut turn_of_id = vec![1; people.levels.len()];
            let mut met = FxHashMap::default();
            let mut turns = Vec::with_capacity(self.len());
            for (&id, cell) in people.of_trial.iter().zip(self.cells()) {
                let turn = &mut turn_of_id[id as usize];
                *turn += u32::from(met.get(&(id, cell)) == Some(&*turn));
                met.insert((id, cell), *turn);
                turns.push(*turn);
            }
            people = renamed(people.of_trial.clone(), turns.iter().copied(), |at| {
                named(&people, at, &turns[at].to_string())
            });
        }
        self.people = Some(people);
    }
}
