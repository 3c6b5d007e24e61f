//! Asks which known feature the new property behaves like. It is after Heit (1998), and the formula is our own.
//!
//! A feature gains weight if the premises have it, and the more so the fewer other things do: the size principle.

use super::reasons::{FeatureWorking, Term};
use super::weighing::{Settings, total};
use super::{Alpha, Case, Declaration, Explained, Parameter, Reads, ScoreError, Working, scm};

pub(super) const DECLARATION: Declaration = Declaration {
    label: "Features",
    formula: "(Σ w(f) × x(conclusion, f))^γ, where x is how fully a thing has the feature f. w(f) is in proportion to \
              the feature's weight, times δ if the property is of another kind, times g(x(p, f)) / g(mean x of f) for \
              each premise p, with g(v) = ε + (1 − ε)v. The SCM is mixed in at odds of μ to 1 − μ, times δ if the \
              property has a kind. The aspect of behaviour that its words pick out counts 1/√δ times, and a feature \
              that they name takes up to half. The features are model-labelled",
    parameters: &[Parameter::MIXTURE, Parameter::DISCOUNT, Parameter::SLIP, Parameter::POWER],
    needs_classes: true,
    needs_features: true,
    reads: Reads { negative_premises: true, property: true },
};

/// What a feature counts for when the property names it exactly. The rest still depends on the premises.
const NAMED_SHARE: f64 = 0.5;

pub(super) fn run(case: &Case) -> Result<Explained, ScoreError> {
    let (placed, settings) = (&case.placed, Settings::of(case.values));
    let knowledge = case
        .knowledge
        .ok_or_else(|| ScoreError::WithoutFeatures { what: "everything, since none was given".into() })?;
    let prior = knowledge.prior(case.argument, settings);
    let weights = knowledge.weights(&prior, placed, settings)?;
    let conclusion = knowledge.profile(placed, placed.conclusion())?;
    if placed.is_entailed() || placed.is_ruled_out() {
        return Ok(Explained { strength: f64::from(!placed.is_ruled_out()), working: Working::Features(None) });
    }
    let named = prior.named.map_or(Term::default(), |(feature, fit)| Term {
        share: NAMED_SHARE * fit * fit,
        value: conclusion.degree_of(feature),
    });
    let mut by_scm = Term { share: (1.0 - named.share) * settings.scm_share(prior.reading.kind()), value: 0.0 };
    if by_scm.share > 0.0 {
        by_scm.value = scm::terms(placed, false)?.strength(Alpha::default());
    }
    let held: f64 = conclusion.degrees.iter().map(|&(feature, degree)| weights[feature] * degree).sum();
    let shared = Term { share: 1.0 - named.share - by_scm.share, value: (held / total(&weights)).powf(settings.power) };
    let terms = [shared, by_scm, named];
    let working = case.in_full.then(|| FeatureWorking::of(case, knowledge, &prior, &weights, terms)).transpose()?;
    Ok(Explained {
        strength: terms.iter().map(|term| term.share * term.value).sum(),
        working: Working::Features(working.map(Box::new)),
    })
}

pub(super) fn in_words(explained: &Explained) -> String {
    match &explained.working {
        Working::Features(Some(working)) => working.summary.clone(),
        _ if explained.strength == 0.0 => "A premise already rules the conclusion out.".to_owned(),
        _ => "The premises already include the conclusion, so it is certain.".to_owned(),
    }
}
