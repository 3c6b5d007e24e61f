//! Rows that are no participant's answers, or that something sets apart.

use induction::names::squash;
use induction::stats::mean;
use rustc_hash::FxHashSet;

use crate::codebook::{Entry, Hidden, Ids, Role};
use crate::findings::{Doubt, Log, Waits};
use crate::headers::{quoted, says};
use crate::numbers::{read_flag, spelling};
use crate::table::Table;
use crate::{Grid, Row};

pub(crate) const PREVIEWS: &str = "Left out, being previews, tests or spam";
/// What a spreadsheet's last rows are called when they sum up the others.
const SUMMARIES: &str = "mean means average avg median sd stdev std total totals grandtotal sum count";
/// A cell that says so marks a row as no real answer.
const MARKS: &str =
    "practice pilot preview test testing training warmup demo example filler catch spam rejected returned";
/// A header with one of these is about who or what should count.
const SCREENS: &str = "filter finished complete completed progress status attention check checks catch consent valid include \
    included exclude exclusion drop keep pass passed fail failed practice pilot preview flag flagged outlier seriously";
/// A column of yes and no with one of these in its header describes, and excludes nobody.
const TRAITS: &str = "gender sex female male woman man native handed student order list side version correct q";

/// A column's distinct texts in these rows, each with how many have it, in the order of the file.
pub(crate) fn tally<'a>(grid: &'a Grid, column: usize, rows: &[usize]) -> Vec<(&'a str, usize)> {
    let cells = grid.column(column);
    let mut counts = vec![0; cells.distinct()];
    rows.iter().for_each(|&row| counts[cells.number_at(row) as usize] += 1);
    (0..).zip(counts).filter(|&(_, count)| count > 0).map(|(text, count)| (cells.text(text), count)).collect()
}

pub(crate) fn is_summary(cell: &str) -> bool {
    cell.len() < 20 && SUMMARIES.split(' ').any(|name| name == squash(cell))
}

/// Qualtrics states which responses were the author's own trials, and which it took for spam.
pub(crate) fn drop_previews(table: &Table, rows: &mut Vec<usize>, log: &mut Log) {
    let is_qualtrics = table.columns.headed(&["startdate", "responseid"]).is_some();
    let stated: [(_, &[&str]); 2] = [
        (
            "status",
            &["1", "2", "8", "9", "12", "17", "Survey Preview", "Survey Test", "Spam", "Offline Survey Preview"],
        ),
        ("distributionchannel", &["preview", "test"]),
    ];
    for (header, marks) in stated {
        // Elsewhere the status 1 may well mean that someone finished.
        let is_sure = |&at: &usize| {
            is_qualtrics && (table.first_record > table.header_at + 1 || table.columns.header[at] == "Status")
        };
        if let Some(column) =
            table.columns.headed(&[header]).filter(is_sure).filter(|at| !table.said.only.contains_key(at))
        {
            table.leave_out(rows, PREVIEWS, log, |at| marks.contains(&table.grid.cell(at, column)));
        }
    }
}

/// The last rows, from one that is called a mean or the like, or that holds the means of the rows above it.
pub(crate) fn drop_summaries(table: &Table, answers: &[usize], rows: &mut Vec<usize>, log: &mut Log) {
    let grid = table.grid;
    let number = |row: usize, column: usize| grid.numbers.read(grid.cell(row, column)).ok().flatten();
    let is_called_one = |row: Row, above: &[usize]| {
        let is_new = |column: usize| above.iter().all(|&other| grid.cell(other, column) != row.cell(column));
        let is_bare = row.cells().filter(|cell| grid.numbers.is_text(cell)).count() == 1;
        is_bare && row.cells().enumerate().any(|(column, cell)| is_summary(cell) && is_new(column))
    };
    let holds_means = |row: usize, above: &[usize]| {
        let given = || answers.iter().filter_map(|&column| Some((column, number(row, column)?)));
        let is_mean = |(column, value): (usize, f64)| {
            let others: Vec<f64> = above.iter().filter_map(|&other| number(other, column)).collect();
            others.iter().all(|other| other.fract() == 0.0)
                && mean(others).is_some_and(|mean| (mean - value).abs() < 0.051)
        };
        given().count() > 1 && given().any(|(_, value)| value.fract() != 0.0) && given().all(is_mean)
    };
    let mut last = rows.len().saturating_sub(6).max(1)..rows.len();
    if let Some(at) =
        last.find(|&at| is_called_one(grid.row(rows[at]), &rows[..at]) || holds_means(rows[at], &rows[..at]))
    {
        let first = rows[at];
        let has_fraction =
            |row: usize| answers.iter().filter_map(|&column| number(row, column)).any(|value| value.fract() != 0.0);
        let sums_up =
            |row: usize| row == first || (row > first && (has_fraction(row) || grid.row(row).cells().any(is_summary)));
        table.leave_out(rows, "Left out, summing up the others", log, sums_up);
    }
}

