//! The items that are analysed together.

use induction::stats::Correlation;
use induction::{Argument, Category, Norms, Responses, capitalise};
use serde::{Deserialize, Serialize};

use crate::analysis::{Fit, Tally, Verdict, Votes};
use crate::{Observations, Task};

/// How a reasoner did on a part.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// Pairs won less pairs lost, whether a sign test gives p < 0.05, and the pairs that could not be judged.
    Lead { lead: i32, significant: bool, missing: usize },
    /// Spearman's correlation with people.
    Fit(Correlation),
}

/// A result of one of the study's own models.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub model: String,
    pub measure: Measure,
}

impl Published {
    /// `model` is its name in figures.
    pub fn new(model: &str, measure: Measure) -> Self {
        Self { model: model.to_owned(), measure }
    }
}

/// Items with one task, whose results are on one scale.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    /// Its name in links and tables, which no other part of the study has.
    pub name: String,
    pub title: String,
    /// The experiment's number in the study's paper.
    pub experiment: String,
    pub domain: Option<Category>,
    /// Its own similarities, in place of the study's.
    pub source: Option<Norms>,
    /// Whether Table 1's stand-ins are used where a source lacks an animal.
    pub stand_ins: bool,
    pub published: Vec<Published>,
    pub observations: Observations,
}

impl Part {
    /// A part whose title is its name.
    pub fn new(name: &str, observations: Observations) -> Self {
        Self {
            name: name.to_owned(),
            title: capitalise(name),
            experiment: String::new(),
            domain: None,
            source: None,
            stand_ins: false,
            published: Vec::new(),
            observations,
        }
    }

    pub fn task(&self) -> Task {
        self.observations.task
    }

    /// Every argument, both of a choice included.
    pub fn arguments(&self) -> impl Iterator<Item = &Argument> + Clone {
        self.observations.arguments()
    }

    /// `None` if the reasoner answered too little of it.
    pub fn measure(&self, responses: &Responses) -> Option<Measure> {
        if self.task() != Task::Choice {
            return Fit::to(&self.observations, responses).spearman().map(Measure::Fit);
        }
        let tally @ Tally { won, lost, missing, .. } = Tally::of(responses, self.observations.pairs());
        let significant = Votes::new(won, lost).verdict() != Verdict::Unclear;
        (missing < tally.total()).then_some(Measure::Lead { lead: won as i32 - lost as i32, significant, missing })
    }
}
