//! The words that tell a property's kind: the tables' own, and WordNet's names for parts, substances and diseases.

use std::collections::BTreeMap;

use anyhow::Context;
use induction::PropertyKind;
use induction::features::{Aspect, KindWords, stems};

use super::written::Written;
use crate::everyday::wordnet::WordNet;

/// A word that a table lists as a signal counts for this many uses in labels and cues.
const SIGNAL_VOTES: u32 = 5;
/// A noun whose first sense lies under the first sense of one of these.
const ROOTS: [(&str, PropertyKind); 7] = [
    ("body part", PropertyKind::Anatomy),
    ("body substance", PropertyKind::Anatomy),
    ("protein", PropertyKind::Anatomy),
    ("vitamin", PropertyKind::Anatomy),
    ("neurotransmitter", PropertyKind::Anatomy),
    ("chemical element", PropertyKind::Anatomy),
    ("communicable disease", PropertyKind::Illness),
];
/// Shorter nouns are mostly symbols, such as "he" and "as".
const SHORTEST_NOUN: usize = 4;

/// A word points to the kind that has most votes for it, or to each of those that tie.
pub fn listed(tables: &[Written], wordnet: &WordNet) -> anyhow::Result<KindWords> {
    let mut votes: BTreeMap<String, BTreeMap<PropertyKind, u32>> = BTreeMap::new();
    let mut vote = |text: &str, kind, count| {
        stems(text).into_iter().for_each(|stem| *votes.entry(stem).or_default().entry(kind).or_default() += count);
    };
    for table in tables {
        for (kind, words) in &table.signals {
            vote(words, *kind, SIGNAL_VOTES);
        }
        for feature in &table.features {
            // Kinship's words name animals, which a property of any kind may mention.
            if let Some(aspect) = feature.aspect.filter(|aspect| *aspect != Aspect::Kinship) {
                vote(&format!("{} {}", feature.label, feature.cues), aspect.kind(), 1);
            }
        }
    }
    let mut roots = Vec::new();
    for (name, kind) in ROOTS {
        roots.push((*wordnet.senses(name).first().with_context(|| format!("WordNet lacks {name}"))?, kind));
    }
    for line in wordnet.lines("index.noun")? {
        let noun = line.split(' ').next().unwrap_or_default();
        if noun.len() >= SHORTEST_NOUN && noun.bytes().all(|letter| letter.is_ascii_lowercase()) {
            let lineage = wordnet.lineage(wordnet.senses(noun)[0]);
            roots.iter().filter(|(root, _)| lineage.contains(root)).take(1).for_each(|&(_, kind)| vote(noun, kind, 1));
        }
    }
    let mut listed = KindWords::default();
    for (stem, votes) in votes {
        let most = votes.values().max();
        for (kind, _) in votes.iter().filter(|(_, count)| Some(*count) == most) {
            listed.0.entry(*kind).or_default().insert(stem.clone());
        }
    }
    Ok(listed)
}
