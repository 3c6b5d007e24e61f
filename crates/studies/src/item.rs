//! What people are asked: a task, its items, and the conditions that they meet them in.

use induction::{Argument, Context, Pair, Stimulus, named_choices};
use serde::{Deserialize, Serialize};

named_choices! {
    /// What people did with the items.
    Task, "a task" {
        /// Chose between two arguments.
        Choice = "choice",
        Rating = "rating",
        Ranking = "ranking",
    }
}

/// A stimulus, with its author's word for what it tests.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub stimulus: Stimulus,
    pub label: Option<String>,
}

impl Item {
    /// A pair whose label names one of Table 1's phenomena is taken to test it.
    pub fn new(mut stimulus: Stimulus, label: Option<String>) -> Self {
        if let Stimulus::Pair(pair) = &mut stimulus {
            pair.phenomenon = label.as_ref().and_then(|label| label.parse().ok());
            pair.set = None;
        }
        Self { stimulus, label }
    }

    /// An argument to rate or rank.
    pub fn single(argument: &Argument) -> Self {
        Self { stimulus: Stimulus::Single(argument.clone()), label: None }
    }

    /// A pair to choose from.
    pub fn choice(pair: &Pair) -> Self {
        Self { stimulus: Stimulus::Pair(pair.clone()), label: pair.phenomenon.map(|phenomenon| phenomenon.to_string()) }
    }

    /// The item with each argument passed through `change`.
    #[must_use]
    pub fn map(&self, change: impl Fn(&Argument) -> Argument) -> Self {
        Self { stimulus: self.stimulus.map(change), label: self.label.clone() }
    }
}

/// What one group of participants is told, and in a design also what they are asked.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Context>,
    /// The θ that the instructions describe. It is not fitted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theta: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
}

impl Condition {
    pub fn new(name: &str, instructions: Option<Context>, items: Vec<Item>) -> Self {
        Self { name: name.to_owned(), instructions, theta: None, items }
    }

    /// The argument as this group meets it.
    pub fn frame(&self, argument: &Argument) -> Argument {
        argument.clone().with_context(self.instructions.clone())
    }
}
