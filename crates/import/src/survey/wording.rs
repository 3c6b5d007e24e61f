//! The words of a question, without what a tool has put round them.

use induction::limits::cut;
use induction::text::lexicon;
use induction::{Argument, ArgumentError};

use super::question::Asked;

/// How many of a text's words name something that an argument could be about.
pub(crate) fn animals_in(text: &str) -> usize {
    let is_animal =
        |word: &&str| word.len() > 2 && lexicon::class_of(&lexicon::singular(&word.to_lowercase())).is_some();
    cut(text, 2_000).split(|c: char| !c.is_alphabetic()).filter(is_animal).count()
}

/// A text that people were shown, which may be HTML.
fn without_tags(text: &str) -> String {
    let is_tag = |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
    let mut parts = text.split('<');
    let mut words = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('>').filter(|_| is_tag(part)) {
            Some((_, rest)) => words.extend([" ", rest]),
            None => words.extend(["<", part]),
        }
    }
    words.trim().to_owned()
}

fn argument_asked(text: &str) -> Option<Argument> {
    if let Asked::Rating(argument) = Asked::in_text(text)? { Some(argument) } else { None }
}

/// The argument in a cell, as a survey asks it or as its author typed it.
pub(crate) fn whole_argument(cell: &str) -> Result<Argument, ArgumentError> {
    let text = without_tags(cell);
    match (argument_asked(&text), Argument::from_sentence(&text)) {
        // A survey's question is read in lower case, which loses the capitals of names.
        (Some(asked), Ok(typed)) if differ_only_in_capitals(&asked, &typed) => Ok(typed),
        (Some(asked), _) => Ok(asked),
        (None, typed) => typed,
    }
}

fn differ_only_in_capitals(one: &Argument, other: &Argument) -> bool {
    let said = |argument: &Argument| argument.property().map(|property| property.predicate().to_lowercase());
    said(one) == said(other) && one.categories().eq(other.categories()) && one.lacking() == other.lacking()
}

/// "Time to finish" and "You have read it. Do you have questions?" can be read as arguments too, but neither draws a
/// conclusion nor says one thing of two subjects.
pub(crate) fn is_surely_an_argument(cell: &str) -> bool {
    let text = without_tags(cell);
    let is_sure = |typed: Argument| could_be_an_argument(&text) || typed.property().is_some_and(|said| !said.has_gap());
    argument_asked(&text).is_some() || Argument::from_sentence(&text).is_ok_and(is_sure)
}

/// A question without the code that a survey tool puts before it, as in "(item3)" or "G01Q02.", or a slider's " - 1".
pub(super) fn without_codes(text: &str) -> &str {
    let text = text.strip_suffix(" - 1").unwrap_or(text);
    let is_code = |word: &str| {
        word.ends_with(['.', ')', ':'])
            && (word.contains(|c: char| c.is_ascii_digit()) || (word.starts_with('(') && word.len() > 3))
    };
    text.split_once(' ').filter(|(first, _)| is_code(first)).map_or(text, |(_, rest)| rest)
}

/// Whether a text draws a conclusion, or names several things that an argument could be about.
pub(crate) fn could_be_an_argument(text: &str) -> bool {
    let start = cut(text, 2_000).to_lowercase();
    [", so ", ". so ", "therefore", "->", "→", "is it that"].iter().any(|mark| start.contains(mark))
        || animals_in(text) > 1
}
