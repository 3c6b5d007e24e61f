//! What one column of a survey asks, read from its question's text where that is clear.

use std::fmt;

use induction::text::lexicon;
use induction::{Argument, ArgumentError, Category};

use crate::numbers::is_no_name;

const MAX_TEXT_BYTES: usize = 2_000;
/// Each stands where "therefore" could.
const LEAD_INS: [&str; 17] = [
    "what is the likelihood that",
    "how likely it is that",
    "how likely you think it is that",
    "how likely do you think it is that",
    "how likely is it that",
    "how probable is it that",
    "how sure are you that",
    "how confident are you that",
    "what is the probability that",
    "what is the chance that",
    "how likely are",
    "how likely is",
    "do you think that",
    "do you think",
    "conclusion:",
    "claim:",
    "∴",
];
const FILLERS: [&str; 20] = [
    "premises:",
    "premise:",
    "facts:",
    "fact:",
    "suppose that",
    "imagine that",
    "you learn that",
    "given that",
    "given this,",
    "premise 1:",
    "premise 2:",
    "premise 3:",
    "fact 1:",
    "fact 2:",
    "fact 3:",
    "knowing that",
    "you know that",
    "assume that",
    "scientists have discovered that",
    "scientists have found that",
];
/// How a sentence starts that only tells people what to do.
const INSTRUCTIONS: [&str; 13] = [
    "how strong",
    "how convincing",
    "how good",
    "rate ",
    "please ",
    "press ",
    "on a scale",
    "consider the",
    "read the",
    "which argument",
    "which is",
    "which of",
    "choose ",
];
/// No category has one of these in its name, so a reading with one has gone wrong.
const NO_NAMES: [&str; 31] = [
    "some",
    "most",
    "any",
    "other",
    "a",
    "an",
    "so",
    "therefore",
    "these",
    "they",
    "following",
    "how",
    "what",
    "which",
    "you",
    "your",
    "i",
    "the",
    "this",
    "that",
    "it",
    "is",
    "are",
    "to",
    "have",
    "has",
    "or",
    "vs",
    "likely",
    "argument",
    "please",
];
/// A quiz or a timer repeats a question's text over columns that hold no answers.
const BESIDE_ANSWERS: [&str; 9] = [
    "points - ",
    "feedback - ",
    "[score]",
    "[feedback]",
    "display order",
    "first click",
    "last click",
    "page submit",
    "click count",
];
/// What stands for each of a grid's rows in the question above them.
const PLACEHOLDERS: [&str; 7] = [
    " each of these animals ",
    " each of the following animals ",
    " each of the following ",
    " the following animals ",
    " each of these ",
    " these animals ",
    " these ",
];
/// With one of these, a sentence says more than who has a property, and the rest of it must not be dropped.
const QUALIFIERS: [&str; 2] = ["only", "that"];
const OPTION_LABELS: [[&str; 2]; 5] =
    [["argument a", "argument b"], ["argument 1", "argument 2"], ["(a)", "(b)"], [" a)", " b)"], [" a:", " b:"]];

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Asked {
    Rating(Argument),
    /// The first is the one meant to be the stronger.
    Choice(Argument, Argument),
    Similarity(Category, Category),
}

/// Prints what [`Asked::typed`] reads back.
impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rating(argument) => write!(f, "{argument}"),
            Self::Choice(first, second) => write!(f, "{first} vs {second}"),
            Self::Similarity(a, b) => write!(f, "{a} ~ {b}"),
        }
    }
}

impl Asked {
    /// A correction that gives only the things keeps the property that the question named.
    pub fn correcting(self, earlier: Option<&Self>) -> Self {
        let Some(Self::Rating(earlier) | Self::Choice(earlier, _)) = earlier else { return self };
        let keep = |argument: Argument| {
            let property = argument.property().or(earlier.property()).cloned();
            argument.with_property(property)
        };
        match self {
            Self::Rating(argument) => Self::Rating(keep(argument)),
            Self::Choice(first, second) => Self::Choice(keep(first), keep(second)),
            Self::Similarity(..) => self,
        }
    }

