//! Correlations between a reasoner and people: Figures 2 and 3.

use induction::stats::{Correlation, Interval, Line, SEED, seeded};
use induction::{Alpha, Argument, Category, CognitiveModel, Norms, Responses, Scorer, Similarities};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::{Observations, RankedSet, bundled};

const SHUFFLES: usize = 1_000;

/// One argument in a scatter plot.
#[derive(Debug, Clone, PartialEq)]
pub struct Point {
    pub argument: Argument,
    pub model: f64,
    pub target: f64,
}

/// A reasoner's strengths against those of a target, usually people.
#[derive(Debug, Clone, PartialEq)]
pub struct Fit {
    pub points: Vec<Point>,
    /// Arguments that the target rated and the reasoner could not.
    pub missing: usize,
}

/// Why a fit has no correlation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Uncorrelated {
    TooFew,
    SameTargets,
    SameStrengths,
}

impl Fit {
    pub fn of<'a>(model: &Responses, target: &Responses, arguments: impl IntoIterator<Item = &'a Argument>) -> Self {
        let mut fit = Self { points: Vec::new(), missing: 0 };
        for argument in arguments {
            match (model.strength(argument), target.strength(argument)) {
                (Some(model), Some(target)) => fit.points.push(Point { argument: argument.clone(), model, target }),
                (None, Some(_)) => fit.missing += 1,
                (_, None) => {}
            }
        }
        fit
    }

    /// A reasoner's strengths, or its preferences, against people's means. A pair's stronger argument stands for it.
    pub fn to(observations: &Observations, model: &Responses) -> Self {
        let mut fit = Self { points: Vec::new(), missing: 0 };
        for (stimulus, target) in observations.means() {
            match model.value(stimulus) {
                Some(model) => fit.points.push(Point { argument: stimulus.argument().clone(), model, target }),
                None => fit.missing += 1,
            }
        }
        fit
    }

    pub fn coordinates(&self) -> Vec<(f64, f64)> {
        self.points.iter().map(|point| (point.model, point.target)).collect()
    }

    /// The least-squares line through the points.
    pub fn line(&self) -> Option<Line> {
        Line::through(&self.coordinates())
    }

    pub fn pearson(&self) -> Option<Correlation> {
        Correlation::pearson(&self.coordinates())
    }

    pub fn why_uncorrelated(&self) -> Option<Uncorrelated> {
        if self.pearson().is_some() {
            return None;
        }
        let targets: Vec<(f64, f64)> = self.points.iter().map(|point| (point.target, point.target)).collect();
        Some(match Correlation::pearson(&targets) {
            _ if targets.len() < 3 => Uncorrelated::TooFew,
            None => Uncorrelated::SameTargets,
            Some(_) => Uncorrelated::SameStrengths,
        })
    }

    pub fn spearman(&self) -> Option<Correlation> {
        let models = without_rounding(self.points.iter().map(|point| point.model).collect());
        Correlation::spearman(&models.into_iter().zip(self.points.iter().map(|point| point.target)).collect::<Vec<_>>())
    }
}

/// Makes strengths equal that differ only by rounding, as sums of the same similarities do, so that they share a rank.
fn without_rounding(mut strengths: Vec<f64>) -> Vec<f64> {
    let mut order: Vec<usize> = (0..strengths.len()).collect();
    order.sort_by(|&a, &b| strengths[a].total_cmp(&strengths[b]));
    for (&lower, &higher) in order.iter().zip(order.iter().skip(1)) {
        // A confident model's strengths crowd against 0 and 1, and there the least difference is real.
        let room = strengths[lower].abs().min((1.0 - strengths[lower]).abs());
        if strengths[higher] - strengths[lower] <= 1e-8 * room {
            strengths[higher] = strengths[lower];
        }
    }
    strengths
}

/// A reasoner against Osherson's participants on one ranked set.
pub fn ranking_fit(responses: &Responses, set: RankedSet) -> Fit {
    Fit::of(responses, &bundled::people(), bundled::ranked(set).map(|ranked| &ranked.argument))
}

