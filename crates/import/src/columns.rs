//! Finds a header row, and what its names mean.

use induction::text::lexicon;
use induction::text::phrases::ArgumentReader;
use induction::{Argument, Category};
use studies::Factor;

use super::Row;
use super::framing::FramingColumns;
use super::header_roles::named_roles;
use super::headers::{
    CONDITION_MARK, LABEL_MARK, LABELS, NUMBERED, is_condition, is_label, key, numbered_premise, quoted,
    recognised_names,
};
use super::numbers::{is_bare_number, is_missing, is_no_name};
use crate::codebook::{Role, Roles};
use crate::survey::wording::whole_argument;

/// The roles that hold the number in a list of pairs or of features.
pub(crate) const VALUES: [Role; 4] = [Role::Embedding, Role::Distance, Role::Similarity, Role::Rating];
pub(crate) const SINGLE: [Role; 2] = [Role::Premises, Role::Conclusion];
pub(crate) const STRONGER: [Role; 2] = [Role::StrongerPremises, Role::StrongerConclusion];
pub(crate) const WEAKER: [Role; 2] = [Role::WeakerPremises, Role::WeakerConclusion];
/// Besides the premises, several columns may have these.
const SHARED: [Role; 6] = [Role::Ignored, Role::Condition, Role::Label, Role::Rival, Role::Feature, Role::Excluded];

/// What the records under a header are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Records {
    /// A language model's log-probabilities.
    Run,
    Pairs,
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
    pub(crate) header: Vec<String>,
    pub(crate) roles: Vec<Role>,
    /// Every column that has a role, with premises in the order of their numbers.
    ordered: Vec<(Role, usize)>,
    pub(crate) framing: FramingColumns,
    /// Those whose headers speak of premises, though nothing reads them.
    unread_premises: Vec<usize>,
}

impl Columns {
    pub(crate) fn of(header: &Row, given: &Roles) -> Self {
        Self::named(header.cells().map(str::to_owned).collect(), given)
    }

    /// A role that the user gave to one column is taken from any other that only its header gave it.
    pub(crate) fn named(header: Vec<String>, given: &Roles) -> Self {
        let mut roles = named_roles(&header);
        let is_taken = |role: &&Role| !NUMBERED.contains(role) && given.values().any(|given| given == *role);
        let taken: Vec<&Role> = Role::ALL.iter().filter(is_taken).collect();
        for (at, role) in roles.iter_mut().enumerate() {
            *role = given.get(&at).copied().unwrap_or(if taken.contains(&&*role) { Role::Ignored } else { *role });
        }
        let is_free = |at: usize| match given.get(&at) {
            Some(role) => matches!(role, Role::Condition | Role::Label),
            None => roles[at] == Role::Ignored,
        };
        let framing = FramingColumns::of(&header, is_free);
        let is_unread = |&at: &usize| {
            let is_used =
                roles[at] != Role::Ignored || given.contains_key(&at) || framing.columns().any(|own| own == at);
            !is_used && key(&header[at]).contains("premis") && !is_label(&header[at]) && !is_condition(&header[at])
        };
        let unread_premises = (0..header.len()).filter(is_unread).collect();
        Self { header, roles: Vec::new(), ordered: Vec::new(), framing, unread_premises }.with_roles(roles)
    }

    pub(crate) fn with_roles(self, roles: Vec<Role>) -> Self {
        let mut ordered: Vec<(Role, usize)> =
            roles.iter().copied().zip(0..).filter(|(role, _)| *role != Role::Ignored).collect();
        ordered.sort_by_cached_key(|&(role, at)| {
            numbered_premise(&key(&self.header[at])).filter(|_| NUMBERED.contains(&role)).map(|(_, number)| number)
        });
        Self { roles, ordered, ..self }
    }

    /// The first of the rows whose names make a kind of table, and its position.
    pub(crate) fn find(head: &[Row]) -> Option<(usize, Self)> {
        let plausible = head.iter().enumerate().filter(|(_, row)| recognised_names(row.cells()) > 1);
        plausible.map(|(at, row)| (at, Self::of(row, &Roles::new()))).find(|(_, columns)| columns.records().is_some())
    }

