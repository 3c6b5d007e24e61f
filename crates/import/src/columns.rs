//! Finds a header row, and what its names mean.

use std::io::Read;

use induction::Argument;
use induction::limits::cut;
use induction::text::phrases::ArgumentReader;

use super::framing::FramingColumns;
use super::headers::{
    NAMES, NUMBERED, is_numbered_conclusion, is_numbered_person, key, numbered_premise, recognised_names,
};
use super::numbers::{is_bare_number, is_missing, is_no_name};
use super::rows::HEAD_ROWS;
use super::{Grid, ImportError, Row, RowStream};
use crate::layout::Role;

/// The roles that hold the number in a list of pairs or of features.
pub(crate) const VALUES: [Role; 4] = [Role::Embedding, Role::Distance, Role::Similarity, Role::Rating];

/// What the records under a header are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Records {
    Answers,
    Pairs,
    Judgements,
    Arguments,
    Similarities,
    Embeddings,
    /// An item and one of its features in each row, as feature norms come.
    Features,
    Taxonomy,
}

/// A header row with the role of each column.
#[derive(Debug, Clone)]
pub struct Columns {
    pub(crate) header: Row,
    pub(crate) roles: Vec<Role>,
    /// Every column that has a role, with premises in the order of their numbers.
    ordered: Vec<(Role, usize)>,
    width: usize,
    pub(crate) framing: FramingColumns,
}

