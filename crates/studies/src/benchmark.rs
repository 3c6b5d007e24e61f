//! One score for how like people a model reasons, from the twelve sets of arguments that were rated in 2024.

use induction::stats::{Correlation, Interval, SEED, mean, seeded};
use induction::{Argument, Responses};
use rand::RngExt;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::analysis::Fit;
use crate::stats::Resampler;
use crate::{Measure, Part, Study};

/// Changes whenever the arguments, people's means, the ceilings or the formula do.
pub const VERSION: u32 = 1;
pub const RESAMPLES: usize = 1_000;

pub struct Set<'a> {
    pub part: &'a Part,
    /// The highest correlation that the raters' noise allows: the root of their Spearman–Brown reliability.
    pub ceiling: f64,
}

pub struct Benchmark<'a> {
    pub sets: Vec<Set<'a>>,
}

#[derive(Debug, Clone)]
pub struct Scored {
    /// The mean over the sets of the correlation over the ceiling. 0 is noise, and 1 is as good as the data allow.
    pub score: f64,
    pub interval: Interval,
    /// Spearman's correlation in each set.
    pub fits: Vec<Correlation>,
    /// The sets in which it gives every argument the same strength. It orders nothing there, which counts as 0.
    pub flat_sets: Vec<String>,
}

/// Why a model is not ranked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unranked {
    #[error("it has no strength for {} of the arguments: {}", .0.len(), some_of(.0))]
    Missing(Vec<Argument>),
    #[error("its authors' record lacks {count} of the answers in \"{set}\"")]
    MissingFromRecord { set: String, count: usize },
    #[error("its strengths are constant, so they have no correlation with people's")]
    Constant,
}

/// The first few, and how many more.
pub fn some_of(arguments: &[Argument]) -> String {
    const NAMED: usize = 5;
    let named: Vec<String> = arguments.iter().take(NAMED).map(Argument::to_string).collect();
    match arguments.len().saturating_sub(NAMED) {
        0 => named.join("; "),
        more => format!("{}; and {more} more", named.join("; ")),
    }
}

impl<'a> Benchmark<'a> {
    /// Of the 2024 study.
    pub fn of(study: &'a Study) -> Self {
        let set = |part: &'a Part| Some(Set { part, ceiling: part.observations.noise_ceiling()?.sqrt() });
        Self { sets: study.rated_parts().filter_map(set).collect() }
    }

    pub fn arguments(&self) -> Vec<&'a Argument> {
        self.sets.iter().flat_map(|set| set.part.arguments()).collect()
    }

    /// The interval is from resampling the arguments of each set.
    pub fn score(&self, model: &Responses) -> Result<Scored, Unranked> {
        let is_missing = |argument: &&Argument| model.strength(argument).is_none();
        let missing: Vec<Argument> = self.arguments().into_iter().filter(is_missing).cloned().collect();
        if !missing.is_empty() {
            return Err(Unranked::Missing(missing));
        }
        let mut fits = Vec::new();
        let mut flat_sets = Vec::new();
        let mut resamplers = Vec::new();
        for set in &self.sets {
            let fit = Fit::to(&set.part.observations, model);
            let spearman = fit.spearman();
            fits.push(spearman.unwrap_or(Correlation { r: 0.0, n: fit.points.len(), of_ranks: true }));
            flat_sets.extend(spearman.is_none().then(|| set.part.name.clone()));
            resamplers.push(spearman.map(|_| Resampler::new(&fit.coordinates())));
        }
        if flat_sets.len() == self.sets.len() {
            return Err(Unranked::Constant);
        }
        let mut rng = seeded(SEED, 700);
        let redrawn = |set: usize| resamplers[set].as_ref().and_then(|points| points.spearman(&mut rng)).or(Some(0.0));
        Ok(Scored { flat_sets, ..self.scored(fits, redrawn) })
    }

    /// One of the study's own models. Only its correlations are kept, so each is redrawn from its Fisher interval.
    pub fn score_published(&self, model: &str) -> Result<Scored, Unranked> {
        let mut fits = Vec::new();
        for Set { part, .. } in &self.sets {
            let size = part.observations.items.len();
            let lacking = |count| Unranked::MissingFromRecord { set: part.name.clone(), count };
            match part.published.iter().find(|published| published.model == model).map(|found| found.measure) {
                Some(Measure::Fit(fit)) if fit.n >= size => fits.push(fit),
                Some(Measure::Fit(fit)) => return Err(lacking(size - fit.n)),
                _ => return Err(lacking(size)),
            }
        }
        let mut rng = seeded(SEED, 701);
        let redrawn = |set: usize| {
            let z = Normal::new(fits[set].r.atanh(), fits[set].error_of_z()).ok()?;
            Some(z.inverse_cdf(rng.random()).tanh())
        };
        Ok(self.scored(fits.clone(), redrawn))
    }

    /// The names of the study's own models.
    pub fn published_models(&self) -> Vec<&'a str> {
        let published = self.sets.first().into_iter().flat_map(|set| &set.part.published);
        published.map(|published| published.model.as_str()).collect()
    }

    fn scored(&self, fits: Vec<Correlation>, mut redrawn: impl FnMut(usize) -> Option<f64>) -> Scored {
        let shares = self.sets.iter().zip(&fits).map(|(set, fit)| fit.r / set.ceiling);
        let score = mean(shares).unwrap_or(f64::NAN);
        let mut scores = Vec::with_capacity(RESAMPLES);
        for _ in 0..RESAMPLES {
            let shares = self.sets.iter().enumerate().filter_map(|(at, set)| Some(redrawn(at)? / set.ceiling));
            scores.extend(mean(shares));
        }
        let interval = Interval::central(scores).unwrap_or(Interval { low: score, high: score });
        Scored { score, interval, fits, flat_sets: Vec::new() }
    }
}
