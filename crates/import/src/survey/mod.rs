//! Survey exports: one row for each person, and one column for each question.

mod branches;
mod choice;
mod matching;
mod question;
mod questions;
mod worded;
pub(crate) mod wording;

use induction::limits::MAX_SURVEY_COLUMNS;
use induction::{Property, list_in_words};
use rustc_hash::FxHashSet;
use studies::Factor;

use self::branches::Branches;
use self::choice::{are_graded, chose_first};
pub(crate) use self::matching::question_header;
use self::question::Asked;

use self::questions::Questions;
use self::worded::{Question, worded};
use crate::answers::stimuli::{note_unmet_words, respelt, unify_spellings};
use crate::answers::values::Measure;
use crate::answers::{Asking, Layout, Levels, Place, observations, places};
use crate::codebook::{Entry, Role, Wanted};
use crate::findings::Log;
use crate::headers::{is_condition, key, quoted};
use crate::items::Items;
use crate::records::{Rated, similarities};
use crate::screening::people::once_each;
use crate::table::Table;
use crate::{ImportError, Imported, name_of_rows};

/// Headers that only a table of people has.
const SIGNS: [&str; 10] = [
    "timestamp",
    "starttime",
    "startdate",
    "completiontime",
    "submittedon",
    "responseid",
    "respondentid",
    "emailaddress",
    "gender",
    "sex",
];
/// What survey tools record by themselves. The user is not asked what it holds.
const HOUSEKEEPING: &str = "timestamp starttime completiontime lastmodifiedtime startdate enddate recordeddate submittedon date \
    id responseid collectorid response name fullname firstname lastname surname username idnumber email emailaddress ipaddress \
    recipientlastname recipientfirstname recipientemail externalreference locationlatitude locationlongitude duration status \
    distributionchannel userlanguage progress finished";
/// Each kind of question becomes a dataset of its own.
const KINDS: [&str; 3] = ["ratings", "choices", "similarities"];

fn kind_of(asked: &Asked) -> &'static str {
    match asked {
        Asked::Rating(_) => KINDS[0],
        Asked::Choice(..) => KINDS[1],
        Asked::Similarity(..) => KINDS[2],
    }
}

fn serves(kind: &str, wanted: Option<Wanted>) -> bool {
    match wanted {
        Some(Wanted::Similarities) => kind == "similarities",
        Some(Wanted::Pairs) => kind == "choices",
        Some(_) => kind != "similarities",
        None => true,
    }
}

/// Whether a table that holds no known records lists people.
pub(crate) fn is_evident(table: &Table) -> bool {
    let columns = &table.columns;
    let mut rows = table.grid.rows_from(table.first_record);
    let is_time = |cell: &str| {
        cell.starts_with(|c: char| c.is_ascii_digit()) && cell.contains(':') && cell.contains(['/', '-', '.'])
    };
    let has_sign =
        columns.headed(&SIGNS).is_some() || rows.clone().next().is_some_and(|row| row.cells().take(3).any(is_time));
    let mut seen = FxHashSet::default();
    let lists_people = has_sign
        || (columns.has(Role::Participant) && rows.all(|row| seen.insert(columns.cell(&row, Role::Participant))));
    let lists_items = columns.with(Role::Item).any(|at| key(&columns.header[at]) != "name");
    match worded(table).take(2).count() {
        0 => lists_people && !lists_items && !columns.has(Role::Rating),
        1 => lists_people,
        _ => lists_people || !lists_items,
    }
}

pub(crate) fn asks_only_similarities(table: &Table) -> bool {
    let mut questions = worded(table).peekable();
    questions.peek().is_some() && questions.all(|question| matches!(question.asked, Asked::Similarity(..)))
}

/// A survey whose columns and rows are settled.
struct Survey<'a> {
    table: &'a Table<'a>,
    rows: Vec<usize>,
    /// The headers of the questions' labels.
    labels: Vec<String>,
    /// Only where nothing else names a condition.
    branches: Option<Branches>,
}

