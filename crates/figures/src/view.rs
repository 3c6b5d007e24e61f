use induction::analysis::Catalogue;
use induction::{Origin, Prompt, Responses, named_choices};
use serde::{Deserialize, Serialize};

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
        FollowUp = "follow-up",
        Diversity2024 = "diversity-2024",
        Reproduction = "reproduction",
        Provenance = "provenance",
    }
}

/// A figure or report, with whose results are in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub name: ViewName,
    /// A reasoner's or a source's id. Each view has a default.
    pub model: Option<String>,
    /// A second reasoner's id.
    pub other: Option<String>,
    /// A phenomenon, domain or group.
    pub part: Option<String>,
}

impl View {
    pub fn new(name: ViewName) -> Self {
        Self { name, model: None, other: None, part: None }
    }

    pub fn of(name: ViewName, model: &str) -> Self {
        Self { model: Some(model.to_owned()), ..Self::new(name) }
    }

    #[must_use]
    pub fn against(self, other: &str) -> Self {
        Self { other: Some(other.to_owned()), ..self }
    }

    #[must_use]
    pub fn part(self, part: &str) -> Self {
        Self { part: Some(part.to_owned()), ..self }
    }
}

/// A reasoner's responses, with the id by which a [`View`] names it.
#[derive(Debug, Clone)]
pub struct Subject {
    pub id: String,
    pub responses: Responses,
}

impl Subject {
    pub fn new(id: &str, responses: Responses) -> Self {
        Self { id: id.to_owned(), responses }
    }

    /// The recorded models under the paper's prompt, with their answers to Table 1 and the ranked arguments.
    pub fn recorded(catalogue: &Catalogue) -> Vec<Self> {
        let runs = catalogue.runs.iter().filter(|run| run.classic.setup.prompt == Prompt::default());
        runs.map(|run| Self::new(&run.id, run.classic.responses(Origin::Recorded))).collect()
    }

    pub fn name(&self) -> &str {
        &self.responses.reasoner.name
    }

    /// The similarity source in a cognitive model's id, such as `scm:leuven`.
    pub fn source(&self) -> Option<&str> {
        self.id
            .split_once(':')
            .filter(|_| self.responses.reasoner.kind == induction::Kind::Cognitive)
            .map(|(_, source)| source)
    }
}
