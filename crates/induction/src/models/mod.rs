//! Cognitive models: similarities in, an argument's strength and its working out.
//!
//! A model is one file, with a `DECLARATION`, a `run` and an `in_words`, and one line in the list below.

mod bayes;
mod branches;
mod configured;
mod coverage;
mod declaration;
mod error;
mod features;
mod holders;
mod map;
mod matching;
mod maxsim;
mod parameters;
mod placed;
mod reasons;
mod scm;
mod scorer;
mod sumsim;
mod tree;
mod weighing;

use serde::{Deserialize, Serialize};

pub use self::branches::{Merge, Tree};
pub use self::configured::CognitiveModel;
pub use self::coverage::{best_next_premise, map_positions};
use self::declaration::{Case, models};
pub use self::declaration::{Declaration, Reads};
pub use self::error::{Alternative, ScoreError};

pub use self::map::{MAX_MAPPED_MEMBERS, Mapped, argument_map};
pub use self::matching::{Match, MemberMatch};
pub use self::parameters::{Alpha, Parameter, ParameterError, Parameters};
use self::placed::Placed;
pub use self::reasons::{FeatureWorking, Reason, Term};
pub use self::scm::ScmWorking;
pub use self::scorer::Scorer;
pub use self::tree::{Beliefs, TreeWorking};

models! {
    Scm = "scm" in scm,
    MaxSim = "maxsim" in maxsim,
    SumSim = "sumsim" in sumsim,
    Bayes = "bayes" in bayes,
    Features = "features" in features,
}

/// How a model reached a strength.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Working {
    Scm(ScmWorking),
    /// `MaxSim` and `SumSim`. There is no match when `MaxSim`'s premises entail the conclusion.
    Similarity(Option<Match>),
    Tree(TreeWorking),
    /// There is none when the premises settle the matter, or when nobody will read it.
    Features(Option<Box<FeatureWorking>>),
}

/// A strength with its working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    pub strength: f64,
    pub working: Working,
}
