//! The words of a question, without what a tool has put round them.

use induction::limits::cut;
use induction::text::lexicon;

use super::question::Asked;

/// How many of a text's words name something that an argument could be about.
pub(crate) fn animals_in(text: &str) -> usize {
    let is_animal =
        |word: &&str| word.len() > 2 && lexicon::class_of(&lexicon::singular(&word.to_lowercase())).is_some();
    cut(text, 2_000).split(|c: char| !c.is_alphabetic()).filter(is_animal).count()
}

/// The argument in a text that people were shown, which may be HTML.
pub(crate) fn argument_shown(text: &str) -> Option<induction::Argument> {
    let is_tag = |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
    let words: Vec<&str> = text
        .split('<')
        .enumerate()
        .map(|(at, part)| part.split_once('>').filter(|_| at > 0 && is_tag(part)).map_or(part, |(_, rest)| rest))
        .collect();
    if let Asked::Rating(argument) = Asked::in_text(words.join(" ").trim())? { Some(argument) } else { None }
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
