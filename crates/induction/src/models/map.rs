//! An argument on a map of its covering category.

use super::{Placed, ScoreError};
use crate::stats::classical_scaling;
use crate::{Argument, Category, Similarities};

/// A larger class is not mapped: nobody could read it.
pub const MAX_MAPPED_MEMBERS: usize = 150;
/// A word that is no member of the class is drawn among this many of the members most like it.
const ANCHORS: usize = 3;

/// A member of the covering category, or a word of the argument.
#[derive(Debug, Clone, PartialEq)]
pub struct Mapped {
    pub name: Category,
    pub position: [f64; 2],
    /// The argument's own word for it, if it names it.
    pub as_premise: Option<Category>,
    pub as_lacking: Option<Category>,
    pub as_conclusion: Option<Category>,
    /// The most similar premise, and how similar that is.
    pub nearest: Option<(Category, f64)>,
}

pub(crate) fn positions(source: &Similarities, members: &[usize]) -> Option<Vec<[f64; 2]>> {
    let distance = |a: usize, b: usize| (1.0 - source.row(members[a])[members[b]]).max(0.0);
    (members.len() <= MAX_MAPPED_MEMBERS && source.covers_all(members))
        .then(|| classical_scaling(members.len(), distance))
}

/// The covering category, and on a plane its members and the argument's other words. `None` if it cannot be drawn.
pub fn argument_map(source: &Similarities, argument: &Argument) -> Result<Option<(Category, Vec<Mapped>)>, ScoreError> {
    let placed = Placed::new(source, argument)?;
    let (taxonomy, covering) = (source.taxonomy(), placed.covering()?);
    let members = taxonomy.members(covering);
    let Some(mut points) = positions(source, members).filter(|_| !taxonomy.is_item(covering)) else { return Ok(None) };
    let mut items = members.to_vec();
    for &node in &placed.nodes {
        if taxonomy.is_item(node) && !items.contains(&node) {
            points.push(among_its_nearest(source, node, members, &points));
            items.push(node);
        }
    }
    let mut mapped = Vec::new();
    for (item, position) in items.into_iter().zip(points) {
        let likeness = |&premise: &usize| Some((taxonomy.name(premise).clone(), source.at(item, premise)?));
        let among = |words: &[Category], nodes: &[usize]| {
            words.iter().zip(nodes).find(|(_, node)| **node == item).map(|(word, _)| word.clone())
        };
        mapped.push(Mapped {
            name: taxonomy.name(item).clone(),
            position,
            as_premise: among(argument.premises(), &placed.nodes),
            as_lacking: among(argument.lacking(), &placed.nodes[argument.premises().len()..]),
            as_conclusion: (placed.conclusion() == item).then(|| argument.conclusion().clone()),
            nearest: placed.premise_items.iter().filter_map(likeness).max_by(|a, b| a.1.total_cmp(&b.1)),
        });
    }
    Ok(Some((taxonomy.name(covering).clone(), mapped)))
}

fn among_its_nearest(source: &Similarities, item: usize, members: &[usize], points: &[[f64; 2]]) -> [f64; 2] {
    let likeness = |&member: &usize| source.at(item, member).unwrap_or(f64::MIN);
    let mut anchors: Vec<(f64, &[f64; 2])> = members.iter().map(likeness).zip(points).collect();
    anchors.sort_by(|a, b| b.0.total_cmp(&a.0));
    anchors.truncate(ANCHORS);
    [0, 1].map(|axis| anchors.iter().map(|(_, point)| point[axis]).sum::<f64>() / anchors.len() as f64)
}
