//! Where two reasoners part ways. Strengths are compared as percentiles, since each has its own scale.

use std::collections::{BTreeMap, BTreeSet};

use induction::stats::ranks;
use induction::{Argument, Pair, Responses};

use super::fit::{Fit, Point};

/// An argument with each reasoner's percentile for it, from 0 to 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Disagreement {
    pub argument: Argument,
    pub first: f64,
    pub second: f64,
}

impl Disagreement {
    fn gap(&self) -> f64 {
        self.first - self.second
    }
}

/// Two reasoners on the same arguments.
#[derive(Debug, Clone, PartialEq)]
pub struct Contrast {
    /// On conclusions about a species.
    pub specific: Fit,
    /// On conclusions about a class.
    pub general: Fit,
    pub disagreements: Vec<Disagreement>,
    /// Enough for one experiment.
    pub separating_pairs: Vec<Pair>,
}

impl Contrast {
    /// `first` prefers the stronger argument of each separating pair.
    pub fn of(first: &Responses, second: &Responses, arguments: &[&Argument]) -> Self {
        const SEPARATING_PAIRS: usize = 24;
        let all = || arguments.iter().copied();
        Self {
            specific: Fit::of(first, second, all().filter(|argument| !argument.conclusion().is_class())),
            general: Fit::of(first, second, all().filter(|argument| argument.conclusion().is_class())),
            disagreements: disagreements(first, second, all()),
            separating_pairs: separating_pairs(first, second, all(), SEPARATING_PAIRS),
        }
    }
}

/// The arguments that both reasoners scored, those on which they differ most first.
///
/// General and specific arguments are ranked apart, since a model may hold all of one kind weaker than the other.
/// The same premises in another order are listed once.
pub fn disagreements<'a>(
    first: &Responses,
    second: &Responses,
    arguments: impl IntoIterator<Item = &'a Argument>,
) -> Vec<Disagreement> {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |argument: &&'a Argument| {
        let premises = [argument.premises(), argument.lacking()].map(BTreeSet::from_iter);
        seen.insert((premises, argument.conclusion(), argument.property(), argument.context()))
    };
    let points = Fit::of(first, second, arguments.into_iter().filter(is_new)).points;
    let (general, specific) = points.into_iter().partition(|point| point.argument.conclusion().is_class());
    let mut all: Vec<Disagreement> = [general, specific].into_iter().flat_map(as_percentiles).collect();
    all.sort_by(|a, b| b.gap().abs().total_cmp(&a.gap().abs()));
    all
}

fn as_percentiles(points: Vec<Point>) -> Vec<Disagreement> {
    let count = points.len() as f64;
    let percentiles =
        ranks(points.iter().map(|point| point.model)).into_iter().zip(ranks(points.iter().map(|point| point.target)));
    (points.into_iter().zip(percentiles))
        .map(|(point, (first, second))| Disagreement {
            argument: point.argument,
            first: first / count,
            second: second / count,
        })
        .collect()
}

/// Up to `count` pairs that the two reasoners order oppositely, the clearest first. `first` prefers the stronger.
///
/// The two arguments of a pair share their conclusion and their number of premises, so that neither can decide it.
pub fn separating_pairs<'a>(
    first: &Responses,
    second: &Responses,
    arguments: impl IntoIterator<Item = &'a Argument>,
    count: usize,
) -> Vec<Pair> {
    /// Only those that the reasoners dispute most can be in the best pair, and comparing all is quadratic.
    const TRIED_IN_EACH_GROUP: usize = 200;
    let mut groups: BTreeMap<_, Vec<Disagreement>> = BTreeMap::new();
    for disputed in disagreements(first, second, arguments) {
        let argument = &disputed.argument;
        let framing = (argument.lacking().len(), argument.property().cloned(), argument.context().cloned());
        groups.entry((argument.conclusion().clone(), argument.premises().len(), framing)).or_default().push(disputed);
    }
    let mut candidates = Vec::new();
    for group in groups.values() {
        let tried = &group[..group.len().min(TRIED_IN_EACH_GROUP)];
        let pairs =
            tried.iter().flat_map(|a| tried.iter().map(move |b| ((a.first - b.first).min(b.second - a.second), a, b)));
        candidates.extend(pairs.filter(|&(margin, ..)| margin > 0.0));
    }
    candidates.sort_by(|x, y| y.0.total_cmp(&x.0));
    let mut used = rustc_hash::FxHashSet::default();
    let mut pairs = Vec::new();
    for (_, a, b) in candidates {
        if pairs.len() < count && !used.contains(&a.argument) && !used.contains(&b.argument) {
            used.extend([&a.argument, &b.argument]);
            pairs.push(Pair { phenomenon: None, stronger: a.argument.clone(), weaker: b.argument.clone(), set: None });
        }
    }
    pairs
}
