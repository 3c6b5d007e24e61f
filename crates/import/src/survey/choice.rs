//! Answers to a choice between two arguments.

use induction::Argument;
use induction::limits::cut;
use induction::names::squash;

use super::question::argument_in;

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

/// A lower-case option without the "A:" or "(2)" before it.
fn after_letter(option: &str) -> Option<&str> {
    let rest = option.trim_start_matches("argument ").trim_start_matches('(').strip_prefix(['a', 'b', '1', '2'])?;
    rest.strip_prefix([':', ')', '.'])
}

pub(super) fn is_lettered(option: &str) -> bool {
    after_letter(&cut(option, 40).to_lowercase()).is_some()
}

pub(super) fn argument_of(answer: &str) -> Option<Argument> {
    let answer = cut(answer, 2_000).to_lowercase();
    argument_in(after_letter(&answer).unwrap_or(&answer))
}
