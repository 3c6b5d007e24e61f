//! What an argument says besides its categories: the property, and a story of how the premises were chosen.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::agreement::{self, GAP, is_auxiliary, is_verb};
use super::wording::Number;
use crate::limits::{MAX_CONTEXT_CHARS, MAX_WORD_CHARS, cut};

const DENIALS: [&str; 4] = ["no", "not", "never", "cannot"];

/// Why some text is not a property or a cover story.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FramingError {
    #[error("a property is one line of 1 to {MAX_WORD_CHARS} characters, such as \"can bite through wire\"")]
    BadProperty,
    #[error("the property \"{0}\" is a denial; put \"they\" before it, as in \"they cannot fly\"")]
    DeniedProperty(String),
    #[error("a cover story is plain text of 1 to {MAX_CONTEXT_CHARS} characters")]
    BadContext,
}

pub(crate) fn is_denial(word: &str) -> bool {
    DENIALS.contains(&word) || word.ends_with("n't") || word.ends_with("n’t")
}

/// The form that follows "they", if this is a verb in either number.
fn plural_verb(word: &str) -> Option<String> {
    let forms = match word {
        "has" => [Some("have".to_owned()), None, None],
        "is" => [Some("are".to_owned()), None, None],
        _ => [("s", ""), ("es", ""), ("ies", "y")]
            .map(|(ending, plain)| word.strip_suffix(ending).map(|stem| stem.to_owned() + plain)),
    };
    forms.into_iter().flatten().chain([word.to_owned()]).find(|form| is_verb(form) && word != "cans")
}

fn with_single_spaces(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What is projected, as it follows a plural: "can bite through wire".
///
/// ```
/// # use induction::Property;
/// assert_eq!("sesamoid bones".parse::<Property>()?.predicate(), "have sesamoid bones");
/// assert_eq!("Is striped.".parse::<Property>()?.predicate(), "are striped");
/// assert_eq!("they gallop".parse::<Property>()?.predicate(), "gallop");
/// # Ok::<(), induction::FramingError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Property(Arc<str>);

impl Property {
    /// Those that the playground suggests, and that a relay takes unless its operator lists others.
    pub const OURS: [&str; 10] = [
        "have sesamoid bones",
        "have a liver with two chambers",
        "prefer to feed at night",
        "can bite through wire",
        "have thick skin",
        "can see in the dark",
        "carry a certain disease",
        "need vitamin K",
        "are dangerous",
        "have fur",
    ];

    /// For text that is known to start with its verb.
    pub(crate) fn from_predicate(text: &str) -> Result<Self, FramingError> {
        let (verb, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let verb = verb.to_lowercase();
        let predicate = if has_gap(text) { text.to_owned() } else { plural_verb(&verb).unwrap_or(verb) + rest };
        let named = predicate.strip_prefix("have ").unwrap_or(&predicate);
        if named.is_empty() || named.chars().nth(MAX_WORD_CHARS).is_some() || named.contains(is_unprintable) {
            return Err(FramingError::BadProperty);
        }
        Ok(Self(predicate.into()))
    }

    /// The words that follow "lions".
    pub fn predicate(&self) -> &str {
        &self.0
    }

    /// Whether the things go somewhere inside it, and not before it.
    pub fn has_gap(&self) -> bool {
        has_gap(&self.0)
    }

    /// The words before and after a subject, in a clause that says this of it.
    pub(crate) fn around(&self, number: Number) -> (String, String) {
        match (self.0.split_once(GAP).filter(|_| self.has_gap()), number) {
            (Some((before, after)), _) => (before.to_owned(), after.trim_start_matches('_').to_owned()),
            (None, Number::Plural) => (String::new(), format!(" {}", self.0)),
            (None, Number::Singular) => (String::new(), format!(" {}", agreement::of_one(&self.0))),
        }
    }

    /// The property of not having this one.
    pub(crate) fn denied(&self) -> Self {
        let (verb, rest) = self.0.split_once(' ').unwrap_or((&self.0, ""));
        let predicate = match verb {
            _ if self.has_gap() => format!("it is not true that {}", self.0),
            _ if is_auxiliary(verb) || verb == "were" => format!("{} {rest}", agreement::contraction(verb)),
            _ if agreement::is_past(verb) => format!("never {}", self.0),
            _ => format!("don't {}", self.0),
        };
        Self(predicate.trim_end().into())
    }

    /// The "sesamoid bones" of "have sesamoid bones".
    pub(crate) fn thing_had(&self) -> Option<&str> {
        self.0.strip_prefix("have ")
    }

    /// The paper's "have property P".
    pub fn blank() -> Self {
        Self::having("property P")
    }

    pub(crate) fn having(thing: &str) -> Self {
        Self(format!("have {thing}").into())
    }

    /// Whether it has a gap or is a denial, neither of which the first releases took.
    pub fn is_new_in_form(&self) -> bool {
        self.has_gap() || matches!(self.0.parse::<Self>(), Err(FramingError::DeniedProperty(_)))
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.0.eq_ignore_ascii_case("have property P") || self.0.eq_ignore_ascii_case("have P")
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

/// "Have ___" is how the first releases stored a property of three underscores.
fn has_gap(predicate: &str) -> bool {
    predicate.contains(GAP) && !predicate.starts_with("have ")
}

pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || c == char::REPLACEMENT_CHARACTER
}

/// The stored form, in which text that starts with no listed verb names something that is had. What people type goes to
/// [`WordClasses::property`](crate::text::WordClasses::property).
impl FromStr for Property {
    type Err = FramingError;

    fn from_str(text: &str) -> Result<Self, FramingError> {
        let text = text.trim_start().trim_end_matches(|c: char| c.is_whitespace() || c == '.');
        if text.is_empty() || text.len() > 8 * MAX_WORD_CHARS || text.contains(is_unprintable) {
            return Err(FramingError::BadProperty);
        }
        let text = with_single_spaces(text);
        let lower = text.to_lowercase();
        let words: Vec<&str> = lower.split(' ').collect();
        match words[..] {
            _ if has_gap(&lower) && !lower.starts_with(GAP) => Self::from_predicate(&text),
            ["they", _, ..] => Self::from_predicate(text.split_once(' ').map_or("", |(_, rest)| rest)),
            [first, ..] if (is_denial(first) && first != "no") || words.get(1) == Some(&"not") => {
                Err(FramingError::DeniedProperty(cut(&text, 60)))
            }
            ["live", "young" | "birth" | "births", ..] => Self::from_predicate(&format!("have {text}")),
            [only] if is_verb(only) => Self::from_predicate(&text),
            [first, _, ..] if plural_verb(first).is_some() => Self::from_predicate(&text),
            _ => Self::from_predicate(&format!("have {text}")),
        }
    }
}

/// Prints what [`FromStr`] reads back.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.parse::<Self>().as_ref() != Ok(self) {
            f.write_str("they ")?;
        }
        f.write_str(&self.0)
    }
}

