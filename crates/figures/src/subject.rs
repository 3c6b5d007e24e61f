use induction::Responses;
use studies::analysis::Rankings;

use crate::ids::ReasonerId;
use crate::{Shown, View, ViewName};

/// A reasoner's results, with what a link needs to name it.
#[derive(Debug, Clone)]
pub struct Subject {
    pub id: ReasonerId,
    pub responses: Responses,
    pub rankings: Rankings,
    /// How many of its strengths rest on estimated similarities.
    pub estimated: usize,
    /// How the playground shows this reasoner.
    pub shown: Shown,
}

impl Subject {
    pub fn name(&self) -> &str {
        &self.responses.reasoner.name
    }

    /// Where its numbers came from, in a word.
    pub fn origin(&self) -> &'static str {
        self.responses.reasoner.origin.name()
    }

    pub(crate) fn view(&self, name: ViewName) -> View {
        let mut parameters = self.shown.parameters.clone();
        parameters.fit(None);
        View { parameters, ..View::of(name, self.id.clone()) }
    }
}
