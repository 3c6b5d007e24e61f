//! Finds the categories in what people type: lists, bracketed lists and whole sentences.

use rustc_hash::FxHashMap;

use super::alignment::Path;
use super::clauses::Shape;
use super::cost;
use super::naming::Setting;
use super::roles::{RELATIVES, Role};
use super::sentence::{MAX_CLAUSES, MAX_TOKENS, MOST_WEIGHED};
use super::token::Token;
use super::tokens::Text;
use super::word_classes::WordClasses;
use crate::argument::framing::is_denial;
use crate::argument::wording::Sort;
use crate::limits::{MAX_PREMISES, MAX_WORD_CHARS, cut};
use crate::{Argument, ArgumentError, Category, Property};

/// Keeps the reader's memory flat, however many different words a file has.
const MAX_REMEMBERED_PHRASES: usize = 20_000;
const MAX_PHRASE_BYTES: usize = MAX_PREMISES * MAX_WORD_CHARS;

/// What some text says of the categories that it names.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

impl Argument {
    /// The argument about `property`, which must agree with any that its own sentences named.
    pub fn about(self, property: Option<Property>) -> Result<Self, ArgumentError> {
        let mut said = Premises { property, ..Premises::default() };
        said.agree_on(self.property())?;
        Ok(self.with_property(said.property))
    }
}

/// The categories that `phrase` names, in order. A denial is refused.
pub fn categories_in(phrase: &str) -> Result<Vec<Category>, ArgumentError> {
    let Premises { having, lacking, .. } = premises_in(phrase)?;
    if lacking.is_empty() { Ok(having) } else { Err(ArgumentError::Negated(cut(phrase.trim(), 60))) }
}

/// Who has the property and who lacks it, in a list such as `lion + not zebra` or in sentences.
pub fn premises_in(phrase: &str) -> Result<Premises, ArgumentError> {
    WordClasses::bundled().premises(phrase)
}

impl WordClasses {
    /// As [`premises_in`], with this lexicon.
    pub fn premises(&self, phrase: &str) -> Result<Premises, ArgumentError> {
        if phrase.matches([',', ';', '+']).nth(MAX_PREMISES).is_some() {
            return Err(ArgumentError::TooManyPremises);
        }
        if phrase.len() > MAX_PHRASE_BYTES {
            return Err(ArgumentError::NameTooLong(cut(phrase, 40)));
        }
        let mut premises = Premises::default();
        for part in phrase.split(['+', '|']).map(str::trim).filter(|part| !part.is_empty()) {
            let found = if is_a_label(part) { Premises::having(vec![self.category(part)?]) } else { self.prose(part)? };
            premises.absorb(&found)?;
        }
        Ok(premises)
    }

    fn prose(&self, typed: &str) -> Result<Premises, ArgumentError> {
        let text = Text::new(typed, self);
        if text.tokens.iter().all(|token| token.joint().is_some()) {
            return Ok(Premises::default());
        }
        if text.tokens.len() > MAX_TOKENS {
            return self.in_parts(typed);
        }
        let unclear = || ArgumentError::Unclear(cut(typed, 60));
        let clauses = text.clauses(None, MAX_CLAUSES).ok_or_else(|| ArgumentError::TooLong(cut(typed, 40)))?;
        let mut paths = text.paths(&clauses);
        paths.truncate(MOST_WEIGHED);
        for path in &mut paths {
            text.charge_stray_names(path, None);
            // With nothing to line it up with, "lions have fur like tigers" is not about tigers alone.
            path.is_doubtful |= matches!(path.steps[..], [only] if only.clause.shape == Shape::Object);
        }
        paths.sort_by_key(|path| path.cost);
        // A table may call a thing anything: "jack in the box", "item #3".
        let says_nothing =
            |token: &Token| !matches!(token.role, Role::Auxiliary | Role::Not | Role::Joint(_)) && !token.is("- – — −");
        // Nor does the verb in "all things that can move".
        let relative = text.tokens.iter().skip(1).position(|token| token.is(RELATIVES)).map_or(usize::MAX, |at| at + 1);
        let is_in_name =
            |(at, token): (usize, &Token)| says_nothing(token) || (at > relative && token.role == Role::Auxiliary);
        // Python prints a list of one as ('name',).
        let is_a_tuple = typed.starts_with(['(', '[']) && typed.ends_with([')', ']']);
        let count = text.tokens.len() - usize::from(is_a_tuple && text.tokens[text.tokens.len() - 1].is(","));
        let name = if is_a_tuple { text.quote(0..count) } else { typed };
        let as_one_name = || match text.tokens[..count].iter().enumerate().all(is_in_name)
            && text.role(0) != Some(Role::Quantifier)
        {
            true => Ok(Premises::having(vec![self.category(name)?])),
            false => Err(paths.iter().take(3).find_map(|path| text.disagreement(&path.steps)).unwrap_or_else(unclear)),
        };
        let Some(best) = paths.first().filter(|best| !best.is_doubtful) else { return as_one_name() };
        let read = text.premises_on(best)?;
        let is_list = best.steps.iter().all(|step| step.clause.shape == Shape::Bare);
        let mut rivals = paths.iter().filter(|other| other.cost < best.cost + cost::MARGIN && !other.is_doubtful);
        let names_others = |other: Premises| (&other.having, &other.lacking) != (&read.having, &read.lacking);
        if !is_list && rivals.any(|other| text.premises_on(other).is_ok_and(names_others)) {
            return as_one_name();
        }
        Ok(read)
    }

