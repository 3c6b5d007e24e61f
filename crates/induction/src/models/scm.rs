//! The Similarity-Coverage Model of Osherson et al. (1990), and its two variants without coverage.

use serde::{Deserialize, Serialize};

use super::{Alpha, Placed, ScoreError};
use crate::Category;
use crate::taxonomy::NodeId;

/// How well the premises match a category.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub category: Category,
    /// The mean of the members' similarities.
    pub value: f64,
    pub members: Vec<MemberMatch>,
}

/// One member's similarity to the premises.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MemberMatch {
    pub member: Category,
    /// The most similar premise.
    pub nearest: Category,
    /// To the nearest premise; for `SumSim`, summed over the premises.
    pub similarity: f64,
}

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

pub(super) fn scm(placed: &Placed, in_full: bool) -> Result<ScmWorking, ScoreError> {
    let Some(similarity) = maxsim(placed, in_full)? else { return Ok(ScmWorking::Entailed) };
    let coverage = match placed.covering()? {
        covering if covering == placed.conclusion() => similarity.clone(),
        covering => match_of(placed, covering, highest, in_full)?,
    };
    Ok(ScmWorking::Terms { similarity, coverage })
}

/// `None` when the premises entail the conclusion.
pub(super) fn maxsim(placed: &Placed, in_full: bool) -> Result<Option<Match>, ScoreError> {
    (!placed.is_entailed()).then(|| match_of(placed, placed.conclusion(), highest, in_full)).transpose()
}

pub(super) fn sumsim(placed: &Placed, in_full: bool) -> Result<Match, ScoreError> {
    match_of(placed, placed.conclusion(), |sum, next| sum + next, in_full)
}

/// Unlike `f64::max`, this keeps a missing similarity missing.
fn highest(best: f64, next: f64) -> f64 {
    // Multiplying by zero keeps a NaN, and costs less than a branch that cannot be predicted.
    (if next > best { next } else { best }) + 0.0 * next
}

/// `match(P, K)`. Without `in_full` the list of members is left empty, which saves most of the time.
fn match_of(
    placed: &Placed,
    category: NodeId,
    combine: impl Fn(f64, f64) -> f64,
    in_full: bool,
) -> Result<Match, ScoreError> {
    let (source, taxonomy, premises) = (placed.source, placed.taxonomy(), &placed.premise_items);
    let members = taxonomy.members(category);
    let similarity_of = |member: usize| {
        let row = source.row(member);
        premises[1..].iter().fold(row[premises[0]], |so_far, &premise| combine(so_far, row[premise]))
    };
    let value = members.iter().map(|&member| similarity_of(member)).sum::<f64>() / members.len() as f64;
    if value.is_nan()
        && let Some(error) = placed.uncovered(premises, members)
    {
        return Err(error);
    }
    let described = |&member: &usize| {
        let row = source.row(member);
        let nearest = premises.iter().fold(premises[0], |best, &next| if row[next] > row[best] { next } else { best });
        MemberMatch {
            member: taxonomy.name(member).clone(),
            nearest: taxonomy.name(nearest).clone(),
            similarity: similarity_of(member),
        }
    };
    let members = if in_full { members.iter().map(described).collect() } else { Vec::new() };
    Ok(Match { category: taxonomy.name(category).clone(), value, members })
}