    /// What the user typed for a column, which is taken at its word.
    pub fn typed(text: &str) -> Result<Self, ArgumentError> {
        if let Some((a, b)) = text.split_once('~') {
            return Ok(Self::Similarity(a.parse()?, b.parse()?));
        }
        match text.split_once(" vs ") {
            Some((first, second)) => {
                Ok(Self::Choice(Argument::from_sentence(first)?, Argument::from_sentence(second)?))
            }
            None => Argument::from_sentence(text).map(Self::Rating),
        }
    }

    /// `None` unless the text clearly asks one thing.
    pub fn in_text(text: &str) -> Option<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return None;
        }
        let text = text.to_lowercase().replace('\u{a0}', " ");
        if is_beside_answers(&text) {
            return None;
        }
        // A difference runs the other way from a similarity, so the user must say what it is.
        if ["dissimilar", "how different"].iter().any(|word| text.contains(word)) {
            return None;
        }
        let asks_similarity = text.contains("similar") || text.contains("alike");
        let (stem, row) = split_grid_row(without_number(&text));
        if asks_similarity {
            return row.and_then(similarity_in).or_else(|| similarity_in(without_number(&text)));
        }
        let filled = |row| {
            PLACEHOLDERS
                .iter()
                .find(|words| stem.contains(*words))
                .map(|words| stem.replacen(words, &format!(" {row} "), 1))
        };
        let whole = row.and_then(filled).unwrap_or_else(|| format!("{stem} {}", row.unwrap_or_default()));
        // A grid's row may hold the whole argument, or only the conclusion to the premises above it.
        let readings = [Some(whole.as_str()), row.filter(|_| argument_in(stem).is_none())];
        readings.into_iter().flatten().find_map(|text| choice_in(text).or_else(|| argument_in(text).map(Self::Rating)))
    }
}

pub(super) fn is_beside_answers(text: &str) -> bool {
    let text = text.to_lowercase();
    BESIDE_ANSWERS.iter().any(|mark| text.starts_with(mark) || text.ends_with(mark))
}

/// Without the "3." or "Q03_" that a survey tool puts first.
fn without_number(text: &str) -> &str {
    let rest = text.trim().trim_start_matches("question ").trim_start_matches(['q', '(']);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    if after.len() == rest.len() {
        return text.trim();
    }
    match after.strip_prefix('_') {
        // Moodle writes a grid's row as "Q01_name->row".
        Some(named) => named
            .split_once("->")
            .filter(|(name, _)| !name.ends_with(' ') && !is_known(name))
            .map_or(named, |(_, row)| row),
        None => after.trim_start_matches(['.', ')', ':', '-', ' ']),
    }
}

/// Google Forms writes a grid's row as "question [row]", and Qualtrics as "question - row".
fn split_grid_row(text: &str) -> (&str, Option<&str>) {
    let bracketed = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    bracketed.or_else(|| text.split_once(" - ")).map_or((text, None), |(stem, row)| (stem, Some(row)))
}

fn is_known(name: &str) -> bool {
    lexicon::entry(name.trim()).is_some()
}

fn is_plain(word: &Category) -> bool {
    let (name, words) = (word.name(), word.name().split(' '));
    let has_only_letters = name.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
    is_known(name)
        || (has_only_letters
            && !is_no_name(name)
            && words.clone().count() <= 2
            && !words.clone().any(|word| NO_NAMES.contains(&word)))
}

/// Without a scale in brackets, such as "(1 = weak, 7 = strong)".
fn without_scale(text: &str) -> String {
    let mut kept = String::new();
    for part in text.split_inclusive(')') {
        match part.split_once('(') {
            Some((before, inside)) if inside.contains(|c: char| c.is_ascii_digit()) => kept.push_str(before),
            _ => kept.push_str(part),
        }
    }
    kept
}

