//! Finds the categories in what people type: lists, bracketed lists and whole sentences.

use rustc_hash::FxHashMap;

use crate::argument::category::ZERO_WIDTH_SPACE;
use crate::limits::{MAX_PREMISES, MAX_WORD_CHARS, cut};
use crate::text::clauses;
use crate::{Argument, ArgumentError, Category, Property};

/// Keeps the reader's memory flat, however many different words a file has.
const MAX_REMEMBERED_PHRASES: usize = 20_000;
/// Anything longer is refused as a name without being unwrapped, which bounds the depth of unwrapping.
const MAX_WRAPPED_BYTES: usize = 8 * MAX_WORD_CHARS;
const MAX_PHRASE_BYTES: usize = 4 * MAX_PREMISES * MAX_WORD_CHARS;

/// What some text says of the categories that it names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Premises {
    pub having: Vec<Category>,
    pub lacking: Vec<Category>,
    /// The property, if the text is a sentence that names one.
    pub property: Option<Property>,
}

impl Premises {
    /// These categories, which have the property.
    pub fn having(having: Vec<Category>) -> Self {
        Self { having, ..Self::default() }
    }

    fn absorb(&mut self, other: &Self) -> Result<(), ArgumentError> {
        self.having.extend_from_slice(&other.having);
        self.lacking.extend_from_slice(&other.lacking);
        self.agree_on(other.property.as_ref())
    }

    fn agree_on(&mut self, property: Option<&Property>) -> Result<(), ArgumentError> {
        match (&self.property, property) {
            (Some(known), Some(other)) if !known.is_same_as(other) => {
                let [known, other] = [known, other].map(|property| cut(property.predicate(), 60));
                return Err(ArgumentError::DifferentProperties(known, other));
            }
            (None, _) => self.property = property.cloned(),
            _ => {}
        }
        Ok(())
    }
}

/// The categories that `phrase` names, in order. A denial is refused.
pub fn categories_in(phrase: &str) -> Result<Vec<Category>, ArgumentError> {
    let Premises { having, lacking, .. } = premises_in(phrase)?;
    if lacking.is_empty() { Ok(having) } else { Err(ArgumentError::Negated(cut(phrase.trim(), 60))) }
}

/// Who has the property and who lacks it, in a list such as `lion + not zebra` or in sentences.
pub fn premises_in(phrase: &str) -> Result<Premises, ArgumentError> {
    if phrase.len() > MAX_PHRASE_BYTES {
        let is_list = phrase.matches([',', ';', '+']).nth(MAX_PREMISES).is_some();
        return Err(if is_list { ArgumentError::TooManyPremises } else { ArgumentError::NameTooLong(cut(phrase, 40)) });
    }
    let mut premises = Premises::default();
    for sentence in one_sentence_to_a_line(&phrase.to_lowercase()).split(['\n', '\r', '+', ';', '|']) {
        let said = clauses::read(sentence.trim_end_matches(|c| is_wrapping(c) || c == '!'))?;
        let shown = || cut(sentence.trim(), 60);
        let mut own = Premises::default();
        for predicate in &said.predicates {
            let predicate = as_typed(predicate.trim_end_matches(|c| is_wrapping(c) || c == ']'), phrase);
            own.agree_on(Some(&Property::from_predicate(predicate)?))
                .map_err(|_| ArgumentError::SeveralClauses(shown()))?;
        }
        for (part, lacks) in &said.names {
            let mut named = match bare(part) {
                "" => continue,
                // Quotes and brackets may have hidden an "and", a "not" or a "therefore".
                name if name != part && name.len() <= MAX_WRAPPED_BYTES => premises_in(name)?,
                name => Premises::having(vec![one_name(name, sentence)?]),
            };
            if *lacks && !named.lacking.is_empty() {
                return Err(ArgumentError::Unclear(shown()));
            } else if *lacks {
                named.lacking = std::mem::take(&mut named.having);
            }
            own.absorb(&named)?;
        }
        premises.absorb(&own)?;
    }
    Ok(premises)
}

fn one_name(name: &str, sentence: &str) -> Result<Category, ArgumentError> {
    let category: Category = name.parse()?;
    if category.name().split(' ').any(clauses::is_separator) {
        return Err(ArgumentError::Separator(cut(category.name(), 40)));
    }
    if clauses::hides_a_denial(name) {
        return Err(ArgumentError::Unclear(cut(sentence.trim(), 60)));
    }
    Ok(category)
}

/// Lower-case words with the capitals that they have in `typed`, as "vitamin K" needs.
pub(crate) fn as_typed<'a>(words: &'a str, typed: &'a str) -> &'a str {
    typed.to_ascii_lowercase().find(words).map_or(words, |at| &typed[at..at + words.len()])
}

fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "\"'“”‘’.?".contains(c)
}

