//! A table with a header: what each of its columns is for, and which of its rows count.

use induction::limits::cut;
use induction::names::squash;
use rustc_hash::FxHashMap;

use crate::codebook::{Codebook, Entry, Hidden, Role, Said};
use crate::columns::{Records, SINGLE, STRONGER, VALUES, WEAKER};
use crate::findings::{Certainty, Column, Log};
use crate::headers::{LABELS, is_condition, is_label, is_numbered_person, key, quoted};
use crate::heading::Heading;
use crate::numbers::{read_flag, spelling};
use crate::{Columns, Grid, ImportError, Row, screening};

/// The user is shown no more columns than this, but for a survey's.
pub(crate) const MAX_LISTED_COLUMNS: usize = 400;
/// The roles that any table of arguments or pairs may have.
const BESIDE_ARGUMENTS: [Role; 5] = [Role::Rating, Role::Participant, Role::Excluded, Role::Control, Role::Model];

pub(crate) struct Table<'a> {
    pub name: &'a str,
    pub grid: &'a Grid,
    pub said: &'a Said<'a>,
    pub columns: Columns,
    /// Each column's header, or its question where a second header has that.
    pub texts: Vec<String>,
    /// Each column as an entry names it.
    pub names: Vec<String>,
    pub header_at: usize,
    pub first_record: usize,
}

/// A column is named by its header, unless it has none of its own.
pub(crate) fn column_names<'a>(header: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    header.clone().for_each(|cell| *uses.entry(cell).or_default() += 1);
    let name = |(at, cell): (usize, &str)| match uses[cell] {
        1 if !squash(cell).is_empty() && cell.len() < 2_000 => cell.to_owned(),
        _ => format!("#{}", at + 1),
    };
    header.enumerate().map(name).collect()
}

impl<'a> Table<'a> {
    pub fn new(name: &'a str, grid: &'a Grid, said: &'a Said, heading: &Heading) -> Self {
        let Heading { header_at, first_record, .. } = *heading;
        let columns = heading.columns.clone();
        let mut texts = columns.header.clone();
        let second = grid.rows_from(header_at + 1).next().filter(|_| first_record > header_at + 1);
        if let Some(second) = second.filter(|row| !row.cell(0).starts_with('{')) {
            let mut question = "";
            for (at, text) in texts.iter_mut().enumerate() {
                question = Some(columns.header[at].as_str()).filter(|text| !text.is_empty()).unwrap_or(question);
                match second.cell(at) {
                    "" | "Response" => {}
                    part if second.cell(0).is_empty() => *text = format!("{} - {part}", cut(question, 2_000)),
                    whole => whole.clone_into(text),
                }
            }
        }
        let has_header = first_record > header_at;
        let names = column_names(columns.header.iter().map(|header| if has_header { header.as_str() } else { "" }));
        Self { name, grid, said, columns, texts, names, header_at, first_record }
    }

    /// Keeps the roles that mean something in this kind of table, and finds its conditions and labels.
    pub fn settled(self, kind: Option<Records>, codebook: &Codebook, log: &mut Log) -> Result<Self, ImportError> {
        let about_arguments = [&BESIDE_ARGUMENTS[..], &LABELS].concat();
        let roles = match kind {
            Some(Records::Arguments) => [&SINGLE[..], &[Role::Argument], &about_arguments].concat(),
            Some(Records::Pairs) => [&STRONGER[..], &WEAKER, &[Role::Swapped], &about_arguments].concat(),
            Some(Records::Similarities) => {
                [&VALUES[..], &[Role::Item, Role::OtherItem, Role::Participant, Role::Excluded]].concat()
            }
            _ => Role::ALL.to_vec(),
        };
        self.keeping(&roles, kind.is_some(), codebook, log)
    }

    pub fn settled_as_survey(self, codebook: &Codebook, log: &mut Log) -> Result<Self, ImportError> {
        let names_people = self.columns.with(Role::Participant).all(|at| screening::people::could_be_ids(&self, at));
        self.keeping(
            if names_people { &[Role::Excluded, Role::Participant] } else { &[Role::Excluded] },
            true,
            codebook,
            log,
        )
    }