/// A cover story, which a language model reads before the premises. It keeps its lines.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Context(Arc<str>);

impl Context {
    /// Our wordings of the two sampling studies' conditions, which a relay takes unless its operator lists others.
    pub const OURS: [&str; 4] = [
        "The first example is given to everyone. Any further example was picked by a helpful player, who knows which \
         animals have the property and wants you to guess right.",
        "The first example is given to everyone. Any further example was drawn at random from face-down cards, which \
         show animals with the property and animals without it.",
        "The examples were chosen on purpose, by someone who wants to show you the range of animals that have the \
         property.",
        "The examples were found by opening a book about animals at random pages, and checking whether each one has \
         the property.",
    ];

    pub fn text(&self) -> &str {
        &self.0
    }
}

impl FromStr for Context {
    type Err = FramingError;

    fn from_str(text: &str) -> Result<Self, FramingError> {
        if text.len() > 8 * MAX_CONTEXT_CHARS {
            return Err(FramingError::BadContext);
        }
        let mut lines: Vec<String> = text.trim().lines().map(with_single_spaces).collect();
        lines.dedup_by(|line, previous| line.is_empty() && previous.is_empty());
        let text = lines.join("\n");
        if text.is_empty()
            || text.chars().nth(MAX_CONTEXT_CHARS).is_some()
            || lines.iter().any(|line| line.contains(is_unprintable))
        {
            return Err(FramingError::BadContext);
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

macro_rules! stored_as_text {
    ($($type:ty),+) => {$(
        impl TryFrom<String> for $type {
            type Error = FramingError;

            fn try_from(text: String) -> Result<Self, FramingError> {
                text.parse()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    )+};
}

stored_as_text!(Property, Context);
