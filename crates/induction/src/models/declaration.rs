//! What a model says about itself, and what it is given.

use super::tree::Forest;
use super::{Parameter, Placed};

/// The most parameters that one model may declare.
pub(super) const MAX_PARAMETERS: usize = 3;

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
    /// Whether it has an account of premises that lack the property.
    pub reads_negative_premises: bool,
}

/// One argument, ready for a model.
pub(super) struct Case<'a> {
    pub placed: Placed<'a>,
    pub trees: &'a Forest,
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
