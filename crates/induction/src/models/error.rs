use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::lexicon;
use crate::{Category, Model, Norms, Similarities, Taxonomy};

/// Why a source cannot score an argument. A missing similarity is never taken as 0.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    #[error("\"{word}\" is not in {table}")]
    UnknownWord { word: Category, table: String },
    #[error("{table} has no similarity between \"{a}\" and \"{b}\"")]
    UncoveredPair { a: Category, b: Category, table: String },
    #[error("the class of \"{word}\" is unknown, so there is no covering category")]
    UnknownClass { word: Category },
    #[error("no category in {table} holds both \"{a}\" and \"{b}\"")]
    NoCoveringCategory { a: Category, b: Category, table: String },
    #[error("{model} has no account of a negative premise such as \"not {word}\"")]
    NegativePremise { word: Category, model: &'static str },
    #[error("\"not {word}\" contradicts a premise that has the property")]
    Contradiction { word: Category },
    #[error("the table of features lacks {what}")]
    WithoutFeatures { what: String },
}

impl ScoreError {
    /// Words of `source` that an unknown word may be a slip for. A real word, such as "goose", gets none.
    pub fn suggestions(&self, source: &Similarities) -> Vec<String> {
        match self {
            Self::UnknownWord { word, .. }
                if lexicon::entry(word.name()).is_none() && !Taxonomy::leuven().knows(word) =>
            {
                source.taxonomy().suggestions(word)
            }
            _ => Vec::new(),
        }
    }
}

/// What to try when a source cannot score an argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alternative {
    Norms(Norms),
    Embedding,
    MaxSim,
    ClassOrMaxSim,
    Everyday,
    /// As `Embedding`, when `everyday` is known to lack a word too.
    OnlyEmbedding,
    /// A model that has an account of negative premises.
    ReadsNegatives,
    /// A table that has the thing, or a model that needs none.
    OtherFeatures,
    /// No model can score premises that contradict each other.
    OtherPremises,
}

impl fmt::Display for Alternative {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Norms(norms) => write!(f, "the source {norms} covers this argument"),
            Self::Embedding => f.write_str(
                "no bundled norms cover this argument; try the source everyday, or an embedding model such as \
                 sentence-transformers/all-MiniLM-L6-v2, which takes any word",
            ),
            Self::OnlyEmbedding => f.write_str(
                "neither the norms nor everyday cover this argument, but an embedding model such as \
                 sentence-transformers/all-MiniLM-L6-v2 takes any word",
            ),
            Self::Everyday => f.write_str("the source everyday covers this argument"),
            Self::ReadsNegatives => {
                let readers = Model::ALL.iter().filter(|model| model.declaration().reads.negative_premises);
                let names: Vec<&str> = readers.map(|model| model.name()).collect();
                write!(f, "{} and language models have one", names.join(", "))
            }
            Self::OtherFeatures => f.write_str("give a table of your own as the similarities, or use another model"),
            Self::OtherPremises => f.write_str("remove one of the two"),
            Self::MaxSim => f.write_str("maxsim needs no covering category"),
            Self::ClassOrMaxSim => f.write_str("give its class, or use maxsim, which needs none"),
        }
    }
}
