//! Finds the result codes in a form's rows, and keeps nothing else of them.

use serde::{Deserialize, Serialize};

use super::answers::MAX_SYMBOLS;
use super::code::{PREFIX, symbols_in};
use super::{Answers, CodeError};

/// Fewer symbols than this after `SES1` are a mention of a code, or somebody's user name.
const FEWEST_SYMBOLS: usize = 8;

/// Which class's codes count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Class(u16),

    AllClasses,
}

/// A line that did not count, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub line: usize,
    pub reason: String,
}

/// The codes in pasted text or in one table. The other text, which may name students, is left behind.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoundCodes {
    /// The sheet's name, if a workbook has several.
    pub sheet: Option<String>,
    /// Each code with its line.
    pub codes: Vec<(usize, Answers)>,
    /// Lines with a damaged code, or with none.
    pub problems: Vec<Problem>,
}

impl FoundCodes {
    /// Reads pasted text, which may start with a form's header.
    pub fn in_text(text: &str) -> Self {
        let is_qualtrics_header = |line: &str| ["ImportId", "Response ID"].iter().any(|mark| line.contains(mark));
        let head: Vec<&str> = filled_lines(text).map(|(_, line)| line).take(3).collect();
        Self::under_headers(text, head.into_iter().rposition(is_qualtrics_header).map_or(1, |last| last + 1))
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answers> {
        self.codes.iter().map(|(_, answers)| answers)
    }

    /// Takes out the problems that are damaged codes, and returns their lines of `text`, to be corrected.
    pub fn take_damaged(&mut self, text: &str) -> Vec<String> {
        let lines: Vec<&str> = text.lines().collect();
        let damaged = self.problems.extract_if(.., |problem| problem.reason == CodeError::Damaged.to_string());
        let mut numbers: Vec<usize> = damaged.map(|problem| problem.line).collect();
        numbers.dedup();
        numbers.into_iter().filter_map(|number| Some((*lines.get(number - 1)?).to_owned())).collect()
    }

    /// The first `headers` lines need hold no code. One that does still counts, since a list may have no header.
    pub fn under_headers(text: &str, headers: usize) -> Self {
        let mut found = Self::default();
        let has_body = filled_lines(text).nth(headers).is_some();
        for (index, (line, content)) in filled_lines(text).enumerate() {
            let upper = content.to_ascii_uppercase();
            let mut codes = codes_in(&upper);
            if index >= headers && codes.is_empty() {
                codes.push(Err(CodeError::NotACode));
            }
            let gives_example =
                index < headers && has_body && ["CODE", "E.G", "EXAMPLE"].iter().any(|word| upper.contains(word));
            for code in codes {
                match code {
                    Ok(result) => found.codes.push((line, result)),
                    Err(_) if gives_example => {}
                    Err(error) => found.problems.push(Problem { line, reason: error.to_string() }),
                }
            }
        }
        found
    }
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| line.contains(char::is_alphanumeric))
}

/// Whether what follows `SES` was meant as a code, unlike "session", "SES1-XXXX" or the address ses23@example.edu.
fn resembles_code(after_prefix: &str) -> bool {
    let Some(rest) = after_prefix.strip_prefix(|c: char| c.is_ascii_digit()) else { return false };
    let rest: String = rest.chars().take(96).collect();
    let is_address = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "-._+".contains(c)).starts_with('@');
    let written = rest.split(|c: char| c.is_ascii() && !c.is_alphanumeric() && !"- ".contains(c)).next();
    let groups = written.unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|group| !group.is_empty());
    // A code that is typed without dashes is one word.
    let words = if rest.starts_with(char::is_alphanumeric) { 1 } else { usize::MAX };
    let symbols: String = groups.take(words).take_while(|group| group.len() >= 3).collect();
    !is_address && symbols.len() >= FEWEST_SYMBOLS && symbols.contains(|c: char| c.is_ascii_digit())
}

/// The codes in a line that is in capitals.
fn codes_in(upper: &str) -> Vec<Result<Answers, CodeError>> {
    let starts =
        upper.match_indices(PREFIX).map(|(at, _)| at).filter(|&at| !upper[..at].ends_with(char::is_alphanumeric));
    let mut codes = Vec::new();
    let mut read_up_to = 0;
    for start in starts {
        if start < read_up_to {
            continue;
        }
        // Text may follow a code on its line, so each length that a code can have is tried.
        let symbols = upper[start..].char_indices().take(3 * MAX_SYMBOLS).filter(|(_, c)| c.is_alphanumeric());
        let attempt = |length: usize| {
            let last = symbols.clone().take(PREFIX.len() + 1 + length).last();
            let end = last.map_or(start, |(at, c)| start + at + c.len_utf8());
            upper[start..end].parse::<Answers>().map(|result| (result, end))
        };
        let opening: String = upper[start + PREFIX.len()..].chars().take(32).collect();
        let [longer, shorter] = Answers::lengths(&symbols_in(&opening, 9));
        match attempt(longer).or_else(|_| attempt(shorter)) {
            Ok((result, end)) => {
                read_up_to = end;
                codes.push(Ok(result));
            }
            Err(error) if resembles_code(&upper[start + PREFIX.len()..]) => codes.push(Err(error)),
            Err(_) => {}
        }
    }
    codes
}
