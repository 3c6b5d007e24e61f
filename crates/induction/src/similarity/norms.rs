//! People's similarities, which are compiled in.

use crate::stored::{About, Bundled};
use crate::{Similarities, compiled_in, named_choices};

named_choices! {
    /// The similarity sources that come from people.
    #[derive(Default)]
    Norms, "a bundled similarity source" {
        /// Mean ratings for 418 items, within each of 15 domains.
        #[default]
        Leuven = "leuven",
        /// Cosines of feature counts for the 129 animals, across classes.
        LeuvenFeatures = "leuven-features",
        /// Osherson's ten mammals.
        Osherson = "osherson",
    }
}

impl Norms {
    fn bundled(self) -> &'static Bundled<Similarities> {
        match self {
            Self::Leuven => compiled_in!(Similarities, "leuven.json"),
            Self::LeuvenFeatures => compiled_in!(Similarities, "leuven-features.json"),
            Self::Osherson => compiled_in!(Similarities, "osherson.json"),
        }
    }

    pub fn about(self) -> &'static About {
        &self.bundled().about
    }

    pub fn similarities(self) -> &'static Similarities {
        &self.bundled().table
    }
}
