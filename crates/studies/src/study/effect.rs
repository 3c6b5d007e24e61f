//! A study of one effect: how a change to an argument moves its strength, in one condition or under two cover stories.

use induction::stats::{Correlation, mean};
use induction::{Argument, Outcome, Preference, Responses, Score, named_choices};
use serde::{Deserialize, Serialize};

use crate::{Condition, Scale};

named_choices! {
    /// How the strengths of two arguments are set against each other.
    Index, "an index of an effect" {
        /// The second less the first.
        Change = "change",
        /// The second over the sum of both, which also suits strengths that are all tiny.
        Preference = "preference",
    }
}

/// An argument, and the same with the change that the study makes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    pub title: String,
    pub arguments: [Argument; 2],
    /// A control is left out of the study's means.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_control: bool,
}

/// People's mean ratings of a variation's two arguments, as the study's paper prints them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PrintedMeans {
    pub condition: String,
    /// The variation's title. With none, the means are over all but the controls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variation: Option<String>,
    pub ratings: [f64; 2],
    /// The mean change as printed, and its standard error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<[f64; 2]>,
}

/// The variations that each condition's participants rated, and what they said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub title: String,
    /// What the first and the second argument of a variation are called.
    pub levels: [String; 2],
    /// The one that is drawn.
    pub index: Index,
    pub scale: Scale,
    /// What a reader must know before trusting a comparison with a model.
    pub caveat: String,
    pub variations: Vec<Variation>,
    pub people: Vec<PrintedMeans>,
}

/// One reasoner's strengths for the two arguments of a variation, or their means over several.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shift {
    pub strengths: [f64; 2],
    pub change: f64,
    pub preference: Option<f64>,
    /// Of the change.
    pub standard_error: Option<f64>,
}

impl Shift {
    fn between(first: &Score, second: &Score) -> Option<Self> {
        let strengths = [first.strength()?, second.strength()?];
        let preference = Preference::between(second, first).share;
        Some(Self { strengths, change: strengths[1] - strengths[0], preference, standard_error: None })
    }

    fn mean_of(shifts: &[Self]) -> Option<Self> {
        let over = |part: fn(&Self) -> Option<f64>| mean(shifts.iter().map(part).collect::<Option<Vec<_>>>()?);
        Some(Self {
            strengths: [over(|one| Some(one.strengths[0]))?, over(|one| Some(one.strengths[1]))?],
            change: over(|one| Some(one.change))?,
            preference: over(|one| one.preference),
            standard_error: None,
        })
    }

    /// Its value on one of the two indices.
    pub fn on(&self, index: Index) -> Option<f64> {
        match index {
            Index::Change => Some(self.change),
            Index::Preference => self.preference,
        }
    }
}

/// One reasoner in one condition.
#[derive(Debug, Clone, PartialEq)]
pub struct Shifts {
    /// One for each variation, if the reasoner has both strengths.
    pub each: Vec<Option<Shift>>,
    /// Over those that are no controls.
    pub overall: Option<Shift>,
}

impl Shifts {
    /// Over the variations that both have: do its changes follow the other's? `None` if either never changes.
    pub fn follows_in_change(&self, other: &Self) -> Option<Correlation> {
        Correlation::pearson(&self.beside(other).map(|(own, other)| (own.change, other.change)).collect::<Vec<_>>())
    }

    /// The same for the strengths themselves, two for each variation.
    pub fn follows_in_strength(&self, other: &Self) -> Option<Correlation> {
        let points = self.beside(other).flat_map(|(own, other)| own.strengths.into_iter().zip(other.strengths));
        Correlation::pearson(&points.collect::<Vec<_>>())
    }

    fn beside(&self, other: &Self) -> impl Iterator<Item = (Shift, Shift)> {
        self.each.iter().zip(&other.each).filter_map(|(own, other)| own.zip(*other))
    }
}

