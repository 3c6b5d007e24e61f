//! Which known feature a new property behaves like: each one's weight before the premises, and after them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{Placed, ScoreError};
use crate::features::{Aspect, Feature, FeatureTable, Features, KindWords, PropertyReading};
use crate::similarity::taxonomy::NodeId;
use crate::{Argument, Property, PropertyKind, Similarities};

/// A premise changes a weight by at most a factor of 1,000, so this many stay within a float's range.
const MAX_UNSCALED_PREMISES: usize = 32;
const MAX_REMEMBERED_PRIORS: usize = 1_000;

/// The values of the parameters of `features`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Settings {
    pub mixture: f64,
    pub discount: f64,
    pub slip: f64,
    pub power: f64,
}

impl Settings {
    pub fn of([mixture, discount, slip, power]: [f64; 4]) -> Self {
        Self { mixture, discount, slip, power }
    }

    /// A degree, kept away from 0 so that one exception does not rule a feature out.
    pub fn g(self, degree: f64) -> f64 {
        self.slip + (1.0 - self.slip) * degree
    }

    /// Overall likeness is of no one kind, so it is discounted as a feature of another kind is.
    pub fn scm_share(self, kind: PropertyKind) -> f64 {
        let odds = self.mixture * if kind == PropertyKind::Blank { 1.0 } else { self.discount };
        odds / (odds + 1.0 - self.mixture)
    }
}

/// A thing or a class, as the table has it.
#[derive(Debug)]
pub(super) struct Profile {
    /// A class has one for each member that is in the table.
    pub rows: Vec<usize>,
    /// The features that any of them has, each with its mean degree.
    pub degrees: Vec<(usize, f64)>,
}

/// All that depends on the property and the settings, and not on the things.
#[derive(Debug)]
pub(super) struct Prior {
    pub reading: PropertyReading,
    /// The aspect of behaviour that the property's words pick out.
    pub focus: Option<Aspect>,
    /// The feature that the property names, and how closely.
    pub named: Option<(usize, f64)>,
    weights: Vec<f64>,
    /// For each feature, the likelihood of a premise that lacks it: ε / g(the share of things that have it).
    if_lacked: Vec<f64>,
}

type PriorKey = (Option<Property>, Option<PropertyKind>, [u64; 2]);

/// A table of features joined to a source's taxonomy, with what is worth keeping from one argument to the next.
#[derive(Debug)]
pub(super) struct Knowledge<'a> {
    pub table: &'a FeatureTable,
    kind_words: &'a KindWords,
    profiles: Vec<OnceLock<Option<Profile>>>,
    priors: Mutex<FxHashMap<PriorKey, Arc<Prior>>>,
}

impl<'a> Knowledge<'a> {
    pub fn new(source: &'a Similarities, bundled: &'a Features) -> Self {
        Self {
            table: source.features().map_or(&bundled.table, Arc::as_ref),
            kind_words: &bundled.kind_words,
            profiles: (0..source.taxonomy().node_count()).map(|_| OnceLock::new()).collect(),
            priors: Mutex::default(),
        }
    }

    /// A class needs at least a third of its members in the table.
    pub fn profile(&self, placed: &Placed, node: NodeId) -> Result<&Profile, ScoreError> {
        let taxonomy = placed.taxonomy();
        let profile = self.profiles[node].get_or_init(|| {
            let members = taxonomy.members(node);
            let rows: Vec<usize> = members.iter().filter_map(|&item| self.table.row_of(taxonomy, item)).collect();
            (3 * rows.len() >= members.len()).then(|| Profile { degrees: self.mean_degrees(&rows), rows })
        });
        profile.as_ref().ok_or_else(|| {
            let most = if taxonomy.is_item(node) { "" } else { "most " };
            ScoreError::WithoutFeatures { what: format!("{most}{}", taxonomy.name(node).plural()) }
        })
    }

