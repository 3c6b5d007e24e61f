//! What the Models page shows of each recorded model, so that the runs themselves can load on demand.

use induction::stats::Interval;
use induction::stored::Stored;
use induction::{Alpha, Argument, Norms, Origin, Representation, Similarities, Taxonomy};
use serde::{Deserialize, Serialize};

use super::{AnswerCounts, Explanation, Finding, HybridFit, explain, findings, hybrid_fit};
use crate::{RankedSet, Run};

/// The best of a reasoner's cognitive models, or of its baselines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BestAccount {
    pub name: String,
    pub r_squared: f64,
    pub interval: Interval,
}

impl Explanation {
    pub fn best(&self, baseline: bool) -> Option<BestAccount> {
        let best = self.candidates.iter().find(|candidate| candidate.is_baseline == baseline)?;
        Some(BestAccount { name: best.name.clone(), r_squared: best.r_squared, interval: best.interval })
    }
}

/// A run's results in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// For all classes together.
    pub findings: Vec<Finding>,
    /// The median of P(Yes) + P(No), and its central 95%.
    pub answer_mass: Option<(f64, Interval)>,
    pub low_answer_mass: usize,
    /// Trials that gave neither a strength nor a choice.
    pub unusable: usize,
    pub asked: usize,
    pub position_bias: Option<f64>,
    pub best_model: Option<BestAccount>,
    pub best_baseline: Option<BestAccount>,
}

impl Summary {
    /// Cognitive models are fitted over the norms and `more_sources`.
    pub fn of(run: &Run, more_sources: &[&Similarities]) -> Self {
        let responses = run.responses(Origin::Recorded);
        let counts = AnswerCounts::of(run);
        let sampled: Vec<&Argument> = run.stimuli.sampled.iter().collect();
        let sources: Vec<_> = Norms::ALL
            .iter()
            .map(|norms| norms.similarities() as &Similarities)
            .chain(more_sources.iter().copied())
            .collect();
        let explanation = explain(&responses, &sampled, &sources, |_, _| {}).ok();
        let best = |baseline| explanation.as_ref()?.best(baseline);
        let mut findings = findings(&responses, &run.stimuli.pairs, Taxonomy::leuven());
        findings.retain(|finding| finding.class.is_none());
        Self {
            findings,
            low_answer_mass: counts.low_answer_mass,
            answer_mass: counts.answer_mass,
            unusable: counts.without_strength.len() + counts.without_choice,
            asked: run.answers.len(),
            position_bias: counts.position_bias,
            best_model: best(false),
            best_baseline: best(true),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedRun {
    /// The file's name without `.json`.
    pub id: String,
    pub summary: Summary,
    /// The answers to Table 1 and the ranked arguments.
    pub classic: Run,
}

impl RecordedRun {
    pub fn of(id: &str, run: &Run, more_sources: &[&Similarities]) -> Self {
        Self { id: id.to_owned(), summary: Summary::of(run, more_sources), classic: run.classic_part() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedRepresentation {
    /// The file's name without `.json`.
    pub id: String,
    pub model: String,
    /// At α = 0.5.
    pub hybrids: Vec<HybridFit>,
}

impl RecordedRepresentation {
    pub fn of(id: &str, representation: &Representation) -> Self {
        let hybrids =
            RankedSet::ALL.iter().filter_map(|&set| hybrid_fit(&representation.osherson, set, Alpha::default()));
        Self { id: id.to_owned(), model: representation.model.clone(), hybrids: hybrids.collect() }
    }
}

/// The list of a site's recorded runs and similarities, which `cargo xtask catalogue` writes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub runs: Vec<RecordedRun>,
    pub representations: Vec<RecordedRepresentation>,
}

impl Stored for Catalogue {
    const FORMAT: &'static str = "sesamoid-catalogue";
    const VERSION: u32 = 1;
}
