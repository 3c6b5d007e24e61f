//! The kinds of question in a survey. Each kind becomes a dataset of its own.

use induction::Argument;

use super::question::Asked;
use crate::corrections::Wanted;
use crate::layout::Role;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    Ratings,
    Choices,
    Similarities,
}

impl Task {
    pub const ALL: [Self; 3] = [Self::Ratings, Self::Choices, Self::Similarities];

    pub fn of(asked: &Asked) -> Self {
        match asked {
            Asked::Rating(_) => Self::Ratings,
            Asked::Choice(..) => Self::Choices,
            Asked::Similarity(..) => Self::Similarities,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ratings => "ratings",
            Self::Choices => "choices",
            Self::Similarities => "similarities",
        }
    }

    /// The columns of a long table that say what was asked.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Self::Ratings => &[Role::Premises, Role::Conclusion],
            Self::Choices => {
                &[Role::StrongerPremises, Role::StrongerConclusion, Role::WeakerPremises, Role::WeakerConclusion]
            }
            Self::Similarities => &[Role::Item, Role::OtherItem],
        }
    }

    /// What those columns hold for one question.
    pub fn cells(asked: &Asked) -> Vec<String> {
        let cells = |argument: &Argument| vec![argument.joined_premises(), argument.conclusion().to_string()];
        match asked {
            Asked::Rating(argument) => cells(argument),
            Asked::Choice(first, second) => [cells(first), cells(second)].concat(),
            Asked::Similarity(a, b) => vec![a.to_string(), b.to_string()],
        }
    }

    pub fn serves(self, wanted: Option<Wanted>) -> bool {
        match wanted {
            Some(Wanted::Similarities) => self == Self::Similarities,
            Some(Wanted::Pairs) => self == Self::Choices,
            Some(_) => self != Self::Similarities,
            None => true,
        }
    }
}
