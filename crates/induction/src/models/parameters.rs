//! The numbers that cognitive models take. Flags, links, pickers and fits all come from a [`Parameter`].

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::limits::cut;

/// A parameter outside its range.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{name} must be a number {range}, not \"{given}\"")]
pub struct ParameterError {
    name: String,
    range: String,
    given: String,
}

/// One number that a model takes.
#[derive(Debug, PartialEq)]
pub struct Parameter {
    /// Its flag, and its key in a link.
    pub name: &'static str,
    pub symbol: &'static str,
    /// What it sets, in words that follow its symbol.
    pub meaning: &'static str,
    /// The lowest and the highest value.
    pub range: [f64; 2],
    pub default: f64,
    /// The values that fits try and pickers offer.
    pub grid: &'static [f64],
    /// What its lowest and its highest value mean, if a slider sets it.
    pub ends: Option<[&'static str; 2]>,
    /// Whether `explain` fits it without being asked to.
    pub is_always_fitted: bool,
}

impl Parameter {
    /// The SCM's α.
    pub const ALPHA: Self = Self {
        name: "alpha",
        symbol: "α",
        meaning: "the weight on similarity against coverage",
        range: [0.0, 1.0],
        default: 0.5,
        grid: &[
            0., 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9,
            0.95, 1.,
        ],
        ends: Some(["Coverage", "Similarity"]),
        is_always_fitted: true,
    };
    /// The Bayesian model's λ.
    pub const LAMBDA: Self = Self {
        name: "lambda",
        symbol: "λ",
        meaning: "how readily the property changes",
        range: [0.001, 100.0],
        default: 0.5,
        grid: &[0.1, 0.25, 0.5, 1.0, 2.0],
        ends: None,
        is_always_fitted: true,
    };

    /// The Bayesian model's θ.
    pub const THETA: Self = Self {
        name: "theta",
        symbol: "θ",
        meaning: "the chance that a premise was picked because it has the property",
        range: [0.0, 1.0],
        default: 0.0,
        grid: &[0., 0.1, 0.25, 0.5, 0.75, 1.],
        ends: Some(["Picked at random", "Picked to teach me"]),
        is_always_fitted: false,
    };

    /// The feature model's μ.
    pub const MIXTURE: Self = Self {
        name: "mixture",
        symbol: "μ",
        meaning: "the SCM's share beside the features, for a blank property",
        range: [0.0, 1.0],
        default: 0.5,
        grid: &[0., 0.25, 0.5, 0.75, 1.],
        ends: Some(["Features", "The SCM"]),
        is_always_fitted: false,
    };

    /// The feature model's δ.
    pub const DISCOUNT: Self = Self {
        name: "discount",
        symbol: "δ",
        meaning: "what a feature counts for when the property is of another kind",
        range: [0.001, 1.0],
        default: 0.1,
        grid: &[0.01, 0.1, 0.25, 0.5, 1.],
        ends: None,
        is_always_fitted: false,
    };

    /// The feature model's ε.
    pub const SLIP: Self = Self {
        name: "slip",
        symbol: "ε",
        meaning: "the chance that a premise is an exception to a feature",
        range: [0.001, 1.0],
        default: 0.012,
        grid: &[0.001, 0.012, 0.03, 0.1, 0.3],
        ends: None,
        is_always_fitted: false,
    };

    /// The feature model's γ.
    pub const POWER: Self = Self {
        name: "power",
        symbol: "γ",
        meaning: "the power that turns the features' small probabilities into ratings",
        range: [0.1, 1.0],
        default: 0.5,
        grid: &[0.25, 0.5, 0.75, 1.],
        ends: None,
        is_always_fitted: false,
    };

    /// Reads a value as people type one.
    pub fn parse(&self, text: &str) -> Result<f64, ParameterError> {
        let given = cut(text.trim(), 30);
        match given.replace(',', ".").parse() {
            Ok(value) => self.check(value),
            Err(_) => Err(self.refusal(given)),
        }
    }

    pub(super) fn check(&self, value: f64) -> Result<f64, ParameterError> {
        if !(self.range[0]..=self.range[1]).contains(&value) {
            return Err(self.refusal(cut(&value.to_string(), 20)));
        }
        // Adding zero turns −0 into 0.
        Ok(value + 0.0)
    }

    fn refusal(&self, given: String) -> ParameterError {
        let [low, high] = self.range;
        ParameterError {
            name: format!("{} ({})", self.symbol, self.name),
            range: format!("from {low} to {high}"),
            given,
        }
    }
}

/// The values that a user chose. Any other parameter has its default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    values: Vec<(String, f64)>,
    fitted: Option<String>,
}

impl Parameters {
    /// Reads a value, and keeps it in place of any earlier one.
    pub fn set(&mut self, parameter: &Parameter, text: &str) -> Result<(), ParameterError> {
        self.set_value(parameter, parameter.parse(text)?)
    }

    /// Keeps a value in place of any earlier one.
    pub fn set_value(&mut self, parameter: &Parameter, value: f64) -> Result<(), ParameterError> {
        let value = parameter.check(value)?;
        self.reset(parameter);
        let place = self.values.iter().take_while(|(name, _)| name.as_str() < parameter.name).count();
        self.values.insert(place, (parameter.name.to_owned(), value));
        Ok(())
    }

    /// Gives a parameter its default again.
    pub fn reset(&mut self, parameter: &Parameter) {
        self.values.retain(|(name, _)| name != parameter.name);
    }

    /// The value that was chosen, if one was.
    pub fn chosen(&self, parameter: &Parameter) -> Option<f64> {
        self.values.iter().find(|(name, _)| name == parameter.name).and_then(|&(_, value)| parameter.check(value).ok())
    }

    /// The value that was chosen, or else the default.
    pub fn get(&self, parameter: &Parameter) -> f64 {
        self.chosen(parameter).unwrap_or(parameter.default)
    }

    /// Asks an analysis to fit this parameter on held-out items, or none.
    pub fn fit(&mut self, parameter: Option<&Parameter>) {
        self.fitted = parameter.map(|parameter| parameter.name.to_owned());
    }

    /// The name of the parameter that is to be fitted.
    pub fn fitted(&self) -> Option<&str> {
        self.fitted.as_deref()
    }

    /// α, for what is about the SCM alone.
    pub fn alpha(&self) -> Alpha {
        Alpha(self.get(&Parameter::ALPHA))
    }
}

/// The SCM's weight on similarity against coverage: from 0 to 1, and 0.5 by default.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Alpha(pub(super) f64);

impl Alpha {
    pub fn value(self) -> f64 {
        self.0
    }

    /// 0, 0.05, …, 1: the values that fits try.
    pub fn grid() -> impl Iterator<Item = Self> + Clone {
        Parameter::ALPHA.grid.iter().copied().map(Self)
    }
}

impl Default for Alpha {
    fn default() -> Self {
        Self(Parameter::ALPHA.default)
    }
}

impl TryFrom<f64> for Alpha {
    type Error = ParameterError;

    fn try_from(value: f64) -> Result<Self, ParameterError> {
        Parameter::ALPHA.check(value).map(Self)
    }
}

impl FromStr for Alpha {
    type Err = ParameterError;

    fn from_str(text: &str) -> Result<Self, ParameterError> {
        Parameter::ALPHA.parse(text).map(Self)
    }
}

impl fmt::Display for Alpha {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
