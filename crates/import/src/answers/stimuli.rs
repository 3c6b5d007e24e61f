//! What was put to people, with the user's changes to words.

use std::hash::Hash;

use induction::limits::cut;
use induction::names::squash;
use induction::text::phrases::ArgumentReader;
use induction::{Argument, Category, Context, Pair, Phenomenon, Property, Stimulus};
use rustc_hash::{FxHashMap, FxHashSet};

use super::refine;
use crate::authors::{authors_name, is_authors_table};
use crate::codebook::Role;
use crate::columns::{SINGLE, STRONGER, WEAKER};
use crate::findings::Log;
use crate::numbers::{Numbers, read_flag, spelling};
use crate::survey::wording::{could_be_an_argument, is_surely_an_argument};
use crate::table::Table;
use crate::{Columns, ImportError, Row};

const MARKS: [Role; 5] = [Role::Phenomenon, Role::PhenomenonType, Role::Set, Role::Swapped, Role::Control];

/// What a row says of its pair or its argument, beside the words.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Marks {
    /// `None` too for a label of the user's own.
    pub phenomenon: Option<Phenomenon>,
    set: Option<u32>,
    is_swapped: bool,
    is_control: bool,
}

impl Marks {
    pub fn read(columns: &Columns, row: &Row) -> Result<Self, ImportError> {
        let flag = |role| {
            read_flag(columns.cell(row, role)).map_err(|cause| row.error(format!("in the {role} column, {cause}")))
        };
        let given = columns.cell(row, Role::Phenomenon);
        let name = squash(&cut(given, 60));
        let name = name.trim_start_matches("premise").trim_start_matches("conclusion");
        let typed = format!("{name}{}", cut(columns.cell(row, Role::PhenomenonType), 20));
        let phenomenon =
            name.parse().or_else(|_| typed.parse()).or_else(|_| given.parse()).ok().filter(|_| !name.is_empty());
        let set = match Numbers::default().read(columns.cell(row, Role::Set)) {
            Ok(Some(set)) if f64::from(set as u32) == set => Some(set as u32),
            number if number == Ok(None) || !columns.has(Role::WeakerConclusion) => None,
            _ => return Err(row.error("a set is a whole number from 0")),
        };
        Ok(Self { phenomenon, set, is_swapped: flag(Role::Swapped)?, is_control: flag(Role::Control)? })
    }

    /// One argument, or two in the order that the file has them.
    pub fn show(self, first: Argument, second: Option<Argument>) -> Shown {
        let Self { phenomenon, set, is_swapped, is_control } = self;
        let is_reversed = is_swapped && second.is_some();
        let stimulus = match second {
            None => Stimulus::Single(first),
            Some(second) if is_swapped => Stimulus::Pair(Pair { phenomenon, stronger: second, weaker: first, set }),
            Some(second) => Stimulus::Pair(Pair { phenomenon, stronger: first, weaker: second, set }),
        };
        Shown { stimulus, is_reversed, is_control }
    }
}

/// A stimulus as some rows, or one column, put it.
pub(crate) struct Shown {
    pub stimulus: Stimulus,
    /// Whether a high answer is for the weaker argument.
    pub is_reversed: bool,
    pub is_control: bool,
}

/// The argument with the user's words in place of the file's, or `None` if they chose to skip one of them.
pub(crate) fn respelt(
    table: &Table,
    mut argument: Argument,
    row: &Row,
    rows: usize,
    log: &mut Log,
) -> Result<Option<Argument>, ImportError> {
    let slips: Vec<(Category, Category)> =
        argument.categories().filter_map(|word| Some((word.clone(), authors_name(word)?))).collect();
    let slips = slips.iter().filter(|_| is_authors_table(&table.columns)).map(|(from, to)| (from, Some(to)));
    for (from, to) in slips.chain(table.said.replacements.iter().copied()) {
        if argument.categories().any(|word| word == from) {
            log.count(change_of(from, to), row.number, rows);
            let Some(to) = to else { return Ok(None) };
            argument = argument.map(|word| if word == from { to } else { word }.clone());
        }
    }
    argument.checked().map(Some).map_err(|cause| row.error(cause))
}

fn change_of(from: &Category, to: Option<&Category>) -> String {
    to.map_or(format!("Skipped for naming \"{from}\""), |to| format!("\"{from}\" was read as \"{to}\""))
}

/// Names each change to a word that no argument has.
pub(crate) fn note_unmet_words(table: &Table, log: &mut Log) {
    for &(word, to) in &table.said.replacements {
        if log.counted(&change_of(word, to)) == 0 {
            log.note(format!("No argument names \"{word}\", so mapping or skipping it had no effect."));
        }
    }
}