/// A reasoner against Osherson's participants on both ranked sets.
#[derive(Debug, Clone, PartialEq)]
pub struct Rankings {
    specific: Fit,
    general: Fit,
}

impl Rankings {
    /// An argument that the reasoner lacks is missing.
    pub fn of(responses: &Responses) -> Self {
        Self {
            specific: ranking_fit(responses, RankedSet::Specific),
            general: ranking_fit(responses, RankedSet::General),
        }
    }

    /// The fit on one set.
    pub fn on(&self, set: RankedSet) -> &Fit {
        match set {
            RankedSet::Specific => &self.specific,
            RankedSet::General => &self.general,
        }
    }
}

/// A cognitive model's Pearson correlation with some ratings, on the arguments that the source covers.
fn correlation(scorer: &Scorer, model: CognitiveModel, ratings: &[(&Argument, f64)]) -> Option<Correlation> {
    let point = |&(argument, rating): &(&Argument, f64)| Some((scorer.strength(model, argument).ok()?, rating));
    Correlation::pearson(&ratings.iter().filter_map(point).collect::<Vec<_>>())
}

/// The SCM's fit to some ratings at each α from 0 to 1.
pub fn alpha_curve(source: &Similarities, ratings: &[(&Argument, f64)]) -> Vec<(Alpha, Correlation)> {
    let scorer = Scorer::new(source);
    Alpha::grid()
        .filter_map(|alpha| Some((alpha, correlation(&scorer, CognitiveModel::scm(alpha), ratings)?)))
        .collect()
}

/// The SCM on a model's similarities, beside what the same similarities reach with their labels shuffled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HybridFit {
    pub set: RankedSet,
    pub alpha: Alpha,
    pub correlation: Correlation,
    /// The central 95% of r over 1,000 shuffles.
    pub shuffled: Interval,
}

/// `source` must cover Osherson's mammals.
pub fn hybrid_fit(source: &Similarities, set: RankedSet, alpha: Alpha) -> Option<HybridFit> {
    let ratings: Vec<_> = bundled::ranked(set).map(|ranked| (&ranked.argument, ranked.strength)).collect();
    let fit_of = |table: &Similarities| correlation(&Scorer::new(table), CognitiveModel::scm(alpha), &ratings);
    let mut labels: Vec<usize> = (0..source.taxonomy().items().len()).collect();
    let mut rng = seeded(SEED, 400);
    let shuffled_fit = |_| {
        labels.shuffle(&mut rng);
        Some(
            fit_of(&Similarities::from_fn("shuffled", source.taxonomy().clone(), |a, b| {
                source.at(labels[a], labels[b])
            }))?
            .r,
        )
    };
    let correlation = fit_of(source)?;
    Some(HybridFit {
        set,
        alpha,
        correlation,
        shuffled: Interval::central((0..SHUFFLES).filter_map(shuffled_fit).collect())?,
    })
}

/// A source's similarities against people's ratings in one Leuven domain.
#[derive(Debug, Clone, PartialEq)]
pub struct DomainFit {
    pub domain: Category,
    /// Each point is a pair of items, written as an argument from one to the other.
    pub fit: Fit,
}

/// Figure 2C: one fit for each of the 15 domains. A pair that `source` lacks is missing.
pub fn domain_fits(source: &Similarities) -> Vec<DomainFit> {
    let leuven = Norms::Leuven.similarities();
    let taxonomy = leuven.taxonomy();
    let fit_in = |class| {
        let members = taxonomy.members(class);
        let mut fit = Fit { points: Vec::new(), missing: 0 };
        for (a, b) in members.iter().enumerate().flat_map(|(at, &a)| members[at + 1..].iter().map(move |&b| (a, b))) {
            let (one, other) = (taxonomy.name(a), taxonomy.name(b));
            match (source.between(one, other), leuven.at(a, b), Argument::new(vec![one.clone()], other.clone())) {
                (Some(model), Some(target), Ok(argument)) => fit.points.push(Point { argument, model, target }),
                _ => fit.missing += 1,
            }
        }
        DomainFit { domain: taxonomy.name(class).clone(), fit }
    };
    taxonomy.lowest_classes().into_iter().map(fit_in).collect()
}
