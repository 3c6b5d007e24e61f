//! The arguments that reasoners are given: Osherson's, and generated ones.

mod crossed;
mod generator;
mod phenomenon;
mod sample;

use serde::{Deserialize, Serialize};

pub use self::crossed::{crossed_pairs, crossed_sets};
pub use self::generator::Generator;
pub use self::phenomenon::Phenomenon;
pub use self::sample::random_arguments;
use crate::stats::SEED;
use crate::{Argument, Category, Norms, named_choices};

/// Pairs for each phenomenon in the paper.
pub const PAIR_COUNT: usize = 100;
/// Arguments drawn at random for fitting cognitive models to a reasoner.
pub const SAMPLE_COUNT: usize = 300;
/// Arguments drawn at random among which to look for pairs that separate two cognitive models.
pub const SEARCHED_COUNT: usize = 4_000;
/// People who voted on each pair of Table 1.
pub const VOTERS: usize = 80;
/// Five of Table 1's animals are not in the Leuven norms. These stand in for them, and are always shown.
pub const STAND_INS: [(&str, &str); 5] =
    [("bluejay", "magpie"), ("goose", "duck"), ("hawk", "falcon"), ("gorilla", "monkey"), ("orangutan", "monkey")];

/// Two arguments, one of which is meant to be the stronger.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pair {
    /// A user's own pairs need not have one.
    pub phenomenon: Option<Phenomenon>,
    pub stronger: Argument,
    pub weaker: Argument,
    /// In the crossed design, the pairs of one phenomenon that share this number are judged together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<u32>,
}

impl Pair {
    pub fn new(phenomenon: Phenomenon, stronger: Argument, weaker: Argument) -> Self {
        Self { phenomenon: Some(phenomenon), stronger, weaker, set: None }
    }

    pub fn arguments(&self) -> [&Argument; 2] {
        [&self.stronger, &self.weaker]
    }
}

/// A row of Table 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClassicPair {
    pub pair: Pair,
    /// What people were told, such as "have sesamoid bones".
    pub property: String,
    /// For the stronger argument, out of [`VOTERS`].
    pub votes: usize,
}

impl ClassicPair {
    pub fn share(&self) -> f64 {
        self.votes as f64 / VOTERS as f64
    }

    /// # Panics
    /// If the bundled table lacks it, which is a bug.
    pub fn phenomenon(&self) -> Phenomenon {
        self.pair.phenomenon.expect("every row of Table 1 has a phenomenon")
    }
}

/// An argument with a strength from 0 to 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RankedArgument {
    pub argument: Argument,
    pub strength: f64,
}

named_choices! {
    /// Osherson's two sets of ranked arguments.
    RankedSet, "a set of ranked arguments" {
        /// 36 arguments from two mammals to horses.
        Specific = "specific",
        /// 45 arguments from three mammals to all mammals.
        General = "general",
    }
}

impl RankedSet {
    pub fn of(argument: &Argument) -> Self {
        if argument.conclusion().is_class() { Self::General } else { Self::Specific }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Specific => "Arguments about horses (specific)",
            Self::General => "Arguments about all mammals (general)",
        }
    }
}

/// The stand-in for one of Table 1's animals.
pub fn stand_in(word: &Category) -> Option<Category> {
    STAND_INS.iter().find(|(real, _)| *real == word.name()).map(|(_, stand_in)| Category::known(stand_in))
}

/// The argument with Table 1's stand-ins, for the Leuven norms. Language models always get the real words.
pub fn with_stand_ins(argument: &Argument) -> Argument {
    argument.map(|word| stand_in(word).unwrap_or_else(|| word.clone()))
}

/// What an evaluation asks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stimuli {
    /// Whether Table 1 and the 81 ranked arguments are among them.
    pub classic: bool,
    /// Generated pairs, those of the crossed design, or a user's own.
    pub pairs: Vec<Pair>,
    /// Arguments that no model chose, on which cognitive models are fitted.
    pub sampled: Vec<Argument>,
}

impl Stimuli {
    /// The whole paper, with the crossed design and a random sample.
    pub fn paper() -> Self {
        let leuven = Norms::Leuven.similarities();
        let mut pairs = Generator::new(leuven, SEED).all_pairs(PAIR_COUNT);
        pairs.extend(crossed_pairs(leuven, SEED, PAIR_COUNT));
        Self { classic: true, pairs, sampled: random_arguments(leuven, SEED, SAMPLE_COUNT) }
    }

    /// Table 1's pairs if they are asked, then the others.
    pub fn all_pairs(&self) -> impl Iterator<Item = &Pair> {
        let classic = if self.classic { crate::bundled::table1() } else { &[] };
        classic.iter().map(|classic| &classic.pair).chain(&self.pairs)
    }

    /// Every argument once, the classic ones first.
    pub fn arguments(&self) -> Vec<&Argument> {
        let classic = crate::bundled::classic_arguments().filter(|_| self.classic);
        let mut seen = rustc_hash::FxHashSet::default();
        let all = classic
            .map(|argument| argument as &Argument)
            .chain(self.pairs.iter().flat_map(Pair::arguments))
            .chain(&self.sampled);
        all.filter(|&argument| seen.insert(argument)).collect()
    }
}