    /// Text that is too long to line up at once: sentence by sentence, or else name by name.
    fn in_parts(&self, typed: &str) -> Result<Premises, ArgumentError> {
        let is_prose = typed.trim_end_matches('.').contains(". ") || typed.contains([';', '\n']);
        let parts: Vec<&str> =
            if is_prose { typed.split(['.', ';', '\n']).collect() } else { typed.split(',').collect() };
        if parts.len() == 1 {
            return Err(ArgumentError::NameTooLong(cut(typed, 40)));
        }
        let mut premises = Premises::default();
        for part in parts.into_iter().filter(|part| part.len() < typed.len()) {
            let found = self.premises(part)?;
            if !is_prose && (!found.lacking.is_empty() || found.property.is_some()) {
                return Err(ArgumentError::TooLong(cut(typed, 40)));
            }
            premises.absorb(&found)?;
        }
        Ok(premises)
    }
}

/// Whether a cell is one name, whatever marks it holds: "robin", "rock/pop", "<b>bold</b>".
fn is_a_label(text: &str) -> bool {
    let is_a_list =
        text.contains([',', ';']) || (text.starts_with(['{', '[', '(']) && text.ends_with(['}', ']', ')', '.']));
    let is_one_word = text.starts_with(char::is_alphanumeric)
        && text.trim_end_matches('.').ends_with(char::is_alphanumeric)
        && !text.contains(|c: char| c.is_whitespace() || c == '&');
    let is_code = text.starts_with(['<', '=', '@', '#', '{']);
    let is_a_denial = text.split_whitespace().any(|word| is_denial(&word.to_lowercase()));
    (is_one_word || is_code) && !is_a_list && !is_a_denial
}

impl Text<'_> {
    fn premises_on(&self, path: &Path) -> Result<Premises, ArgumentError> {
        let (mentions, property) = (self.mentions(&path.steps), self.property_of(&path.steps, None, false)?);
        let setting = Setting::of(property.as_ref());
        let mut premises = Premises { property, ..Premises::default() };

        for (mention, category) in mentions.iter().zip(self.categories(&mentions, setting)?) {
            if mention.lacks { &mut premises.lacking } else { &mut premises.having }.push(category);
        }
        Ok(premises)
    }
}

impl Argument {
    /// Reads an argument as people write one: a list, or whole sentences. Its property stays blank.
    ///
    /// ```
    /// # use induction::Argument;
    /// let typed = Argument::parse("Lions and giraffes have sesamoid bones.", "Rabbits")?;
    /// assert_eq!(typed, Argument::parse("lion + giraffe", "rabbit")?);
    /// # Ok::<(), induction::ArgumentError>(())
    /// ```
    pub fn parse(premises: &str, conclusion: &str) -> Result<Self, ArgumentError> {
        ArgumentReader::default().read([premises], conclusion)
    }

    /// For names that the program itself spells, joined by `+` or commas. It needs no lexicon.
    ///
    /// # Panics
    /// If they are no names, which is a bug.
    pub fn known(premises: &str, conclusion: &str) -> Self {
        let premises = premises.split(['+', ',']).map(Category::known).collect();
        Self::new(premises, Category::known(conclusion)).expect("a built-in argument is valid")
    }
}

