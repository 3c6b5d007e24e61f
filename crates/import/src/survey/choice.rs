//! Answers to a choice between two arguments.

use induction::Argument;
use induction::limits::cut;
use induction::names::squash;

use super::question::{Asked, argument_in};
use crate::Row;
use crate::numbers::is_missing;

/// Whether the first argument was chosen: by its text, its letter or its number.
pub(super) fn chose_first(answer: &str, first: &Argument, second: &Argument) -> Result<bool, String> {
    if let Some(chosen) = argument_of(answer) {
        // An option may leave out the property that its question names.
        let is_named = |option: &Argument| chosen.to_string() == option.to_string();
        if chosen == *second || is_named(first) || is_named(second) {
            return Ok(chosen != *second && is_named(first));
        }
    } else {
        let label = squash(&cut(answer, 40));
        match label.trim_start_matches("argument").trim_start_matches("option") {
            "a" | "1" | "first" => return Ok(true),
            "b" | "2" | "second" => return Ok(false),
            _ => {}
        }
    }
    Err(format!(
        "\"{}\" is neither A or 1, nor B or 2, nor one of the two arguments; for graded answers, give the scale",
        cut(answer, 40)
    ))
}

fn argument_of(answer: &str) -> Option<Argument> {
    let answer = cut(answer, 2_000).to_lowercase();
    let unlabelled = answer.trim_start_matches("argument ").trim_start_matches('(').strip_prefix(['a', 'b', '1', '2']);
    argument_in(unlabelled.and_then(|rest| rest.strip_prefix([':', ')', '.'])).unwrap_or(&answer))
}

/// A form gives the text of the option chosen, so a column with two such texts is a choice between them.
pub(super) fn choice_among_answers(rows: &[Row], at: usize) -> Option<Asked> {
    let mut answers = Vec::new();
    for answer in rows.iter().map(|row| row.cell(at)).filter(|answer| !is_missing(answer)) {
        if !answers.contains(&answer) {
            answers.push(answer);
        }
        if answers.len() > 2 {
            return None;
        }
    }
    // Sorting puts A before B, whatever the first person chose.
    answers.sort_unstable();
    let [first, second] = answers[..] else { return None };
    Some(Asked::Choice(argument_of(first)?, argument_of(second)?))
}
