//! Whether the numbers fill one run of values.

use std::collections::BTreeMap;

use induction::list_in_words;
use induction::stats::median;
use studies::Scale;

use crate::codebook::Entry;
use crate::findings::{Doubt, Waits};
use crate::numbers::{strength_of, usual_scales};

/// A file has no more codes than this at either end of its answers.
pub(crate) const MAX_CODES: usize = 3;

/// Whether a number is one that is often written for no answer, and seldom given.
pub(crate) fn is_code(number: f64) -> bool {
    number < 0.0 || [77.0, 88.0, 97.0, 98.0, 99.0, 999.0].contains(&number)
}

/// How many values there are from above each whole number up to the next, and whether all of them are whole.
#[derive(Default)]
pub(crate) struct Run(BTreeMap<i64, (usize, bool)>);

impl Run {
    pub fn add(&mut self, value: f64, count: usize) {
        let (total, is_whole) = self.0.entry(value.ceil() as i64).or_insert((0, true));
        *total += count;
        *is_whole &= value.fract() == 0.0;
    }

    pub fn is_whole(&self) -> bool {
        self.0.values().all(|&(_, is_whole)| is_whole)
    }

    /// The few whole numbers in a range, if most values lie outside it.
    fn few(&self, range: impl std::ops::RangeBounds<i64>) -> Option<Vec<i64>> {
        let found: Vec<_> = self.0.range(range).take(MAX_CODES + 1).collect();
        let count: usize = found.iter().map(|(_, (count, _))| count).sum();
        let are_few = (1..=MAX_CODES).contains(&found.len())
            && 2 * count <= self.total()
            && found.iter().all(|(_, (_, is_whole))| *is_whole);
        are_few.then(|| found.iter().map(|(value, _)| **value).collect())
    }

    fn total(&self) -> usize {
        self.0.values().map(|(count, _)| count).sum()
    }

    /// Whole numbers that stand apart from the rest, as codes for no answer and slips of the finger do.
    pub fn strays(&self) -> Vec<f64> {
        let (Some(&lowest), Some(&highest)) = (self.0.keys().next(), self.0.keys().next_back()) else {
            return Vec::new();
        };
        let total = self.total();
        let is_code = |value: &i64| is_code(*value as f64) || *value > 100;
        let keys: usize = self.0.range(48..=57).map(|(_, (count, _))| count).sum();
        if self.is_whole() && 10 * keys >= 9 * total {
            return self.few(..48).into_iter().chain(self.few(58..)).flatten().map(|value| value as f64).collect();
        }
        let above = [1, 7, 10, 20, 100].into_iter().find_map(|top: i64| {
            let few = self.few(top + 1..)?;
            let rest = *self.0.range(..=top).next_back()?.0;
            // With few answers, the top of an ordinary scale stands apart by chance.
            let is_evident = few.iter().all(is_code) || total >= if top > 7 { 40 } else { 4 };
            let is_apart =
                few[0] >= 9 && few[0] >= if top > 7 { 2 * rest } else { rest + 2 } && few[few.len() - 1] != 10;
            (is_evident && is_apart && (top > 1 || !self.is_whole() || few[0] > 9)).then_some(few)
        });
        let top =
            above.as_ref().and_then(|above| self.0.range(..above[0]).next_back()).map_or(highest, |(&top, _)| top);
        let is_bipolar = top <= 5 && lowest >= -5 && (top <= 3 || lowest < -1 || self.0.contains_key(&0));
        let mut strays = self.few(..0).filter(|_| !is_bipolar).unwrap_or_default();
        // No usual scale has eight steps.
        let has_eight_steps = self.is_whole() && matches!((lowest, top), (0, 7) | (1, 8));
        let extra = if lowest == 0 { 0 } else { 8 };
        strays.extend(Some(extra).filter(|extra| has_eight_steps && total >= 12 && 5 * self.0[extra].0 <= total));
        strays.into_iter().chain(above.into_iter().flatten()).map(|value| value as f64).collect()
    }
}

/// Asks whether `codes` mean no answer. `fact` says what is odd of them, and `wider` is a scale that has room for them.
pub(crate) fn doubt_codes(fact: &str, codes: &[f64], wider: Option<Scale>) -> Doubt {
    let mut doubt = Doubt::new(Waits::Everything, format!("{fact}. Is that a code for no answer?"));
    if codes.len() <= 2 * MAX_CODES {
        let codes: Vec<String> = codes.iter().map(f64::to_string).collect();
        doubt = doubt
            .choice(format!("Yes, count {} as missing", list_in_words(&codes)), codes.into_iter().map(Entry::Missing));
    }
    match wider {
        Some(scale) => doubt.choice(format!("No, the scale is {scale}"), [Entry::Scale(scale)]),
        None => doubt,
    }
}

