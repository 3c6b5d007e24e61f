//! Osherson's pairs and ranked arguments.

use induction::{Argument, Pair, Phenomenon, named_choices};
use serde::{Deserialize, Serialize};

/// People who voted on each pair of Table 1.
pub const VOTERS: usize = 80;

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
