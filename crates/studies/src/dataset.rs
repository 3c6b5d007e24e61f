//! A user's own data, once it has been read.

use induction::stored::Stored;
use induction::{Argument, Origin, Reasoner, Representation, Responses, Similarities, Taxonomy, model_label};
use serde::{Deserialize, Serialize};

use crate::{Observations, Run, Task};

/// What a file held.
#[derive(Debug, Clone)]
pub enum Content {
    /// Arguments or pairs, answered or not.
    Observations(Observations),
    Similarities(Similarities),
    Representation(Box<Representation>),
    Taxonomy(Taxonomy),
    Run(Box<Run>),
}

/// A named piece of imported data. The browser keeps it, and exports it, in this form.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Dataset {
    pub name: String,
    pub content: Content,
}

impl Stored for Dataset {
    const FORMAT: &'static str = "sesamoid-dataset";
    const VERSION: u32 = 4;

    fn version_needed(&self) -> u32 {
        match &self.content {
            Content::Run(run) => run.version_needed(),
            Content::Observations(found) if found.arguments().any(Argument::has_own_wording) => 4,
            Content::Observations(found) if found.unanswered_without_trials().next().is_some() => 4,
            Content::Observations(found) if found.trials.is_some() && found.task == Task::Ranking => 4,
            Content::Observations(found) if found.trials.is_some() || !found.arguments().all(Argument::is_plain) => 2,
            _ => 1,
        }
    }
}

impl Dataset {
    /// The same data under another name, which its similarities then have in reports too.
    #[must_use]
    pub fn renamed(self, name: &str) -> Self {
        let content = match self.content {
            Content::Similarities(table) => Content::Similarities(table.renamed(name)),
            other => other,
        };
        Self { name: name.to_owned(), content }
    }

    pub fn observations(&self) -> Option<&Observations> {
        if let Content::Observations(observations) = &self.content { Some(observations) } else { None }
    }

    /// The arguments that it holds, a pair's two included.
    pub fn arguments(&self) -> Vec<&Argument> {
        match &self.content {
            Content::Observations(observations) => observations.arguments().collect(),
            Content::Run(run) => run.stimuli.arguments(),
            _ => Vec::new(),
        }
    }

    pub fn similarities(&self) -> Option<&Similarities> {
        match &self.content {
            Content::Similarities(similarities) => Some(similarities),
            Content::Representation(representation) => Some(&representation.leuven),
            _ => None,
        }
    }

    /// The ratings, preferences or answers that it holds.
    pub fn responses(&self) -> Option<Responses> {
        match &self.content {
            Content::Observations(found) if found.is_answered() => {
                Some(found.responses(Reasoner::new(&self.name, found.kind, Origin::Imported)))
            }
            Content::Run(run) => Some(run.responses(Origin::Imported)),
            _ => None,
        }
    }

    /// What it holds, in a few words.
    pub fn summary(&self) -> String {
        match &self.content {
            Content::Observations(observations) => observations.summary(),
            Content::Similarities(table) => {
                format!("{} similarities among {} items", table.pairs().count(), table.taxonomy().items().len())
            }
            Content::Representation(both) => {
                format!("{}'s similarities for Figures 2B and 2C", model_label(&both.model))
            }
            Content::Taxonomy(taxonomy) => {
                format!("{} items in {} classes", taxonomy.items().len(), taxonomy.classes().count())
            }
            Content::Run(run) => format!("{} answers from {}", run.answers.len(), run.setup.label()),
        }
    }
}
