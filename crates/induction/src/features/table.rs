//! Which things have which features.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::KindWords;
use super::words::FeatureWords;
use crate::similarity::taxonomy::NodeId;
use crate::text::lexicon;
use crate::{Category, PropertyKind, Taxonomy, named_choices};

named_choices! {
    /// What a feature is about.
    Aspect, "a kind of feature" {
        Kinship = "kinship",
        Body = "body",
        Looks = "looks",
        Habitat = "habitat",
        Movement = "movement",
        Feeding = "feeding",
        Habits = "habits",
        People = "people",
    }
}

impl Aspect {
    /// The kind of a property that says what such a feature says.
    pub fn kind(self) -> PropertyKind {
        match self {
            Self::Kinship | Self::Body => PropertyKind::Anatomy,
            Self::Habitat | Self::Movement | Self::Feeding | Self::Habits => PropertyKind::Behaviour,
            Self::Looks => PropertyKind::Appearance,
            Self::People => PropertyKind::Use,
        }
    }
}

/// Something that things have, are or do.
#[derive(Debug, Clone, PartialEq)]
pub struct Feature {
    pub label: String,
    pub aspect: Option<Aspect>,
    /// How readily it comes to mind.
    pub weight: f64,
    /// Other words that a sentence about it may use.
    pub cues: String,
    /// Each thing that has it, by its place in the table, and how fully: above 0, and at most 1.
    pub holders: Vec<(usize, f64)>,
}

impl Feature {
    /// A feature of which only the name is known.
    pub fn named(label: &str, holders: Vec<(usize, f64)>) -> Self {
        Self { label: label.to_owned(), aspect: None, weight: 1.0, cues: String::new(), holders }
    }

    /// Whether a property of this kind tends to go with it. With no aspect it goes by its label, if that is clear.
    pub(crate) fn suits(&self, kind: PropertyKind, kind_words: &KindWords) -> bool {
        match (kind, self.aspect) {
            (PropertyKind::Blank, _) | (PropertyKind::Illness, None) => true,
            (PropertyKind::Illness, Some(aspect)) => {
                matches!(aspect, Aspect::Kinship | Aspect::Habitat | Aspect::Feeding)
            }
            (kind, Some(aspect)) => aspect.kind() == kind,
            (kind, None) => [kind, PropertyKind::Blank].contains(&kind_words.guess(&self.label).kind()),
        }
    }
}

/// One row of a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Thing {
    pub name: Category,
    /// The classes in which its name means something else, as a crane does among vehicles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not_among: Vec<Category>,
}

/// Things and their features. A thing lacks every feature that does not list it.
#[derive(Debug, Clone)]
pub struct FeatureTable {
    things: Vec<Thing>,
    features: Vec<Feature>,
    /// For each thing, the features that it has, and how fully.
    profiles: Vec<Vec<(usize, f64)>>,
    by_lookup_key: FxHashMap<String, usize>,
    /// Found when a property is first matched.
    pub(super) words: OnceLock<Vec<FeatureWords>>,
}

impl FeatureTable {
    /// # Errors
    /// When it is empty, or a weight, a holder or a degree is out of range.
    pub fn new(things: Vec<Thing>, mut features: Vec<Feature>) -> Result<Self, String> {
        features.retain(|feature| !feature.holders.is_empty());
        if features.is_empty() {
            return Err("no thing has a feature".to_owned());
        }
        let mut profiles = vec![Vec::new(); things.len()];
        for (at, Feature { label, weight, holders, .. }) in features.iter_mut().enumerate() {
            if !(1e-6..=1e6).contains(weight) {
                return Err(format!("the weight of \"{label}\" is not from 0.000001 to 1,000,000"));
            }
            holders.sort_by_key(|&(thing, _)| thing);
            if holders.windows(2).any(|pair| pair[0].0 == pair[1].0) {
                return Err(format!("\"{label}\" lists a thing twice"));
            }
            for &(thing, degree) in holders.iter() {
                match profiles.get_mut(thing) {
                    Some(profile) if degree > 0.0 && degree <= 1.0 => profile.push((at, degree)),
                    _ => return Err(format!("\"{label}\" lists an unknown thing, or a degree outside 0 to 1")),
                }
            }
        }
        let by_lookup_key = things.iter().map(|thing| lexicon::lookup_key(thing.name.name())).zip(0..).collect();
        Ok(Self { things, features, profiles, by_lookup_key, words: OnceLock::new() })
    }

    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The features that a thing has, and how fully, in the table's order.
    pub(crate) fn profile(&self, thing: usize) -> &[(usize, f64)] {
        &self.profiles[thing]
    }

    /// A thing's degree of every feature.
    pub fn vector(&self, thing: usize) -> Vec<f32> {
        let mut vector = vec![0.0; self.features.len()];
        for &(feature, degree) in self.profile(thing) {
            vector[feature] = degree as f32;
        }
        vector
    }

    /// The row of a taxonomy's item, if the table has it in that sense.
    pub fn row_of(&self, taxonomy: &Taxonomy, item: NodeId) -> Option<usize> {
        let row = *self.by_lookup_key.get(&lexicon::lookup_key(taxonomy.name(item).name()))?;
        let is_above = |class: &Category| taxonomy.lineage(item).any(|node| taxonomy.name(node).name() == class.name());
        (!self.things[row].not_among.iter().any(is_above)).then_some(row)
    }
}