/// The lowest and the highest answer to one question, and how many there are.
pub(crate) struct Reach {
    pub lowest: f64,
    pub highest: f64,
    pub count: usize,
}

impl Reach {
    pub const NONE: Self = Self { lowest: f64::INFINITY, highest: f64::NEG_INFINITY, count: 0 };

    pub fn add(&mut self, number: f64, count: usize) {
        self.lowest = self.lowest.min(number);
        self.highest = self.highest.max(number);
        self.count += count;
    }
}

/// The steps of the scale, if some questions' whole answers seem to be numbered on from its end, or from anywhere.
pub(crate) fn shifted_steps(reaches: &[Reach], stated: Option<Scale>) -> Option<f64> {
    let highest = reaches.iter().map(|reach| reach.highest).reduce(f64::max)?;
    let steps = stated.map_or(vec![5.0, 7.0], |scale| vec![scale.rating_at(0.0).max(scale.rating_at(1.0))]);
    let is_evident =
        stated.is_some() || reaches.iter().all(|reach| reach.count >= 4) || (11.0..30.0).contains(&highest);
    steps.into_iter().filter(|_| is_evident && reaches.len() > 1).find(|&steps| {
        let is_on_one_side =
            |reach: &Reach| (reach.highest <= steps || reach.lowest > steps) && reach.highest - reach.lowest < steps;
        let is_shifted = |reach: &Reach| reach.lowest > steps && reach.count > 1;
        let are_mixed =
            reaches.iter().any(|reach| reach.highest <= steps) || (highest > 10.0 && !(48.0..=57.0).contains(&highest));
        highest > steps.max(7.0) && are_mixed && reaches.iter().any(is_shifted) && reaches.iter().all(is_on_one_side)
    })
}

/// The likeliest ends for a question whose answers are shifted.
pub(crate) fn shifted_scale(reach: &Reach, steps: f64) -> Option<Scale> {
    let block = ((reach.lowest - 1.0) / steps).floor() * steps + 1.0;
    let first = if reach.highest < block + steps { block } else { reach.lowest };
    Scale::new(first, first + steps - 1.0).ok()
}

/// A preference is tested against the middle of its scale, so the ends must be known.
pub(crate) fn doubt_midpoint(lowest: f64, highest: f64) -> Option<Doubt> {
    let scale = |weakest, strongest| Scale::new(weakest, strongest).ok();
    if [lowest, highest].iter().all(|end| [1.0, 2.0].contains(end)) && highest == 2.0 {
        let doubt = Doubt::new(
            Waits::Everything,
            "The answers are 1 and 2. Which means that the stronger argument was chosen?",
        );
        return Some(
            doubt
                .choice("1 does", scale(2.0, 1.0).map(Entry::Scale))
                .choice("2 does", scale(1.0, 2.0).map(Entry::Scale)),
        );
    }
    let narrowest = usual_scales(lowest, highest).next().or(scale(lowest, highest))?;
    let top = narrowest.rating_at(1.0);
    if top == 1.0 || (Some(narrowest) == scale(lowest, highest) && top != 5.0 && top != 6.0) {
        return None;
    }
    let question = format!(
        "The preferences run from {lowest} to {highest}, and are tested against the middle of their scale. What are its ends?"
    );
    let likely = usual_scales(lowest, highest)
        .filter(|usual| ![scale(0.0, 5.0), scale(0.0, 7.0)].contains(&Some(*usual)))
        .take(3);
    let doubt = likely.fold(Doubt::new(Waits::Tests, question), |doubt, scale| {
        doubt.choice(scale.to_string(), [Entry::Scale(scale)])
    });
    Some(doubt.typed("Other ends, the weaker argument's first", Entry::Scale(narrowest)))
}

