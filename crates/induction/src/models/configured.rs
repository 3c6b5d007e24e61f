//! A model with a value for each of its parameters.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::declaration::MAX_PARAMETERS;
use super::{Alpha, Model, Parameter, Parameters};
use crate::limits::cut;
use crate::names::UnknownName;

/// A [`Model`] with its parameters' values.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CognitiveModel {
    pub(super) model: Model,
    pub(super) values: [f64; MAX_PARAMETERS],
}

/// With its parameters' defaults.
impl From<Model> for CognitiveModel {
    fn from(model: Model) -> Self {
        model.with(&Parameters::default())
    }
}

impl Default for CognitiveModel {
    fn default() -> Self {
        Model::Scm.into()
    }
}

impl Model {
    /// Every parameter that some model takes, once.
    pub fn all_parameters() -> Vec<&'static Parameter> {
        let mut all = Vec::new();
        for parameter in Self::ALL.iter().flat_map(|model| model.declaration().parameters) {
            if !all.contains(&parameter) {
                all.push(parameter);
            }
        }
        all
    }

    /// The parameter with this flag.
    pub fn parameter_named(name: &str) -> Result<&'static Parameter, UnknownName> {
        let all = Self::all_parameters();
        all.iter().copied().find(|parameter| [parameter.name, parameter.symbol].contains(&name)).ok_or_else(|| {
            UnknownName {
                given: cut(name, 60),
                what: "a parameter",
                choices: all.iter().map(|parameter| parameter.name).collect(),
            }
        })
    }

    /// The model with those of `chosen` that it takes.
    pub fn with(self, chosen: &Parameters) -> CognitiveModel {
        let parameters = self.declaration().parameters;
        let value_at = |at: usize| parameters.get(at).map_or(0.0, |parameter| chosen.get(parameter));
        CognitiveModel { model: self, values: std::array::from_fn(value_at) }
    }

    /// The model at every combination of the grids of the fitted parameters, with the others as `chosen`.
    pub fn grid(self, chosen: &Parameters, is_fitted: impl Fn(&Parameter) -> bool) -> Vec<CognitiveModel> {
        let mut points = vec![self.with(chosen)];
        for (at, parameter) in self.declaration().parameters.iter().enumerate().filter(|(_, one)| is_fitted(one)) {
            for mut point in std::mem::take(&mut points) {
                for &value in parameter.grid {
                    point.values[at] = value;
                    points.push(point);
                }
            }
        }
        points
    }
}

impl CognitiveModel {
    pub fn model(self) -> Model {
        self.model
    }

    /// The SCM at this α.
    pub fn scm(alpha: Alpha) -> Self {
        let mut scm = Self::default();
        scm.values[0] = alpha.value();
        scm
    }

    /// "α = 0.25", for the parameters that `is_shown` picks, if it picks any.
    pub fn settings(self, is_shown: impl Fn(&Parameter, f64) -> bool) -> Option<String> {
        let Self { model, values } = self;
        let mut shown = Vec::new();
        for (parameter, value) in model.declaration().parameters.iter().zip(values) {
            if is_shown(parameter, value) {
                shown.push(format!("{} = {value}", parameter.symbol));
            }
        }
        (!shown.is_empty()).then(|| shown.join(", "))
    }
}

impl fmt::Display for CognitiveModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = self.model.declaration().label;
        match self.settings(|parameter, value| value != parameter.default) {
            Some(settings) => write!(f, "{label} ({settings})"),
            None => f.write_str(label),
        }
    }
}
