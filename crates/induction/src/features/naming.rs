//! A property's words against the features': whether it names one, as "can fly" does, and what aspect it is about.

use std::collections::BTreeMap;

use super::words::{FeatureWords, is_reversed, stem, stems, words};
use super::{Aspect, Feature, FeatureTable};
use crate::{Property, PropertyKind};

/// Below this, too much of the property is about something else.
const LEAST_FIT: f64 = 0.5;
/// A cue is only a related word.
const FIT_BY_CUES: f64 = 0.5;

impl FeatureWords {
    fn of(feature: &Feature) -> Self {
        Self { label: stems(&feature.label), cues: stems(&feature.cues) }
    }

    /// From 0 to 1. "Long tails" must not pass for "long necks", so one side has to be matched whole.
    fn fit(&self, said: &[String]) -> f64 {
        let in_label = said.iter().filter(|stem| self.label.contains(stem)).count();
        let matched = said.iter().filter(|stem| self.label.contains(stem) || self.cues.contains(stem)).count();
        if in_label > 0 && in_label == self.label.len() {
            matched as f64 / said.len() as f64
        } else if matched == said.len() && matched > in_label {
            FIT_BY_CUES
        } else {
            0.0
        }
    }
}

impl FeatureTable {
    fn with_words(&self) -> impl Iterator<Item = (&Feature, &FeatureWords)> {
        self.features().iter().zip(self.words.get_or_init(|| self.features().iter().map(FeatureWords::of).collect()))
    }

    /// The aspect of behaviour that a property is about: the one whose features most use its first word that any use.
    pub(crate) fn behaviour_in(&self, property: &Property) -> Option<Aspect> {
        words(property.predicate()).find_map(|word| {
            let (stem, mut uses) = (stem(&word), BTreeMap::new());
            for (feature, words) in self.with_words() {
                if let Some(aspect) = feature.aspect.filter(|aspect| aspect.kind() == PropertyKind::Behaviour)
                    && (words.label.contains(&stem) || words.cues.contains(&stem))
                {
                    *uses.entry(aspect).or_insert(0.0) += feature.weight;
                }
            }
            uses.into_iter().max_by(|a, b| f64::total_cmp(&a.1, &b.1)).map(|(aspect, _)| aspect)
        })
    }

    /// The feature that the property comes closest to naming, and how close that is, from 0 to 1.
    pub(crate) fn named_by(&self, property: &Property, is_apt: impl Fn(&Feature) -> bool) -> Option<(usize, f64)> {
        let (said, is_denied) = (stems(property.predicate()), is_reversed(property.predicate()));

        let mut best: Option<(usize, (f64, bool, f64))> = None;
        for (at, (feature, words)) in self.with_words().enumerate() {
            // Of two features that its words name, the rarer says more: night, in "hunt at night". Cues are looser.
            let fit = words.fit(&said);
            let is_named_whole = words.label.iter().all(|stem| said.contains(stem));
            let rank =
                (fit, is_named_whole, if is_named_whole { -(feature.holders.len() as f64) } else { feature.weight });
            let is_possible = fit >= LEAST_FIT && is_apt(feature) && is_reversed(&feature.label) == is_denied;
            if is_possible && best.is_none_or(|(_, best)| rank > best) {
                best = Some((at, rank));
            }
        }
        best.map(|(at, (fit, ..))| (at, fit))
    }
}