/// A name without its quotes, and without the brackets around it or around the list that it is in.
fn bare(part: &str) -> &str {
    let name = part.trim_matches(is_wrapping);
    let peeled = |(open, close): (char, char)| {
        let (opens, closes) = (name.matches(open).count(), name.matches(close).count());
        let inside = name.strip_prefix(open).filter(|rest| opens > closes || rest.ends_with(close));
        inside.or(name.strip_suffix(close).filter(|_| closes > opens))
    };
    let is_short = name.len() <= MAX_WRAPPED_BYTES;
    [('[', ']'), ('(', ')'), ('{', '}')].into_iter().filter(|_| is_short).find_map(peeled).map_or(name, bare)
}

/// A full stop ends a sentence only in prose, and not in a name such as "st. bernard".
fn one_sentence_to_a_line(text: &str) -> String {
    let is_space = |c: char| c == ZERO_WIDTH_SPACE || (c.is_whitespace() && !matches!(c, '\n' | '\r'));
    let spaced = text.replace(is_space, " ");
    let is_prose = spaced.contains(". ") && (spaced.trim_end().ends_with('.') || clauses::has_verb(&spaced));
    if is_prose { spaced.replace(". ", "\n") } else { spaced }
}

impl Argument {
    /// Reads an argument as people write one: a list, or whole sentences. Its property stays blank.
    ///
    /// ```
    /// # use crate::Argument;
    /// let typed = Argument::parse("Lions and giraffes have sesamoid bones.", "Rabbits")?;
    /// assert_eq!(typed, Argument::parse("lion + giraffe", "rabbit")?);
    /// # Ok::<(), crate::ArgumentError>(())
    /// ```
    pub fn parse(premises: &str, conclusion: &str) -> Result<Self, ArgumentError> {
        ArgumentReader::default().read([premises], conclusion)
    }
}

/// Reads many arguments quickly, by remembering the phrases that it has seen.
#[derive(Debug, Default)]
pub struct ArgumentReader {
    seen: FxHashMap<Box<str>, Premises>,
    unused_property: Option<Property>,
}

impl ArgumentReader {
    /// Reads the cells of one row. Each premise cell may name any number of premises.
    ///
    /// Sentences must agree on their property, but the argument's stays blank: see [`Self::unused_property`].
    pub fn read<'a>(
        &mut self,
        premise_cells: impl IntoIterator<Item = &'a str>,
        conclusion: &str,
    ) -> Result<Argument, ArgumentError> {
        let argument = self.read_about(None, premise_cells, conclusion)?;
        if self.unused_property.is_none() {
            self.unused_property = argument.property().cloned();
        }
        Ok(argument.with_property(None))
    }

    /// As [`Self::read`], and the argument is about `property`, or else about the one that its sentences name.
    pub fn read_about<'a>(
        &mut self,
        property: Option<Property>,
        premise_cells: impl IntoIterator<Item = &'a str>,
        conclusion: &str,
    ) -> Result<Argument, ArgumentError> {
        let mut premises = Premises { having: Vec::with_capacity(4), lacking: Vec::new(), property };
        for phrase in premise_cells.into_iter().flat_map(|cell| cell.split('+')) {
            self.with_premises(phrase, |found| premises.absorb(found))??;
            if premises.having.len() + premises.lacking.len() > MAX_PREMISES {
                return Err(ArgumentError::TooManyPremises);
            }
        }
        if premises.having.is_empty() && premises.lacking.is_empty() {
            return Err(ArgumentError::NoPremises);
        }
        let conclusion = self.with_premises(conclusion, |found| match &found.having[..] {
            _ if !found.lacking.is_empty() => Err(ArgumentError::Negated(cut(conclusion.trim(), 60))),
            [] => Err(ArgumentError::NoConclusion),
            [one] => premises.agree_on(found.property.as_ref()).map(|()| one.clone()),
            _ => Err(ArgumentError::SeveralConclusions(cut(conclusion, 60))),
        })??;
        Ok(Argument::with_lacking(premises.having, premises.lacking, conclusion)?.with_property(premises.property))
    }

    /// The first real property that [`Self::read`] met in a sentence and left out, so that the user can be told.
    pub fn unused_property(&self) -> Option<&Property> {
        self.unused_property.as_ref()
    }

    fn with_premises<T>(&mut self, phrase: &str, take: impl FnOnce(&Premises) -> T) -> Result<T, ArgumentError> {
        if let Some(found) = self.seen.get(phrase) {
            return Ok(take(found));
        }
        let found = premises_in(phrase)?;
        let taken = take(&found);
        if self.seen.len() >= MAX_REMEMBERED_PHRASES {
            self.seen.clear();
        }
        if phrase.len() <= 2 * MAX_WORD_CHARS {
            self.seen.insert(phrase.into(), found);
        }
        Ok(taken)
    }
}
