use induction::{Model, Parameters, named_choices};
use serde::{Deserialize, Serialize};

use crate::ids::{ReasonerId, Rival, SourceId, StudyId};

named_choices! {
    /// The figures and reports that have an address of their own.
    ViewName, "a figure" {
        Table1 = "table1",
        Figure1 = "figure1",
        /// One phenomenon's pairs as dots under their violin.
        Violin = "violin",
        Figure2a = "figure2a",
        Figure2b = "figure2b",
        Figure2c = "figure2c",
        Figure3 = "figure3",
        /// The scatter plots behind one hybrid of Figure 2B.
        Hybrid = "hybrid",
        /// The scatter plot behind one bar of Figure 2C.
        Domain = "domain",
        /// Every model's score on the benchmark.
        Likeness = "likeness",
        /// One model on the benchmark.
        Benchmark = "benchmark",
        /// Every recorded model in one table.
        Models = "models",
        Prompts = "prompts",
        /// Which cognitive model best explains each recorded model.
        Accounts = "accounts",
        /// The whole paper on one reasoner.
        Evaluation = "evaluation",
        Explanation = "explanation",
        /// Where two reasoners disagree.
        Contrast = "contrast",
        /// The scatter plot of one reasoner against another.
        Fit = "fit",
        /// Every model on a user's file.
        Dataset = "dataset",
        /// Pairs generated from a similarity source.
        Pairs = "pairs",
        /// Any study, with reasoners beside its people.
        Study = "study",
        /// A study's people on its diversity pairs.
        Diversity = "diversity",
        /// The Bayesian model at one θ, beside people under each cover story.
        Sampling = "sampling",
        /// Two premises under two kinds of property, for people and for models.
        Crossing = "crossing",
        /// A study's values beside ours.
        Reproduction = "reproduction",
        /// The same, after its figures.
        Reproduced = "reproduced",
        Provenance = "provenance",
        Accuracy = "accuracy",
        /// The table of features against the Leuven norms.
        Agreement = "agreement",
        /// Each cognitive model's declaration.
        Formulae = "formulae",
    }
}

named_choices! {
    /// What a link or a picker can set in a [`View`].
    Field, "a part of a figure's link" {
        /// A reasoner or a source, whichever the view takes.
        Model = "model",
        Other = "other",
        Study = "study",
        Part = "part",
        By = "by",
        Within = "within",
        /// A parameter to fit on held-out items.
        Fit = "fit",
        /// The reasoners that a report compares.
        Models = "models",
    }
}

/// A figure or report, with whose results are in it. The workbench has a default for what is `None`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub name: ViewName,
    pub reasoner: Option<ReasonerId>,
    pub source: Option<SourceId>,
    pub other: Option<ReasonerId>,
    pub study: Option<StudyId>,
    /// A phenomenon, a design, a domain, an axis or one of a study's parts.
    pub part: Option<String>,
    /// The column of a user's data whose values each get their own results, or [`View::POOLED`].
    pub by: Option<String>,
    /// The column that is contrasted within each of those values.
    pub within: Option<String>,
    /// With none, the site's own.
    pub models: Vec<Rival>,
    pub parameters: Parameters,
}

impl View {
    /// In place of a column's name: no column.
    pub const POOLED: &str = "none";

    pub fn new(name: ViewName) -> Self {
        Self {
            name,
            reasoner: None,
            source: None,
            other: None,
            study: None,
            part: None,
            by: None,
            within: None,
            models: Vec::new(),
            parameters: Parameters::default(),
        }
    }