/// Gives each property and cover story its first spelling, so that capitals do not split an argument's ratings.
/// True if there is just one property.
pub(crate) fn unify_spellings(shown: &mut [Shown]) -> bool {
    let arguments = || shown.iter().flat_map(|shown| shown.stimulus.arguments());
    let properties = first_spellings(arguments().filter_map(Argument::property), Property::predicate);
    let contexts = first_spellings(arguments().filter_map(Argument::context), Context::text);
    let respelt = |argument: &Argument| {
        let property = argument.property().and_then(|property| properties.get(property)).cloned();
        let context = argument.context().and_then(|context| contexts.get(context)).cloned();
        argument.clone().with_property(property).with_context(context)
    };
    if properties.len() > 1 || contexts.len() > 1 {
        shown.iter_mut().for_each(|shown| shown.stimulus = shown.stimulus.map(respelt));
    }
    properties.values().collect::<FxHashSet<_>>().len() == 1
}

/// From each distinct text to the first that differs from it only in its [`spelling`].
fn first_spellings<'a, T: Clone + Eq + Hash + 'a>(
    all: impl Iterator<Item = &'a T>,
    text: fn(&T) -> &str,
) -> FxHashMap<T, T> {
    let (mut firsts, mut first_of) = (FxHashMap::default(), FxHashMap::default());
    for one in all {
        if !first_of.contains_key(one) {
            let first: &T = firsts.entry(spelling(text(one))).or_insert(one);
            first_of.insert(one.clone(), first.clone());
        }
    }
    first_of
}

/// An experiment records its instructions and fixation crosses as stimuli too.
fn is_another_screen(stimulus: &str) -> bool {
    !stimulus.is_empty() && !could_be_an_argument(stimulus) && !is_surely_an_argument(stimulus)
}

/// Reads each distinct argument or pair among the rows, and drops those that are skipped. With them goes each row's place.
pub(crate) fn in_rows(
    table: &Table,
    rows: &mut Vec<usize>,
    log: &mut Log,
) -> Result<(Vec<Shown>, Vec<u32>), ImportError> {
    let columns = &table.columns;
    let sides: &[[Role; 2]] = if columns.has(Role::WeakerConclusion) { &[STRONGER, WEAKER] } else { &[SINGLE] };
    let marks = MARKS.iter().flat_map(|&role| columns.with(role));
    let lists_screens = columns.headed(&["stimulus"]).is_some_and(|at| columns.roles[at] == Role::Argument);
    let mut kinds = vec![0; rows.len()];
    for column in columns.of_arguments().into_iter().chain(columns.framing.columns()).chain(marks) {
        refine(&mut kinds, rows.iter().map(|&row| table.grid.column(column).number_at(row)));
    }
    let mut firsts: Vec<(usize, usize)> = Vec::new();
    for (&row, &kind) in rows.iter().zip(&kinds) {
        firsts.extend((kind as usize == firsts.len()).then_some((row, 0)));
        firsts[kind as usize].1 += 1;
    }
    let (mut reader, mut shown, mut places) = (ArgumentReader::default(), Vec::new(), Vec::new());
    for (first, count) in firsts {
        let row = table.grid.row(first);
        let mut arguments = Vec::new();
        for &side in sides {
            if lists_screens && is_another_screen(columns.cell(&row, Role::Argument)) {
                log.count("Left out, having no argument", row.number, count);
                break;
            }
            let argument = columns.argument_in(&row, side, &mut reader).map_err(|cause| row.error(cause))?;
            if columns.has_number_as(side[0], &row) {
                log.count("A number in place of a premise was read as no premise", row.number, count);
            }
            arguments.extend(respelt(table, argument, &row, count, log)?);
        }
        let marks = Marks::read(columns, &row)?;
        if marks.phenomenon.is_none() && sides.len() == 2 && !columns.cell(&row, Role::Phenomenon).is_empty() {
            log.count("The phenomenon is none of the paper's, and is kept as your own label", row.number, count);
        }
        let is_whole = arguments.len() == sides.len();
        places.push(is_whole.then_some(shown.len() as u32));
        let mut arguments = arguments.into_iter().filter(|_| is_whole);
        shown.extend(arguments.next().map(|first| marks.show(first, arguments.next())));
    }
    let mut of_row = vec![0; table.grid.len()];
    let mut kinds = kinds.into_iter();
    rows.retain(|&row| kinds.next().and_then(|kind| places[kind as usize]).map(|place| of_row[row] = place).is_some());
    unify_spellings(&mut shown);
    columns.framing.remarks(&columns.header).for_each(|remark| log.note(remark));
    note_unmet_words(table, log);
    if rows.is_empty() { Err(ImportError::Empty) } else { Ok((shown, of_row)) }
}
