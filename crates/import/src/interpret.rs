//! Chooses between a table's readings, and gathers what was found into a proposal.

use std::borrow::Cow;

use crate::codebook::{Codebook, Entry, Ids, Role, Roles, Said, Shape, Wanted};
use crate::columns::Records;
use crate::findings::{Certainty, Doubt, Findings, Log, Waits};
use crate::grid::sheet_named;
use crate::headers::quoted;
use crate::heading::{Heading, missing_header, own_columns};
use crate::matrix::Matrix;
use crate::rows::HEAD_ROWS;
use crate::table::Table;
use crate::{Columns, Grid, ImportError, Imported, authors, feature_list, records, survey};

/// What a table was taken to be, and what it gave. It gives nothing while a doubt could change every result.
pub fn interpret(name: &str, grid: &Grid, codebook: &Codebook) -> (Findings, Result<Imported, ImportError>) {
    let mut log = Log::default();
    log.findings.sheets.clone_from(&grid.sheets);
    log.findings.sheets_read.clone_from(&grid.sheets_read);
    doubt_the_sheets(grid, &mut log);
    let mut outcome = read(name, grid, codebook, &mut log);
    match (&mut outcome, grid.unsaved_formula) {
        (Ok(imported), row) => {
            imported.notes.extend(log.sentences());
            imported
                .notes
                .extend(row.map(|row| format!("Some cells count as empty: {}.", ImportError::UnsavedFormula(row))));
        }
        // The empty cells may be the cause, unless the fault lies in an earlier row.
        (Err(ImportError::Row { row: faulty, .. }), Some(row)) if *faulty < row => {}
        (Err(error @ (ImportError::Empty | ImportError::Header(_) | ImportError::Row { .. })), Some(row)) => {
            *error = ImportError::UnsavedFormula(row);
        }
        (Err(_), _) => {}
    }
    let mut findings = log.findings;
    findings.doubts.sort_by_key(|doubt| std::cmp::Reverse(doubt.waits));
    if let Some(doubt) = findings.holding_up(Waits::Everything).next() {
        outcome = Err(ImportError::InDoubt(doubt.question.clone()));
    }
    propose(&mut findings, codebook);
    (findings, outcome)
}

/// Puts the user's entries first, and leaves out whatever would answer a doubt unasked.
fn propose(findings: &mut Findings, codebook: &Codebook) {
    let mut proposal = std::mem::take(&mut findings.proposal);
    let answers = findings.holding_up(Waits::Tests).flat_map(|doubt| &doubt.choices).flat_map(|(_, entries)| entries);
    let taken: Vec<&Entry> = answers.chain(&codebook.entries).collect();
    proposal.retain(|(_, entry)| !taken.iter().any(|other| other.replaces(entry)));
    findings.proposal =
        codebook.entries.iter().map(|entry| (Certainty::Confirmed, entry.clone())).chain(proposal).collect();
}

fn doubt_the_sheets(grid: &Grid, log: &mut Log) {
    if grid.sheets_alike.is_empty() {
        return;
    }
    // One file's first sheet may be another's second.
    let unread = grid.sheets_alike.iter().filter(|sheet| sheet_named(sheet, &grid.sheets_read).is_none());
    let all: Vec<&str> = grid.sheets_read.iter().chain(unread).map(String::as_str).collect();
    let question = format!("The sheets {} have the same columns. Are they one study?", quoted(all.iter().copied()));
    let entry = |name: &&str| Entry::Sheet((*name).to_owned());
    let doubt = Doubt::new(Waits::Everything, question).choice("Yes, join them", all.iter().map(entry));
    log.doubt(all.iter().take(3).fold(doubt, |doubt, name| doubt.choice(format!("Only {name}"), [entry(name)])));
}

fn read(name: &str, grid: &Grid, codebook: &Codebook, log: &mut Log) -> Result<Imported, ImportError> {
    if grid.is_empty() {
        return Err(ImportError::Empty);
    }
    let restacked = if authors::shape_of(grid).is_none() { grid.restacked()? } else { None };
    let mut grid = restacked.map_or(Cow::Borrowed(grid), Cow::Owned);
    let said = Said::of(codebook, &grid)?;
    let heading = Heading::find(&grid, &said.roles);
    if let Some(ids) = heading.columns.with(Role::Participant).next().filter(|_| said.ids.contains(&Ids::FillDown)) {
        grid.to_mut().fill_down(ids, heading.first_record);
    }
    let table = Table::new(name, &grid, &said, &heading);
    let shape = said.shape.unwrap_or_else(|| guess_shape(&table, &heading));
    let kind = heading.records(&grid);
    log.findings.shape = Some(shape);
    let holds_arguments = match shape {
        Shape::Records => {
            heading.is_doubtful || matches!(kind, None | Some(Records::Run | Records::Pairs | Records::Arguments))
        }
        shape => matches!(shape, Shape::Survey | Shape::OshersonNumbers),
    };
    if !holds_arguments && matches!(said.wanted, Some(Wanted::Ratings | Wanted::Scores | Wanted::Pairs)) {
        let needs = "it holds no arguments, which need the columns \"premises\" and \"conclusion\"";
        return Err(ImportError::Header(format!("{needs}; {}", own_columns(&grid))));
    }
    match shape {
        Shape::Records
            if heading.is_doubtful && (said.wanted != Some(Wanted::Similarities) || could_be_norms(&table)) =>
        {
            doubt_three_columns(table, log)
        }
        Shape::Records => records::read(table.settled(kind, codebook, log)?, &heading, kind, log),
        Shape::Survey => survey::read(table.settled_as_survey(codebook, log)?, log),
        Shape::FeatureList => feature_list::read(name, &grid, said.metric),
        Shape::LeuvenRatings => authors::leuven_ratings(name, &[&grid]),
        Shape::LeuvenFeatures => authors::leuven_features(name, &grid),
        Shape::OshersonNumbers => authors::osherson_numbers(name, &grid),
        shape => {
            let no_numbers =
                || ImportError::Header(format!("no row has a name followed by numbers; {}", own_columns(&grid)));
            let matrix = Matrix::find(&grid, &said).ok_or_else(no_numbers)?;
            if shape == Shape::Features && said.shape.is_none() && said.roles.is_empty() && matrix.could_be_records() {
                log.findings.shape = Some(Shape::Records);
                table.describe(log);
                return Err(ImportError::UnclearColumns(format!(
                    "the columns {} could hold arguments, pairs of items, or items and their features; say what each holds",
                    quoted(table.columns.header.iter().map(String::as_str))
                )));
            }
            matrix.read(name, shape, log)
        }
    }
}

