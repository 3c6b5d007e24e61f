//! What a reasoner is asked to judge.

use serde::{Deserialize, Serialize};

use crate::{Argument, Phenomenon};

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

/// An argument, or a pair. Which side of a pair is shown first is no part of it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Stimulus {
    Single(Argument),
    Pair(Pair),
}

impl Stimulus {
    /// An argument by itself, or set against a `weaker` one.
    pub fn of(argument: Argument, weaker: Option<Argument>) -> Self {
        match weaker {
            Some(weaker) => Self::Pair(Pair { phenomenon: None, stronger: argument, weaker, set: None }),
            None => Self::Single(argument),
        }
    }

    /// The one argument, or the one that is meant to be the stronger.
    pub fn argument(&self) -> &Argument {
        match self {
            Self::Single(argument) => argument,
            Self::Pair(pair) => &pair.stronger,
        }
    }

    pub fn pair(&self) -> Option<&Pair> {
        match self {
            Self::Single(_) => None,
            Self::Pair(pair) => Some(pair),
        }
    }

    pub fn weaker(&self) -> Option<&Argument> {
        self.pair().map(|pair| &pair.weaker)
    }

    pub fn arguments(&self) -> impl Iterator<Item = &Argument> + Clone {
        std::iter::once(self.argument()).chain(self.weaker())
    }

    /// Whether both have the same arguments, whatever each is meant to test.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        self.arguments().eq(other.arguments())
    }

    /// The stimulus with each argument passed through `change`.
    #[must_use]
    pub fn map(&self, change: impl Fn(&Argument) -> Argument) -> Self {
        match self {
            Self::Single(argument) => Self::Single(change(argument)),
            Self::Pair(pair) => {
                Self::Pair(Pair { stronger: change(&pair.stronger), weaker: change(&pair.weaker), ..*pair })
            }
        }
    }

    /// For a reader: the argument, or "A, or B".
    pub fn in_words(&self) -> String {
        self.arguments().map(Argument::in_words).collect::<Vec<_>>().join(", or ")
    }
}
