//! A line of a chat reply as words, numbers and marks, without its formatting.

/// Words that may stand before a question's number.
const NUMBERED: [&str; 9] = ["pair", "question", "q", "item", "argument", "no", "number", "place", "rank"];
const LATEX: [&str; 5] = ["\\boxed", "\\textbf", "\\mathbf", "\\mathrm", "\\text"];

/// Dashes, colons and arrows each get one spelling. Emphasis, bullets, quotes and emoji become spaces.
fn plain(character: char) -> char {
    match character {
        '–' | '—' | '−' | '‑' => '-',
        '：' => ':',
        '’' => '\'',
        '→' | '⇒' | '➡' | '👉' => '→',
        '.' | ',' | ':' | ';' | '-' | '(' | ')' | '/' | '=' | '?' | '!' | '\'' | '>' | '<' | '%' | '&' => character,
        _ if character.is_alphanumeric() => character,
        _ => ' ',
    }
}

/// Search engines' chatbots put marks such as "[1]" after a claim.
fn without_citations(line: &str) -> String {
    let mut pieces = line.split('[');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let cites = |(number, _): &(&str, &str)| {
            number.parse::<u8>().is_ok()
                && kept.trim_end().ends_with(|c: char| c.is_alphanumeric() || "*.)".contains(c))
        };
        let rest = piece.split_once(']').filter(cites).map_or(piece, |(_, rest)| rest);
        kept.extend([" ", rest]);
    }
    kept
}

pub(super) fn words_in(line: &str) -> Vec<String> {
    let line = without_citations(line).replace("->", "→").replace("=>", "→");
    let line = LATEX.iter().fold(line, |line, command| line.replace(command, ""));
    let characters: Vec<char> = line.chars().map(plain).collect();
    let mut words: Vec<String> = Vec::new();
    for (at, &character) in characters.iter().enumerate() {
        let (before, after) = (at.checked_sub(1).map(|before| characters[before]), characters.get(at + 1).copied());
        let is_between = |test: fn(char) -> bool| before.is_some_and(test) && after.is_some_and(test);
        let continues = |joiner: char, test: fn(char) -> bool| {
            let is_after_joiner = before == Some(joiner) && words.last().is_some_and(|word| word.len() > 1);
            (character == joiner && is_between(test))
                || (test(character) && (before.is_some_and(test) || is_after_joiner))
        };
        let is_joined = continues('.', |c| c.is_ascii_digit()) || continues('\'', char::is_alphabetic);
        match words.last_mut() {
            Some(word) if is_joined => word.push(character),
            _ if matches!(character, ' ' | '\'') => {}
            _ => words.push(character.to_string()),
        }
    }
    let bullets = words.iter().take_while(|word| matches!(word.as_str(), "-" | ">")).count();
    words.split_off(bullets)
}

pub(super) fn is_any(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| word.eq_ignore_ascii_case(choice))
}

pub(super) fn starts_with_any(words: &[String], choices: &[&str]) -> bool {
    words.first().is_some_and(|word| is_any(word, choices))
}

pub(super) fn without<'a>(mut words: &'a [String], leading: &[&str]) -> &'a [String] {
    while starts_with_any(words, leading) {
        words = &words[1..];
    }
    words
}

/// The question, from 0, whose number the words start with, and what follows it. "3 premises" starts with none.
pub(super) fn numbered(words: &[String]) -> Option<(usize, &[String])> {
    const MARKS: [&str; 6] = [":", ".", ")", "-", "=", "→"];
    let words = without(words, &["("]);
    let is_named = starts_with_any(words, &NUMBERED);
    let (number, rest) = if is_named { without(&words[1..], &[".", ":"]) } else { words }.split_first()?;
    let is_letter = |word: &String| word.len() == 1 && word.chars().all(|c| c.is_ascii_uppercase());
    let is_number = is_named || rest.is_empty() || starts_with_any(rest, &MARKS) || is_letter(&rest[0]);
    Some((number.parse::<usize>().ok()?.checked_sub(1)?, without(rest, &MARKS))).filter(|_| is_number)
}