fn guess_shape(table: &Table, heading: &Heading) -> Shape {
    let Table { grid, said, columns, .. } = table;
    let kind = heading.records(grid);
    let has_records = columns.names_arguments() || !matches!(kind, None | Some(Records::Taxonomy));
    if said.questions.is_some() || !said.asks.is_empty() {
        return Shape::Survey;
    }
    if let Some(shape) = authors::shape_of(grid).or(feature_list::is_feature_list(grid).then_some(Shape::FeatureList)) {
        return shape;
    }
    if (!has_records || heading.is_doubtful) && survey::is_evident(table) {
        return Shape::Survey;
    }
    let mut head = grid.rows_from(heading.first_record).take(HEAD_ROWS);
    let is_records = match kind {
        // An item and a class followed by nothing but numbers are a feature table.
        Some(Records::Taxonomy) => {
            let is_free = |&at: &usize| columns.roles[at] == Role::Ignored && !said.roles.contains_key(&at);
            let others: Vec<usize> = (0..grid.row(heading.header_at).width()).filter(is_free).collect();
            others.len() < 2 || !head.all(|row| others.iter().all(|&at| grid.numbers.is_number(row.cell(at))))
        }
        Some(Records::Embeddings) => {
            !head.next().is_some_and(|row| grid.numbers.is_number(columns.cell(&row, Role::Embedding)))
        }
        _ => has_records,
    };
    let is_for_a_matrix =
        |role: &Role| matches!(role, Role::Item | Role::Class | Role::Feature | Role::Embedding | Role::Ignored);
    if is_records || columns.names_arguments() || !said.roles.values().all(is_for_a_matrix) {
        return Shape::Records;
    }
    Matrix::find(grid, said).map_or(Shape::Records, |matrix| matrix.likely_shape())
}

/// Whether the second column's words come again and again, and are never among the first's.
fn could_be_norms(table: &Table) -> bool {
    let words = |at: usize| -> rustc_hash::FxHashSet<&str> {
        table.grid.rows_from(table.first_record).map(|row| row.cell(at)).collect()
    };
    let (items, others) = (words(0), words(1));
    items.len().max(others.len()) < table.grid.len() - table.first_record && items.is_disjoint(&others)
}

fn doubt_three_columns(table: Table, log: &mut Log) -> Result<Imported, ImportError> {
    let columns = table.columns.clone().with_roles(vec![Role::Ignored; table.columns.roles.len()]);
    let table = Table { columns, ..table };
    table.describe(log);
    let headers = quoted(table.columns.header.iter().take(3).map(String::as_str));
    let mut doubt = Doubt::new(Waits::Everything, format!("What do the columns {headers} hold?"));
    for (label, roles) in [
        ("Premises, a conclusion and a rating", [Role::Premises, Role::Conclusion, Role::Rating]),
        ("Two items and their similarity", [Role::Item, Role::OtherItem, Role::Similarity]),
        ("An item, a feature and its frequency", [Role::Item, Role::Feature, Role::Rating]),
    ] {
        doubt = doubt.choice(label, roles.into_iter().enumerate().map(|(at, role)| table.role_entry(at, role)));
    }
    log.doubt(doubt);
    Err(missing_header(table.grid))
}

/// What a sheet could be used for.
pub(crate) fn holdings(grid: &Grid) -> Vec<Wanted> {
    if survey::question_header(grid).is_some() {
        return vec![Wanted::Questions, Wanted::Arguments];
    }
    let (said, heading) = (Said::default(), Heading::find(grid, &Roles::new()));
    let table = Table::new("", grid, &said, &heading);
    let is_rated = |columns: &Columns| columns.has(Role::Rating) || !table.raters().is_empty();
    let mut holds = match (guess_shape(&table, &heading), heading.records(grid)) {
        (Shape::Survey, _) if survey::asks_only_similarities(&table) => return vec![Wanted::Similarities],
        (Shape::Survey | Shape::OshersonNumbers, _) => return vec![Wanted::Ratings],
        (Shape::Records, Some(Records::Run)) => return vec![Wanted::Arguments, Wanted::Scores],
        (Shape::Records, Some(Records::Arguments)) => vec![Wanted::Arguments],
        (Shape::Records, Some(Records::Pairs)) => vec![Wanted::Pairs],
        (Shape::Records, Some(Records::Taxonomy)) => return vec![Wanted::Taxonomy],
        (Shape::Records, None) => return Vec::new(),
        _ => return vec![Wanted::Similarities],
    };
    if is_rated(&table.columns) {
        holds.extend([Wanted::Ratings, Wanted::Scores]);
    }
    holds
}
