//! What one line of a reply says, once its formatting is gone.

/// Words that may stand before a question's number.
const NUMBERED: [&str; 7] = ["pair", "question", "q", "item", "argument", "place", "rank"];
const LATEX: [&str; 5] = ["\\boxed", "\\textbf", "\\mathbf", "\\mathrm", "\\text"];
/// Marks that can change what an answer means. Any other is formatting.
const MARKS: &str = "/?%";

/// What an answer may be. Either way it is a number from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// One of the first so many letters.
    Letters(u8),
    /// A whole number from 1 to this.
    Scale(u8),
}

/// A line's words and numbers. "1A" is two of them, and "4.5", "4,5" and "4-5" are one each.
pub(super) fn words_in(line: &str) -> Vec<String> {
    let characters: Vec<char> =
        LATEX.iter().fold(line.to_owned(), |line, command| line.replace(command, "")).chars().collect();
    let (mut words, mut is_open) = (Vec::<String>::new(), false);
    for (at, &character) in characters.iter().enumerate() {
        let last = words.last().filter(|_| is_open).and_then(|word| word.chars().next());
        let is_in_number = ".,-–".contains(character) && characters.get(at + 1).is_some_and(char::is_ascii_digit);
        let continues = match last {
            Some(first) if first.is_ascii_digit() => character.is_ascii_digit() || is_in_number,
            Some(first) if first.is_alphabetic() => character.is_alphabetic() || "'’".contains(character),
            _ => false,
        };
        is_open = continues || character.is_alphanumeric();
        match words.last_mut() {
            Some(word) if continues => word.push(character),
            _ if is_open || MARKS.contains(character) => words.push(character.to_string()),
            _ => {}
        }
    }
    words
}

pub(super) fn is_any(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

/// The question, from 0, whose number the words start with, and what follows it.
pub(super) fn numbered(words: &[String]) -> Option<(usize, &[String])> {
    let (number, rest) = match words {
        // "1. Pair 1: A" has a list's number too.
        [_, name, number, rest @ ..] | [name, number, rest @ ..]
            if is_any(name, &NUMBERED) && number.parse::<usize>().is_ok() =>
        {
            (number, rest)
        }
        [number, rest @ ..] => (number, rest),
        [] => return None,
    };
    Some((number.parse::<usize>().ok()?.checked_sub(1)?, rest))
}

impl Format {
    pub fn highest(self) -> u8 {
        let (Self::Letters(highest) | Self::Scale(highest)) = self;
        highest
    }

    /// An answer as the prompt asks for it.
    pub fn spell(self, answer: u8) -> String {
        match self {
            Self::Letters(_) => char::from(b'@'.saturating_add(answer)).to_string(),
            Self::Scale(_) => answer.to_string(),
        }
    }

    fn value_of(self, word: &str) -> Option<u8> {
        (1..=self.highest()).find(|&answer| self.spell(answer) == word)
    }

    /// The answer that the words start with, and what follows it.
    fn answer_in(self, words: &[String]) -> Option<(u8, &[String])> {
        let is_titled =
            matches!(self, Self::Letters(_)) && words.first().is_some_and(|word| is_any(word, &["argument", "option"]));
        let (first, rest) = words[usize::from(is_titled)..].split_first()?;
        // Only by itself is "a" no article.
        let answer = self.value_of(&if rest.is_empty() { first.to_uppercase() } else { first.clone() })?;
        let is_top = |top: &String| self == Self::Scale(top.parse().unwrap_or(0));
        match rest {
            [over, top, rest @ ..] if over == "/" && is_top(top) => Some((answer, rest)),
            [out, of, top, rest @ ..] if out == "out" && of == "of" && is_top(top) => Some((answer, rest)),
            [mark, ..] if MARKS.contains(mark.as_str()) || mark == "out" => None,
            _ => Some((answer, rest)),
        }
    }

    /// An answer with nothing beside it.
    pub(super) fn bare(self, words: &[String]) -> Option<u8> {
        self.answer_in(words).filter(|(_, rest)| rest.is_empty()).map(|(answer, _)| answer)
    }

    /// Questions with their answers, if the line holds those and nothing else: "1: A", "Pair 1: A Pair 2: B".
    pub(super) fn entries(self, mut words: &[String]) -> Option<Vec<(usize, u8)>> {
        let mut entries: Vec<(usize, u8)> = Vec::new();
        while !words.is_empty() {
            let (question, rest) =
                numbered(words).filter(|(question, _)| entries.last().is_none_or(|last| last.0 < *question))?;
            let (answer, rest) = self.answer_in(rest)?;
            entries.push((question, answer));
            words = rest;
        }
        Some(entries).filter(|entries| !entries.is_empty())
    }

    /// The answer that some prose starts with or labels as one, unless it also names another.
    pub(super) fn proposal(self, words: &[String], may_lead: bool) -> Option<u8> {
        let label = words.iter().rposition(|word| is_any(word, &["answer", "rating", "choice"]));
        let labelled = label.and_then(|label| self.answer_in(&words[label + 1..]));
        let (answer, rest) = labelled.or_else(|| self.answer_in(words).filter(|_| may_lead))?;
        let is_against = |word: &String| {
            self.value_of(word).is_some_and(|other| other != answer)
                || is_any(word, &["not", "less", "weaker", "worse"])
        };
        (!rest.iter().any(is_against)).then_some(answer)
    }
}
