//! Gives each distinct answer its number.

use rustc_hash::FxHashSet;
use studies::Scale;

use super::{Measure, Value, Values};
use crate::ImportError;
use crate::anchors::{names_the_second, stated_scale};
use crate::answers::Layout;
use crate::codebook::Entry;
use crate::findings::{Doubt, Log, Waits};
use crate::headers::quoted;
use crate::numbers::{extremes, is_refusal, spelling, strength_of};
use crate::screening::values::{MAX_CODES, usual_order};
use crate::table::Table;

impl Values<'_> {
    /// A survey's other kinds of question may be answered in numbers. In a choice, "B" is weak wherever it was put.
    pub(super) fn own_order(&self) -> Vec<String> {
        let Table { said, grid, .. } = self.table;
        let mut order = said.order.clone();
        if self.layout != Layout::Survey || order.is_empty() {
            return order;
        }
        let words = || self.distinct.iter().map(|value| value.text).filter(|text| grid.numbers.is_text(text));
        let has_words = order.iter().any(|word| grid.numbers.is_text(word));
        if matches!(self.measure, Measure::Pick(_)) || (has_words && words().next().is_none()) {
            return Vec::new();
        }
        let is_high = |word: &str| order.iter().skip(order.len().div_ceil(2)).any(|high| *high == spelling(word));
        if matches!(self.measure, Measure::Preference) && words().any(|word| names_the_second(word) && is_high(word)) {
            order.reverse();
        }
        order
    }

    /// Gives each answer its number, less `offset`, and asks about those that are words.
    pub(super) fn read(&mut self, given: Option<Scale>, offset: f64, log: &mut Log) -> Result<(), ImportError> {
        let Table { said, grid, .. } = self.table;
        let order = &self.order;
        let steps = given.or(Scale::new(1.0, order.len() as f64).ok()).filter(|_| order.len() > 1);
        let mut words = Vec::new();
        for (at, value) in self.distinct.iter_mut().enumerate().filter(|(_, value)| !said.is_missing(value.text)) {
            let row = grid.row(value.first.row);
            let step = steps.and_then(|_| order.iter().position(|word| *word == spelling(value.text)));
            value.number = match (self.measure, steps.zip(step), grid.numbers.answer(value.text)) {
                (_, Some((steps, step)), _) => Some(steps.rating_at(step as f64 / (order.len() - 1) as f64)),
                _ if !grid.numbers.is_number(value.text) && is_refusal(value.text) => {
                    log.count(format!("{} counts as no answer", quoted([value.text])), row.number, value.count);
                    None
                }
                (Measure::Pick(picks_first), ..) => {
                    let pick = picks_first(value.first.column, value.text);
                    Some(f64::from(
                        pick.map_err(|cause| row.error(format!("in column {}, {cause}", value.first.column + 1)))?,
                    ))
                }
                (_, _, Ok(Some(number))) if !said.missing.is_empty() && said.is_missing(&number.to_string()) => None,
                (_, _, Ok(number)) if steps.is_none() => number.map(|number| number - offset),
                (_, _, Err(cause)) if grid.numbers.is_number(value.text) || row.decoded(value.text).is_err() => {
                    return Err(row.error(cause));
                }
                _ => {
                    words.push(at);
                    None
                }
            };
        }
        // Beside a plain 70, or on a scale to 100, "50%" is 50.
        let is_above_one =
            |value: &Value| !value.text.ends_with('%') && value.number.is_some_and(|number| number > 1.0);
        let stated = || self.columns().find_map(|column| stated_scale(&self.table.texts[column]));
        if self.distinct.iter().any(is_above_one)
            || given.or_else(stated).is_some_and(|scale| scale.rating_at(0.5) == 50.0)
        {
            for value in self.distinct.iter_mut().filter(|value| value.text.ends_with('%')) {
                value.number = value.number.map(|share| (share * 1e11).round() / 1e9);
            }
        }
        if !words.is_empty() {
            log.doubt(self.doubt_words(&words));
        }
        Ok(())
    }

    fn doubt_words(&self, found: &[usize]) -> Doubt {
        const MAX_WORDS: usize = 12;
        let mut seen = FxHashSet::default();
        let mut words: Vec<&str> = found
            .iter()
            .map(|&at| self.distinct[at].text)
            .filter(|word| seen.insert(spelling(word)))
            .take(MAX_WORDS + 1)
            .collect();
        let (first, numbers) = (&self.distinct[found[0]], extremes(self.numbers()));
        let stated = stated_scale(&self.table.texts[first.first.column]);
        let steps = stated.map(|scale| (scale.rating_at(1.0) - scale.rating_at(0.0)).abs() as usize + 1);
        let placed: Vec<&str> = words.iter().copied().filter(|word| strength_of(word).is_some()).collect();
        let are_most = 2 * found.iter().map(|&at| self.distinct[at].count).sum::<usize>()
            > self.distinct.iter().map(|value| value.count).sum();
        let is_ordered = !self.order.is_empty();
        let order =
            usual_order(&placed, numbers, steps).or_else(|| usual_order(&placed, None, steps).filter(|_| are_most));
        // Among words, "None" may be the lowest answer.
        let mut nones =
            self.distinct.iter().filter(|value| are_most && !is_ordered && value.text.eq_ignore_ascii_case("none"));
        let unplaced = found.iter().map(|&at| &self.distinct[at]).filter(|value| strength_of(value.text).is_none());
        let left_out: usize = unplaced.chain(nones.clone()).map(|value| value.count).sum();
        let loses_few = numbers.is_some() || 10 * left_out < self.distinct.iter().map(|value| value.count).sum();
        let order = order.filter(|order| order.len() > 1 && !placed.is_empty() && !is_ordered && loses_few);
        let fault = if is_ordered { "has no place in the order" } else { "is not a number" };
        let fact = format!("In {}, {} {fault}", self.place_of(first), quoted([first.text]));
        if words.len() > MAX_WORDS || words.iter().any(|word| word.len() > 200) {
            return Doubt::new(
                Waits::Everything,
                format!("{fact}, and nor are many others. Is this the column of answers?"),
            );
        }
        if order.is_none() && numbers.is_some() && !(are_most && words.len() > MAX_CODES) {
            let entries = words.iter().map(|&word| Entry::Missing(word.to_owned()));
            let remedy = if is_ordered { "add it to the order" } else { "correct the file" };
            let doubt = Doubt::new(Waits::Everything, format!("{fact}. Does it mean no answer? If not, {remedy}."));
            return doubt.choice(format!("Yes, count {} as missing", quoted(words.iter().copied())), entries);
        }
        let mut doubt = Doubt::new(
            Waits::Everything,
            format!("{fact}. What is the order of the answers, from the weakest to the strongest?"),
        );
        if let Some(order) = &order {
            doubt = doubt.choice(order.join(" < "), [Entry::Order(order.clone())]);
        }
        words.sort_by_key(|word| strength_of(word).unwrap_or(0));
        words.splice(..0, nones.next().map(|value| value.text));
        doubt.typed(
            "Your own order",
            Entry::Order(order.unwrap_or_else(|| words.into_iter().map(str::to_owned).collect())),
        )
    }
}