/// Papers draw a line between the premises and the conclusion.
fn with_line_as_therefore(text: &str) -> String {
    let is_line = |word: &str| word.len() >= 3 && word.chars().all(|c| "-_—─".contains(c)) && word != "—";
    text.split_inclusive(char::is_whitespace).map(|word| if is_line(word.trim()) { "∴ " } else { word }).collect()
}

/// The argument in a lower-case question or answer, if it clearly holds one.
pub(super) fn argument_in(text: &str) -> Option<Argument> {
    let mut text = with_line_as_therefore(&without_scale(text)).replace(['"', '“', '”'], "");
    for lead_in in LEAD_INS {
        text = text.replace(lead_in, "\ntherefore ");
    }
    for filler in FILLERS {
        text = text.replace(filler, " ");
    }
    let mut kept = String::new();
    for sentence in text.split_inclusive(['.', '?', '!', ':', '\n']).map(str::trim) {
        if !INSTRUCTIONS.iter().any(|start| sentence.starts_with(start)) {
            kept = format!("{kept} {}", sentence);
            kept.extend(sentence.ends_with(char::is_alphanumeric).then_some('.'));
        } else if sentence
            .split(|c: char| !c.is_alphabetic())
            .any(|word| is_known(word) && lexicon::class_of(&lexicon::singular(word)).is_some())
        {
            // Dropping this sentence could drop a premise.
            return None;
        }
    }
    if kept.split(|c: char| !c.is_alphabetic()).any(|word| QUALIFIERS.contains(&word)) {
        return None;
    }
    let marks = ["therefore", "→", "->", "=>", "⇒"].iter().map(|mark| kept.matches(mark).count()).sum::<usize>();
    let argument = Argument::from_sentence(kept.trim().trim_end_matches('.')).ok()?;
    // Without "therefore", a header such as "Time to finish" would pass for an argument.
    let is_sure = marks > 0 || argument.categories().all(|word| is_known(word.name())) || kept.contains(". do ");
    (is_sure && argument.categories().all(is_plain)).then_some(argument)
}

fn choice_in(text: &str) -> Option<Asked> {
    let text = format!(" {}", text.replace('\n', " \n "));
    let labelled = OPTION_LABELS.iter().filter_map(|[a, b]| text.split_once(a)?.1.split_once(b));
    let joined = [" vs. ", " vs ", " versus ", " or "].into_iter().filter_map(|word| text.split_once(word));
    let option =
        |text: &str| argument_in(text.trim_start_matches([':', '.', ')', ' ']).trim_end().trim_end_matches(" or"));
    labelled.chain(joined).find_map(|(first, second)| Some(Asked::Choice(option(first)?, option(second)?)))
}

fn similarity_in(text: &str) -> Option<Asked> {
    let text = without_scale(text);
    let starts = ["similar are ", "similar is ", "alike are ", "similarity between ", "similarity of ", "similarity:"];
    let after_start = starts.iter().find_map(|start| text.split_once(start)).map_or(&*text, |(_, rest)| rest);
    let last_clause = text.trim_end_matches(['?', '.', ' ']).rsplit(['?', ':']).next()?;
    let name = |text: &str| {
        let text = text.trim().trim_end_matches(" to each other");
        ["a ", "an "]
            .iter()
            .find_map(|article| text.strip_prefix(article))
            .unwrap_or(text)
            .parse()
            .ok()
            .filter(is_plain)
    };
    for pair in [after_start.split(['?', '.']).next()?, last_clause] {
        for joint in [" and ", " & ", " vs ", " - ", "–", " to ", "/", "~", ","] {
            if let Some((a, b)) = pair.split_once(joint).and_then(|(a, b)| name(a).zip(name(b))) {
                return Some(Asked::Similarity(a, b));
            }
        }
    }
    None
}