    /// A page's heading for it.
    pub fn heading(&self) -> &'static str {
        match self.name {
            ViewName::Table1 => "Table 1: the eleven patterns",
            ViewName::Figure1 => "Figure 1: which patterns does a model follow?",
            ViewName::Violin => "How a hundred pairs make a violin",
            ViewName::Figure2a => "Figure 2A: does a model rank arguments as people do?",
            ViewName::Figure2b => "Figure 2B: a model's knowledge, with the SCM's reasoning",
            ViewName::Figure2c => "Figure 2C: does a model know which things are alike?",
            ViewName::Figure3 => "Figure 3: is a bigger model more like people?",
            ViewName::Hybrid | ViewName::Domain | ViewName::Fit => "The points behind a correlation",
            ViewName::Likeness => "Which model is most like people?",
            ViewName::Benchmark => "One model on the benchmark",
            ViewName::Models => "Every model on every phenomenon",
            ViewName::Prompts => "The wording of the question matters",
            ViewName::Accounts => "What explains each model?",
            ViewName::Evaluation if self.is_on_the_paper() => "The whole paper on one model",
            ViewName::Evaluation => "One model on a study",
            ViewName::Explanation => "Explain a reasoner",
            ViewName::Contrast => "Where two reasoners disagree",
            ViewName::Dataset => "Your data",
            ViewName::Pairs => "Generated pairs",
            ViewName::Study | ViewName::Reproduced => "A study, with models beside its people",
            ViewName::Diversity => "Who prefers diverse evidence?",
            ViewName::Sampling => "It matters who chose the examples",
            ViewName::Crossing => "It matters what the property is",
            ViewName::Reproduction => "Published values beside ours",
            ViewName::Provenance => "Where the data come from",
            ViewName::Accuracy => "How good are the estimated similarities?",
            ViewName::Agreement => "How good is the table of features?",
            ViewName::Formulae => "The cognitive models",
        }
    }

    /// A run of the user's own may have been asked anything.
    pub fn is_on_the_paper(&self) -> bool {
        matches!(self.study, None | Some(StudyId::Paper)) && !matches!(self.reasoner, Some(ReasonerId::Own(_)))
    }

    pub fn of(name: ViewName, reasoner: ReasonerId) -> Self {
        Self { reasoner: Some(reasoner), ..Self::new(name) }
    }

    pub fn of_source(name: ViewName, source: impl Into<SourceId>) -> Self {
        Self { source: Some(source.into()), ..Self::new(name) }
    }

    #[must_use]
    pub fn against(self, other: ReasonerId) -> Self {
        Self { other: Some(other), ..self }
    }

    #[must_use]
    pub fn part(self, part: &str) -> Self {
        Self { part: Some(part.to_owned()), ..self }
    }

    /// The names of the user's datasets that it shows.
    pub fn own_data(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.source.iter().flat_map(SourceId::own_data).collect();
        names.extend(self.models.iter().filter_map(Rival::source).flat_map(SourceId::own_data));
        let rivals = self.models.iter().filter_map(|rival| if let Rival::One(id) = rival { Some(id) } else { None });
        for reasoner in self.reasoner.iter().chain(&self.other).chain(rivals) {
            match reasoner {
                ReasonerId::Own(name) | ReasonerId::People(StudyId::Own(name)) => names.push(name),
                ReasonerId::Cognitive(_, Some(source)) => names.extend(source.own_data()),
                _ => {}
            }
        }
        if let Some(StudyId::Own(name)) = &self.study {
            names.push(name);
        }
        names
    }

    fn is_of_a_source(&self) -> bool {
        matches!(self.name, ViewName::Figure2c | ViewName::Hybrid | ViewName::Domain | ViewName::Pairs)
    }

    /// Reads a field as a link spells it. Empty text restores its default.
    pub fn set(&mut self, field: Field, text: &str) -> Result<(), String> {
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        let name = text.map(|name| induction::limits::cut(name, 300));
        match field {
            Field::Model if self.is_of_a_source() => self.source = text.map(str::parse).transpose()?,
            Field::Model => self.reasoner = text.map(str::parse).transpose()?,
            Field::Other => self.other = text.map(str::parse).transpose()?,
            Field::Study => self.study = text.map(str::parse).transpose()?,
            Field::Fit => {
                self.parameters.fit(text.map(Model::parameter_named).transpose().map_err(|error| error.to_string())?)
            }
            Field::Models => self.models = text.map(Rival::read_list).transpose()?.unwrap_or_default(),
            Field::Part => self.part = name,
            Field::By => self.by = name,
            Field::Within => self.within = name,
        }
        Ok(())
    }

    /// A field as a link spells it.
    pub fn get(&self, field: Field) -> Option<String> {
        match field {
            Field::Model if self.is_of_a_source() => self.source.as_ref().map(SourceId::to_string),
            Field::Model => self.reasoner.as_ref().map(ReasonerId::to_string),
            Field::Other => self.other.as_ref().map(ReasonerId::to_string),
            Field::Study => self.study.as_ref().map(StudyId::to_string),
            Field::Models => (!self.models.is_empty()).then(|| Rival::write_list(&self.models)),
            Field::Part => self.part.clone(),
            Field::Fit => self.parameters.fitted().map(str::to_owned),
            Field::By => self.by.clone(),
            Field::Within => self.within.clone(),
        }
    }
}
