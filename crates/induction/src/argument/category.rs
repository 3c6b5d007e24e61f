//! The things and classes that arguments are about.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::ArgumentError;
use crate::limits::{MAX_WORD_CHARS, cut};
use crate::text::lexicon;

pub(crate) const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// A species such as `robin`, or a class such as `bird`: the word as given, in lower case and singular.
///
/// ```
/// let geese: crate::Category = " Geese".parse()?;
/// assert_eq!((geese.name(), geese.phrase().as_str()), ("goose", "geese"));
/// assert_eq!("fish".parse::<crate::Category>()?.phrase(), "all fish");
/// # Ok::<(), crate::ArgumentError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Category {
    name: Arc<str>,
    generality: Generality,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Generality {
    Species,
    KnownClass,
    /// A word outside the lexicon that was written with "all".
    StatedClass,
}

impl Category {
    /// The lower-case singular name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a sentence says "all" before it.
    pub fn is_class(&self) -> bool {
        self.generality != Generality::Species
    }

    /// The plural without "all".
    pub fn plural(&self) -> String {
        lexicon::plural(&self.name)
    }

    /// The words for a sentence: "geese", "all birds".
    pub fn phrase(&self) -> String {
        if self.is_class() { format!("all {}", self.plural()) } else { self.plural() }
    }

    /// The same word as the name of a class.
    #[must_use]
    pub fn as_class(&self) -> Self {
        let stays = self.is_class() || lexicon::class_of(&self.name).is_some();
        Self { name: self.name.clone(), generality: if stays { self.generality } else { Generality::StatedClass } }
    }

    /// For names that the program itself spells.
    ///
    /// # Panics
    /// If it is no name, which is a bug.
    pub fn known(name: &str) -> Self {
        name.parse().expect("a built-in name is valid")
    }
}

impl FromStr for Category {
    type Err = ArgumentError;

    fn from_str(text: &str) -> Result<Self, ArgumentError> {
        let text =
            text.trim_start().trim_end_matches(|c: char| c.is_whitespace() || matches!(c, '.' | ZERO_WIDTH_SPACE));
        let shown = || cut(text, 40);
        if text.chars().nth(2 * MAX_WORD_CHARS).is_some() {
            return Err(ArgumentError::NameTooLong(shown()));
        }
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(ArgumentError::Undecodable(shown()));
        }
        if text.contains(|c: char| matches!(c, '+' | ',') || (c.is_control() && !c.is_whitespace())) {
            return Err(ArgumentError::Separator(shown().escape_debug().to_string()));
        }
        let lower = text.to_lowercase();
        let words: Vec<&str> =
            lower.split(|c: char| c.is_whitespace() || c == ZERO_WIDTH_SPACE).filter(|word| !word.is_empty()).collect();
        let alls = words.iter().take_while(|word| **word == "all").count().min(words.len().saturating_sub(1));
        let name = lexicon::singular(&words[alls..].join(" "));
        if name.is_empty() {
            return Err(ArgumentError::EmptyName);
        }
        if name.chars().nth(MAX_WORD_CHARS).is_some() {
            return Err(ArgumentError::NameTooLong(shown()));
        }
        let is_known_class = lexicon::entry(&name).is_some_and(|entry| entry.class == "*");
        let generality = if is_known_class { Generality::KnownClass } else { Generality::Species };
        let category = Self { name: name.into(), generality };
        Ok(if alls > 0 { category.as_class() } else { category })
    }
}

/// Prints what [`FromStr`] reads back.
impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.generality == Generality::StatedClass {
            f.write_str("all ")?;
        }
        f.write_str(&self.name)
    }
}

impl TryFrom<String> for Category {
    type Error = ArgumentError;

    fn try_from(text: String) -> Result<Self, ArgumentError> {
        text.parse()
    }
}

impl From<Category> for String {
    fn from(category: Category) -> Self {
        category.to_string()
    }
}