pub(crate) fn read(table: Table, log: &mut Log) -> Result<Imported, ImportError> {
    if table.header().width() > MAX_SURVEY_COLUMNS {
        return Err(table.header().error(format!("a survey may have at most {MAX_SURVEY_COLUMNS} columns")));
    }
    for column in &mut log.findings.columns {
        let key = key(&table.columns.header[column.number - 1]);
        column.is_housekeeping = column.role == Role::Ignored && HOUSEKEEPING.split(' ').any(|name| name == key);
    }
    table.texts.iter().try_for_each(|text| table.header().decoded(text).map(drop))?;
    let Questions { questions, labels } = Questions::of(&table, log)?;
    let is_other = |column: &&crate::Column| {
        column.role == Role::Ignored && !column.is_housekeeping && table.is_free(column.number - 1)
    };
    let others: Vec<String> = log.findings.columns.iter().filter(is_other).map(|column| column.name.clone()).collect();
    if questions.is_empty() {
        let last_two = others[others.len().saturating_sub(2)..].iter().map(String::as_str);
        let examples = if others.is_empty() { String::new() } else { format!(", such as {},", quoted(last_two)) };
        return Err(ImportError::UnmatchedQuestions(format!(
            "this looks like a survey with one row for each person, and its columns{examples} need to be matched to arguments"
        )));
    }
    let columns: Vec<usize> = questions.iter().map(|question| question.column).collect();
    let mut rows = table.rows(&columns, log)?;
    let is_silent = |row: usize| columns.iter().all(|&column| table.said.is_missing(table.grid.cell(row, column)));
    table.leave_out(&mut rows, "Left out, having no answer", log, is_silent);
    once_each(&table, &mut rows, log);
    let varies = |at: usize| rows.iter().any(|&row| table.grid.cell(row, at) != table.grid.cell(rows[0], at));
    let has_condition =
        table.columns.with(Role::Condition).any(varies) || labels.iter().any(|header| is_condition(header));
    let branches = if has_condition { None } else { Branches::find(table.grid, &rows, &columns) };
    let of_kind = |kind: &str| questions.iter().filter(|question| kind_of(&question.asked) == kind).collect::<Vec<_>>();
    let mut kinds = KINDS.to_vec();
    kinds.retain(|kind| !of_kind(kind).is_empty());
    let counted = |kind: &&str| {
        format!("{kind} in {} column{}", of_kind(kind).len(), if of_kind(kind).len() == 1 { "" } else { "s" })
    };
    log.note(format!(
        "A survey of {} people, with {}.",
        rows.len(),
        list_in_words(&kinds.iter().map(counted).collect::<Vec<_>>())
    ));
    if !others.is_empty() {
        log.note(format!("Not read as questions, and not kept: {}.", quoted(others.iter().map(String::as_str))));
    }
    branches.iter().for_each(|branches| log.note(branches.note()));
    if kinds.iter().any(|kind| serves(kind, table.said.wanted)) {
        kinds
            .extract_if(.., |kind| !serves(kind, table.said.wanted))
            .for_each(|kind| log.note(format!("Its {kind} are not used here.")));
    }
    let (survey, mut imported) = (Survey { table: &table, rows, labels, branches }, Imported::default());
    for &kind in &kinds {
        let name = if kinds.len() > 1 { name_of_rows(table.name, kind) } else { table.name.to_owned() };
        // With several kinds of question, the user's scale is for the first.
        let part = survey.read(&name, &of_kind(kind), table.said.scale.filter(|_| kind == kinds[0]), log)?;
        imported.datasets.extend(part.datasets);
        imported.notes.extend(part.notes);
    }
    if kinds.len() > 1 {
        log.findings.proposal.retain(|(_, entry)| !matches!(entry, Entry::Scale(_)));
    }
    note_unmet_words(&table, log);
    Ok(imported)
}

