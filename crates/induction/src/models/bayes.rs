//! A Bayesian model with a mutation prior, after Kemp and Tenenbaum (2009).
//!
//! The property is on or off at the root with even odds, and a branch of length t flips it with probability
//! (1 − e^(−2λt)) / 2. The tree is built over the widest class that the source covers in full, so that the prior
//! does not depend on which members an argument happens to name.
//!
//! θ is the chance that a positive premise was picked from among the property's holders, after Ransom, Perfors and
//! Navarro (2016). Joining it to this prior is our own step.

use super::tree::Assumptions;
use super::{Beliefs, Case, Declaration, Explained, Parameter, Reads, ScoreError, Working};
use crate::digits::significant;

pub(super) const DECLARATION: Declaration = Declaration {
    label: "Bayes",
    formula: "P(conclusion given premises), when the property is on or off evenly at a tree's root and a branch of \
              length t flips it with probability (1 − e^(−2λt)) / 2. If k of the tree's n leaves hold it, each \
              positive premise has likelihood θ/k + (1 − θ)/n",
    parameters: &[Parameter::LAMBDA, Parameter::THETA],
    needs_classes: true,
    needs_features: false,
    reads: Reads { negative_premises: true, property: false },
};

fn assumptions(case: &Case) -> Assumptions {
    Assumptions { lambda: case.values[0], theta: case.values[1] }
}

pub(super) fn beliefs(case: &Case) -> Result<Beliefs, ScoreError> {
    case.trees.beliefs(&case.placed, assumptions(case))
}

pub(super) fn run(case: &Case) -> Result<Explained, ScoreError> {
    let working = case.trees.infer(&case.placed, assumptions(case))?;
    Ok(Explained { strength: working.strength(), working: Working::Tree(working) })
}

pub(super) fn in_words(explained: &Explained) -> String {
    let mut words = "The property arises and is lost by chance along a family tree.".to_owned();
    if let Working::Tree(working) = &explained.working {
        let [both, premises] =
            [working.log_p_premises_and_conclusion, working.log_p_premises].map(|log_p| significant(log_p.exp()));
        let strength = significant(explained.strength);
        words += &format!(" P(premises and conclusion) ÷ P(premises) = {both} ÷ {premises} ≈ {strength}.");
        let count = working.conclusion_leaves.len();
        if count > 1 && explained.strength < 0.1 {
            words += &format!(" It is small because all {count} must have the property.");
        }
    }
    words
}