/// Reads many arguments quickly, by remembering the phrases that it has seen.
#[derive(Debug, Default)]
pub struct ArgumentReader {
    seen: FxHashMap<Box<str>, Premises>,
}

impl ArgumentReader {
    /// Reads the cells of one row. Each premise cell may name any number of premises.
    ///
    /// Sentences must agree on their property, but the argument's stays blank.
    pub fn read<'a>(
        &mut self,
        premise_cells: impl IntoIterator<Item = &'a str> + Clone,
        conclusion: &str,
    ) -> Result<Argument, ArgumentError> {
        Ok(self.read_about(None, premise_cells, conclusion)?.with_property(None))
    }

    /// As [`Self::read`], and the argument is about `property`, or else about the one that its sentences name.
    pub fn read_about<'a>(
        &mut self,
        property: Option<Property>,
        premise_cells: impl IntoIterator<Item = &'a str> + Clone,
        conclusion: &str,
    ) -> Result<Argument, ArgumentError> {
        let mut premises = Premises { having: Vec::with_capacity(4), lacking: Vec::new(), property };
        for phrase in premise_cells.clone().into_iter().flat_map(|cell| cell.split('+')) {
            self.with_premises(phrase, |found| premises.absorb(found))??;
            if premises.having.len() + premises.lacking.len() > MAX_PREMISES {
                return Err(ArgumentError::TooManyPremises);
            }
        }
        if premises.having.is_empty() && premises.lacking.is_empty() {
            return Err(ArgumentError::NoPremises);
        }
        let mut concluded = self.with_premises(conclusion, Premises::clone)?;
        premises.agree_on(concluded.property.as_ref())?;
        // "Penguins don't fly" and "ostriches don't fly" are about not flying.
        if let Some(property) =
            premises.property.as_ref().filter(|_| concluded.having.is_empty() && !premises.lacking.is_empty())
        {
            premises =
                Premises { property: Some(property.denied()), having: premises.lacking, lacking: premises.having };
            concluded = Premises::having(concluded.lacking);
        }
        let concluded = match concluded.having.pop() {
            _ if !concluded.lacking.is_empty() => return Err(ArgumentError::Negated(cut(conclusion.trim(), 60))),
            None => return Err(ArgumentError::NoConclusion),
            Some(_) if !concluded.having.is_empty() => {
                return Err(ArgumentError::SeveralConclusions(cut(conclusion, 60)));
            }
            Some(only) => only,
        };
        let argument = Argument::with_lacking(premises.having, premises.lacking, concluded)?;
        let argument = with_unknown_words_as_animals(argument);
        let together = is_among_names(&argument).then(|| read_together(premise_cells, conclusion)).flatten();
        Ok(together.filter(|together| *together == argument).unwrap_or(argument).with_property(premises.property))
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

/// Whether it has both names and common nouns, which may then be names too. Many files capitalise every cell, so one
/// unknown word beside an animal is no proof.
fn is_among_names(argument: &Argument) -> bool {
    let is_a_name = |word: &&Category| {
        word.wording().is_some_and(|it| it.sort == Sort::Name && it.noun.contains(char::is_uppercase))
    };
    let names = argument.categories().filter(is_a_name).count();
    let animals = || argument.categories().filter(|word| word.sort() == Sort::Animal).count();
    names > 0 && names < argument.categories().count() && names > animals()
}

/// A row's cells as one list, in which "Apple" stands beside "Samsung".
fn read_together<'a>(premise_cells: impl IntoIterator<Item = &'a str>, conclusion: &str) -> Option<Argument> {
    let premises: Vec<&str> = premise_cells.into_iter().flat_map(|cell| cell.split('+')).collect();
    Argument::from_sentence(&format!("{} -> {conclusion}", premises.join(", "))).ok()
}

/// Each cell is read by itself, so only now can "quokka" be seen to stand among animals.
fn with_unknown_words_as_animals(argument: Argument) -> Argument {
    let is_unknown = |word: &Category| {
        word.wording().is_some_and(|it| it.sort != Sort::Animal && !it.noun.contains(char::is_uppercase))
            && WordClasses::bundled().common_noun(word.name()).is_none()
    };
    if argument.categories().any(|word| word.sort() == Sort::Animal) && argument.categories().any(is_unknown) {
        return argument.map(|word| if is_unknown(word) { word.unworded() } else { word.clone() });
    }
    argument
}