    pub(crate) fn records(&self) -> Option<Records> {
        let all = |roles: &[Role]| roles.iter().all(|&role| self.has(role));
        // Among many features, some may be called "to" or "class".
        let is_narrow = self.header.iter().filter(|header| !header.is_empty()).count() < 20;
        let kinds = [
            (all(&SINGLE) && all(&[Role::LogPYes, Role::LogPNo]), Records::Run),
            (all(&STRONGER) && all(&WEAKER), Records::Pairs),
            (all(&SINGLE) || self.has(Role::Argument), Records::Arguments),
            (all(&[Role::Item, Role::OtherItem]) && self.has_value() && is_narrow, Records::Similarities),
            (all(&[Role::Item, Role::Embedding]), Records::Embeddings),
            (all(&[Role::Item, Role::Class]) && is_narrow, Records::Taxonomy),
        ];
        kinds.into_iter().find_map(|(fits, kind)| fits.then_some(kind))
    }

    /// Whether a list of pairs or of features has a column for its numbers.
    pub(crate) fn has_value(&self) -> bool {
        VALUES.iter().any(|&role| self.has(role))
    }

    /// The columns that spell the row's argument or pair.
    pub(crate) fn of_arguments(&self) -> Vec<usize> {
        [SINGLE, STRONGER, WEAKER].iter().flatten().chain(&[Role::Argument]).flat_map(|&role| self.with(role)).collect()
    }

    /// Two columns for one thing could hold different values, so neither is picked.
    pub(crate) fn refuse_repeats(&self, roles: &[Role]) -> Result<(), String> {
        let is_repeated =
            |role: &&Role| !NUMBERED.contains(role) && !SHARED.contains(role) && self.with(**role).count() > 1;
        let refusal = |role| format!("two columns are both taken as the {role}; rename or remove one");
        roles.iter().find(is_repeated).map_or(Ok(()), |role| Err(refusal(role)))
    }

    pub(crate) fn with(&self, role: Role) -> impl Iterator<Item = usize> + Clone {
        self.ordered.iter().filter(move |(of, _)| *of == role).map(|&(_, at)| at)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.with(role).next().is_some()
    }

    /// Whether the table is meant to hold arguments, even if it lacks one of their two columns.
    pub(crate) fn names_arguments(&self) -> bool {
        self.has(Role::Premises) || self.headed(&["conclusion"]).is_some()
    }

    /// The first column whose header is one of these, once squashed.
    pub(crate) fn headed(&self, names: &[&str]) -> Option<usize> {
        self.header.iter().position(|cell| names.contains(&key(cell).as_str()))
    }