/// The usual order of worded answers, with the steps that nobody used. `None` unless each word has a place of its own.
pub(crate) fn usual_order(words: &[&str], numbers: Option<(f64, f64)>, steps: Option<usize>) -> Option<Vec<String>> {
    const UNUSED: &str = "(unused)";
    let placed: BTreeMap<i32, &str> = words.iter().filter_map(|word| Some((strength_of(word)?, *word))).collect();
    if placed.len() < words.len() {
        return None;
    }
    // A form may put words on only the ends of its numbers.
    if let Some((lowest, highest)) = numbers {
        let (weak, strong) =
            (placed.range(..0).next().map(|(_, word)| *word), placed.range(1..).next().map(|(_, word)| *word));
        let top = steps.map_or(highest + f64::from(strong.is_some()), |steps| steps as f64) as usize;
        let word_at = |step: usize| {
            weak.filter(|_| step == 1)
                .or(strong.filter(|_| step == top))
                .or(placed.get(&0).copied().filter(|_| 2 * step == top + 1))
        };
        let order: Vec<String> =
            (1..=top.min(21)).map(|step| word_at(step).map_or(step.to_string(), str::to_owned)).collect();
        return Some(order)
            .filter(|order| lowest >= 1.0 && words.iter().all(|word| order.iter().any(|listed| listed == word)));
    }
    let is_used = |strength: &i32| placed.contains_key(strength) || placed.contains_key(&-strength);
    let has_middle = steps.map_or(words.len() > 2, |steps| steps % 2 == 1);
    let strengths = (-4..=4).filter(|strength| is_used(strength) || (*strength == 0 && has_middle));
    let order: Vec<&str> = strengths.map(|strength| placed.get(&strength).copied().unwrap_or(UNUSED)).collect();
    let ends = vec![UNUSED; steps.unwrap_or(0).min(11).saturating_sub(order.len()) / 2];
    Some([&ends[..], &order, &ends].concat().into_iter().map(str::to_owned).collect())
}

/// The features, by place, whose whole numbers are on another range than the rest, or only count up.
pub(crate) fn features_apart(vectors: &[Vec<f32>]) -> Vec<usize> {
    let column = |at: usize| vectors.iter().map(move |vector| vector[at]);
    let tops: Vec<f32> = (0..vectors.first().map_or(0, Vec::len))
        .map(|at| column(at).fold(0.0, |top, value| value.abs().max(top)))
        .collect();
    let mut rising = tops.clone();
    rising.sort_by(f32::total_cmp);
    let usual = median(rising[..rising.len().saturating_sub(1)].iter().map(|&top| f64::from(top)))
        .unwrap_or(f64::INFINITY) as f32;
    let is_apart = |&at: &usize| {
        let is_above = tops[at] > 3.0 * usual && (usual == 1.0 || column(at).all(|value| value > usual));
        let counts_up = vectors.len() > 3 && column(at).zip(column(at).skip(1)).all(|(one, next)| next == one + 1.0);
        (is_above || counts_up) && column(at).all(|value| value.fract() == 0.0)
    };
    let apart: Vec<usize> = (0..tops.len()).filter(is_apart).collect();
    // Counts of how many people named each feature differ widely, and are all features.
    if apart.len() <= 2 * MAX_CODES { apart } else { Vec::new() }
}

/// Experiment software may record the code of the key that was pressed.
pub(crate) fn doubt_keys(lowest: f64, highest: f64) -> Option<Doubt> {
    let zero = f64::from(b'0');
    if lowest < zero || highest > zero + 9.0 {
        return None;
    }
    let (first, last) = (lowest - zero, highest - zero);
    let fact = format!("The answers run from {lowest} to {highest}, as the codes of the keys {first} to {last} do");
    let mut doubt = Doubt::new(Waits::Tests, format!("{fact}. Is that what they are?"));
    for keys in usual_scales(first, last).filter(|scale| (5.0..=9.0).contains(&scale.rating_at(1.0))).take(2) {
        let codes = Scale::new(keys.rating_at(0.0) + zero, keys.rating_at(1.0) + zero);
        doubt = doubt.choice(format!("Yes, of the keys {keys}"), codes.ok().map(Entry::Scale));
    }
    Some(doubt.choice("No, they are ratings from 0 to 100", Scale::new(0.0, 100.0).ok().map(Entry::Scale)))
}

/// Shifted numbers in a long table, whose items have no columns that could be given their own ends.
pub(crate) fn doubt_shifted_items(answers: impl Iterator<Item = (u32, f64)>, scale: Scale) -> Option<Doubt> {
    let mut reaches = rustc_hash::FxHashMap::default();
    for (item, share) in answers.take_while(|_| scale.rating_at(1.0) > 7.0) {
        let number = scale.rating_at(share);
        if (number - number.round()).abs() > 1e-6 {
            return None;
        }
        reaches.entry(item).or_insert(Reach::NONE).add(number.round(), 1);
    }
    let reaches: Vec<Reach> = reaches.into_values().collect();
    // Key codes are asked about by themselves.
    let steps = shifted_steps(&reaches, None).filter(|_| reaches.iter().any(|reach| reach.highest < 48.0))?;
    let question = format!(
        "Some arguments' answers are all above {steps}, and each argument's lie close together. If their options are \
         numbered differently, correct the file. Are they all on one scale?"
    );
    Some(Doubt::new(Waits::Everything, question).choice(format!("Yes, {scale}"), [Entry::Scale(scale)]))
}
