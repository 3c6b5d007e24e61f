//! Two arguments, as an exercise's link opens them in the playground.

use std::borrow::Cow;

use figures::{Shown, Target};
use induction::digits::significant;
use induction::text::WordClasses;
use induction::{Argument, Model, Parameter, Parameters, Scorer, Similarities};

use super::keys::{Question, higher};
use crate::ids::SourceId;
use crate::subjects::words_of;
use crate::{Stop, Workbench};

pub(super) struct Couple<'a> {
    pub arguments: [Argument; 2],
    pub shown: Shown,
    pub table: Cow<'a, Similarities>,
    workbench: &'a Workbench,
}

pub(super) fn unworkable(cause: impl std::fmt::Display) -> Stop {
    Stop::failed(format!("This exercise cannot be worked out from the site's data: {cause}."))
}

impl Workbench {
    pub(super) fn couple(&self, source: impl Into<SourceId>, sentences: [&str; 2]) -> Result<Couple<'_>, Stop> {
        let arguments = sentences
            .map(|text| WordClasses::default().argument(text).expect("an exercise's argument is valid").unworded());
        let source = source.into();
        let table = self.source(&source, &words_of(&arguments.each_ref()), &[])?;
        Ok(Couple { arguments, table, workbench: self, shown: Shown { source: Some(source), ..Shown::default() } })
    }
}

impl Couple<'_> {
    pub fn at(mut self, parameter: &Parameter, value: f64) -> Result<Self, Stop> {
        self.shown.parameters.set_value(parameter, value).map_err(unworkable)?;
        Ok(self)
    }

    pub fn about(mut self, property: &str) -> Self {
        self.arguments = self.arguments.map(|argument| argument.with_property(property.parse().ok()));
        self
    }

    pub fn links(&self) -> Vec<(String, Target)> {
        vec![("Open in the playground".to_owned(), Target::Arguments(self.arguments.to_vec(), self.shown.clone()))]
    }

    fn strengths_with(&self, model: Model, parameters: &Parameters) -> Result<[f64; 2], Stop> {
        let scorer = self.workbench.equipped(Scorer::new(&self.table), model)?;
        let [a, b] = self.arguments.each_ref().map(|argument| scorer.strength(model.with(parameters), argument));
        Ok([a.map_err(unworkable)?, b.map_err(unworkable)?])
    }

    pub fn strengths(&self, model: Model) -> Result<[f64; 2], Stop> {
        self.strengths_with(model, &self.shown.parameters)
    }

    /// The strengths as the playground prints them.
    pub fn printed(&self, model: Model) -> Result<[String; 2], Stop> {
        Ok(self.strengths(model)?.map(significant))
    }

    pub fn names(&self) -> [String; 2] {
        [format!("A: {}", self.arguments[0].in_words()), format!("B: {}", self.arguments[1].in_words())]
    }

    pub fn preferred(&self, question: &str, model: Model) -> Result<Question, Stop> {
        Ok(higher(question, self.names(), self.strengths(model)?))
    }

    /// The value of a parameter at which the model changes its mind.
    pub fn turning_point(&self, model: Model, parameter: &Parameter) -> Result<f64, Stop> {
        let prefers_first = |value: f64| -> Result<bool, Stop> {
            let mut parameters = self.shown.parameters.clone();
            parameters.set_value(parameter, value).map_err(unworkable)?;
            self.strengths_with(model, &parameters).map(|[a, b]| a > b)
        };
        let [mut low, mut high] = parameter.range;
        let at_first = prefers_first(low)?;
        if prefers_first(high)? == at_first {
            return Err(unworkable(format!("{} does not change the order", parameter.symbol)));
        }
        while high - low > 0.001 {
            let middle = f64::midpoint(low, high);
            *if prefers_first(middle)? == at_first { &mut low } else { &mut high } = middle;
        }
        Ok(f64::midpoint(low, high))
    }
}
