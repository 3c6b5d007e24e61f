//! A similarity table for some words: all that the models can need for them, and no more.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Everyday;
use super::placement::Likeness;
use super::reading::Reader;
use super::vocabulary::Sense;
use crate::similarity::taxonomy::Arranged;
use crate::{Category, Similarities, Taxonomy};

/// What a placed word borrows from a neighbour's likeness to itself. With 1, the two could be the same thing.
const NEIGHBOUR_TO_ITSELF: f64 = 0.9;

pub(super) fn build(reader: &Reader, words: &[&Category]) -> Similarities {
    let mut readings: FxHashMap<&str, Vec<Sense>> = FxHashMap::default();
    for word in words {
        readings.entry(word.name()).or_insert_with(|| reader.senses(word));
    }
    let senses = needed(reader, readings.values().flatten().copied());
    let lenders: Vec<&[usize]> = senses.iter().map_while(|sense| lenders(reader, sense)).collect();
    let taxonomy = taxonomy(reader, &senses, lenders.len(), &readings);
    let between = |a: usize, b: usize| {
        let mut sum = 0.0;
        for &a in lenders[a] {
            for &b in lenders[b] {
                sum += if a == b { NEIGHBOUR_TO_ITSELF } else { reader.vocabulary.between(a, b) };
            }
        }
        Some(sum / (lenders[a].len() * lenders[b].len()) as f64)
    };
    Similarities::from_fn(Everyday::NAME, taxonomy, between).with_local_trees()
}

/// The named senses, each class that could cover them, and those classes' members. The order is the same in every
/// table, with the classes last, so that a strength does not depend on the table's other words.
fn needed(reader: &Reader, named: impl Iterator<Item = Sense>) -> Vec<Sense> {
    let mut needed: FxHashSet<Sense> = FxHashSet::default();
    for sense in named {
        for sense in std::iter::once(sense).chain(reader.classes_above(sense).map(Sense::Class)) {
            if let (true, Sense::Class(class)) = (needed.insert(sense), sense) {
                needed.extend(reader.members(class));
            }
        }
    }
    let mut senses: Vec<Sense> = needed.into_iter().collect();
    senses.sort_unstable_by_key(|&sense| reader.vocabulary.order(sense));
    senses
}

/// The file's words whose similarities, averaged, are this item's. A class is no item, and has none.
fn lenders<'a>(reader: &'a Reader, sense: &'a Sense) -> Option<&'a [usize]> {
    let placed = match sense {
        Sense::Word(word) => return Some(std::slice::from_ref(word)),
        Sense::Placed(placement) => &reader.placed[*placement],
        Sense::Class(_) => return None,
    };
    Some(match &placed.likeness {
        Likeness::Own(word) => std::slice::from_ref(word),
        Likeness::Near(words) => words,
        Likeness::WholeClass => &reader.vocabulary.classes[placed.class].members,
    })
}

fn taxonomy(reader: &Reader, senses: &[Sense], item_count: usize, readings: &FxHashMap<&str, Vec<Sense>>) -> Taxonomy {
    let ids: FxHashMap<Sense, usize> = senses.iter().copied().zip(0..).collect();
    let mut nodes: Vec<Arranged> = Vec::with_capacity(senses.len());
    for (id, &sense) in senses.iter().enumerate() {
        let mut members = match sense {
            Sense::Class(class) => reader.members(class).iter().map(|member| ids[member]).collect(),
            _ => vec![id],
        };
        members.sort_unstable();
        members.dedup();
        let mut also_in = Vec::new();
        for (class_id, &class) in senses.iter().enumerate().skip(item_count) {
            let is_above = || class == sense || reader.classes_above(sense).any(|above| Sense::Class(above) == class);
            if reader.holds(class, sense) && !is_above() {
                also_in.push(class_id);
            }
        }
        // A word that is here only as a member of a wide class hangs from the lowest class that is here too.
        let parent = reader.classes_above(sense).find_map(|class| ids.get(&Sense::Class(class)).copied());
        nodes.push(Arranged { name: reader.name(sense).clone(), parent, members, guest: false, also_in });
    }
    for item in 0..item_count {
        nodes[item].guest = nodes[item].parent.is_none_or(|class| nodes[class].members.binary_search(&item).is_err());
    }
    let mut places = Vec::new();
    for (&name, senses) in readings {
        if !senses.is_empty() {
            places.push((name, senses.iter().map(|sense| ids[sense]).collect()));
        }
    }
    Taxonomy::arranged(nodes, item_count, places)
}
