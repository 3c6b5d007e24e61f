//! The things and classes that arguments are about.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::ArgumentError;
use super::wording::{Number, Sort, Wording};
use crate::limits::{MAX_WORD_CHARS, cut};
use crate::text::lexicon;

pub(crate) const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// A species such as `robin`, or a class such as `bird`: the word as given, in lower case and singular.
///
/// ```
/// let geese: induction::Category = " Geese".parse()?;
/// assert_eq!((geese.name(), geese.phrase().as_str()), ("goose", "geese"));
/// assert_eq!("fish".parse::<induction::Category>()?.phrase(), "all fish");
/// # Ok::<(), induction::ArgumentError>(())
/// ```
///
/// It may also remember how its author wrote it. That is no part of what it is, so "Sony" and "sony" are one thing.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Category {
    name: Arc<str>,
    generality: Generality,
    wording: Uncompared,
}

/// A wording, unless it is the usual one: an animal in the plural, with "all" before a class.
#[derive(Debug, Clone, Default)]
struct Uncompared(Option<Arc<Wording>>);

impl PartialEq for Uncompared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Uncompared {}

impl Hash for Uncompared {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl PartialOrd for Uncompared {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Uncompared {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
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

    /// The words for the whole kind, without "all": "geese", "milk", "Sony".
    pub fn plural(&self) -> String {
        match self.wording() {
            Some(wording) if wording.sort == Sort::Name || wording.number == Number::Plural => wording.noun.clone(),
            Some(wording) if ["", "all"].contains(&wording.determiner.as_str()) => wording.noun.clone(),
            _ => lexicon::plural(&self.name),
        }
    }

    /// What stands for [`Category::plural`]: "them" for geese, and "it" for milk.
    pub fn pronoun(&self) -> &'static str {
        let is_one = |wording: &Wording| wording.number == Number::Singular && wording.noun == self.plural();
        if self.wording().is_some_and(is_one) { "it" } else { "them" }
    }

    /// The words for our reading of it: "geese", "all birds".
    pub fn phrase(&self) -> String {
        if self.is_class() || self.is_written_with_all() { format!("all {}", self.plural()) } else { self.plural() }
    }

    /// The words that people and language models read: "my dog", "Sony", and else [`Category::phrase`].
    pub fn written(&self) -> String {
        self.wording().map_or_else(|| self.phrase(), Wording::text)
    }

    pub(crate) fn wording(&self) -> Option<&Wording> {
        self.wording.0.as_deref()
    }

    /// Whether a sentence has other words for it than the paper's prompts would.
    pub fn has_own_wording(&self) -> bool {
        self.wording().is_some()
    }

    /// Whether its author put "all" or "every" before it, though we may know it as a species.
    pub fn is_written_with_all(&self) -> bool {
        self.wording().is_some_and(Wording::is_general)
    }

    pub(crate) fn number(&self) -> Number {
        self.wording().map_or(Number::Plural, |wording| wording.number)
    }

    pub(crate) fn sort(&self) -> Sort {
        self.wording().map_or(Sort::Animal, |wording| wording.sort)
    }

    pub(crate) fn worded(&self, wording: Wording) -> Self {
        let plain = self.unworded();
        let is_usual =
            (wording.number, wording.sort) == (Number::Plural, Sort::Animal) && wording.text() == plain.phrase();
        let is_kept =
            !is_usual && plain.is_spelt_by(&wording) && Wording::read(&wording.fields()).as_ref() == Some(&wording);
        Self { wording: Uncompared(is_kept.then(|| Arc::new(wording))), ..plain }
    }

    /// A wording spells the same name, so whatever was checked of the name holds of it too.
    fn is_spelt_by(&self, Wording { noun, .. }: &Wording) -> bool {
        let is_same = *noun == lexicon::plural(&self.name) || lexicon::singular(&noun.to_lowercase()) == *self.name;
        is_same && !noun.contains(char::is_control)
    }

    /// The same thing, in the words of the paper's prompts.
    #[must_use]
    pub fn unworded(&self) -> Self {
        Self { wording: Uncompared::default(), ..self.clone() }
    }

    /// Its name, with "all" if only that makes it a class. Links and files of every release hold this.
    pub fn key(&self) -> String {
        if self.generality == Generality::StatedClass { format!("all {}", self.name) } else { self.name.to_string() }
    }

    /// The same word as the name of a class.
    #[must_use]
    pub fn as_class(&self) -> Self {
        let stays = self.is_class() || lexicon::class_of(&self.name).is_some();
        Self { generality: if stays { self.generality } else { Generality::StatedClass }, ..self.clone() }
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
        let category = Self { name: name.into(), generality, wording: Uncompared::default() };
        Ok(if alls > 0 { category.as_class() } else { category })
    }
}

/// Prints what [`FromStr`] reads back.
impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.generality == Generality::StatedClass {
            f.write_str("all ")?;
        }
        f.write_str(self.wording().filter(|wording| wording.sort == Sort::Name).map_or(&self.name, |name| &name.noun))
    }
}

/// The stored form is the key, and after a comma any wording: `adida,Adidas,singular,name`.
impl TryFrom<String> for Category {
    type Error = ArgumentError;

    fn try_from(text: String) -> Result<Self, ArgumentError> {
        let Some((key, fields)) = text.split_once(',') else { return text.parse() };
        let category: Self = key.parse()?;
        match Wording::read(fields).filter(|wording| category.is_spelt_by(wording)) {
            Some(wording) => Ok(category.worded(wording)),
            None => text.parse(),
        }
    }
}

impl From<Category> for String {
    fn from(category: Category) -> Self {
        match category.wording() {
            Some(wording) => format!("{},{}", category.key(), wording.fields()),
            None => category.key(),
        }
    }
}
