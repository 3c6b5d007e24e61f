//! `match(P, K)`, which the similarity models share.

use serde::{Deserialize, Serialize};

use super::{Placed, ScoreError};
use crate::Category;
use crate::similarity::taxonomy::NodeId;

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

impl Match {
    /// What the value is, for a newcomer.
    pub fn in_words(&self) -> String {
        match &self.members[..] {
            [MemberMatch { member, nearest, .. }] => format!("{member} against its nearest premise, {nearest}"),
            members => format!(
                "the mean, over {} {}, of each one's similarity to its nearest premise",
                members.len(),
                self.category.plural()
            ),
        }
    }
}

/// Unlike `f64::max`, this keeps a missing similarity missing.
pub(super) fn highest(best: f64, next: f64) -> f64 {
    // Multiplying by zero keeps a NaN, and costs less than a branch that cannot be predicted.
    (if next > best { next } else { best }) + 0.0 * next
}

fn mean_over(members: &[usize], similarity_of: impl Fn(usize) -> f64) -> f64 {
    members.iter().map(|&member| similarity_of(member)).sum::<f64>() / members.len() as f64
}

/// `match(P, K)`. Without `in_full` the list of members is left empty, which saves most of the time.
pub(super) fn match_of(
    placed: &Placed,
    category: NodeId,
    combine: impl Fn(f64, f64) -> f64,
    in_full: bool,
) -> Result<Match, ScoreError> {
    let (source, taxonomy, premises) = (placed.source, placed.taxonomy(), &placed.premise_items);
    let members = taxonomy.members(category);
    let similarity_of = |member: usize| {
        let of = |premise| source.row(premise)[member];
        premises[1..].iter().fold(of(premises[0]), |so_far, &premise| combine(so_far, of(premise)))
    };
    // Most of the time goes here. The premises' rows are read in order, and a loop over so few would cost more.
    let row = |at: usize| source.row(premises[at.min(premises.len() - 1)]);
    let (a, b, c) = (row(0), row(1), row(2));
    let value = match premises.len() {
        1 => mean_over(members, |member| a[member]),
        2 => mean_over(members, |member| combine(a[member], b[member])),
        3 => mean_over(members, |member| combine(combine(a[member], b[member]), c[member])),
        _ => mean_over(members, similarity_of),
    };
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
