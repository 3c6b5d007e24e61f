//! What any reasoner makes of one argument, and of a pair.

use serde::{Deserialize, Serialize};

/// Below this answer mass, P(Yes) + P(No), a strength is flagged: the model was about to say something else.
pub const LOW_ANSWER_MASS: f64 = 0.05;
/// A Yes/No strength this close to 0 or 1 is saturated.
const SATURATION: f64 = 0.01;

/// An argument's strength on its own scale, or why there is none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Score {
    /// A cognitive model's strength, or a rating.
    Strength(f64),
    /// log P(Yes) − log P(No), and P(Yes) + P(No).
    YesNo {
        log_odds: f64,
        answer_mass: f64,
    },
    /// Only Yes was listed. There is no strength, but the bound can settle a pair.
    LogOddsAtLeast(f64),
    /// Only No was listed.
    LogOddsAtMost(f64),
    /// A continuation's summed log-probability.
    LogProbability(f64),
    Missing(String),
}

/// 1 / (1 + e⁻ˣ).
pub fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

impl Score {
    pub fn strength(&self) -> Option<f64> {
        match *self {
            Self::Strength(value) | Self::LogProbability(value) => Some(value),
            Self::YesNo { log_odds, .. } => Some(logistic(log_odds)),
            Self::LogOddsAtLeast(_) | Self::LogOddsAtMost(_) | Self::Missing(_) => None,
        }
    }

    pub fn log_odds(&self) -> Option<f64> {
        if let Self::YesNo { log_odds, .. } = *self { Some(log_odds) } else { None }
    }

    pub fn answer_mass(&self) -> Option<f64> {
        if let Self::YesNo { answer_mass, .. } = *self { Some(answer_mass) } else { None }
    }

    /// Why there is no strength, or why the strength deserves doubt.
    pub fn note(&self) -> Option<String> {
        let bound = |absent, side, log_odds| {
            format!(
                "{absent} was not among the model's likeliest next tokens, so the strength is only known to be {side} {:.3}",
                logistic(log_odds)
            )
        };
        match *self {
            Self::YesNo { answer_mass, .. } if answer_mass < LOW_ANSWER_MASS => Some(format!(
                "low answer mass: Yes and No together had only {:.2}% of the model's probability",
                100.0 * answer_mass
            )),
            Self::LogOddsAtLeast(log_odds) => Some(bound("No", "at least", log_odds)),
            Self::LogOddsAtMost(log_odds) => Some(bound("Yes", "at most", log_odds)),
            Self::Missing(ref reason) => Some(reason.clone()),
            _ => None,
        }
    }

    /// The lowest and highest that the score can be, on the scale that decides pairs.
    fn bounds(&self) -> [f64; 2] {
        match *self {
            Self::Strength(value) | Self::LogProbability(value) | Self::YesNo { log_odds: value, .. } => [value; 2],
            Self::LogOddsAtLeast(low) => [low, f64::INFINITY],
            Self::LogOddsAtMost(high) => [f64::NEG_INFINITY, high],
            Self::Missing(_) => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }

    fn is_saturated(&self) -> bool {
        let [low, high] = self.bounds().map(logistic);
        !matches!(self, Self::Strength(_) | Self::LogProbability(_)) && (low > 1.0 - SATURATION || high < SATURATION)
    }
}

/// How a reasoner weighs the argument that is meant to be the stronger against the other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Preference {
    /// Above 0.5 favours the stronger argument. A share of votes, or stronger / (stronger + weaker).
    pub share: Option<f64>,
    /// The least and the most by which the stronger argument leads.
    pub lead: [f64; 2],
    /// Both strengths are within 0.01 of 0 or 1, so `share` says little and `lead` decides.
    pub saturated: bool,
}

crate::named_choices! {
    /// Whether the stronger argument won its pair.
    Outcome, "an outcome" {
        Won = "won",
        Lost = "lost",
        Tied = "tied",
        Missing = "missing",
    }
}

impl Outcome {
    /// The outcome of a lead that lies between these bounds.
    pub fn of_lead([least, most]: [f64; 2]) -> Self {
        // Sums of the same similarities in another order differ in their last bits.
        const ROUNDING: f64 = 1e-9;
        if least > ROUNDING {
            Self::Won
        } else if most < -ROUNDING {
            Self::Lost
        } else if most - least <= ROUNDING {
            Self::Tied
        } else {
            Self::Missing
        }
    }
}

impl Preference {
    pub const MISSING: Self = Self { share: None, lead: [f64::NEG_INFINITY, f64::INFINITY], saturated: false };

    /// A share of votes or choices.
    pub fn observed(share: f64) -> Self {
        Self { share: Some(share), lead: [share - 0.5; 2], saturated: false }
    }

    /// The preference that two scores imply.
    pub fn between(stronger: &Score, weaker: &Score) -> Self {
        let share = stronger.strength().zip(weaker.strength()).and_then(|(s, w)| match stronger {
            Score::LogProbability(_) => Some(logistic(s - w)),
            _ if s == w => Some(0.5),
            // A ratio means nothing across zero, which a cosine can cross.
            _ => (s >= 0.0 && w >= 0.0).then(|| s / (s + w)),
        });
        let ([s_low, s_high], [w_low, w_high]) = (stronger.bounds(), weaker.bounds());
        Self {
            share,
            lead: [s_low - w_high, s_high - w_low],
            saturated: stronger.is_saturated() && weaker.is_saturated(),
        }
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of_lead(self.lead)
    }
}
