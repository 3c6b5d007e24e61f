//! What a model says about itself, and what it is given.

use super::tree::Forest;
use super::weighing::Knowledge;
use super::{Parameter, Placed};
use crate::Argument;

/// The most parameters that one model may declare.
pub(super) const MAX_PARAMETERS: usize = 4;

/// All that the page and the program know of a model, besides its results.
#[derive(Debug)]
pub struct Declaration {
    /// Its name in figures.
    pub label: &'static str,
    /// The strength, for the Methods page.
    pub formula: &'static str,
    pub parameters: &'static [Parameter],
    /// Whether it needs a class that holds the premises and the conclusion.
    pub needs_classes: bool,
    /// Whether it needs a table of features. It then takes `everyday` unless another source is named.
    pub needs_features: bool,
    pub reads: Reads,
}

impl Declaration {
    /// Its label where it runs on the site's own data.
    pub fn label_with_caveat(&self) -> String {
        format!("{}{}", self.label, if self.needs_features { " (model-labelled)" } else { "" })
    }
}

/// What a model reads of an argument, besides the things that have the property and the conclusion.
#[derive(Debug, Clone, Copy)]
pub struct Reads {
    pub negative_premises: bool,
    /// Its words, and its kind if that is stated.
    pub property: bool,
}

impl Reads {
    pub(super) const CATEGORIES_ALONE: Self = Self { negative_premises: false, property: false };

    /// The parts of these arguments that go unread, in words, if there are any. No cognitive model reads a cover story.
    pub fn ignored_in<'a>(self, arguments: impl IntoIterator<Item = &'a Argument>) -> Option<&'static str> {
        let (mut property, mut story) = (false, false);
        for argument in arguments {
            property |= !self.property && (argument.property().is_some() || argument.kind().is_some());
            story |= argument.context().is_some();
        }
        match (property, story) {
            (true, true) => Some("the property and the cover story"),
            (true, false) => Some("the property"),
            (false, true) => Some("the cover story"),
            (false, false) => None,
        }
    }
}

/// One argument, ready for a model.
pub(super) struct Case<'a> {
    pub argument: &'a Argument,
    pub placed: Placed<'a>,
    pub trees: &'a Forest,
    pub knowledge: Option<&'a Knowledge<'a>>,
    /// In the order of the model's declaration.
    pub values: [f64; MAX_PARAMETERS],
    /// Whether anyone will read the working, which takes most of the time.
    pub in_full: bool,
}

/// The dispatch is a `match` and no table of functions, so that a page which only lists the models links none.
macro_rules! models {
    ($($variant:ident = $name:literal in $file:ident),+ $(,)?) => {
        crate::named_choices! {
            /// A cognitive model, without its parameters.
            Model, "a cognitive model" { $($variant = $name),+ }
        }

        impl Model {
            /// Its label, formula and parameters.
            pub fn declaration(self) -> &'static Declaration {
                match self { $(Self::$variant => &$file::DECLARATION),+ }
            }

            /// How it reached a strength, for a newcomer.
            pub fn in_words(self, explained: &Explained) -> String {
                match self { $(Self::$variant => $file::in_words(explained)),+ }
            }

            fn run(self, case: &Case) -> Result<Explained, ScoreError> {
                match self { $(Self::$variant => $file::run(case)),+ }
            }
        }
    };
}
pub(super) use models;
