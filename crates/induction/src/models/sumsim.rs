//! Summed similarity, after Tenenbaum, Kemp and Shafto (2007).

use super::matching::match_of;
use super::{Case, Declaration, Explained, Reads, ScoreError, Working};

pub(super) const DECLARATION: Declaration = Declaration {
    label: "SumSim",
    formula: "As MaxSim, summing over the premises in place of taking the highest",
    parameters: &[],
    needs_classes: false,
    needs_features: false,
    reads: Reads::CATEGORIES_ALONE,
};

pub(super) fn run(Case { placed, in_full, .. }: &Case) -> Result<Explained, ScoreError> {
    let matched = match_of(placed, placed.conclusion(), |sum, next| sum + next, *in_full)?;
    Ok(Explained { strength: matched.value, working: Working::Similarity(Some(matched)) })
}

pub(super) fn in_words(explained: &Explained) -> String {
    match &explained.working {
        Working::Similarity(Some(matched)) if matched.members.len() > 1 => format!(
            "The mean, over {} {}, of each one's summed similarity to the premises, so it can pass 1.",
            matched.members.len(),
            matched.category.plural()
        ),
        _ => "The sum of each premise's similarity to the conclusion, so it can pass 1.".to_owned(),
    }
}
