//! The few features that carry an answer of the model `features`, and a sentence that gives the best of them.

use serde::{Deserialize, Serialize};

use super::weighing::{Knowledge, Prior, Profile, total};
use super::{Case, ScoreError};
use crate::argument::agreement::is_auxiliary;
use crate::features::{Aspect, PropertyReading, stems};
use crate::{Argument, capitalise};

const SHOWN_SHARED: usize = 4;
const SHOWN_UNSHARED: usize = 2;
/// A thing, or a class, is said to have a feature from this degree up.
const HAS: f64 = 0.5;
/// From here up, that needs no hedge.
const CLEARLY_HAS: f64 = 0.8;

/// A feature that the property may behave like.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub label: String,
    /// Its probability, given the premises.
    pub weight: f64,
    /// How fully the conclusion has it.
    pub degree: f64,
}

/// How `features` reached a strength.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FeatureWorking {
    pub reading: PropertyReading,
    /// The aspect of behaviour that counts most.
    pub focus: Option<Aspect>,
    /// "Owls and moths both fly at night, and so do bats."
    pub summary: String,
    /// The premises' weightiest features that the conclusion has too, and those that it lacks.
    pub shared: Vec<Reason>,
    pub unshared: Vec<Reason>,
    /// The label of the feature that the property names.
    pub named: Option<String>,
    pub by_features: Term,
    pub by_scm: Term,
    pub by_name: Term,
    /// Whether the table is the bundled one.
    pub is_model_labelled: bool,
}

impl FeatureWorking {
    pub(super) fn of(
        case: &Case,
        knowledge: &Knowledge,
        prior: &Prior,
        weights: &[f64],
        [by_features, by_scm, by_name]: [Term; 3],
    ) -> Result<Self, ScoreError> {
        let (placed, features, total) = (&case.placed, knowledge.table.features(), total(weights));
        let profiles = |nodes: &[usize]| -> Result<Vec<&Profile>, ScoreError> {
            nodes.iter().map(|&node| knowledge.profile(placed, node)).collect()
        };
        let (having, lacking) = (profiles(placed.premises())?, profiles(placed.lacking())?);
        let conclusion = knowledge.profile(placed, placed.conclusion())?;
        let fits_the_premises = |&feature: &usize| {
            having.iter().all(|premise| premise.degree_of(feature) >= HAS)
                && lacking.iter().all(|premise| premise.degree_of(feature) < HAS)
        };
        let mut reasons: Vec<Reason> = Vec::new();
        for feature in (0..features.len()).filter(fits_the_premises) {
            let label = features[feature].label.clone();
            reasons.push(Reason { label, weight: weights[feature] / total, degree: conclusion.degree_of(feature) });
        }
        let has_any = !reasons.is_empty();
        let (shared, unshared) = reasons.into_iter().partition(|reason| reason.degree >= HAS);
        let shared = weightiest(shared, SHOWN_SHARED, |reason| reason.weight * reason.degree);
        let is_model_labelled = placed.source.features().is_none();
        let summary = match shared.iter().find(|reason| reason.degree >= CLEARLY_HAS).or(shared.first()) {
            Some(best) if is_model_labelled => because(case.argument, best),
            Some(best) => format!("{} share “{}”.", capitalise(&everyone(case.argument)), best.label),
            None if has_any => format!(
                "Nothing that the table knows of the premises is true of {}.",
                case.argument.conclusion().phrase()
            ),
            None => "No feature in the table fits all of the premises.".to_owned(),
        };
        Ok(Self {
            reading: prior.reading.clone(),
            focus: prior.focus,
            summary,
            shared,
            unshared: weightiest(unshared, SHOWN_UNSHARED, |reason| reason.weight * (1.0 - reason.degree)),
            named: prior.named.map(|(feature, _)| features[feature].label.clone()),
            by_features,
            by_scm,
            by_name,
            is_model_labelled,
        })
    }
}

/// A pooled table says some things twice, so a label is passed over if a weightier one has all of its words, or the
/// other way round.
fn weightiest(mut reasons: Vec<Reason>, count: usize, worth: fn(&Reason) -> f64) -> Vec<Reason> {
    reasons.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let is_within = |some: &[String], all: &[String]| !some.is_empty() && some.iter().all(|stem| all.contains(stem));
    let mut said: Vec<Vec<String>> = Vec::new();
    let is_new = |reason: &Reason| {
        let own = stems(&reason.label);
        let is_new = !said.iter().any(|earlier| is_within(earlier, &own) || is_within(&own, earlier));
        said.push(own);
        is_new
    };
    reasons.into_iter().filter(is_new).take(count).collect()
}

fn everyone(argument: &Argument) -> String {
    let names: Vec<String> =
        argument.premises().iter().chain([argument.conclusion()]).map(|one| one.plural()).collect();
    crate::list_in_words(&names)
}

/// The bundled labels all follow a plural: "fly at night", "are mammals".
fn because(argument: &Argument, Reason { label, degree, .. }: &Reason) -> String {
    let (verb, rest) = label.split_once(' ').unwrap_or((label, ""));
    let together = match argument.premises().len() {
        1 => "",
        2 => "both ",
        _ => "all ",
    };
    let (claim, echo) = match is_auxiliary(verb) {
        true => (format!("{verb} {together}{rest}"), verb),
        false => (format!("{together}{label}"), "do"),
    };
    let conclusion = argument.conclusion();
    let who = match (conclusion.is_class(), *degree >= CLEARLY_HAS) {
        (true, false) => format!("many {}", conclusion.plural()),
        (false, false) => format!("{}, in part", conclusion.plural()),
        (_, true) => conclusion.plural(),
    };
    format!("{} {claim}, and so {echo} {who}.", capitalise(&argument.premise_phrase()))
}

/// One part of a strength.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The shares of a strength's terms add up to 1.
    pub share: f64,
    pub value: f64,
}
