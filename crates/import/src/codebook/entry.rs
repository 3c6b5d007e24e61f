//! One thing that is settled about a file. It is spelt as the program's flag for it.

use std::fmt;

use induction::Category;
use serde::{Deserialize, Serialize};
use studies::Scale;

use super::{Given, Hidden, Ids, Repeated, Role, Shape};

/// A column is named by its header, or as `#3` by its number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// Several sheets are joined.
    Sheet(String),
    Shape(Shape),
    Column(String, Role),
    /// The name and the bytes of a table that matches a survey's columns to arguments.
    Questions(String, Vec<u8>),
    /// `lion + cow → rabbit` for a rating, two of those joined by `vs` for a choice, `lion ~ tiger` for a similarity.
    Asks(String, String),
    /// The label of a survey's question, such as "diverse".
    Label(String, String),
    Scale(Scale),
    /// A column whose numbers have other ends than the scale's.
    ScaleOf(String, Scale),
    Answers(Given),
    /// Worded answers, from the weakest to the strongest.
    Order(Vec<String>),
    Missing(String),
    Where(String, String),
    WhereNot(String, String),
    /// Only the first row with each of the column's values counts.
    OncePer(String),
    Hidden(Hidden),
    Ids(Ids),
    Repeated(Repeated),
    Map(Category, Category),
    Skip(Category),
}

/// Text that spells no entry.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EntryError(String);

fn parsed<T: std::str::FromStr<Err: ToString>>(text: &str) -> Result<T, EntryError> {
    text.trim().parse().map_err(|cause: T::Err| EntryError(cause.to_string()))
}

impl Entry {
    /// From a flag without its dashes, and the flag's value. A table of questions still lacks its bytes.
    pub fn parse(flag: &str, text: &str) -> Result<Self, EntryError> {
        // A header may well hold an equals sign, as in "1 = unlikely".
        let halves = text.rsplit_once('=').ok_or_else(|| EntryError("expected two things joined by =".to_owned()));
        let halves = halves.map(|(left, right)| (left.trim().to_owned(), right.trim().to_owned()));
        Ok(match (flag, halves) {
            ("sheet", _) => Self::Sheet(text.to_owned()),
            ("shape", _) => Self::Shape(parsed(text)?),
            ("questions", _) => Self::Questions(text.to_owned(), Vec::new()),
            ("scale", _) => Self::Scale(parsed(text)?),
            ("answers", _) => Self::Answers(parsed(text)?),
            ("order", _) if text.contains('<') => Self::Order(text.split('<').map(|word| word.trim().into()).collect()),
            ("order", _) => return Err(EntryError("put < between the answers, the weakest first".to_owned())),
            ("missing", _) => Self::Missing(text.trim().to_owned()),
            ("once-per", _) => Self::OncePer(text.to_owned()),
            ("hidden-rows", _) => Self::Hidden(parsed(text)?),
            ("ids", _) => Self::Ids(parsed(text)?),
            ("repeated", _) => Self::Repeated(parsed(text)?),
            ("skip", _) => Self::Skip(parsed(text)?),
            ("column", Ok((column, role))) => Self::Column(column, parsed(&role)?),
            ("asks", Ok((column, question))) => Self::Asks(column, question),
            ("label", Ok((column, label))) => Self::Label(column, label),
            ("scale-of", Ok((column, scale))) => Self::ScaleOf(column, parsed(&scale)?),
            ("map", Ok((from, to))) => Self::Map(parsed(&from)?, parsed(&to)?),
            ("where", Ok((column, value))) => match column.strip_suffix('!') {
                Some(column) => Self::WhereNot(column.trim().to_owned(), value),
                None => Self::Where(column, value),
            },
            ("column" | "asks" | "label" | "scale-of" | "map" | "where", Err(error)) => return Err(error),
            _ => return Err(EntryError(format!("--{} is no entry of a codebook", induction::limits::cut(flag, 40)))),
        })
    }

    /// The flag, what it is said of up to its equals sign, and the value.
    pub fn parts(&self) -> (&'static str, String, String) {
        let ends = |scale: &Scale| format!("{}:{}", scale.rating_at(0.0), scale.rating_at(1.0));
        let whole = String::new();
        match self {
            Self::Sheet(name) => ("sheet", whole, name.clone()),
            Self::Shape(shape) => ("shape", whole, shape.to_string()),
            Self::Column(column, role) => ("column", format!("{column}="), role.to_string()),
            Self::Questions(name, _) => ("questions", whole, name.clone()),
            Self::Asks(column, question) => ("asks", format!("{column}="), question.clone()),
            Self::Label(column, label) => ("label", format!("{column}="), label.clone()),
            Self::Scale(scale) => ("scale", whole, ends(scale)),
            Self::ScaleOf(column, scale) => ("scale-of", format!("{column}="), ends(scale)),
            Self::Answers(given) => ("answers", whole, given.to_string()),
            Self::Order(words) => ("order", whole, words.join(" < ")),
            Self::Missing(code) => ("missing", whole, code.clone()),
            Self::Where(column, value) => ("where", format!("{column}="), value.clone()),
            Self::WhereNot(column, value) => ("where", format!("{column}!="), value.clone()),
            Self::OncePer(column) => ("once-per", whole, column.clone()),
            Self::Hidden(hidden) => ("hidden-rows", whole, hidden.to_string()),
            Self::Ids(ids) => ("ids", whole, ids.to_string()),
            Self::Repeated(repeated) => ("repeated", whole, repeated.to_string()),
            Self::Map(from, to) => ("map", format!("{from}="), to.phrase()),
            Self::Skip(word) => ("skip", whole, word.to_string()),
        }
    }

    /// Whether both cannot hold at once.
    pub fn replaces(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Column(one, _) | Self::Asks(one, _), Self::Column(another, _) | Self::Asks(another, _))
            | (Self::Label(one, _), Self::Label(another, _))
            | (Self::ScaleOf(one, _), Self::ScaleOf(another, _)) => one == another,
            (Self::Shape(_), Self::Shape(_))
            | (Self::Questions(..), Self::Questions(..))
            | (Self::Scale(_), Self::Scale(_))
            | (Self::Answers(_), Self::Answers(_))
            | (Self::Order(_), Self::Order(_))
            | (Self::Hidden(_), Self::Hidden(_))
            | (Self::Repeated(_), Self::Repeated(_)) => true,
            _ => self == other,
        }
    }
}

/// On one line, with nothing quoted.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (flag, subject, value) = self.parts();
        write!(f, "--{flag} {}", (subject + &value).replace(['\n', '\r'], " "))
    }
}
