//! An argument as the sentences that people read.

use super::error::ArgumentError;
use super::framing::is_unprintable;
use super::wording::{Number, Sort};
use super::{Argument, list_in_words};
use crate::limits::MAX_SENTENCE_CHARS;
use crate::{Category, Property, capitalise};

pub(crate) const THEREFORE: &str = "Therefore, ";

/// One sentence, in three parts, so that a page can stress the things.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    pub before: String,
    pub things: String,
    pub after: String,
}

impl Line {
    pub fn text(&self) -> String {
        format!("{}{}{}", self.before, self.things, self.after)
    }

    fn about(word: &Category, property: &Property, opening: &str) -> Self {
        let (before, after) = property.around(word.number());
        let (mut before, mut things) = (format!("{opening}{before}"), word.written());
        // "iPhones" keep their small letter.
        let has_own_case = word.sort() == Sort::Name && things.contains(char::is_uppercase) && things == word.plural();
        if !before.is_empty() {
            before = capitalise(&before);
        } else if !has_own_case {
            things = capitalise(&things);
        }
        Self { before, things, after: format!("{after}.") }
    }

    /// What an author typed, with the same things stressed if they are still there.
    fn typed_over(&self, typed: &str) -> Self {
        match typed.split_once(&self.things) {
            Some((before, after)) => {
                Self { before: before.to_owned(), things: self.things.clone(), after: after.to_owned() }
            }
            None => Self { before: typed.to_owned(), ..Self::default() },
        }
    }
}

/// The author's words for some things, and what a verb must agree with.
pub(crate) fn subject(words: &[Category]) -> (String, Number) {
    let number = if let [only] = words { only.number() } else { Number::Plural };
    (list_in_words(&words.iter().map(Category::written).collect::<Vec<_>>()), number)
}

impl Argument {
    /// The same for those that lack the property. A class has no "all", since "all birds do not" could mean that some do.
    pub(crate) fn lacking_subject(&self) -> Option<(String, Number)> {
        let without_all = |word: &Category| if word.phrase() == word.plural() { word.written() } else { word.plural() };
        let words: Vec<String> = self.lacking().iter().map(without_all).collect();
        (!words.is_empty()).then(|| (list_in_words(&words), subject(self.lacking()).1))
    }

    /// The sentences that we make: one for each premise, one for any negative premises, and the conclusion.
    pub fn our_lines(&self) -> Vec<Line> {
        let property = self.property().cloned().unwrap_or_else(Property::blank);
        let mut lines: Vec<Line> = self.premises().iter().map(|word| Line::about(word, &property, "")).collect();
        if let Some((things, _)) = self.lacking_subject() {
            lines.push(Line { before: "That is not true of ".to_owned(), things, after: ".".to_owned() });
        }
        lines.push(Line::about(self.conclusion(), &property, THEREFORE));
        lines
    }

    /// The sentences as people read them: ours, unless the author has typed over them.
    pub fn lines(&self) -> Vec<Line> {
        let mut lines = self.our_lines();
        for (line, typed) in lines.iter_mut().zip(self.sentences()).filter(|(_, typed)| !typed.is_empty()) {
            *line = line.typed_over(typed);
        }
        lines
    }

    /// What the author typed over each line. It is empty for a line that was left alone, and if all were.
    pub fn sentences(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.sentences)
    }

    /// The argument with these sentences in place of its lines. An empty one leaves its line as it is.
    pub fn with_sentences(self, mut sentences: Vec<String>) -> Result<Self, ArgumentError> {
        if sentences.iter().all(|sentence| sentence.trim().is_empty()) {
            return Ok(if self.sentences().is_empty() {
                self
            } else {
                self.with_extras(|extras| extras.sentences.clear())
            });
        }
        sentences.resize(self.our_lines().len(), String::new());
        for sentence in &mut sentences {
            *sentence = sentence.split_whitespace().collect::<Vec<_>>().join(" ");
            if sentence.chars().nth(MAX_SENTENCE_CHARS).is_some() || sentence.contains(is_unprintable) {
                return Err(ArgumentError::BadSentence);
            }
        }
        Ok(self.with_extras(|extras| extras.sentences = sentences))
    }

    /// Whether it holds any words that the first releases could not store.
    pub fn has_own_wording(&self) -> bool {
        !self.sentences().is_empty()
            || self.categories().any(Category::has_own_wording)
            || self.property().is_some_and(Property::is_new_in_form)
    }

    /// The same argument, with its things in the words of the paper's prompts.
    #[must_use]
    pub fn unworded(&self) -> Self {
        self.map(Category::unworded)
    }
}
