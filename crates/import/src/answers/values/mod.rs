//! From the cells that hold answers to shares of their scale.

mod scale;
mod words;

use rustc_hash::FxHashSet;
use studies::Scale;

use super::{Layout, Place};
use crate::ImportError;
use crate::anchors::is_anchored;
use crate::codebook::Given;
use crate::findings::{Certainty, Log};
use crate::headers::says;
use crate::items::as_similarity;
use crate::numbers::{extremes, from_zero, strength_of};
use crate::table::Table;

/// Says whether an answer in a column picks the first of two arguments.
pub(crate) type Picker<'a> = &'a dyn Fn(usize, &str) -> Result<bool, String>;

/// What the answers say.
#[derive(Clone, Copy)]
pub(crate) enum Measure<'a> {
    Rating,
    /// By degrees, for the stronger of two arguments.
    Preference,
    Pick(Picker<'a>),
    Similarity,
    Distance,
}

pub(crate) struct Scaled {
    pub scale: Option<Scale>,
    pub certainty: Certainty,
    pub are_ranks: bool,
    /// For each place. An answer that is in doubt has none.
    pub shares: Vec<Option<f64>>,
}

/// One distinct answer in one column.
struct Value<'a> {
    text: &'a str,
    first: Place,
    count: usize,
    number: Option<f64>,
}

struct Values<'a> {
    table: &'a Table<'a>,
    measure: Measure<'a>,
    layout: Layout,
    distinct: Vec<Value<'a>>,
    /// The user's order of worded answers, if it is meant for these.
    order: Vec<String>,
}

/// `given` is the user's scale, if it is meant for these answers.
pub(crate) fn scaled(
    table: &Table,
    layout: Layout,
    places: &[Place],
    measure: Measure,
    given: Option<Scale>,
    log: &mut Log,
) -> Result<Scaled, ImportError> {
    let mut values = Values { table, measure, layout, distinct: Vec::new(), order: Vec::new() };
    let mut known: Vec<Vec<u32>> = vec![Vec::new(); table.grid.width()];
    let mut of_place = Vec::with_capacity(places.len());
    for &place in places {
        let (cells, known) = (table.grid.column(place.column), &mut known[place.column]);
        known.resize(cells.distinct(), u32::MAX);
        let number = cells.number_at(place.row);
        if known[number as usize] == u32::MAX {
            known[number as usize] = values.distinct.len() as u32;
            values.distinct.push(Value { text: cells.text(number), first: place, count: 0, number: None });
        }
        values.distinct[known[number as usize] as usize].count += 1;
        of_place.push(known[number as usize]);
    }
    values.order = values.own_order();
    // Key codes become the digits that were pressed.
    let digits = |scale: Scale| [0.0, 1.0].map(|end| scale.rating_at(end) - f64::from(b'0'));
    let keys = given.map(digits).filter(|ends| ends.iter().all(|end| (0.0..=9.0).contains(end)));
    let given = keys.and_then(|[weakest, strongest]| Scale::new(weakest, strongest).ok()).or(given);
    values.read(given, if keys.is_some() { f64::from(b'0') } else { 0.0 }, log)?;
    let (mut scale, certainty) = values.scale(given, log)?;
    let are_ranks = values.are_ranks();
    if let (true, Certainty::Guessed, Some((_, last))) = (are_ranks, certainty, extremes(values.numbers())) {
        scale = Scale::new(last.ceil().max(2.0), 1.0).ok();
    }
    if let Some(rising) = scale.filter(|scale| scale.is_rising() && certainty != Certainty::Confirmed) {
        let has_anchors = values.columns().any(|at| table.texts[at].contains('=') || is_anchored(&table.texts[at]));
        if (are_ranks && !has_anchors) || values.labels_run_backwards(rising) {
            log.note("The lowest number is the strongest answer.");
            scale = Some(rising.reversed());
        }
    }
    if log.findings.spread.is_empty() {
        log.findings.spread = values.spread(scale);
    }
    if matches!(measure, Measure::Similarity) && certainty != Certainty::Confirmed {
        scale = scale.map(from_zero);
    }
    let mut shares = Vec::with_capacity(values.distinct.len());
    for value in &values.distinct {
        shares.push(match (value.number, measure) {
            (Some(number), Measure::Similarity | Measure::Distance) if !log.is_in_doubt() => {
                Some(as_similarity(number, scale).map_err(|cause| table.grid.row(value.first.row).error(cause))?)
            }
            (number, _) => number
                .zip(scale)
                .map(|(number, scale)| scale.normalise(number))
                .filter(|share| (0.0..=1.0).contains(share)),
        });
    }
    Ok(Scaled { scale, certainty, are_ranks, shares: of_place.iter().map(|&at| shares[at as usize]).collect() })
}

impl Values<'_> {
    fn numbers(&self) -> impl Iterator<Item = f64> + Clone {
        self.distinct.iter().filter_map(|value| value.number)
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        let mut seen = FxHashSet::default();
        self.distinct.iter().map(|value| value.first.column).filter(move |&column| seen.insert(column))
    }

    fn place_of(&self, value: &Value) -> String {
        let row = self.table.grid.row(value.first.row).place();
        if self.layout == Layout::Long { row } else { format!("{row}, column {}", value.first.column + 1) }
    }

    fn are_ranks(&self) -> bool {
        let says_so = || {
            self.columns().all(|at| {
                says(&self.table.texts[at], "rank ranks ranking") && !says(&self.table.texts[at], "average mean")
            })
        };
        let are_places =
            || self.numbers().all(|number| number <= 0.0 || number >= 1.0) && self.numbers().any(|number| number > 1.0);
        matches!(self.measure, Measure::Rating)
            && self.table.said.given.map_or_else(|| says_so() && are_places(), |given| given == Given::Ranks)
    }

    /// As in "1 - very likely".
    fn labels_run_backwards(&self, scale: Scale) -> bool {
        let is_labelled = |value: &&Value| self.table.grid.numbers.is_text(value.text) && self.order.is_empty();
        let lean = |value: &Value| Some((scale.normalise(value.number?) - 0.5) * f64::from(strength_of(value.text)?));
        self.distinct.iter().filter(is_labelled).filter_map(lean).sum::<f64>() < 0.0
    }

    /// Each step of a short scale, or each tenth of a long one, and then whatever lies off it.
    fn spread(&self, scale: Option<Scale>) -> Vec<(String, usize)> {
        let Some((low, high)) =
            scale.and_then(|scale| extremes([0.0, 1.0].map(|end| scale.rating_at(end)).into_iter()))
        else {
            return Vec::new();
        };
        let is_stepped = high - low <= 11.0 && self.numbers().all(|number| number.fract() == 0.0);
        let width = if is_stepped { 1.0 } else { (high - low) / 10.0 };
        let last = ((high - low) / width).round() as usize;
        let mut bars: Vec<_> =
            (0..=last).map(|step| (((low + step as f64 * width) * 100.0).round() / 100.0, 0)).collect();
        for (number, count) in self.distinct.iter().filter_map(|value| Some((value.number?, value.count))) {
            if (low..=high).contains(&number) {
                bars[last.min(((number - low) / width).round() as usize)].1 += count;
            } else if let Some(bar) = bars.iter_mut().find(|(value, _)| *value == number) {
                bar.1 += count;
            } else if bars.len() < 20 {
                bars.push((number, count));
            }
        }
        bars.sort_by(|a, b| a.0.total_cmp(&b.0));
        bars.into_iter().map(|(value, count)| (value.to_string(), count)).collect()
    }
}
