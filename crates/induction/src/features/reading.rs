//! What a property's words say of its kind.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::words::{is_light, stem, words};
use crate::argument::agreement::is_auxiliary;
use crate::{Argument, PropertyKind, list_in_words};

/// A kind is clear when it has this many times the votes of the next.
const CLEAR_LEAD: f64 = 1.5;
/// Less than any listed word, which therefore decides.
const UNKNOWN_VERB: f64 = 0.25;

/// For each kind, the stems that point to it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct KindWords(pub BTreeMap<PropertyKind, BTreeSet<String>>);

/// The kind that a property is taken to have, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PropertyReading {
    /// The argument has no property, and states no kind.
    Blank,
    Stated(PropertyKind),
    /// Our guess, and the property's words that led to it.
    Guessed(PropertyKind, Vec<String>),
    /// Its words point to no kind, or to several, so it counts as blank.
    Unclear,
}

impl KindWords {
    pub fn read(&self, argument: &Argument) -> PropertyReading {
        match (argument.kind(), argument.property()) {
            (Some(kind), _) => PropertyReading::Stated(kind),
            (None, Some(property)) => self.guess(property.predicate()),
            (None, None) => PropertyReading::Blank,
        }
    }

    /// The kind of a property, or of a feature's label. A verb that no list has is taken for something that is done.
    pub(crate) fn guess(&self, text: &str) -> PropertyReading {
        let mut tallies: BTreeMap<PropertyKind, (f64, Vec<String>)> = BTreeMap::new();
        let from_the_verb = words(text).skip_while(|word| word != "are" && is_auxiliary(word));
        for (at, word) in from_the_verb.enumerate().filter(|(_, word)| !is_light(word)) {
            let (stem, is_the_verb) = (stem(&word), at == 0);
            let kinds = self.0.iter().filter(|(_, listed)| listed.contains(&stem));
            let mut votes: Vec<(PropertyKind, f64)> = kinds.map(|(&kind, _)| (kind, vote(kind, is_the_verb))).collect();
            if votes.is_empty() && is_the_verb {
                votes.push((PropertyKind::Behaviour, UNKNOWN_VERB));
            }
            for (kind, vote) in votes {
                let (total, telling) = tallies.entry(kind).or_default();
                *total += vote;
                telling.push(word.clone());
            }
        }
        let mut ranked: Vec<_> = tallies.into_iter().collect();
        ranked.sort_by(|(_, (a, _)), (_, (b, _))| b.total_cmp(a));
        let next = ranked.get(1).map_or(0.0, |(_, (total, _))| *total);
        match ranked.into_iter().next() {
            Some((kind, (most, telling))) if most >= CLEAR_LEAD * next => PropertyReading::Guessed(kind, telling),
            _ => PropertyReading::Unclear,
        }
    }
}

/// The verb says most: to eat bones is behaviour. A large liver is still a liver, and to catch flu is illness.
fn vote(kind: PropertyKind, is_the_verb: bool) -> f64 {
    match kind {
        PropertyKind::Illness => 5.0,
        _ if is_the_verb => 3.0,
        PropertyKind::Appearance => 0.5,
        _ => 1.0,
    }
}

impl PropertyReading {
    pub fn kind(&self) -> PropertyKind {
        match self {
            Self::Stated(kind) | Self::Guessed(kind, _) => *kind,
            Self::Blank | Self::Unclear => PropertyKind::Blank,
        }
    }

    /// A clause for a table's notes, if anything was guessed.
    pub fn note(&self) -> Option<String> {
        match self {
            Self::Guessed(kind, _) => Some(format!("the property was read as {kind}")),
            Self::Unclear => Some("the property's kind is unclear, so it counts as blank".to_owned()),
            Self::Blank | Self::Stated(_) => None,
        }
    }

    /// For a newcomer.
    pub fn in_words(&self) -> String {
        let follows = self.kind().goes_with();
        match self {
            Self::Blank | Self::Stated(PropertyKind::Blank) => {
                format!("The property is blank, so it weighs {follows}.")
            }
            Self::Stated(kind) => format!("You said that this is {kind}, so it goes by {follows}."),
            Self::Guessed(kind, telling) => {
                let quoted: Vec<String> = telling.iter().take(3).map(|word| format!("“{word}”")).collect();
                format!("From {}, we guess that this is {kind}, so it goes by {follows}.", list_in_words(&quoted))
            }
            Self::Unclear => "We cannot tell what kind of property this is, so it counts as blank.".to_owned(),
        }
    }
}
