//! Cognitive models: similarities in, an argument's strength and its working out.

mod bayes;
mod error;
mod placed;
mod scm;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use self::bayes::{Merge, Tree, TreeWorking};
pub use self::error::{Alternative, ScoreError};
use self::placed::Placed;
pub use self::scm::{Match, MemberMatch, ScmWorking};
use crate::bundled::{Norms, table1};
use crate::limits::cut;
use crate::stimuli::stand_in;
use crate::{Argument, Category, Kind, Origin, Reasoner, Responses, Score, Similarities, named_choices};

/// A parameter outside its range.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{name} must be a number {range}, not \"{given}\"")]
pub struct ParameterError {
    name: &'static str,
    range: &'static str,
    given: String,
}

macro_rules! parameter {
    ($(#[$meta:meta])* $type:ident, $name:literal, $range:literal, $is_valid:expr) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $type(f64);

        impl $type {
            pub fn value(self) -> f64 {
                self.0
            }
        }

        impl Default for $type {
            fn default() -> Self {
                Self(0.5)
            }
        }

        impl TryFrom<f64> for $type {
            type Error = ParameterError;

            fn try_from(value: f64) -> Result<Self, ParameterError> {
                let refusal = || ParameterError { name: $name, range: $range, given: cut(&value.to_string(), 20) };
                // Adding zero turns −0 into 0.
                $is_valid(value).then_some(Self(value + 0.0)).ok_or_else(refusal)
            }
        }

        impl FromStr for $type {
            type Err = ParameterError;

            fn from_str(text: &str) -> Result<Self, ParameterError> {
                let given = cut(text.trim(), 30);
                let number: Option<f64> = given.replace(',', ".").parse().ok();
                number.ok_or(ParameterError { name: $name, range: $range, given })?.try_into()
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

parameter! {
    /// The SCM's weight on similarity against coverage: from 0 to 1, and 0.5 by default.
    Alpha, "α (alpha)", "from 0 to 1", |value| (0.0..=1.0).contains(&value)
}

parameter! {
    /// The Bayesian model's mutation rate: from 0.001 to 100, and 0.5 by default.
    Lambda, "λ (lambda)", "from 0.001 to 100", |value| (0.001..=100.0).contains(&value)
}

impl Alpha {
    /// 0, 0.05, …, 1: the values that fits try.
    pub fn grid() -> impl Iterator<Item = Self> + Clone {
        (0..=20).map(|step| Self(f64::from(step) / 20.0))
    }
}

named_choices! {
    /// The cognitive models, without their parameters.
    ModelName, "a cognitive model" {
        Scm = "scm",
        MaxSim = "maxsim",
        SumSim = "sumsim",
        Bayes = "bayes",
    }
}

/// A cognitive model with its parameter.
///
/// `match(P, K)` is the mean, over K's members, of each member's highest similarity to any premise in P.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CognitiveModel {
    /// α·match(P, conclusion) + (1 − α)·match(P, covering category), or 1 if the premises entail the conclusion.
    Scm(Alpha),
    /// The SCM without coverage.
    MaxSim,
    /// As `MaxSim`, summing over the premises in place of taking the highest.
    SumSim,
    /// P(conclusion | premises) when the property mutates along a tree built from the similarities.
    Bayes(Lambda),
}

impl Default for CognitiveModel {
    fn default() -> Self {
        Self::Scm(Alpha::default())
    }
}

impl ModelName {
    /// The model with whichever of the two parameters it takes.
    pub fn with(self, alpha: Alpha, lambda: Lambda) -> CognitiveModel {
        match self {
            Self::Scm => CognitiveModel::Scm(alpha),
            Self::MaxSim => CognitiveModel::MaxSim,
            Self::SumSim => CognitiveModel::SumSim,
            Self::Bayes => CognitiveModel::Bayes(lambda),
        }
    }
}

impl fmt::Display for CognitiveModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Scm(alpha) if alpha == Alpha::default() => f.write_str("SCM"),
            Self::Scm(alpha) => write!(f, "SCM (α = {alpha})"),
            Self::MaxSim => f.write_str("MaxSim"),
            Self::SumSim => f.write_str("SumSim"),
            Self::Bayes(lambda) if lambda == Lambda::default() => f.write_str("Bayes"),
            Self::Bayes(lambda) => write!(f, "Bayes (λ = {lambda})"),
        }
    }
}

/// How a model reached a strength.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Working {
    Scm(ScmWorking),
    /// `MaxSim` and `SumSim`. There is no match when `MaxSim`'s premises entail the conclusion.
    Similarity(Option<Match>),
    Tree(TreeWorking),
}

/// A strength with its working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    pub strength: f64,
    pub working: Working,
}

