//! The Similarity-Coverage Model of Osherson et al. (1990).

use serde::{Deserialize, Serialize};

use super::matching::{highest, match_of};
use super::{Alpha, Case, Declaration, Explained, Match, Parameter, Placed, Reads, ScoreError, Working};

pub(super) const DECLARATION: Declaration = Declaration {
    label: "SCM",
    formula: "α × match(P, conclusion) + (1 − α) × match(P, covering category)",
    parameters: &[Parameter::ALPHA],
    needs_classes: true,
    needs_features: false,
    reads: Reads::CATEGORIES_ALONE,
};

/// The SCM's two terms. Neither depends on α, so a page can move α without asking again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ScmWorking {
    /// The premises entail the conclusion, so the strength is 1.
    Entailed,
    Terms {
        similarity: Match,
        coverage: Match,
    },
}

impl ScmWorking {
    pub fn strength(&self, alpha: Alpha) -> f64 {
        match self {
            Self::Entailed => 1.0,
            Self::Terms { similarity, coverage } => {
                alpha.value() * similarity.value + (1.0 - alpha.value()) * coverage.value
            }
        }
    }

    /// False when the conclusion is the covering category, since the two terms are then the same.
    pub fn depends_on_alpha(&self) -> bool {
        matches!(self, Self::Terms { similarity, coverage } if similarity.category != coverage.category)
    }
}

pub(super) fn run(case: &Case) -> Result<Explained, ScoreError> {
    let working = terms(&case.placed, case.in_full)?;
    Ok(Explained { strength: working.strength(Alpha(case.values[0])), working: Working::Scm(working) })
}

pub(super) fn terms(placed: &Placed, in_full: bool) -> Result<ScmWorking, ScoreError> {
    if placed.is_entailed() {
        return Ok(ScmWorking::Entailed);
    }
    let similarity = match_of(placed, placed.conclusion(), highest, in_full)?;
    let coverage = match placed.covering()? {
        covering if covering == placed.conclusion() => similarity.clone(),
        covering => match_of(placed, covering, highest, in_full)?,
    };
    Ok(ScmWorking::Terms { similarity, coverage })
}

pub(super) fn in_words(explained: &Explained) -> String {
    match &explained.working {
        Working::Scm(ScmWorking::Terms { similarity, coverage }) => {
            format!("Similarity is {}. Coverage is {}.", similarity.in_words(), coverage.in_words())
        }
        _ => "The premises already include the conclusion, so it is certain.".to_owned(),
    }
}
