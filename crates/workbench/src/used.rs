//! What a report drew on, noted as it is made.

use std::collections::BTreeMap;

use induction::{Model, Parameters, Setup, public_name};
use serde::{Deserialize, Serialize};

use crate::ids::StudyId;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Used {
    /// The site's studies, by name.
    pub studies: Vec<String>,
    pub cognitive_models: Vec<UsedModel>,
    pub similarities: Vec<String>,
    /// Whether the site's own table of features was used.
    pub model_labelled_features: bool,
    /// Each one's revision and prompt.
    pub language_models: Vec<Setup>,
    /// The names of the report's tables, which say what analyses it has.
    pub tables: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct UsedModel {
    pub model: String,
    /// Empty where they were fitted, since the report's tables then have them.
    pub parameters: BTreeMap<String, f64>,
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, new: T) {
    if !list.contains(&new) {
        list.push(new);
    }
}

impl Used {
    pub(crate) fn study(&mut self, id: &StudyId) {
        if matches!(id, StudyId::Paper | StudyId::Lab | StudyId::Bundled(_)) {
            add_once(&mut self.studies, id.to_string());
        }
    }

    /// With no `parameters`, they are fitted.
    pub(crate) fn model(&mut self, model: Model, parameters: Option<&Parameters>) {
        let mut values = BTreeMap::new();
        for parameter in model.declaration().parameters {
            values.extend(parameters.map(|chosen| (parameter.name.to_owned(), chosen.get(parameter))));
        }
        add_once(&mut self.cognitive_models, UsedModel { model: model.name().to_owned(), parameters: values });
    }

    pub(crate) fn similarities(&mut self, name: &str) {
        add_once(&mut self.similarities, public_name(name).to_owned());
    }

    pub(crate) fn language_model(&mut self, setup: &Setup) {
        add_once(&mut self.language_models, setup.for_publication());
    }
}
