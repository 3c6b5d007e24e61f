//! Answers to a choice between two arguments.

use std::collections::BTreeSet;

use induction::Argument;
use induction::limits::cut;
use induction::names::squash;

use super::question::argument_in;
use crate::anchors::stated_preference;
use crate::answers::Place;
use crate::numbers::spelling;
use crate::table::Table;

/// Whether choices are made by degrees: in words that the user has put in order, or on a scale that every header gives.
pub(super) fn are_graded(table: &Table, places: &[Place]) -> bool {
    let columns: BTreeSet<usize> = places.iter().map(|place| place.column).collect();
    let answers = || places.iter().map(|place| table.grid.cell(place.row, place.column));
    let is_word = |answer: &str| table.grid.numbers.is_text(answer) && !table.said.is_missing(answer);
    let is_in_order = |answer: &str| is_word(answer) && table.said.order.contains(&spelling(answer));
    let has_scales = columns.iter().all(|&at| stated_preference(&table.texts[at]).is_some());
    let is_numbered = |answer: &str| matches!(table.grid.numbers.answer(answer), Ok(Some(_)));
    (!table.said.order.is_empty() && answers().any(is_in_order)) || (has_scales && answers().any(is_numbered))
}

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
        "\"{}\" is neither A or 1, nor B or 2, nor one of the two arguments; for graded answers, give the scale or their order, starting at the end for B",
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