/// Runs cognitive models on one similarity source.
///
/// ```
/// use induction::{Argument, CognitiveModel, Norms, Scorer};
///
/// let scorer = Scorer::new(Norms::Leuven.similarities());
/// let strength = scorer.strength(CognitiveModel::default(), &Argument::parse("lions and giraffes", "rabbits")?)?;
/// assert!((strength - 0.400965).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scorer<'a> {
    source: &'a Similarities,
    trees: bayes::Forest,
}

impl<'a> Scorer<'a> {
    pub fn new(source: &'a Similarities) -> Self {
        Self { source, trees: bayes::Forest::for_source(source) }
    }

    pub fn source(&self) -> &'a Similarities {
        self.source
    }

    /// The strength alone, for when there are many arguments.
    pub fn strength(&self, model: CognitiveModel, argument: &Argument) -> Result<f64, ScoreError> {
        self.run(model, argument, false).map(|explained| explained.strength)
    }

    pub fn explain(&self, model: CognitiveModel, argument: &Argument) -> Result<Explained, ScoreError> {
        self.run(model, argument, true)
    }

    /// A score, or the reason why there is none, for each argument.
    pub fn responses<'b>(&self, model: CognitiveModel, arguments: impl IntoIterator<Item = &'b Argument>) -> Responses {
        let name = format!("{model} on {}", crate::model_label(self.source.name()));
        let mut responses = Responses::new(Reasoner::new(&name, Kind::Cognitive, Origin::Computed));
        for argument in arguments {
            responses.insert(argument.clone(), self.score(model, argument));
        }
        responses
    }

    /// As [`Scorer::responses`], and Table 1 too, with stand-ins for the animals that this source lacks.
    pub fn responses_with_table1<'b>(
        &self,
        model: CognitiveModel,
        arguments: impl IntoIterator<Item = &'b Argument>,
    ) -> Responses {
        let mut responses = self.responses(model, arguments);
        let known = |word: &Category| {
            stand_in(word).filter(|_| !self.source.taxonomy().knows(word)).unwrap_or_else(|| word.clone())
        };
        for argument in table1().iter().flat_map(|classic| classic.pair.arguments()) {
            responses.insert(argument.clone(), self.score(model, &argument.map(known)));
        }
        responses
    }

    /// The strength, or the reason why there is none, with advice.
    pub fn score(&self, model: CognitiveModel, argument: &Argument) -> Score {
        self.strength(model, argument)
            .map_or_else(|error| Score::Missing(self.advice(&error, argument)), Score::Strength)
    }

    /// The error in full: what is wrong, what may have been meant, and which source would do.
    pub fn advice(&self, error: &ScoreError, argument: &Argument) -> String {
        let suggestions = error.suggestions(self.source);
        if suggestions.is_empty() {
            format!("{error}; {}", self.alternative(error, argument))
        } else {
            format!("{error}; did you mean \"{}\"?", suggestions.join("\" or \""))
        }
    }

    /// What could score an argument that this source cannot.
    pub fn alternative(&self, error: &ScoreError, argument: &Argument) -> Alternative {
        let covers = |norms: &&Norms| {
            norms.name() != self.source.name()
                && Placed::new(norms.similarities(), argument).and_then(|placed| scm::scm(&placed, false)).is_ok()
        };
        match (Norms::ALL.iter().find(covers), error) {
            (_, ScoreError::UnknownClass { .. }) => Alternative::ClassOrMaxSim,
            (Some(&norms), _) => Alternative::Norms(norms),
            (None, ScoreError::NoCoveringCategory { .. }) => Alternative::MaxSim,
            (None, _) => Alternative::Embedding,
        }
    }

    /// For an argument whose words all lie in two classes (axe and rope): which class was taken.
    pub fn ambiguity(&self, argument: &Argument) -> Option<String> {
        placed::ambiguity(self.source.taxonomy(), argument)
    }

    fn run(&self, model: CognitiveModel, argument: &Argument, in_full: bool) -> Result<Explained, ScoreError> {
        let placed = Placed::new(self.source, argument)?;
        let similarity =
            |matched: Option<Match>| (matched.as_ref().map_or(1.0, |found| found.value), Working::Similarity(matched));
        let (strength, working) = match model {
            CognitiveModel::Scm(alpha) => {
                scm::scm(&placed, in_full).map(|working| (working.strength(alpha), Working::Scm(working)))?
            }
            CognitiveModel::MaxSim => similarity(scm::maxsim(&placed, in_full)?),
            CognitiveModel::SumSim => similarity(Some(scm::sumsim(&placed, in_full)?)),
            CognitiveModel::Bayes(lambda) => {
                self.trees.infer(&placed, lambda).map(|working| (working.strength(), Working::Tree(working)))?
            }
        };
        Ok(Explained { strength, working })
    }
}
