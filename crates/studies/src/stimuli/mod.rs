//! The arguments that reasoners are given: Osherson's, and generated ones.

mod classic;
mod crossed;
mod generator;
mod sample;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use self::classic::{ClassicPair, RankedArgument, RankedSet, VOTERS};
pub use self::crossed::{crossed_pairs, crossed_sets};
pub use self::generator::Generator;
pub use self::sample::random_arguments;
use induction::stats::SEED;
use induction::{Argument, Norms, Pair};

/// Pairs for each phenomenon in the paper.
pub const PAIR_COUNT: usize = 100;
/// Arguments drawn at random for fitting cognitive models to a reasoner.
pub const SAMPLE_COUNT: usize = 300;
/// Arguments drawn at random among which to look for pairs that separate two cognitive models.
pub const SEARCHED_COUNT: usize = 4_000;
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

    /// Whether both ask the same things, in whatever order.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        fn asked(stimuli: &Stimuli) -> (FxHashSet<&Pair>, FxHashSet<&Argument>) {
            (stimuli.all_pairs().collect(), stimuli.arguments().into_iter().collect())
        }
        asked(self) == asked(other)
    }

    /// Table 1's pairs if they are asked, then the others.
    pub fn all_pairs(&self) -> impl Iterator<Item = &Pair> {
        let classic = if self.classic { crate::bundled::table1() } else { &[] };
        classic.iter().map(|classic| &classic.pair).chain(&self.pairs)
    }

    /// Every argument once, the classic ones first.
    pub fn arguments(&self) -> Vec<&Argument> {
        let classic = crate::bundled::classic_arguments().filter(|_| self.classic);
        let mut seen = FxHashSet::default();
        let all = classic
            .map(|argument| argument as &Argument)
            .chain(self.pairs.iter().flat_map(Pair::arguments))
            .chain(&self.sampled);
        all.filter(|&argument| seen.insert(argument)).collect()
    }
}