impl Columns {
    pub(crate) fn of(header: &Row, corrections: &[(usize, Role)]) -> Self {
        let keys: Vec<String> = header.cells().take(header.width()).map(key).collect();
        let mut roles: Vec<Role> =
            keys.iter().map(|key| numbered_premise(key).map_or(Role::Ignored, |(role, _)| role)).collect();
        let names_premises = |(key, role): (&String, &Role)| {
            matches!(key.as_str(), "premise" | "premises") || (NUMBERED.contains(role) && !is_numbered_person(key))
        };
        if keys.iter().zip(&roles).any(names_premises) {
            (0..keys.len()).filter(|&at| is_numbered_person(&keys[at])).for_each(|at| roles[at] = Role::Ignored);
        }
        for (role, names) in NAMES {
            // Beside numbered premises, a `premises` column is the same list again.
            let is_taken = roles.contains(&role);
            let free = |name: &str| {
                (0..keys.len()).filter(|&at| keys[at] == name && roles[at] == Role::Ignored).collect::<Vec<_>>()
            };
            let found = names.split(' ').map(free).find(|columns| !columns.is_empty() && !is_taken);
            found.into_iter().flatten().for_each(|at| roles[at] = role);
        }
        if !roles.contains(&Role::Conclusion) {
            (0..keys.len()).filter(|&at| is_numbered_conclusion(&keys[at])).for_each(|at| roles[at] = Role::Conclusion);
        }
        if !roles.iter().any(|role| NUMBERED.contains(role) || matches!(role, Role::Similarity | Role::Distance)) {
            let says_distance = |&at: &usize| cut(header.cell(at), 100).to_lowercase().contains("dissimilar");
            (0..keys.len()).filter(says_distance).for_each(|at| roles[at] = Role::Distance);
        }
        for &(at, role) in corrections.iter().filter(|(at, _)| *at < keys.len()) {
            let displaced = |other: &usize| {
                roles[*other] == role && !NUMBERED.contains(&role) && !corrections.contains(&(*other, role))
            };
            (0..keys.len())
                .filter(displaced)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|other| roles[other] = Role::Ignored);
            roles[at] = role;
        }
        let is_free = |at: usize| roles[at] == Role::Ignored && !corrections.contains(&(at, Role::Ignored));
        Self { framing: FramingColumns::of(header, is_free), ..Self::with_roles(header, roles) }
    }

    pub(crate) fn with_roles(header: &Row, roles: Vec<Role>) -> Self {
        let mut ordered: Vec<(Role, usize)> =
            roles.iter().copied().zip(0..).filter(|(role, _)| *role != Role::Ignored).collect();
        ordered.sort_by_cached_key(|&(_, at)| numbered_premise(&key(header.cell(at))).map(|(_, number)| number));
        let framing = FramingColumns::of(header, |at| roles.get(at) == Some(&Role::Ignored));
        Self { header: header.clone(), roles, ordered, width: header.cells.len(), framing }
    }

    /// The first row near the top whose names make a kind of table, and its position.
    pub(crate) fn find(rows: &[Row]) -> Option<(usize, Self)> {
        let plausible = rows.iter().take(HEAD_ROWS).enumerate().filter(|(_, row)| recognised_names(row.cells()) > 1);
        plausible.map(|(at, row)| (at, Self::of(row, &[]))).find(|(_, columns)| columns.records().is_some())
    }

    /// Reads a stream up to and including a header that has premises and a conclusion.
    pub fn of_arguments<R: Read>(stream: &mut RowStream<R>, row: &mut Row) -> Result<Self, ImportError> {
        Self::of_assigned_arguments(stream, row, &[])
    }

    /// As [`Columns::of_arguments`], with roles that the user gave to some headers.
    pub fn of_assigned_arguments<R: Read>(
        stream: &mut RowStream<R>,
        row: &mut Row,
        assigned: &[(String, Role)],
    ) -> Result<Self, ImportError> {
        let mut head = Vec::new();
        while head.len() < HEAD_ROWS && stream.read(row)? {
            head.push(row.clone());
            if let Some(columns) = Self::for_arguments(row, assigned) {
                return columns;
            }
        }
        Err(missing_columns(&head, assigned))
    }

    /// As [`Columns::of_arguments`] for a table that has been read whole, with the rows under the header.
    pub fn of_arguments_in(grid: &Grid) -> Result<(Self, &[Row]), ImportError> {
        Self::of_assigned_arguments_in(grid, &[])
    }

    /// As [`Columns::of_arguments_in`], with roles that the user gave to some headers.
    pub fn of_assigned_arguments_in<'a>(
        grid: &'a Grid,
        assigned: &[(String, Role)],
    ) -> Result<(Self, &'a [Row]), ImportError> {
        let found = grid
            .rows
            .iter()
            .take(HEAD_ROWS)
            .enumerate()
            .find_map(|(at, row)| Some((at, Self::for_arguments(row, assigned)?)));
        let (at, columns) = found.ok_or_else(|| missing_columns(&grid.rows, assigned))?;
        Ok((columns?, &grid.rows[at + 1..]))
    }

    /// The columns of a row, if it is a header with premises, a conclusion and every assigned name.
    fn for_arguments(row: &Row, assigned: &[(String, Role)]) -> Option<Result<Self, ImportError>> {
        let mut roles = Vec::new();
        for (header, role) in assigned {
            roles.push((*row.columns_headed(header).first()?, *role));
        }
        let columns = (recognised_names(row.cells()) + roles.len() > 1).then(|| Self::of(row, &roles))?;
        (columns.has(Role::Premises) && columns.has(Role::Conclusion))
            .then(|| columns.refuse_repeats(&[Role::Conclusion]).map(|()| columns))
    }

    pub(crate) fn records(&self) -> Option<Records> {
        let all = |roles: &[Role]| roles.iter().all(|&role| self.has(role));
        let has_value = [Role::Similarity, Role::Distance, Role::Rating].iter().any(|&role| self.has(role));
        let kinds = [
            (all(&[Role::Premises, Role::Conclusion, Role::LogPYes, Role::LogPNo]), Records::Answers),
            (
                all(&[Role::StrongerPremises, Role::StrongerConclusion, Role::WeakerPremises, Role::WeakerConclusion]),
                Records::Pairs,
            ),
            (all(&[Role::Premises, Role::Conclusion, Role::Rating]), Records::Judgements),
            (all(&[Role::Premises, Role::Conclusion]), Records::Arguments),
            (all(&[Role::Item, Role::OtherItem]) && self.lists_features(), Records::Features),
            (all(&[Role::Item, Role::OtherItem]) && has_value && self.roles.len() < 20, Records::Similarities),
            (all(&[Role::Item, Role::Embedding]), Records::Embeddings),
            (all(&[Role::Item, Role::Class]) && self.roles.len() < 20, Records::Taxonomy),
        ];
        kinds.into_iter().find_map(|(fits, kind)| fits.then_some(kind))
    }

    /// Whether a list of pairs or of features has a column for its numbers.
    pub(crate) fn has_value(&self) -> bool {
        VALUES.iter().any(|&role| self.has(role))
    }

    fn lists_features(&self) -> bool {
        matches!(key(self.cell(&self.header, Role::OtherItem)).as_str(), "feature" | "features" | "attribute")
    }

    /// Whether the row names no part of an argument, as an experiment's instruction screen does not.
    pub(crate) fn lacks_argument(&self, row: &Row) -> bool {
        let is_part = |role: &Role| {
            NUMBERED.contains(role)
                || matches!(role, Role::Conclusion | Role::StrongerConclusion | Role::WeakerConclusion)
        };
        let mut parts = self.ordered.iter().filter(|(role, _)| is_part(role)).peekable();
        parts.peek().is_some() && parts.all(|&(_, at)| is_missing(row.cell(at)))
    }

    /// Two columns for one thing could hold different values, so neither is picked.
    pub(crate) fn refuse_repeats(&self, roles: &[Role]) -> Result<(), ImportError> {
        let repeated = roles.iter().find(|&&role| !NUMBERED.contains(&role) && self.with(role).count() > 1);
        repeated.map_or(Ok(()), |role| {
            Err(self.header.error(format!("two columns are both taken as the {role}; rename or remove one")))
        })
    }

    pub(crate) fn with(&self, role: Role) -> impl Iterator<Item = usize> {
        self.ordered.iter().filter(move |(of, _)| *of == role).map(|&(_, at)| at)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.with(role).next().is_some()
    }

    /// Whether the table is meant to hold arguments, even if it lacks one of their two columns.
    pub(crate) fn names_arguments(&self) -> bool {
        self.has(Role::Premises) || self.is_named("conclusion")
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        self.header.cells().any(|cell| key(cell) == name)
    }

    /// The row's cell in the column with this role; empty if there is none.
    pub fn cell<'a>(&self, row: &'a Row, role: Role) -> &'a str {
        self.with(role).next().map_or("", |at| row.cell(at))
    }

    /// The cells that hold a role's premises, in order.
    pub fn premise_cells<'a>(&'a self, row: &'a Row, role: Role) -> impl Iterator<Item = &'a str> {
        self.with(role).map(|at| row.cell(at)).filter(|cell| !is_no_name(cell))
    }

    /// Whether one of a role's cells is a bare number, such as the code −99, which is read as no premise.
    pub fn has_number_as(&self, role: Role, row: &Row) -> bool {
        self.with(role).any(|at| is_bare_number(row.cell(at)))
    }

    /// The row that names the columns.
    pub fn header(&self) -> &Row {
        &self.header
    }

    /// A row's cells in every column but those of its premises and its conclusion.
    pub fn beside_the_argument<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let is_other = |at: &usize| !matches!(self.roles[*at], Role::Premises | Role::Conclusion);
        (0..self.roles.len()).filter(is_other).map(|at| row.cell(at))
    }

    /// Files that were joined end to end repeat their header, and Qualtrics writes three.
    pub fn is_repeated_header(&self, row: &Row) -> bool {
        let first = row.cell(0);
        first == "Start Date"
            || first.starts_with("{\"ImportId\"")
            || self.ordered.iter().all(|&(_, at)| row.cell(at) == self.header.cell(at))
    }

    /// Refuses a row with more cells than the header: its cells cannot be matched to columns.
    pub(crate) fn check_width(&self, row: &Row) -> Result<(), String> {
        if row.cells.len() <= self.width || row.width() <= self.width {
            return Ok(());
        }
        Err(format!(
            "the row has {} cells and the header {}; join premises with \" + \", or put a cell that holds the separator in quotes",
            row.width(),
            self.width
        ))
    }

    /// The row's argument, or why it has none.
    pub fn argument(&self, row: &Row, reader: &mut ArgumentReader) -> Result<Argument, String> {
        self.check_width(row)?;
        self.argument_in(row, [Role::Premises, Role::Conclusion], reader)
    }

    pub(crate) fn argument_in(
        &self,
        row: &Row,
        [premises, conclusion]: [Role; 2],
        reader: &mut ArgumentReader,
    ) -> Result<Argument, String> {
        let (property, context) = self.framing.read(row).map_err(|error| error.to_string())?;
        let (premises, conclusion) = (self.premise_cells(row, premises), self.cell(row, conclusion));
        let argument = match self.framing.property.is_some() || self.framing.keeps_named_property {
            true => reader.read_about(property, premises, conclusion),
            false => reader.read(premises, conclusion),
        };
        let argument = argument.and_then(|argument| self.framing.add_lacking(row, argument));
        let argument =
            argument.map_err(|error| error.to_string())?.with_context(context).with_kind(self.framing.kind(row));
        if let Some(code) = argument.categories().find(|word| is_no_name(word.name())) {
            return Err(format!("\"{code}\" is a number or a mark for a missing value; write a category's name"));
        }
        Ok(argument)
    }
}

fn missing_columns(head: &[Row], assigned: &[(String, Role)]) -> ImportError {
    let is_absent = |header: &str| head.iter().take(HEAD_ROWS).all(|row| row.columns_headed(header).is_empty());
    match assigned.iter().find(|(header, _)| is_absent(header)) {
        Some((header, _)) => ImportError::Header(format!("there is no column \"{}\"", cut(header, 60))),
        None => missing_header(head),
    }
}

/// Says which columns were looked for, and what the likeliest header has.
pub(crate) fn missing_header(head: &[Row]) -> ImportError {
    let Some(likeliest) = head.iter().take(HEAD_ROWS).rev().max_by_key(|row| recognised_names(row.cells())) else {
        return ImportError::Empty;
    };
    let found = cut(&likeliest.cells().take(12).collect::<Vec<_>>().join(", "), 120);
    ImportError::Header(format!(
        "no header names the columns: arguments need \"premises\" (or \"premise_1\", …) and \"conclusion\", similarities \
         need names with numbers, and a taxonomy needs \"item\" and \"class\"; row {} has: {found}",
        likeliest.number
    ))
}
