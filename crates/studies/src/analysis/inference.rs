//! One test of some cells' means, with the participant as the unit.

use std::collections::{BTreeMap, BTreeSet};

use induction::stats::{Interval, Sample, mean};

use crate::stats::{Difference, TTest, exact_interval, fishers_test, sign_test};

/// A level of each of the two factors, the condition first. `None` stands for all of a factor's levels.
pub type Place = [Option<usize>; 2];

/// A participant's mean in each cell that they met.
pub(super) type Person = Vec<(Place, f64)>;

/// What a test asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hypothesis {
    /// Whether people prefer one side of a choice.
    Preference,
    /// Whether two levels of the contrast differ, over all conditions.
    Contrast,
    /// The same in one condition.
    ContrastInCondition,
    /// Whether two conditions differ.
    Conditions,
    /// Whether the contrast differs between two conditions.
    Interaction,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Test {
    T(TTest),
    /// The exact test of one group's picks: how many people's scores are above 0, and how many below.
    Sign {
        above: usize,
        below: usize,
        p: f64,
    },
    /// Fisher's exact test of two groups, in which everyone took one side.
    Fisher {
        p: f64,
    },
}

impl Test {
    pub fn p(self) -> f64 {
        match self {
            Self::T(TTest { p, .. }) | Self::Sign { p, .. } | Self::Fisher { p } => p,
        }
    }
}

/// One test, on the file's own scale.
#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub hypothesis: Hypothesis,
    /// The means that it sets against each other, over the participants that it uses: a − b, or (a − b) − (c − d).
    pub terms: Vec<(Place, Sample)>,
    /// How many separate groups of participants it compares.
    pub groups: usize,
    pub participants: usize,
    /// The participants, by place, who have some of its cells but not all.
    pub left_out: Vec<usize>,
    pub estimate: f64,
    /// By the test's own method. An exact test has one only where a single group took one side each.
    pub interval: Option<Interval>,
    /// Cohen's d, or for one group d_z.
    pub effect_size: Option<f64>,
    pub test: Test,
    /// Holm's, if the same hypothesis is tested more than once.
    pub adjusted_p: Option<f64>,
}

/// Why there is no test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Untested {
    TooFew,
    NoVariation,
}

/// The participants, and how each factor was varied among them.
pub(super) struct Participants {
    people: Vec<(usize, Person)>,
    is_between: [bool; 2],
    /// For each group, every cell that one of its people met.
    cells_of_group: BTreeMap<Place, BTreeSet<Place>>,
    /// How many met several levels of a factor that is compared between people.
    pub crossed_over: usize,
    /// The two values that an answer can have, if each is a plain pick.
    picks: Option<[f64; 2]>,
}

fn met_several(person: &Person, factor: usize) -> bool {
    person.iter().any(|(place, _)| place[factor] != person[0].0[factor])
}

/// Drop-outs meet one level too, so a factor is between people only if few met more, and the rest are spread over it.
fn is_between(people: &[(usize, Person)], factor: usize) -> bool {
    let (several, one): (Vec<&Person>, Vec<&Person>) =
        people.iter().map(|(_, person)| person).partition(|person| met_several(person, factor));
    let are_spread = one.iter().any(|person| person[0].0[factor] != one[0][0].0[factor]);
    several.is_empty() || (4 * several.len() < people.len() && are_spread)
}

fn lies_in(cell: Place, wanted: Place) -> bool {
    (0..2).all(|factor| wanted[factor].is_none() || wanted[factor] == cell[factor])
}

impl Participants {
    /// Each of `people` has a number, and at least one cell.
    pub fn new(mut people: Vec<(usize, Person)>, picks: Option<[f64; 2]>) -> Self {
        let is_between = [0, 1].map(|factor| is_between(&people, factor));
        let count = people.len();
        people.retain(|(_, person)| (0..2).all(|factor| !is_between[factor] || !met_several(person, factor)));
        let crossed_over = count - people.len();
        let mut participants = Self { people, is_between, cells_of_group: BTreeMap::new(), crossed_over, picks };
        let cells: BTreeSet<Place> =
            participants.people.iter().flat_map(|(_, person)| person).map(|cell| cell.0).collect();
        for cell in cells {
            participants.cells_of_group.entry(participants.group_of(cell)).or_default().insert(cell);
        }
        participants
    }

    fn group_of(&self, place: Place) -> Place {
        [0, 1].map(|factor| place[factor].filter(|_| self.is_between[factor]))
    }