pub(crate) fn doubt_hidden(table: &Table, rows: &[usize], log: &mut Log) {
    let hidden: Vec<usize> = table.grid.hidden.iter().copied().filter(|at| rows.binary_search(at).is_ok()).collect();
    if let (Some(&first), None) = (hidden.first(), table.said.hidden) {
        let first = table.grid.row(first).place();
        let question =
            format!("The sheet hides {} of its {} rows, from {first}. Do they count?", hidden.len(), rows.len());
        let doubt = Doubt::new(Waits::Everything, question).choice("Leave them out", [Entry::Hidden(Hidden::Skip)]);
        log.doubt(doubt.choice("They count", [Entry::Hidden(Hidden::Keep)]));
    }
}

/// The rows that a column sets apart, in words, and each way to leave some out.
struct Apart {
    rows: Vec<usize>,
    what: String,
    filters: Vec<(String, Entry)>,
}

fn shown(value: &str) -> String {
    if value.is_empty() { "nothing".to_owned() } else { quoted([value]) }
}

fn set_apart_by(table: &Table, column: usize, rows: &[usize]) -> Option<Apart> {
    let mut values = tally(table.grid, column, rows);
    if values.len() < 2 {
        return None;
    }
    let name = || table.names[column].clone();
    let with =
        |fits: &dyn Fn(&str) -> bool| rows.iter().copied().filter(|&row| fits(table.grid.cell(row, column))).collect();
    let is_mark = |&&(text, count): &&(&str, usize)| {
        let is_short = text.len() < 25 && text.starts_with(char::is_alphabetic) && !text.contains('@');
        // Beside practice, the real trials are often called the test.
        is_short
            && text.split(' ').next().is_some_and(|first| says(first, MARKS))
            && !(says(text, "test") && 2 * count >= rows.len())
    };
    if let Some(&(mark, _)) = values.iter().filter(is_mark).min_by_key(|(text, _)| says(text, "test")) {
        let filters = vec![("Leave them out".to_owned(), Entry::WhereNot(name(), mark.to_owned()))];
        return Some(Apart { rows: with(&|cell| cell == mark), what: shown(mark), filters });
    }
    values.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let (usual, count) = values[0];
    let (header, text) = (&table.columns.header[column], &table.texts[column]);
    let is_screen = (says(header, SCREENS) || says(text, SCREENS)) && (values.len() <= 3 || 2 * count >= rows.len());
    let is_flag =
        values.len() == 2 && values.iter().all(|(text, _)| read_flag(text).is_ok()) && 3 * count >= 2 * rows.len();
    let describes = says(header, TRAITS) || text.contains('?') || text.split(' ').count() > 2;
    let could_exclude = is_screen || (is_flag && !describes);
    if table.columns.roles[column] != Role::Ignored || !could_exclude {
        return None;
    }
    let only = |&(value, _): &(&str, usize)| {
        (format!("Only those with {}", shown(value)), Entry::Where(name(), value.to_owned()))
    };
    let filters = values.iter().take(if values.len() <= 3 { 3 } else { 1 }).map(only).collect();
    let what = if values.len() == 2 { shown(values[1].0) } else { format!("something other than {}", shown(usual)) };
    Some(Apart { rows: with(&|cell| spelling(cell) != spelling(usual)), what, filters })
        .filter(|apart| !apart.rows.is_empty())
}

/// Asks about each column that marks some of the rows with answers, unless the user has spoken of it or of its like.
pub(crate) fn doubt_rows_set_apart(table: &Table, rows: &[usize], log: &mut Log) {
    let said = table.said;
    let is_settled = |at: &usize| match table.columns.roles[*at] {
        Role::Participant => said.ids.contains(&Ids::AsWritten),
        _ => said.roles.contains_key(at) || said.only.contains_key(at),
    };
    let is_question = |at: usize| log.findings.columns.get(at).is_some_and(|column| column.role == Role::Rating);
    let could_mark = |&at: &usize| {
        matches!(table.columns.roles[at], Role::Ignored | Role::Label | Role::Block | Role::Participant)
            && !is_question(at)
    };
    let (settled, open): (Vec<usize>, Vec<usize>) = (0..table.texts.len()).filter(could_mark).partition(is_settled);
    let mut asked: FxHashSet<Vec<usize>> =
        settled.iter().filter_map(|&at| Some(set_apart_by(table, at, rows)?.rows)).collect();
    for (at, apart) in open.into_iter().filter_map(|at| Some((at, set_apart_by(table, at, rows)?))).take(8) {
        let (count, first) = (apart.rows.len(), table.grid.row(apart.rows[0]).place());
        if !asked.insert(apart.rows) {
            continue;
        }
        let which = if count == 1 {
            format!("1 of the {} rows has", rows.len())
        } else {
            format!("{count} of the {} rows have", rows.len())
        };
        let question = format!("Under {}, {which} {}, from {first}. Which rows count?", table.quoted(at), apart.what);
        let doubt = apart
            .filters
            .into_iter()
            .fold(Doubt::new(Waits::Everything, question), |doubt, (label, entry)| doubt.choice(label, [entry]));
        let role = log.findings.columns.get(at).map_or(Role::Ignored, |column| column.role);
        log.doubt(doubt.choice(
            "They all count",
            [if role == Role::Participant { Entry::Ids(Ids::AsWritten) } else { table.role_entry(at, role) }],
        ));
    }
}
