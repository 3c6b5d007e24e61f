//! Which of several models fits best, on the items that all of them scored.

use induction::Responses;
use induction::stats::Correlation;

use crate::Observations;
use crate::stats::{TTest, holm};

/// A model is compared with others if it scored this share of what the widest of them scored.
pub(super) const MIN_COVERAGE: f64 = 0.8;

/// One model's place.
#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    /// Its position among the models that were given.
    pub model: usize,
    /// Pearson's, on the shared items.
    pub correlation: Correlation,
    /// Williams's test of the best model against this one, and its p-value after Holm's adjustment over every two models.
    pub against_best: Option<(TTest, f64)>,
}

/// Models in order of fit.
#[derive(Debug, Clone, PartialEq)]
pub struct Standings {
    /// The best first.
    pub ranked: Vec<Standing>,
    /// The positions of the models that scored too few of the items to be ranked.
    pub too_narrow: Vec<usize>,
    /// How many items have a result, and how many of them every ranked model scored.
    pub rated: usize,
    pub shared: usize,
}

impl Standings {
    /// Sets each model against people's means.
    pub fn of(observations: &Observations, models: &[&Responses]) -> Self {
        let (items, results): (Vec<_>, Vec<f64>) = observations.means().unzip();
        let predictions: Vec<Vec<Option<f64>>> =
            models.iter().map(|model| items.iter().map(|item| model.value(item)).collect()).collect();
        let coverage = |model: usize| predictions[model].iter().flatten().count() as f64;
        let widest = (0..models.len()).map(coverage).fold(0.0, f64::max);
        let (compared, too_narrow): (Vec<usize>, Vec<usize>) =
            (0..models.len()).partition(|&model| coverage(model) >= MIN_COVERAGE * widest);
        let shared: Vec<usize> =
            (0..items.len()).filter(|&item| compared.iter().all(|&model| predictions[model][item].is_some())).collect();
        let correlate = |model: usize, other: &dyn Fn(usize) -> Option<f64>| {
            let points: Vec<_> = shared.iter().filter_map(|&item| predictions[model][item].zip(other(item))).collect();
            Correlation::pearson(&points)
        };

        let mut ranked = Vec::new();
        for model in compared {
            if let Some(correlation) = correlate(model, &|item| Some(results[item])) {
                ranked.push(Standing { model, correlation, against_best: None });
            }
        }
        ranked.sort_by(|a, b| b.correlation.r.total_cmp(&a.correlation.r));
        // Any model might have come first, so every two of them count as a test.
        let tests = ranked.len() * ranked.len().saturating_sub(1) / 2;
        if let [best, others @ ..] = &mut ranked[..] {
            let mut tested = Vec::new();
            for other in others {
                let between = correlate(other.model, &|item| predictions[best.model][item]);
                let (first, second) = (best.correlation.r, other.correlation.r);
                let test = between.and_then(|between| TTest::williams(first, second, between.r, shared.len()));
                tested.extend(test.map(|test| (other, test)));
            }
            let adjusted = holm(&tested.iter().map(|(_, test)| test.p).collect::<Vec<_>>(), tests);
            for ((other, test), adjusted) in tested.into_iter().zip(adjusted) {
                other.against_best = Some((test, adjusted));
            }
        }
        Self { ranked, too_narrow, rated: items.len(), shared: shared.len() }
    }
}
