//! What people's answers show: each cell's mean, and contrasts between cells.
//!
//! A participant's trials in a cell are averaged first.

use std::collections::BTreeMap;

use induction::stats::{Interval, Sample};
use rustc_hash::FxHashMap;

use super::inference::{Effect, Hypothesis, Participants, Person, Place, Untested, interval_of_picks};
use crate::stats::holm;
use crate::{Factor, Observations, Task, Trials};

/// The cells and the tests of a design with up to two factors.
#[derive(Debug, Clone, PartialEq)]
pub struct Effects {
    /// Over participants' means, or over single ratings if the file names no participants. Each has its interval,
    /// unless people made several picks and some took both sides.
    pub cells: Vec<(Place, Sample, Option<Interval>)>,
    pub effects: Vec<Effect>,
    /// Tests that had too few participants.
    pub untested: usize,
    /// Tests in which everyone had the same score.
    pub unvarying: usize,
    /// Participants who met several levels of a factor that is compared between people, and are in no test.
    pub crossed_over: usize,
    /// Ratings with no participant, in a file that names others. They are in no cell.
    pub anonymous: usize,
    /// The weakest and the strongest answer that the scale allows.
    pub ends: [f64; 2],
}

/// A participant's number, or the trial's if nobody is named, with a cell.
type UnitInCell = (usize, Place);

/// Each unit's mean in each cell, in order, and how many ratings belong to no unit.
fn means_in_cells(trials: &Trials, factors: [Option<&Factor>; 2]) -> (Vec<(UnitInCell, f64)>, usize) {
    let mut sums: FxHashMap<UnitInCell, (f64, f64)> = FxHashMap::default();
    let mut anonymous = 0;
    for (trial, rating) in trials.rating_of_trial.iter().enumerate() {
        let Some(rating) = *rating else { continue };
        let unit = match trials.participant_of_trial[trial] {
            Some(participant) => participant as usize,
            None if trials.participants.is_empty() => trial,
            None => {
                anonymous += 1;
                continue;
            }
        };
        let place = factors.map(|factor| Some(factor?.of_trial[trial] as usize));
        let (sum, count) = sums.entry((unit, place)).or_default();
        *sum += trials.on_scale(rating);
        *count += 1.0;
    }
    let mut means: Vec<_> = sums.into_iter().map(|(key, (sum, count))| (key, sum / count)).collect();
    means.sort_unstable_by_key(|(key, _)| *key);
    (means, anonymous)
}

impl Effects {
    /// A factor with more levels than this has its cells described, and is not contrasted.
    pub const MAX_CONTRASTED_LEVELS: usize = 4;

    /// `factors` are the condition and the contrast. `None` if there are only means.
    pub fn of(observations: &Observations, factors: [Option<&Factor>; 2]) -> Option<Self> {
        let trials = observations.trials.as_ref()?;
        let (means, anonymous) = means_in_cells(trials, factors);
        let contrasted = factors.map(|factor| factor.map(Factor::contrasted_levels).unwrap_or_default());
        let is_contrasted =
            |place: Place| (0..2).all(|at| place[at].is_none_or(|level| contrasted[at].contains(&level)));
        let mut cells: BTreeMap<Place, Vec<f64>> = BTreeMap::new();
        let mut people = vec![Person::new(); trials.participants.len()];
        for ((unit, place), mean) in means {
            cells.entry(place).or_default().push(mean);
            if let Some(person) = people.get_mut(unit).filter(|_| is_contrasted(place)) {
                person.push((place, mean));
            }
        }
        let ends = [0.0, 1.0].map(|share| trials.on_scale(share));
        let picks = observations.are_picks().then_some([ends[0].max(ends[1]), ends[0].min(ends[1])]);
        let describe = |(place, means): (Place, Vec<f64>)| {
            let sample = Sample::of(&means)?;
            // Picks get the sign test, which a t interval could contradict.
            Some((place, sample, picks.map_or(sample.interval(), |picks| interval_of_picks(&means, picks, 0.0))))
        };
        let cells = cells.into_iter().filter_map(describe).collect();
        let mut found =
            Self { cells, effects: Vec::new(), untested: 0, unvarying: 0, crossed_over: 0, anonymous, ends };
        let people: Vec<_> = people.into_iter().enumerate().filter(|(_, person)| !person.is_empty()).collect();
        if people.is_empty() {
            return Some(found);
        }
        let participants = Participants::new(people, picks);
        found.crossed_over = participants.crossed_over;
        if observations.task == Task::Choice {
            let cells = found.cells.iter().filter(|cell| is_contrasted(cell.0)).map(|cell| vec![cell.0]);
            found.add(&participants, Hypothesis::Preference, cells.collect(), trials.on_scale(0.5));
        }
        for (hypothesis, family) in families(contrasted.each_ref().map(|levels| level_pairs(levels)), factors[0]) {
            // Everyone hands out the same places, whatever their condition.
            if observations.task != Task::Ranking || hypothesis != Hypothesis::Conditions {
                found.add(&participants, hypothesis, family, 0.0);
            }
        }
        Some(found)
    }

    fn add(&mut self, participants: &Participants, hypothesis: Hypothesis, family: Vec<Vec<Place>>, null: f64) {
        let mut effects = Vec::new();
        for places in &family {
            match participants.test(hypothesis, places, null) {
                Ok(effect) => effects.push(effect),
                Err(Untested::TooFew) => self.untested += 1,
                Err(Untested::NoVariation) => self.unvarying += 1,
            }
        }
        if effects.len() > 1 {
            let p_values: Vec<f64> = effects.iter().map(|effect| effect.test.p()).collect();
            for (effect, adjusted) in effects.iter_mut().zip(holm(&p_values, p_values.len())) {
                effect.adjusted_p = Some(adjusted);
            }
        }
        self.effects.append(&mut effects);
    }
}

fn level_pairs(levels: &[usize]) -> Vec<[Option<usize>; 2]> {
    let mut pairs = Vec::new();
    for (at, &first) in levels.iter().enumerate().filter(|_| levels.len() <= Effects::MAX_CONTRASTED_LEVELS) {
        pairs.extend(levels[at + 1..].iter().map(|&second| [Some(first), Some(second)]));
    }
    pairs
}

/// For each hypothesis, the places that each of its tests compares.
fn families(
    [conditions, contrasts]: [Vec<[Option<usize>; 2]>; 2],
    by: Option<&Factor>,
) -> [(Hypothesis, Vec<Vec<Place>>); 4] {
    let [mut overall, mut in_each, mut interactions] = [Vec::new(), Vec::new(), Vec::new()];
    for &[a, b] in &contrasts {
        overall.push(vec![[None, a], [None, b]]);
        for condition in by.map(Factor::contrasted_levels).filter(|levels| levels.len() > 1).unwrap_or_default() {
            in_each.push(vec![[Some(condition), a], [Some(condition), b]]);
        }
        interactions.extend(conditions.iter().map(|&[x, y]| vec![[x, a], [x, b], [y, a], [y, b]]));
    }
    [
        (Hypothesis::Contrast, overall),
        (Hypothesis::ContrastInCondition, in_each),
        (Hypothesis::Conditions, conditions.iter().map(|&[x, y]| vec![[x, None], [y, None]]).collect()),
        (Hypothesis::Interaction, interactions),
    ]
}
