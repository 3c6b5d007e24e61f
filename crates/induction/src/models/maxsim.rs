//! The SCM without coverage: the paper's kindergarten variant.

use super::matching::{highest, match_of};
use super::{Case, Declaration, Explained, Reads, ScoreError, Working};

pub(super) const DECLARATION: Declaration = Declaration {
    label: "MaxSim",
    formula: "match(P, conclusion)",
    parameters: &[],
    needs_classes: false,
    needs_features: false,
    reads: Reads::CATEGORIES_ALONE,
};

pub(super) fn run(Case { placed, in_full, .. }: &Case) -> Result<Explained, ScoreError> {
    if placed.is_entailed() {
        return Ok(Explained { strength: 1.0, working: Working::Similarity(None) });
    }
    let matched = match_of(placed, placed.conclusion(), highest, *in_full)?;
    Ok(Explained { strength: matched.value, working: Working::Similarity(Some(matched)) })
}

pub(super) fn in_words(explained: &Explained) -> String {
    match &explained.working {
        Working::Similarity(Some(matched)) => {
            format!("The SCM without coverage, as young children seem to reason: {}.", matched.in_words())
        }
        _ => "The premises already include the conclusion.".to_owned(),
    }
}