    fn keeping(self, kept: &[Role], is_known: bool, codebook: &Codebook, log: &mut Log) -> Result<Self, ImportError> {
        let is_among = |names: &[String], header: &str| names.iter().any(|name| squash(name) == squash(header));
        let framing: Vec<usize> = self.columns.framing.columns().filter(|_| kept.contains(&Role::Label)).collect();
        let mut roles = self.columns.roles.clone();
        for (at, role) in roles.iter_mut().enumerate() {
            let (header, text) = (&self.columns.header[at], &self.texts[at]);
            let is_given = self.said.roles.contains_key(&at);
            *role = match *role {
                role if role != Role::Ignored && (is_given || kept.contains(&role)) => role,
                _ if is_among(&codebook.rivals, header) && kept.contains(&Role::Rating) => Role::Rival,
                _ if !is_given && (is_condition(header) || is_condition(text)) => Role::Condition,
                _ if !is_given && (is_label(header) || framing.contains(&at)) => Role::Label,
                _ if is_among(&codebook.kept, header) => Role::Label,
                _ => Role::Ignored,
            };
        }
        let table = Self { columns: self.columns.with_roles(roles), ..self };
        table.describe(log);
        for (at, &role) in table.columns.roles.iter().enumerate().filter(|(_, role)| **role != Role::Ignored) {
            table.header().decoded(&table.columns.header[at])?;
            let is_named = squash(role.name()) == key(&table.columns.header[at]);
            let certainty = if is_named { Certainty::Stated } else { Certainty::Guessed };
            log.findings.proposal.extend(is_known.then(|| (certainty, table.role_entry(at, role))));
        }
        Ok(table)
    }

    /// Lists the columns for the user.
    pub fn describe(&self, log: &mut Log) {
        let is_survey = log.findings.shape == Some(crate::codebook::Shape::Survey);
        let most = if is_survey { induction::limits::MAX_SURVEY_COLUMNS } else { MAX_LISTED_COLUMNS };
        let width = self.texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
        let column = |at: usize| Column {
            number: at + 1,
            name: self.names[at].clone(),
            text: cut(&self.texts[at], 400),
            role: self.columns.roles[at],
            asks: String::new(),
            is_housekeeping: false,
            examples: self.grid.rows_from(self.first_record).take(3).map(|row| cut(row.cell(at), 40)).collect(),
        };
        log.findings.columns = (0..width.min(most)).map(column).collect();
    }