    /// The row's cell in the column with this role; empty if there is none.
    pub fn cell<'a>(&self, row: &Row<'a>, role: Role) -> &'a str {
        self.with(role).next().map_or("", |at| row.cell(at))
    }

    /// The cells that hold a role's premises, in order.
    pub fn premise_cells<'a>(&'a self, row: &'a Row, role: Role) -> impl Iterator<Item = &'a str> + Clone {
        self.with(role).map(|at| row.cell(at)).filter(|cell| !is_no_name(cell))
    }

    /// Whether one of a role's cells is a bare number, such as the code −99, which is read as no premise.
    pub fn has_number_as(&self, role: Role, row: &Row) -> bool {
        self.with(role).any(|at| is_bare_number(row.cell(at)))
    }

    /// Every column but those of the premises and the conclusion, with its header.
    pub fn beside_the_argument(&self) -> impl Iterator<Item = (usize, &str)> {
        let width = self.header.iter().rposition(|header| !header.is_empty()).map_or(0, |last| last + 1);
        (0..width).filter(|&at| !SINGLE.contains(&self.roles[at])).map(|at| (at, self.header[at].as_str()))
    }

    /// Files that were joined end to end repeat their header, and Qualtrics writes three.
    pub(crate) fn is_repeated_header(&self, row: &Row) -> bool {
        let first = row.cell(0);
        first == "Start Date"
            || first.starts_with("{\"ImportId\"")
            || SINGLE
                .iter()
                .chain(&[Role::Argument])
                .flat_map(|&role| self.with(role))
                .all(|at| row.cell(at) == self.header[at])
    }

    /// Refuses a row with more cells than the header: its cells cannot be matched to columns.
    pub(crate) fn check_width(&self, row: &Row) -> Result<(), String> {
        if row.length <= self.header.len() || row.width() <= self.header.len() {
            return Ok(());
        }
        Err(format!(
            "the row has {} cells and the header {}; join premises with \" + \", or put a cell that holds the separator in quotes",
            row.width(),
            self.header.len()
        ))
    }

    /// The row's argument, or why it has none.
    pub fn argument(&self, row: &Row, reader: &mut ArgumentReader) -> Result<Argument, String> {
        self.check_width(row)?;
        self.argument_in(row, SINGLE, reader)
    }

    pub(crate) fn argument_in(
        &self,
        row: &Row,
        [premises, conclusion]: [Role; 2],
        reader: &mut ArgumentReader,
    ) -> Result<Argument, String> {
        let (property, context) = self.framing.read(row).map_err(|error| error.to_string())?;
        let argument = match self.cell(row, Role::Argument) {
            "" => reader.read_about(property, self.premise_cells(row, premises), self.cell(row, conclusion)),
            text => whole_argument(text).and_then(|whole| whole.about(property)),
        };
        let argument = argument.and_then(|argument| self.framing.add_lacking(row, argument));
        let argument =
            argument.map_err(|error| error.to_string())?.with_context(context).with_kind(self.framing.kind(row));
        if let Some(code) = argument.categories().find(|word| is_no_name(word.name())) {
            return Err(format!("\"{code}\" is a number or a mark for a missing value; write a category's name"));
        }
        self.refuse_a_doubled_list(premises, &argument)?;
        if premises == Role::Premises {
            self.refuse_lost_premises(row, &argument)?;
        }
        Ok(argument)
    }

    /// An unnumbered column that was taken for the first premise may list them all.
    fn refuse_a_doubled_list(&self, role: Role, argument: &Argument) -> Result<(), String> {
        if argument.premises().split_first().is_none_or(|(first, rest)| !rest.contains(first)) {
            return Ok(());
        }
        let is_numbered = |at: &usize| numbered_premise(&key(&self.header[*at])).is_some();
        match self.with(role).find(|at| !is_numbered(at)).filter(|_| self.with(role).any(|at| is_numbered(&at))) {
            Some(at) => Err(format!(
                "{} repeats the numbered premises; give it the role \"ignored\"",
                quoted([&*self.header[at]])
            )),
            None => Ok(()),
        }
    }

    /// A column such as `Second premise` may hold one, where `premise_type` holds a label. Only its cells can tell.
    fn refuse_lost_premises(&self, row: &Row, argument: &Argument) -> Result<(), String> {
        for &at in &self.unread_premises {
            let Ok(thing) = row.cell(at).parse::<Category>() else { continue };
            let is_named = |word: &Category| lexicon::lookup_key(word.name()) == lexicon::lookup_key(thing.name());
            if lexicon::class_of(thing.name()).is_some() && !thing.is_class() && !argument.categories().any(is_named) {
                return Err(format!(
                    "{} seems to hold a premise, \"{thing}\"; number it, as in \"premise_2\" or \"lacking_1\", or give it the role \"label\" or \"ignored\"",
                    quoted([&*self.header[at]])
                ));
            }
        }
        Ok(())
    }

    pub(crate) fn lacks_all(row: &Row, columns: &[usize]) -> bool {
        !columns.is_empty() && columns.iter().all(|&at| is_missing(row.cell(at)))
    }
}

/// The header under which a column reads back as the same factor.
pub fn header_of(factor: &Factor) -> String {
    let name = &factor.name;
    let columns = Columns::named(vec![name.clone()], &Roles::new());
    let is_kept = is_label(name) || LABELS.contains(&columns.roles[0]) || columns.framing.columns().next().is_some();
    match factor.is_condition {
        true if !is_condition(name) => format!("{name}{CONDITION_MARK}"),
        false if !is_kept => format!("{name}{LABEL_MARK}"),
        _ => name.clone(),
    }
}
