//! Joins the features that several tables have in common.

use std::collections::{BTreeMap, BTreeSet};

use induction::features::{Aspect, Feature, stems};
use induction::stats::mean;

use super::written::Written;

/// Two features whose labels have a word in common are one if their things agree this well.
const SAME_THINGS: f64 = 0.75;
/// With the very same words, this is enough.
const SAME_THINGS_IF_SAME_WORDS: f64 = 0.3;

/// Each table gives at most one feature to a pooled one.
pub fn pooled(tables: &[Written]) -> Vec<Feature> {
    let mut groups: Vec<Vec<&Feature>> = Vec::new();
    for table in tables {
        let words: Vec<Vec<String>> = groups.iter().map(|group| stems(&group[0].label)).collect();
        let mut matches = Vec::new();
        for (at, feature) in table.features.iter().enumerate() {
            let own_words = stems(&feature.label);
            for (group, words) in words.iter().enumerate() {
                matches.extend(likeness(feature, &own_words, groups[group][0], words).map(|found| (found, at, group)));
            }
        }
        matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut joined, mut taken) = (BTreeSet::new(), BTreeSet::new());
        for (_, at, group) in matches {
            if !joined.contains(&at) && taken.insert(group) {
                joined.insert(at);
                groups[group].push(&table.features[at]);
            }
        }
        let rest = table.features.iter().enumerate().filter(|(at, _)| !joined.contains(at));
        groups.extend(rest.map(|(_, feature)| vec![feature]));
    }
    groups.sort_by_key(|group| group[0].aspect);
    let mut features: Vec<Feature> = groups.iter().map(|group| mean_of(group)).collect();
    level_aspects(&mut features);
    features
}

/// Gives the aspects of one kind the same weight in all, however many features the tables happen to list under each.
fn level_aspects(features: &mut [Feature]) {
    let mut totals = BTreeMap::new();
    for feature in features.iter() {
        *totals.entry(feature.aspect).or_insert(0.0) += feature.weight;
    }
    for feature in features {
        let is_alike =
            |(aspect, _): &(&Option<Aspect>, &f64)| aspect.map(Aspect::kind) == feature.aspect.map(Aspect::kind);
        let level = mean(totals.iter().filter(is_alike).map(|(_, total)| *total)).unwrap_or_default();
        feature.weight = hundredths(feature.weight * level / totals[&feature.aspect]);
    }
}

fn hundredths(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}

/// `None` unless they are the same feature.
fn likeness(a: &Feature, a_words: &[String], b: &Feature, b_words: &[String]) -> Option<f64> {
    if a.aspect?.kind() != b.aspect?.kind() || !a_words.iter().any(|word| b_words.contains(word)) {
        return None;
    }
    let product = |a: &Feature, b: &Feature| -> f64 {
        let degree_in_b = |thing| b.holders.iter().find(|(own, _)| *own == thing).map_or(0.0, |(_, degree)| *degree);
        a.holders.iter().map(|&(thing, degree)| degree * degree_in_b(thing)).sum()
    };
    let cosine = product(a, b) / (product(a, a) * product(b, b)).sqrt();
    match a_words == b_words {
        true => (cosine >= SAME_THINGS_IF_SAME_WORDS).then_some(1.0 + cosine),
        false => (cosine >= SAME_THINGS).then_some(cosine),
    }
}

/// It takes the shortest label, and all of the cues.
fn mean_of(group: &[&Feature]) -> Feature {
    let (mut degrees, mut cues) = (BTreeMap::new(), BTreeSet::new());
    for feature in group {
        for &(thing, degree) in &feature.holders {
            *degrees.entry(thing).or_insert(0.0) += degree / group.len() as f64;
        }
        cues.extend(feature.cues.split(' '));
    }
    let label = group.iter().map(|feature| feature.label.as_str()).min_by_key(|label| label.len()).unwrap_or_default();
    let holders = degrees.into_iter().map(|(thing, degree)| (thing, hundredths(degree)));
    Feature {
        aspect: group[0].aspect,
        weight: group.iter().map(|feature| feature.weight).sum(),
        cues: Vec::from_iter(cues).join(" "),
        ..Feature::named(label, holders.collect())
    }
}