impl Survey<'_> {
    /// The questions of one kind.
    fn read(
        &self,
        name: &str,
        questions: &[&Question],
        scale: Option<studies::Scale>,
        log: &mut Log,
    ) -> Result<Imported, ImportError> {
        let (table, header) = (self.table, self.table.header());
        let (mut items, mut pairs, mut shown, mut kept) = (Items::default(), Vec::new(), Vec::new(), Vec::new());
        let mut number_of_column = vec![0; table.texts.len()];
        for &question in questions {
            let mut respelt = |argument: &induction::Argument| respelt(table, argument.clone(), &header, 1, log);
            let arguments = match &question.asked {
                Asked::Rating(argument) => respelt(argument)?.map(|first| (first, None)),
                Asked::Choice(first, second) => respelt(first)?.zip(respelt(second)?.map(Some)),
                Asked::Similarity(a, b) => {
                    pairs.push((items.number(&a.phrase(), &header)?, items.number(&b.phrase(), &header)?));
                    None
                }
            };
            shown.extend(arguments.map(|(first, second)| question.show(first, second)));
            if shown.len() + pairs.len() > kept.len() {
                number_of_column[question.column] = kept.len();
                kept.push(question);
            }
        }
        let places = places(
            table,
            Layout::Survey,
            &self.rows,
            &kept.iter().map(|question| question.column).collect::<Vec<_>>(),
        )?;
        if !pairs.is_empty() {
            table.note_pooling(&self.rows, log);
            let pair_at = &|place: Place| pairs[number_of_column[place.column]];
            let rated = Rated {
                name,
                layout: Layout::Survey,
                places,
                pair_at,
                measure: Measure::Similarity,
                scale,
                classes: items.default_taxonomy()?,
            };
            return similarities(table, rated, log);
        }
        let shown_at: Vec<u32> = places.iter().map(|place| number_of_column[place.column] as u32).collect();
        if self.labels.len().saturating_mul(places.len()) > induction::limits::MAX_CELLS {
            return Err(ImportError::TableTooLarge);
        }
        let mut factors: Vec<Factor> = self.branches.iter().map(|branches| branches.factor(&places)).collect();
        for (at, header) in self.labels.iter().enumerate() {
            factors.push(label(header, kept.iter().map(|question| &*question.labels[at]), &shown_at, log));
        }
        let is_shared = unify_spellings(&mut shown);
        if !self.labels.iter().any(|header| key(header) == "property") {
            let properties = shown.iter().map(|shown| shown.stimulus.argument().property().filter(|_| !is_shared));
            let properties = properties.map(|property| property.map_or("", Property::predicate));
            // Branches that differ in their property already say so.
            factors.extend(self.branches.is_none().then(|| label("property", properties, &shown_at, log)));
        }
        let picks_first = |column: usize, answer: &str| match &kept[number_of_column[column]].asked {
            Asked::Choice(first, second) => chose_first(answer, first, second),
            _ => Err("the question is no choice".to_owned()),
        };
        let measure = match &questions[0].asked {
            Asked::Choice(..) if scale.is_some() || are_graded(table, &places) => Measure::Preference,
            Asked::Choice(..) => Measure::Pick(&picks_first),
            _ => Measure::Rating,
        };
        if !matches!(measure, Measure::Rating) {
            log.note("In each choice, the argument listed first is taken as the one meant to be stronger.");
        }
        if let (Measure::Preference, Some(scale), []) = (measure, scale, &table.said.order[..]) {
            log.note(format!("By your scale, {} is wholly for the first.", scale.rating_at(1.0)));
        }
        observations(
            table,
            Asking { name, layout: Layout::Survey, places, shown, shown_at, measure: Some(measure), scale, factors },
            log,
        )
    }
}

/// Each answer's level, from each question's.
fn label<'a>(header: &str, of_question: impl Iterator<Item = &'a str>, shown_at: &[u32], log: &mut Log) -> Factor {
    let mut levels = Levels::default();
    let numbers: Vec<u32> = of_question
        .map(|label| levels.number(if crate::numbers::is_missing(label) && label != "none" { "" } else { label }))
        .collect();
    levels.into_factor(header, is_condition(header), shown_at.iter().map(|&at| numbers[at as usize]).collect(), log)
}
