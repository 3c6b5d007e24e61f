//! The `property`, `context` and `lacking` columns. They have no role, so that they can also group trials.

use induction::limits::cut;
use induction::text::phrases::premises_in;
use induction::{Argument, ArgumentError, Context, FramingError, Property, PropertyKind};

use super::Row;
use super::headers::key;
use super::numbers::is_no_name;

const LACKING: [&str; 5] = ["lacking", "lacks", "negativepremise", "negativepremises", "negativeevidence"];

/// Where a table's `property` and `context` columns are, if it has them.
#[derive(Debug, Clone)]
pub(crate) struct FramingColumns {
    pub property: Option<usize>,
    pub context: Option<usize>,
    kind: Option<usize>,
    lacking: Vec<usize>,
    /// Whether an argument keeps the property that its sentences name, though there is no column for it.
    pub keeps_named_property: bool,
}

impl FramingColumns {
    /// `is_free` says whether a column has no other use.
    pub fn of(header: &[String], is_free: impl Fn(usize) -> bool) -> Self {
        let headed =
            |names: &[&str]| (0..header.len()).find(|&at| is_free(at) && names.contains(&key(&header[at]).as_str()));
        let is_lacking =
            |&at: &usize| is_free(at) && LACKING.contains(&key(&header[at]).trim_end_matches(char::is_numeric));
        Self {
            property: headed(&["property", "predicate"]),
            context: headed(&["context", "coverstory"]),
            kind: headed(&["kind", "propertykind"]),
            lacking: (0..header.len()).filter(is_lacking).collect(),
            keeps_named_property: false,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.property.into_iter().chain(self.context).chain(self.kind).chain(self.lacking.iter().copied())
    }

    /// The argument with the row's negative premises.
    pub fn add_lacking(&self, row: &Row, argument: Argument) -> Result<Argument, ArgumentError> {
        if self.lacking.is_empty() {
            return Ok(argument);
        }
        let mut lacking = argument.lacking().to_vec();
        for cell in self.lacking.iter().map(|&at| row.cell(at)).filter(|cell| !is_no_name(cell)) {
            let named = premises_in(cell)?;
            lacking.extend(named.having.into_iter().chain(named.lacking));
        }
        let whole = Argument::with_lacking(argument.premises().to_vec(), lacking, argument.conclusion().clone())?;
        Ok(whole.with_property(argument.property().cloned()))
    }

    pub fn read(&self, row: &Row) -> Result<(Option<Property>, Option<Context>), FramingError> {
        let filled = |column: Option<usize>| column.map(|at| row.cell(at)).filter(|cell| !is_no_name(cell));
        Ok((
            filled(self.property).map(|cell| induction::text::WordClasses::bundled().property(cell)).transpose()?,
            filled(self.context).map(str::parse).transpose()?,
        ))
    }

    /// The property's kind, if the row states one. A column of that name may as well hold kinds of something else.
    pub fn kind(&self, row: &Row) -> Option<PropertyKind> {
        PropertyKind::from_words(row.cell(self.kind?)).ok()
    }

    /// What the columns are taken to be, as sentences.
    pub fn remarks<'a>(&self, header: &'a [String]) -> impl Iterator<Item = String> + use<'a> {
        let remark = move |(column, what): (Option<usize>, &str)| {
            Some(format!("The column \"{}\" holds each argument's {what}.", cut(&header[column?], 40)))
        };
        [
            (self.property, "property"),
            (self.context, "cover story"),
            (self.lacking.first().copied(), "negative premises"),
        ]
        .into_iter()
        .filter_map(remark)
    }
}

/// Tells the user that a property which was only named in a sentence stays blank.
pub fn unused_property_note(property: &Property) -> String {
    format!(
        "Any language model would be asked about \"property P\", and not about the sentences' own, such as \
         \"{}\"; to change that, add a column headed property, for a survey in its table of questions.",
        cut(property.predicate(), 60)
    )
}