    pub fn header(&self) -> Row<'a> {
        self.grid.row(self.header_at)
    }

    pub fn role_entry(&self, at: usize, role: Role) -> Entry {
        Entry::Column(self.names[at].clone(), role)
    }

    /// A column, for a message.
    pub fn quoted(&self, at: usize) -> String {
        quoted([self.names[at].as_str()])
    }

    /// Whether a column has no role, and the user has given it none.
    pub fn is_free(&self, at: usize) -> bool {
        self.columns.roles[at] == Role::Ignored && !self.said.roles.contains_key(&at)
    }

    /// Whether the header of the ratings says so.
    pub fn holds_means(&self) -> bool {
        self.columns
            .with(Role::Rating)
            .any(|at| ["mean", "average"].iter().any(|word| key(&self.texts[at]).contains(word)))
    }

    /// Beside means, it says of how many ratings.
    pub fn count_column(&self) -> Option<usize> {
        self.columns
            .headed(if self.holds_means() { &["count", "n"] } else { &["count"] })
            .filter(|&at| self.is_free(at))
    }

    /// The columns that each hold one person's answers: several that the user called ratings, or `P1`, `P2` and so on.
    pub fn raters(&self) -> Vec<usize> {
        let given: Vec<usize> = self.columns.with(Role::Rating).filter(|at| self.said.roles.contains_key(at)).collect();
        let has_value = VALUES.iter().any(|&role| self.columns.has(role));
        let is_numbered = |&at: &usize| {
            let has_number = |row: Row| matches!(self.grid.numbers.answer(row.cell(at)), Ok(Some(_)));
            self.is_free(at)
                && is_numbered_person(&key(&self.columns.header[at]))
                && self.grid.rows_from(self.first_record).any(has_number)
        };
        match given.len() {
            _ if self.columns.has(Role::Participant) => Vec::new(),
            0 if !has_value => (0..self.texts.len()).filter(is_numbered).collect(),
            0 | 1 => Vec::new(),
            _ => given,
        }
    }

    pub fn number(&self, row: &Row, role: Role) -> Result<Option<f64>, ImportError> {
        let cell = Some(self.columns.cell(row, role)).filter(|cell| !self.said.is_missing(cell));
        self.grid.numbers.read(cell.unwrap_or_default()).map_err(|cause| row.error(cause))
    }

    /// Drops some of the rows, and counts them.
    pub fn leave_out(&self, rows: &mut Vec<usize>, why: &str, log: &mut Log, mut goes: impl FnMut(usize) -> bool) {
        let (before, mut first) = (rows.len(), None);
        rows.retain(|&at| {
            let is_gone = goes(at);
            first = first.or(is_gone.then_some(at));
            !is_gone
        });
        if let Some(first) = first {
            log.count(why, self.grid.row(first).number, before - rows.len());
        }
    }

    /// The rows that count. `answers` are the columns whose means a spreadsheet's last rows might hold.
    pub fn rows(&self, answers: &[usize], log: &mut Log) -> Result<Vec<usize>, ImportError> {
        let Self { grid, said, columns, .. } = self;
        let mut rows: Vec<usize> = (self.first_record..grid.len()).collect();
        for row in grid.rows_from(self.first_record) {
            columns.check_width(&row).map_err(|cause| row.error(cause))?;
        }
        self.refuse_unmet_filters(&rows)?;
        screening::rows::drop_previews(self, &mut rows, log);
        screening::rows::drop_summaries(self, answers, &mut rows, log);

        self.leave_out(&mut rows, "Left out by your filter", log, |at| !said.keeps(&grid.row(at)));
        if said.hidden == Some(Hidden::Skip) {
            self.leave_out(&mut rows, "Left out, being hidden", log, |at| grid.hidden.binary_search(&at).is_ok());
        }
        for column in columns.with(Role::Excluded) {
            let mut fault = None;
            self.leave_out(&mut rows, "Left out, being marked as excluded", log, |at| {
                let flag = read_flag(grid.cell(at, column));
                flag.unwrap_or_else(|cause| {
                    fault.replace(grid.row(at).error(format!("in the excluded column, {cause}"))).is_some()
                })
            });
            fault.map_or(Ok(()), Err)?;
        }
        let parts = columns.of_arguments();
        self.leave_out(&mut rows, "Left out, having no argument", log, |at| Columns::lacks_all(&grid.row(at), &parts));
        screening::rows::doubt_hidden(self, &rows, log);
        if rows.is_empty() { Err(ImportError::Empty) } else { Ok(rows) }
    }

    /// A value that no row has is a slip of the user's.
    fn refuse_unmet_filters(&self, rows: &[usize]) -> Result<(), ImportError> {
        for (&column, wanted) in self.said.only.iter().chain(self.said.without.iter().filter(|_| !self.said.is_reused))
        {
            let values = screening::rows::tally(self.grid, column, rows);
            let spellings: Vec<String> = values.iter().map(|(text, _)| spelling(text)).collect();
            if let Some(unmet) = wanted.iter().find(|value| !spellings.contains(value)) {
                let (name, found) =
                    (self.names.get(column).map_or("", String::as_str), quoted(values.iter().map(|(text, _)| *text)));
                return Err(ImportError::Unmet(format!(
                    "no row has {} under {}, which holds {found}",
                    quoted([&**unmet]),
                    quoted([name])
                )));
            }
        }
        Ok(())
    }
}
