//! Where a table of records starts, and what its columns hold, judged by their headers and their cells.

use induction::limits::cut;
use induction::names::squash;

use super::columns::Records;
use super::headers::{key, recognised_names};
use super::rows::HEAD_ROWS;
use super::{Columns, Grid, ImportError, Row};
use crate::codebook::{Role, Roles};
use crate::survey::wording::is_surely_an_argument;

pub(crate) struct Heading {
    pub header_at: usize,
    /// How many rows come before the first record.
    pub first_record: usize,
    pub columns: Columns,
    /// Two names and a number under headers that say nothing: similarities, features or rated arguments.
    pub is_doubtful: bool,
}

impl Heading {
    pub fn find(grid: &Grid, given: &Roles) -> Self {
        let all = grid.head();
        // Under a header, neither the answers A and B nor a second header's "Response" name any column.
        let is_answers = |at: &usize| {
            let (above, row) = (all[at - 1], all[*at]);
            let is_second =
                row.cell(0).is_empty() && !above.cell(0).is_empty() && 2 * above.width() > row.width().max(2);
            is_second || (row.cells().any(|cell| cell.len() == 1) && above.width() >= row.width())
        };
        let head = &all[..(1..all.len()).find(is_answers).unwrap_or(all.len())];
        let found = Columns::find(head);
        if found
            .as_ref()
            .is_none_or(|(_, columns)| matches!(columns.records(), Some(Records::Taxonomy | Records::Similarities)))
            && let Some(heading) = (0..head.len()).find_map(|at| Self::of_listed_pairs(grid, at, given))
        {
            return heading;
        }
        if let Some((at, _)) = found {
            return Self::at(grid, at, given);
        }
        Self::of_triples(grid, &all, given).map(|triples| triples.with_whole_arguments(grid, given)).unwrap_or_else(
            || {
                let likeness = |&at: &usize| (recognised_names(head[at].cells()).min(2), head[at].width());
                let widest = (0..head.len()).rev().max_by_key(likeness).unwrap_or(0);
                // A row with a cell too many is no header, and is refused later.
                let filled = |at: usize| head[at].cells().filter(|cell| !cell.is_empty()).count();
                let is_wide = |&at: &usize| likeness(&widest).0 < 2 && 2 * filled(at) > filled(widest).max(2);
                Self::at(grid, (0..widest).find(is_wide).unwrap_or(widest), given).with_whole_arguments(grid, given)
            },
        )
    }

    /// An experiment may record each argument as the one text that it showed.
    fn with_whole_arguments(self, grid: &Grid, given: &Roles) -> Self {
        let holds_arguments = |&at: &usize| {
            !given.contains_key(&at)
                && grid.rows_from(self.first_record).take(HEAD_ROWS).any(|row| is_surely_an_argument(row.cell(at)))
        };
        match self.columns.headed(&["argument", "stimulus", "sentence"]).filter(holds_arguments) {
            Some(at) if !self.columns.names_arguments() => {
                Self::at(grid, self.header_at, &given.clone().into_iter().chain([(at, Role::Argument)]).collect())
            }
            _ => self,
        }
    }

    fn at(grid: &Grid, at: usize, roles: &Roles) -> Self {
        let columns = Columns::of(&grid.row(at), roles);
        Self { header_at: at, first_record: at + header_rows(grid, at), columns, is_doubtful: false }
    }

    /// What the records are. Two columns of names make a list, however wide, and even if it lacks its values.
    pub fn records(&self, grid: &Grid) -> Option<Records> {
        let first = grid.rows_from(self.first_record).next();
        let holds_names = |role| first.is_some_and(|row| grid.numbers.is_text(self.columns.cell(&row, role)));
        match self.columns.records() {
            kind @ Some(Records::Run | Records::Pairs | Records::Arguments) => kind,
            _ if holds_names(Role::Item) && holds_names(Role::Feature) => Some(Records::Features),
            _ if holds_names(Role::Item) && holds_names(Role::OtherItem) => Some(Records::Similarities),
            kind => kind,
        }
    }

    /// The named columns that have no role, and start with numbers.
    pub fn numeric_columns(&self, grid: &Grid, given: &Roles) -> Vec<usize> {
        let head = grid.rows_from(self.first_record).take(HEAD_ROWS);
        let has_numbers = |at: usize| head.clone().any(|row| grid.numbers.is_number(row.cell(at)));
        let is_named = |at: usize| !["", "id"].contains(&key(&self.columns.header[at]).as_str());
        let is_free = |at: usize| self.columns.roles[at] == Role::Ignored && !given.contains_key(&at);
        (0..self.columns.roles.len()).filter(|&at| is_free(at) && is_named(at) && has_numbers(at)).collect()
    }