/// How far the first condition's story moves a reasoner from the second's.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StoryEffect {
    /// The first condition's index less the second's.
    pub gap: f64,
    /// The gap over people's, so 1 is their size and below 0 is the opposite direction.
    pub share_of_peoples: Option<f64>,
    /// Of the variations that were scored and are no controls, how many have a gap in people's direction.
    pub agreeing: usize,
    pub scored: usize,
    /// Whether the gap lies on the other side of people's when the other index is taken.
    pub depends_on_the_index: bool,
}

fn gap_on(index: Index, first: Option<Shift>, second: Option<Shift>) -> Option<f64> {
    Some(first?.on(index)? - second?.on(index)?)
}

impl Effect {
    /// Every argument as one condition's participants met it.
    pub fn arguments(&self, condition: &Condition) -> Vec<Argument> {
        self.variations.iter().flat_map(|variation| &variation.arguments).map(|plain| condition.frame(plain)).collect()
    }

    /// A reasoner's shifts in one condition.
    pub fn shifts(&self, condition: &Condition, responses: &Responses) -> Shifts {
        let shift = |variation: &Variation| {
            let [first, second] = variation.arguments.each_ref().map(|plain| responses.score(&condition.frame(plain)));
            Shift::between(first?, second?)
        };
        self.with_mean(self.variations.iter().map(shift).collect())
    }

    /// People's shifts in one condition, from 0 to 1.
    pub fn peoples_shifts(&self, condition: &Condition) -> Shifts {
        let shift = |title: Option<&String>| {
            let is_wanted =
                |means: &&PrintedMeans| means.condition == condition.name && means.variation.as_ref() == title;
            let means = self.people.iter().find(is_wanted)?;
            let [first, second] = means.ratings.map(|rating| Score::Strength(self.scale.normalise(rating)));
            let shift = Shift::between(&first, &second)?;
            let on_unit_scale = |step: f64| self.scale.normalise(step) - self.scale.normalise(0.0);
            Some(match means.change.map(|printed| printed.map(on_unit_scale)) {
                Some([change, error]) => Shift { change, standard_error: Some(error.abs()), ..shift },
                None => shift,
            })
        };
        let shifts = self.with_mean(self.variations.iter().map(|variation| shift(Some(&variation.title))).collect());
        Shifts { overall: shift(None).or(shifts.overall), ..shifts }
    }

    /// `None` unless there are two conditions, and the reasoner has a mean in both.
    pub fn story_effect(&self, reasoner: &[Shifts], people: &[Shifts]) -> Option<StoryEffect> {
        let gap_of = |first, second| gap_on(self.index, first, second);
        let ([first, second], [peoples_first, peoples_second]) = (reasoner, people) else { return None };
        let gap = gap_of(first.overall, second.overall)?;
        let peoples = gap_of(peoples_first.overall, peoples_second.overall).filter(|gap| *gap != 0.0);
        let agrees = |index| {
            let peoples = gap_on(index, peoples_first.overall, peoples_second.overall)?;
            Some(gap_on(index, first.overall, second.overall)? * peoples > 0.0)
        };
        let depends_on_the_index = agrees(Index::Change).zip(agrees(Index::Preference)).is_some_and(|(a, b)| a != b);
        let mut effect = StoryEffect {
            gap,
            share_of_peoples: peoples.map(|peoples| gap / peoples),
            agreeing: 0,
            scored: 0,
            depends_on_the_index,
        };
        for (at, _) in self.variations.iter().enumerate().filter(|(_, variation)| !variation.is_control) {
            if let Some((own, peoples)) = gap_of(first.each[at], second.each[at]).zip(peoples) {
                effect.scored += 1;
                effect.agreeing += usize::from(Outcome::of_lead([own * peoples.signum(); 2]) == Outcome::Won);
            }
        }
        Some(effect)
    }

    fn with_mean(&self, each: Vec<Option<Shift>>) -> Shifts {
        let tested = self.variations.iter().zip(&each).filter(|(variation, _)| !variation.is_control);
        let overall = Shift::mean_of(&tested.filter_map(|(_, shift)| *shift).collect::<Vec<_>>());
        Shifts { each, overall }
    }
}
