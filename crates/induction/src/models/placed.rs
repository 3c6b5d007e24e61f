//! An argument's words, found in a source's taxonomy.

use smallvec::SmallVec;

use super::ScoreError;
use crate::similarity::taxonomy::NodeId;
use crate::{Argument, Similarities, Taxonomy};

/// Most arguments name few things, and allocating for them would be a tenth of the work of scoring.
type Few<T> = SmallVec<[T; 4]>;

pub(super) struct Placed<'a> {
    pub source: &'a Similarities,
    /// The premises, the negative premises, and then the conclusion.
    pub nodes: Few<NodeId>,
    premise_count: usize,
    /// Every item that the premises name, a class's members included, once each.
    pub premise_items: Few<usize>,
    /// The same for the negative premises.
    pub lacking_items: Few<usize>,
}

impl<'a> Placed<'a> {
    pub fn new(source: &'a Similarities, argument: &Argument) -> Result<Self, ScoreError> {
        let taxonomy = source.taxonomy();
        let mut nodes = Few::new();
        let mut has_namesakes = false;
        for word in argument.categories() {
            let places = taxonomy.find(word);
            let unknown = || ScoreError::UnknownWord { word: word.clone(), table: source.name().to_owned() };
            nodes.push(*places.first().filter(|&&node| !taxonomy.members(node).is_empty()).ok_or_else(unknown)?);
            has_namesakes |= places.len() > 1;
        }
        if has_namesakes && let Some(&home) = homes(taxonomy, argument).first() {
            let at_home = |word| taxonomy.find(word).iter().copied().find(|&node| taxonomy.holds(home, node));
            nodes = argument.categories().filter_map(at_home).collect();
        }
        let premise_count = argument.premises().len();
        let premise_items = items_of(taxonomy, &nodes[..premise_count]);
        let lacking = &nodes[premise_count..nodes.len() - 1];
        for (word, &node) in argument.lacking().iter().zip(lacking) {
            let overlaps = |&premise: &NodeId| taxonomy.holds(premise, node) || taxonomy.holds(node, premise);
            if nodes[..premise_count].iter().any(overlaps)
                || taxonomy.members(node).iter().any(|item| premise_items.contains(item))
            {
                return Err(ScoreError::Contradiction { word: word.clone() });
            }
        }
        let lacking_items = items_of(taxonomy, lacking);
        Ok(Self { source, nodes, premise_count, premise_items, lacking_items })
    }

    pub fn taxonomy(&self) -> &'a Taxonomy {
        self.source.taxonomy()
    }

    pub fn premises(&self) -> &[NodeId] {
        &self.nodes[..self.premise_count]
    }

    pub fn lacking(&self) -> &[NodeId] {
        &self.nodes[self.premise_count..self.nodes.len() - 1]
    }

    /// Whether a negative premise denies the conclusion, or some of it.
    pub fn is_ruled_out(&self) -> bool {
        let (taxonomy, conclusion) = (self.taxonomy(), self.conclusion());
        self.lacking().iter().any(|&denied| taxonomy.holds(denied, conclusion) || taxonomy.holds(conclusion, denied))
    }

    pub fn conclusion(&self) -> NodeId {
        self.nodes[self.nodes.len() - 1]
    }

    pub fn is_entailed(&self) -> bool {
        let (taxonomy, conclusion) = (self.taxonomy(), self.conclusion());
        self.premises().iter().any(|&premise| taxonomy.holds(premise, conclusion))
            || taxonomy.members(conclusion).iter().all(|member| self.premise_items.contains(member))
    }

    /// The lowest category that holds the premises and the conclusion.
    pub fn covering(&self) -> Result<NodeId, ScoreError> {
        let taxonomy = self.taxonomy();
        let outsider = |holder| self.nodes.iter().copied().find(|&node| !taxonomy.holds(holder, node));
        taxonomy.lineage(self.conclusion()).find(|&holder| outsider(holder).is_none()).ok_or_else(|| {
            let name = |node| taxonomy.name(node).clone();
            let top = taxonomy.lineage(self.conclusion()).last().and_then(outsider).unwrap_or(self.nodes[0]);
            match self.nodes.iter().find(|&&node| taxonomy.is_item(node) && taxonomy.parent(node).is_none()) {
                Some(&classless) => ScoreError::UnknownClass { word: name(classless) },
                None => ScoreError::NoCoveringCategory {
                    a: name(top),
                    b: name(self.conclusion()),
                    table: self.source.name().to_owned(),
                },
            }
        })
    }

    /// The error for the first pair from these two lists that the source lacks.
    pub fn uncovered(&self, some: &[usize], others: &[usize]) -> Option<ScoreError> {
        let lacked_by = |&a: &usize| {
            let row = self.source.row(a);
            others.iter().find(|&&b| row[b].is_nan()).map(|&b| (a, b))
        };
        let (a, b) = some.iter().find_map(lacked_by)?;
        let name = |item| self.taxonomy().name(item).clone();
        Some(ScoreError::UncoveredPair { a: name(a), b: name(b), table: self.source.name().to_owned() })
    }
}

#[inline]
fn items_of(taxonomy: &Taxonomy, nodes: &[NodeId]) -> Few<usize> {
    let mut items = Few::new();
    for &node in nodes {
        let earlier = items.len();
        for &item in taxonomy.members(node) {
            if !items[..earlier].contains(&item) {
                items.push(item);
            }
        }
    }
    items
}

/// The lowest classes that hold some reading of every word. There can be several when a name has several places.
fn homes(taxonomy: &Taxonomy, argument: &Argument) -> Vec<NodeId> {
    let holds_all = |&holder: &NodeId| {
        argument.categories().all(|word| taxonomy.find(word).iter().any(|&node| taxonomy.holds(holder, node)))
    };
    let mut homes: Vec<NodeId> = taxonomy
        .find(argument.conclusion())
        .iter()
        .filter_map(|&node| taxonomy.lineage(node).find(holds_all))
        .collect();
    let candidates = homes.clone();
    homes.retain(|&home| !candidates.iter().any(|&other| other != home && taxonomy.holds(home, other)));
    homes.dedup();
    homes
}

pub(super) fn ambiguity(taxonomy: &Taxonomy, argument: &Argument) -> Option<String> {
    if taxonomy.find(argument.conclusion()).len() < 2 {
        return None;
    }
    match homes(taxonomy, argument)[..] {
        [taken, other, ..] if !taxonomy.is_item(taken) => {
            let (taken, other) = (taxonomy.name(taken).plural(), taxonomy.name(other).plural());
            Some(format!("these are both {taken} and {other}; scored as {taken}"))
        }
        _ => None,
    }
}