    /// Two columns of names, or an item and its feature, with the value wherever only one column can be it.
    fn of_listed_pairs(grid: &Grid, at: usize, given: &Roles) -> Option<Self> {
        if recognised_names(grid.row(at).cells()) == 0 {
            return None;
        }
        let plain = Self::at(grid, at, given);
        let feature =
            plain.columns.headed(&["feature", "features", "attribute"]).filter(|_| !plain.columns.has(Role::OtherItem));
        let mut roles: Roles = feature.map(|at| (at, Role::Feature)).into_iter().collect();
        roles.extend(given);
        let heading = Self::at(grid, at, &roles);
        let first = grid.rows_from(heading.first_record).next()?;
        let lists_features = heading.records(grid)? == Records::Features;
        let lists_pairs =
            grid.numbers.is_text(heading.columns.cell(&first, Role::OtherItem)) && heading.columns.has(Role::Item);
        if heading.columns.names_arguments() || !(lists_features || lists_pairs) {
            return None;
        }
        if !heading.columns.has_value() {
            let numeric = heading.numeric_columns(grid, given);
            let frequency =
                heading.columns.headed(&["prodfreq", "frequency"]).filter(|at| lists_features && numeric.contains(at));
            let role_of =
                |at: usize| if lists_features { Role::Rating } else { value_role(&heading.columns.header[at]) };
            // Where people list features one by one, a number beside each is as likely its time or its place.
            let is_listing = lists_features && heading.columns.has(Role::Participant);
            let only = numeric.first().copied().filter(|_| numeric.len() == 1 && !is_listing);
            roles.extend(frequency.or(only).map(|at| (at, role_of(at))));
        }
        Some(Self::at(grid, at, &roles))
    }

    /// Two names and a number in each row, with any header or none.
    fn of_triples(grid: &Grid, head: &[Row], given: &Roles) -> Option<Self> {
        let is_triple = |row: &Row| {
            let is_name =
                |at| grid.numbers.is_text(row.cell(at)) && !row.cell(at).starts_with(|c: char| c.is_ascii_digit());
            row.width() == 3 && is_name(0) && is_name(1) && grid.numbers.is_number(row.cell(2))
        };
        let first =
            head.iter().position(is_triple).filter(|&first| head[first..].iter().all(|row| row.width() <= 3))?;
        if head[..first].iter().any(|row| row.width() > 3 || Columns::of(row, &Roles::new()).names_arguments()) {
            return None;
        }
        let above = head[..first].last();
        let value =
            above.map_or(Role::Similarity, |row| value_role(&row.cells().take(3).collect::<Vec<_>>().join(" ")));
        let Some(header) = above.filter(|row| row.width() == 3) else {
            let columns = Columns::named(["item 1", "item 2", value.name()].map(str::to_owned).into(), given);
            return Some(Self { header_at: first, first_record: first, columns, is_doubtful: false });
        };
        let stem = |at| key(header.cell(at)).trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let is_clear = stem(0) == stem(1)
            || value == Role::Distance
            || stem(2).starts_with("sim")
            || stem(2).contains("similarit")
            || stem(2) == "cosine";
        let mut roles = Roles::new();
        if is_clear || given.is_empty() {
            roles.extend([(0, Role::Item), (1, Role::OtherItem), (2, value)]);
        }
        roles.extend(given);
        Some(Self { is_doubtful: !is_clear && given.is_empty(), ..Self::at(grid, first - 1, &roles) })
    }
}

/// "1 = similar, 7 = dissimilar" is a similarity with its ends named, and so is "euclidean similarity".
pub(crate) fn value_role(header: &str) -> Role {
    let name = squash(&cut(header, 200));
    let measures = ["dissimilar", "distance", "euclid", "manhattan", "cityblock"];
    let says_distance = measures.iter().any(|word| name.contains(word)) || name.ends_with("dist");
    let says_similarity = key(header).replace("dissimilar", "").contains("similarit");
    if says_distance && !says_similarity && !header.contains('=') { Role::Distance } else { Role::Similarity }
}

/// How many rows from `at` on are headers. Qualtrics adds the questions' texts, and in CSV a row of `{"ImportId":…}`.
pub(crate) fn header_rows(grid: &Grid, at: usize) -> usize {
    let has_ids = |row: Row| row.cells().any(|cell| cell.starts_with("{\"ImportId\""));
    if let Some(line) = grid.rows_from(at).take(3).position(has_ids) {
        return line + 1;
    }
    let is_header = |row: Row| {
        // A second header names the parts of each question, and says nothing under the columns that come before them.
        let names_parts = row.cell(0).is_empty()
            && !grid.row(at).cell(0).is_empty()
            && !row.cells().any(|cell| grid.numbers.is_number(cell))
            && row
                .cells()
                .enumerate()
                .any(|(column, cell)| cell == "Response" || (!cell.is_empty() && grid.cell(at, column).is_empty()))
            && grid.rows_from(at + 2).take(HEAD_ROWS).all(|later| !later.cell(0).is_empty());
        names_parts || row.cells().any(|cell| matches!(cell, "Start Date" | "Response ID" | "ResponseID"))
    };
    1 + usize::from(grid.rows_from(at + 1).next().is_some_and(is_header))
}

/// What the likeliest header has, for a message.
pub(crate) fn own_columns(grid: &Grid) -> String {
    if grid.is_empty() {
        return "the file is empty".to_owned();
    }
    let header = grid.row(Heading::find(grid, &Roles::new()).header_at);
    let listed: Vec<String> = header.cells().take(header.width().min(30)).map(|cell| cut(cell, 30)).collect();
    format!("row {} has: {}", header.number, cut(&listed.join(", "), 160))
}

/// Says which columns were looked for, and which the table has.
pub(crate) fn missing_header(grid: &Grid) -> ImportError {
    if grid.is_empty() {
        return ImportError::Empty;
    }
    ImportError::Header(format!(
        "no header names the columns: arguments need \"premises\" (or \"premise_1\", …) and \"conclusion\", similarities \
         need names with numbers, and a taxonomy needs \"item\" and \"class\"; {}",
        own_columns(grid)
    ))
}
