//! The one shape that every reasoner's results take, human or not.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Argument, Pair, Preference, Score, Stimulus, named_choices};

named_choices! {
    /// Each kind keeps one colour and one shape in every figure.
    Kind, "a kind of reasoner" {
        People = "people",
        Cognitive = "cognitive",
        Language = "language",
    }
}

named_choices! {
    /// Where a number came from.
    Origin, "an origin" {
        /// Worked out here, from similarities.
        Computed = "computed",
        /// The same, where nobody rated some of them.
        Estimated = "estimated",
        /// Derived from a named model's stored answers.
        Recorded = "recorded",
        /// Just asked of a model.
        Live = "live",
        /// Taken from a paper.
        Published = "published",
        /// From a file that the user opened.
        Imported = "imported",
    }
}

/// Who gave some responses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reasoner {
    pub name: String,
    pub kind: Kind,
    pub origin: Origin,
}

impl Reasoner {
    pub fn new(name: &str, kind: Kind, origin: Origin) -> Self {
        Self { name: name.to_owned(), kind, origin }
    }

    /// "GPT-2 (recorded)".
    pub fn with_origin(&self) -> String {
        format!("{} ({})", self.name, self.origin)
    }
}

/// A reasoner's scores for arguments and its observed preferences in pairs, joined on the arguments' content.
#[derive(Debug, Clone)]
pub struct Responses {
    pub reasoner: Reasoner,
    scores: FxHashMap<Argument, Score>,
    observed: FxHashMap<(Argument, Argument), Preference>,
}

impl Responses {
    pub fn new(reasoner: Reasoner) -> Self {
        Self { reasoner, scores: FxHashMap::default(), observed: FxHashMap::default() }
    }

    pub fn insert(&mut self, argument: Argument, score: Score) {
        self.scores.insert(argument, score);
    }

    /// Records a preference that was given directly, as votes are.
    pub fn observe(&mut self, pair: &Pair, preference: Preference) {
        self.observed.insert((pair.stronger.clone(), pair.weaker.clone()), preference);
    }

    /// Takes in another set of the same reasoner's responses, which win where both have one.
    pub fn absorb(&mut self, other: Self) {
        self.scores.extend(other.scores);
        self.observed.extend(other.observed);
    }

    pub fn score(&self, argument: &Argument) -> Option<&Score> {
        self.scores.get(argument)
    }

    pub fn strength(&self, argument: &Argument) -> Option<f64> {
        self.score(argument)?.strength()
    }

    /// The observed preference, or else the one that the two scores imply.
    pub fn preference(&self, pair: &Pair) -> Preference {
        let observed = self.observed.get(&(pair.stronger.clone(), pair.weaker.clone())).copied();
        let derived = || Some(Preference::between(self.score(&pair.stronger)?, self.score(&pair.weaker)?));
        observed.or_else(derived).unwrap_or(Preference::MISSING)
    }

    /// The strength of an argument, or the preference in a pair.
    pub fn value(&self, stimulus: &Stimulus) -> Option<f64> {
        match stimulus {
            Stimulus::Single(argument) => self.strength(argument),
            Stimulus::Pair(pair) => self.preference(pair).share,
        }
    }

    /// The arguments that have a score, in alphabetical order.
    pub fn arguments(&self) -> Vec<&Argument> {
        let mut arguments: Vec<&Argument> = self.scores.keys().collect();
        arguments.sort_unstable();
        arguments
    }
}