    fn mean_degrees(&self, rows: &[usize]) -> Vec<(usize, f64)> {
        if let [only] = *rows {
            return self.table.profile(only).to_vec();
        }
        let mut means = vec![0.0; self.table.features().len()];
        for &(feature, degree) in rows.iter().flat_map(|&row| self.table.profile(row)) {
            means[feature] += degree / rows.len() as f64;
        }
        means.into_iter().enumerate().filter(|&(_, mean)| mean > 0.0).collect()
    }

    pub fn prior(&self, argument: &Argument, settings: Settings) -> Arc<Prior> {
        let key = (argument.property().cloned(), argument.kind(), [settings.discount, settings.slip].map(f64::to_bits));
        let mut priors = self.priors.lock().unwrap_or_else(PoisonError::into_inner);
        if priors.len() >= MAX_REMEMBERED_PRIORS {
            priors.clear();
        }
        priors.entry(key).or_insert_with(|| Arc::new(self.new_prior(argument, settings))).clone()
    }

    fn new_prior(&self, argument: &Argument, settings: Settings) -> Prior {
        let reading = self.kind_words.read(argument);
        let (kind, thing_count) = (reading.kind(), self.table.things().len() as f64);
        let is_apt = |feature: &Feature| feature.suits(kind, self.kind_words);
        let behaviour = argument.property().filter(|_| kind == PropertyKind::Behaviour);
        let focus = behaviour.and_then(|property| self.table.behaviour_in(property));
        let (mut weights, mut if_lacked) = (Vec::new(), Vec::new());
        for feature in self.table.features() {
            let share = feature.holders.iter().map(|&(_, degree)| degree).sum::<f64>() / thing_count;
            let aptness = match is_apt(feature) {
                true if focus.is_some() && feature.aspect == focus => 1.0 / settings.discount.sqrt(),
                true => 1.0,
                false => settings.discount,
            };
            weights.push(feature.weight * aptness);
            if_lacked.push(settings.slip / settings.g(share));
        }
        let is_read = kind != PropertyKind::Blank;
        let named = argument.property().filter(|_| is_read).and_then(|property| self.table.named_by(property, is_apt));
        Prior { reading, focus, named, weights, if_lacked }
    }

    /// Each feature's weight given the premises, in proportion to its probability.
    ///
    /// A class is one premise, whose likelihood is the geometric mean of its members'.
    pub fn weights(&self, prior: &Prior, placed: &Placed, settings: Settings) -> Result<Vec<f64>, ScoreError> {
        let (mut weights, premise_count) = (prior.weights.clone(), placed.premises().len());
        let nodes = &placed.nodes[..placed.nodes.len() - 1];
        for (at, &node) in nodes.iter().enumerate().filter(|&(at, node)| !nodes[..at].contains(node)) {
            let rows = &self.profile(placed, node)?.rows;
            if at < premise_count {
                for (weight, likelihood) in weights.iter_mut().zip(&prior.if_lacked) {
                    *weight *= likelihood;
                }
                self.scale_held(&mut weights, rows, |degree| settings.g(degree) / settings.slip);
            } else {
                self.scale_held(&mut weights, rows, |degree| settings.g(1.0 - degree));
            }
            if nodes.len() > MAX_UNSCALED_PREMISES {
                let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
                weights.iter_mut().for_each(|weight| *weight /= largest);
            }
        }
        Ok(weights)
    }

    fn scale_held(&self, weights: &mut [f64], rows: &[usize], factor: impl Fn(f64) -> f64) {
        for &row in rows {
            for &(feature, degree) in self.table.profile(row) {
                weights[feature] *= match rows.len() {
                    1 => factor(degree),
                    count => factor(degree).powf(1.0 / count as f64),
                };
            }
        }
    }
}

impl Profile {
    pub fn degree_of(&self, feature: usize) -> f64 {
        self.degrees.binary_search_by_key(&feature, |&(feature, _)| feature).map_or(0.0, |at| self.degrees[at].1)
    }
}

/// Separate running sums let the compiler use SIMD, with the same result on every machine.
pub(super) fn total(weights: &[f64]) -> f64 {
    let (chunks, rest) = weights.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for chunk in chunks {
        for (sum, weight) in sums.iter_mut().zip(chunk) {
            *sum += weight;
        }
    }
    sums.iter().chain(rest).sum()
}
