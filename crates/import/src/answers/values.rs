//! From the cells that hold answers to shares of their scale.

use std::collections::BTreeMap;

use induction::limits::cut;
use induction::list_in_words;
use rustc_hash::FxHashSet;
use studies::Scale;

use super::{Layout, Place};
use crate::codebook::{Entry, Given};
use crate::findings::{Certainty, Doubt, Log, Waits};
use crate::headers::{quoted, says};
use crate::items::as_similarity;
use crate::numbers::{
    extremes, from_zero, is_refusal, similarity_scale, spelling, stated_scale, strength_of, usual_scales,
};
use crate::screening::values::{
    MAX_CODES, Reach, Run, doubt_codes, doubt_midpoint, is_code, shifted_scale, shifted_steps, usual_order,
};
use crate::table::Table;
use crate::{ImportError, authors};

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
    let mut values = Values { table, measure, layout, distinct: Vec::new() };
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
    if let Some(rising) =
        scale.filter(|scale| scale.rating_at(0.0) < scale.rating_at(1.0) && certainty != Certainty::Confirmed)
    {
        let has_anchors = values.columns().any(|column| table.texts[column].contains('='));
        if (are_ranks && !has_anchors) || values.labels_run_backwards(rising) {
            log.note("The lowest number is the strongest answer.");
            scale = Scale::new(rising.rating_at(1.0), rising.rating_at(0.0)).ok();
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

    /// Gives each answer its number, less `offset`, and asks about those that are words.
    fn read(&mut self, given: Option<Scale>, offset: f64, log: &mut Log) -> Result<(), ImportError> {
        let Table { said, grid, .. } = self.table;
        let steps = given.or(Scale::new(1.0, said.order.len() as f64).ok()).filter(|_| said.order.len() > 1);
        let mut words = Vec::new();
        for (at, value) in self.distinct.iter_mut().enumerate().filter(|(_, value)| !said.is_missing(value.text)) {
            let row = grid.row(value.first.row);
            let step = steps.and_then(|_| said.order.iter().position(|word| *word == spelling(value.text)));
            value.number = match (self.measure, steps.zip(step), grid.numbers.answer(value.text)) {
                (_, Some((steps, step)), _) => Some(steps.rating_at(step as f64 / (said.order.len() - 1) as f64)),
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
        // Beside a plain 70, "50%" is 50.
        if self
            .distinct
            .iter()
            .any(|value| !value.text.ends_with('%') && value.number.is_some_and(|number| number > 1.0))
            || given.is_some_and(|scale| scale.rating_at(0.5) == 50.0)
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
        let is_ordered = !self.table.said.order.is_empty();
        let order =
            usual_order(&placed, numbers, steps).or_else(|| usual_order(&placed, None, steps).filter(|_| are_most));
        let order = order.filter(|order| order.len() > 1 && !placed.is_empty() && !is_ordered);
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
            let doubt =
                Doubt::new(Waits::Everything, format!("{fact}. Does it mean no answer? If not, correct the file."));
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
        doubt.typed(
            "Your own order",
            Entry::Order(order.unwrap_or_else(|| words.into_iter().map(str::to_owned).collect())),
        )
    }

    /// The scale that the user or the file gives. A column that has its own is brought onto it.
    fn known_scale(&mut self, given: Option<Scale>) -> Result<Option<(Scale, Certainty)>, ImportError> {
        let Table { said, texts, columns, .. } = self.table;
        let ordered = Scale::new(1.0, said.order.len() as f64).ok().filter(|_| said.order.len() > 1);
        let mut own: BTreeMap<usize, Scale> =
            self.columns().filter_map(|column| Some((column, *said.scales.get(&column)?))).collect();
        let mut known =
            given.map(|scale| (scale, Certainty::Confirmed)).or(ordered.map(|scale| (scale, Certainty::Stated)));
        if known.is_none() {
            let stated: Vec<_> = self
                .columns()
                .filter(|at| !own.contains_key(at))
                .filter_map(|at| Some((at, stated_scale(&texts[at])?)))
                .collect();
            for &(column, scale) in &stated {
                let first = stated[0].1;
                if (scale.rating_at(0.5), scale.rating_at(0.0).min(scale.rating_at(1.0)))
                    != (first.rating_at(0.5), first.rating_at(0.0).min(first.rating_at(1.0)))
                {
                    let cause = format!(
                        "some questions have a scale from {first}, and some from {scale}; keep those of one scale"
                    );
                    return Err(self.table.header().error(cause));
                }
                own.extend((scale != first).then_some((column, scale)));
            }
            let as_many_steps =
                |scale: &Scale| Scale::new(1.0, 1.0 + (scale.rating_at(1.0) - scale.rating_at(0.0)).abs()).ok();
            let titles = self.table.grid.rows_from(0).take(self.table.header_at).flat_map(|row| row.cells());
            let in_title = titles
                .filter(|title| title.contains('=') && crate::headers::says(title, "likely strong weak similar"))
                .find_map(stated_scale);
            let stated = stated.first().map(|&(_, scale)| scale).or(in_title).or(authors::preference_scale(columns));
            known = stated.or_else(|| as_many_steps(own.values().next()?)).map(|scale| (scale, Certainty::Stated));
        }
        for value in &mut self.distinct {
            if let (Some(own), Some((scale, _))) = (own.get(&value.first.column), known) {
                value.number = value.number.map(|number| (scale.rating_at(own.normalise(number)) * 1e9).round() / 1e9);
            }
        }
        Ok(known)
    }

    /// The scale, and a doubt unless the answers fill one run of values on it.
    fn scale(&mut self, given: Option<Scale>, log: &mut Log) -> Result<(Option<Scale>, Certainty), ImportError> {
        match self.measure {
            Measure::Pick(_) => return Ok((Scale::new(0.0, 1.0).ok(), Certainty::Confirmed)),
            Measure::Distance => return Ok((None, Certainty::Stated)),
            _ => {}
        }
        let known = self.known_scale(given)?;
        let mut run = Run::default();
        self.distinct.iter().for_each(|value| value.number.into_iter().for_each(|number| run.add(number, value.count)));
        let is_similarity = matches!(self.measure, Measure::Similarity);
        let guess = |numbers: &mut dyn Iterator<Item = f64>| {
            let (lowest, highest) = extremes(numbers)?;
            let usual = if is_similarity {
                similarity_scale([highest].into_iter(), None)
            } else {
                usual_scales(lowest, highest).next()
            };
            usual.or(Scale::new(lowest, highest).ok()).or(Scale::new(0.0, highest).ok())
        };
        let mut strays: Vec<f64> = match known {
            Some((scale, _)) if is_similarity => {
                self.numbers().filter(|&number| as_similarity(number, Some(scale)).is_err()).collect()
            }
            Some((scale, _)) => {
                self.numbers().filter(|&number| !(0.0..=1.0).contains(&scale.normalise(number))).collect()
            }
            None if self.are_ranks() => run.strays().into_iter().filter(|stray| !(1.0..20.0).contains(stray)).collect(),
            None => run.strays(),
        };
        strays.sort_by(f64::total_cmp);
        strays.dedup();
        let is_stray = |number: &f64| strays.binary_search_by(|stray| stray.total_cmp(number)).is_ok();
        let scale =
            known.map(|(scale, _)| scale).or_else(|| guess(&mut self.numbers().filter(|number| !is_stray(number))));
        let could_be_shifted =
            run.is_whole() && (known.is_none() || !strays.is_empty()) && self.layout == Layout::Survey;
        if let Some(doubt) =
            self.doubt_shifts(known.map(|(scale, _)| scale), guess(&mut self.numbers())).filter(|_| could_be_shifted)
        {
            log.doubt(doubt);
        } else if let Some(first) = self.distinct.iter().find(|value| value.number.as_ref().is_some_and(is_stray)) {
            let as_written = |value: &Value| self.table.grid.numbers.answer(value.text).ok().flatten();
            let mut codes: Vec<f64> = self
                .distinct
                .iter()
                .filter(|value| value.number.as_ref().is_some_and(is_stray))
                .filter_map(as_written)
                .collect();
            codes.sort_by(f64::total_cmp);
            codes.dedup();
            let (place, number) = (self.place_of(first), as_written(first).unwrap_or_default());
            let fact = match known {
                Some((scale, _)) => format!("In {place}, the answer {number} is off the scale from {scale}"),
                None => format!("In {place}, the answer {number} stands apart from the others"),
            };
            let wider = guess(&mut self.numbers());
            let doubt = doubt_codes(&fact, &codes, wider.filter(|_| strays.len() > MAX_CODES || known.is_none()));
            log.doubt(
                wider
                    .into_iter()
                    .fold(doubt, |doubt, scale| doubt.typed("Other ends, the weakest first", Entry::Scale(scale))),
            );
        } else if let (None, Some((lowest, highest))) = (known, extremes(self.numbers())) {
            if run.is_whole() && lowest >= 48.0 && highest <= 57.0 {
                let fact = format!(
                    "The answers run from {lowest} to {highest}, as the codes of the keys {} to {} do",
                    lowest - 48.0,
                    highest - 48.0
                );
                let keys = usual_scales(lowest - 48.0, highest - 48.0)
                    .filter(|scale| (5.0..=9.0).contains(&scale.rating_at(1.0)))
                    .take(2);
                let doubt =
                    keys.fold(Doubt::new(Waits::Tests, format!("{fact}. Is that what they are?")), |doubt, keys| {
                        let codes = Scale::new(keys.rating_at(0.0) + 48.0, keys.rating_at(1.0) + 48.0);
                        doubt.choice(format!("Yes, of the keys {keys}"), codes.ok().map(Entry::Scale))
                    });
                log.doubt(doubt.choice("No, they are ratings from 0 to 100", scale.map(Entry::Scale)));
            } else if let Some(doubt) =
                doubt_midpoint(lowest, highest).filter(|_| matches!(self.measure, Measure::Preference))
            {
                log.doubt(doubt);
            }
        }
        Ok((scale, known.map_or(Certainty::Guessed, |(_, certainty)| certainty)))
    }

    /// A survey tool may export the numbers that it gave a question's options, which need not start at 1.
    fn doubt_shifts(&self, stated: Option<Scale>, wide: Option<Scale>) -> Option<Doubt> {
        let mut reaches: BTreeMap<usize, Reach> = BTreeMap::new();
        for (value, number) in
            self.distinct.iter().filter_map(|value| Some((value, value.number.filter(|&number| !is_code(number))?)))
        {
            let reach =
                reaches.entry(value.first.column).or_insert(Reach { lowest: number, highest: number, count: 0 });
            *reach = Reach {
                lowest: reach.lowest.min(number),
                highest: reach.highest.max(number),
                count: reach.count + value.count,
            };
        }
        let (columns, reaches): (Vec<usize>, Vec<Reach>) = reaches.into_iter().unzip();
        let steps = shifted_steps(&reaches, stated)?;
        let shifted: Vec<_> = columns.iter().zip(&reaches).filter(|(_, reach)| reach.lowest > steps).collect();
        let own = shifted.iter().filter_map(|&(&column, reach)| Some((column, shifted_scale(reach, steps)?)));
        let mut ranges: Vec<String> = own.clone().map(|(_, scale)| scale.to_string()).take(4).collect();
        ranges.dedup();
        let names = quoted(shifted.iter().map(|&(&column, _)| self.table.names[column].as_str()));
        let question =
            format!("The answers to {names} are all above {steps}. Are those questions' options numbered differently?");
        let entries = own.map(|(column, scale)| Entry::ScaleOf(self.table.names[column].clone(), scale));
        let label = format!("Yes, their {} means 1 to {steps}", cut(&list_in_words(&ranges), 60));
        let doubt = Doubt::new(Waits::Everything, question)
            .choice(label, entries.chain(Scale::new(1.0, steps).ok().map(Entry::Scale)));
        Some(doubt.choice(format!("No, there is one scale, {}", wide?), wide.map(Entry::Scale)))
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
        let is_labelled =
            |value: &&Value| self.table.grid.numbers.is_text(value.text) && self.table.said.order.is_empty();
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