    /// A person's mean in a place, in which each cell weighs the same. `None` unless they have all that their group has.
    fn mean_at(&self, person: &Person, wanted: Place) -> Option<f64> {
        let needed = self.cells_of_group[&self.group_of(person[0].0)].iter().filter(|&&cell| lies_in(cell, wanted));
        let own = person.iter().filter(|(cell, _)| lies_in(*cell, wanted));
        mean(own.clone().map(|(_, mean)| *mean)).filter(|_| own.count() == needed.count())
    }

    /// Places that differ in a factor between people belong to separate groups. Within a group, each person who met
    /// all of its places gives one score.
    pub fn test(&self, hypothesis: Hypothesis, places: &[Place], null: f64) -> Result<Effect, Untested> {
        const SIGNS: [f64; 4] = [1.0, -1.0, -1.0, 1.0];
        let mut groups: BTreeMap<Place, Vec<usize>> = BTreeMap::new();
        for (term, &place) in places.iter().enumerate() {
            groups.entry(self.group_of(place)).or_default().push(term);
        }
        let mut values = vec![Vec::new(); places.len()];
        let mut scores_of_groups = Vec::new();
        let mut left_out = Vec::new();
        for terms in groups.values() {
            let mut scores = Vec::new();
            for (number, person) in &self.people {
                let means: Option<Vec<f64>> = terms.iter().map(|&term| self.mean_at(person, places[term])).collect();
                let Some(means) = means else {
                    let has_some = terms.iter().any(|&term| person.iter().any(|cell| lies_in(cell.0, places[term])));
                    left_out.extend(has_some.then_some(*number));
                    continue;
                };
                let mut score = -null;
                for (&term, mean) in terms.iter().zip(means) {
                    values[term].push(mean);
                    score += SIGNS[term] * mean;
                }
                scores.push(score);
            }
            scores_of_groups.push(scores);
        }
        let samples: Option<Vec<Sample>> = scores_of_groups.iter().map(|scores| Sample::of(scores)).collect();
        let samples = samples.ok_or(Untested::TooFew)?;
        let terms = places.iter().zip(&values).map(|(place, means)| Some((*place, Sample::of(means)?)));
        let difference = Difference::of(&samples);
        let cause = if samples.iter().all(|sample| sample.n > 1) { Untested::NoVariation } else { Untested::TooFew };
        // An interval from another method than the test's could contradict it.
        let (test, interval) = match (self.exact_test(&scores_of_groups, &values), &values[..]) {
            (Some(test), [only]) => (test, self.picks.and_then(|picks| interval_of_picks(only, picks, null))),
            (Some(test), _) => (test, None),
            (None, _) => difference.map(|found| (Test::T(found.test), Some(found.interval))).ok_or(cause)?,
        };
        Ok(Effect {
            hypothesis,
            terms: terms.collect::<Option<_>>().ok_or(Untested::TooFew)?,
            groups: samples.len(),
            participants: samples.iter().map(|sample| sample.n).sum(),
            left_out,
            estimate: samples.iter().map(|sample| sample.mean).sum(),
            interval,
            effect_size: difference.map(|found| found.effect_size),
            test,
            adjusted_p: None,
        })
    }

    fn exact_test(&self, scores_of_groups: &[Vec<f64>], values: &[Vec<f64>]) -> Option<Test> {
        const ROUNDING: f64 = 1e-9;
        match (self.picks?, scores_of_groups, values) {
            (_, [scores], _) => {
                let above = scores.iter().filter(|&&score| score > ROUNDING).count();
                let below = scores.iter().filter(|&&score| score < -ROUNDING).count();
                Some(Test::Sign { above, below, p: sign_test(above, below) })
            }
            (picks, _, [first, second]) => {
                Some(Test::Fisher { p: fishers_test([sides(first, picks)?, sides(second, picks)?])? })
            }
            _ => None,
        }
    }
}

/// How many people are at the upper end of the scale and how many at the lower, if nobody is between them.
fn sides(values: &[f64], picks: [f64; 2]) -> Option<[usize; 2]> {
    let sides = picks.map(|end| values.iter().filter(|&&value| value == end).count());
    (sides[0] + sides[1] == values.len()).then_some(sides)
}

/// Clopper and Pearson's interval of the mean less `null`, if everyone took one side. It is the sign test's own.
pub(super) fn interval_of_picks(values: &[f64], picks @ [upper, lower]: [f64; 2], null: f64) -> Option<Interval> {
    let shares = exact_interval(sides(values, picks)?[0], values.len());
    let [low, high] = [shares.low, shares.high].map(|share| lower + share * (upper - lower) - null);
    Some(Interval { low, high })
}
