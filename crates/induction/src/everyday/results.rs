//! What the source says of its own estimates.

use serde::{Deserialize, Serialize};

use crate::Category;

/// How well the estimates would have predicted one Leuven domain: Spearman's correlation with its ratings.
/// Everything that is fitted was fitted on the other domains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    pub domain: Category,
    /// With each item left out in turn, and estimated from the rest: the case of a new word in a rated class.
    pub item_left_out: f64,
    /// As `item_left_out`, from WordNet and the embeddings alone, without the model-labelled traits.
    pub without_traits: f64,
    /// With none of the domain's ratings: the case of a class that nobody rated.
    pub domain_left_out: f64,
}

/// The working for a word that nobody rated.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    /// As the argument spells it.
    pub word: Category,
    pub class: Category,
    /// The class's members that it is most like, or those that the student chose. Empty when all that is known of
    /// the word is its class, so that it is like every member in equal parts.
    pub near: Vec<Category>,
    /// Whether a [`Placement`] put it there.
    pub is_chosen: bool,
    /// Whether the word can also mean something else.
    pub has_other_senses: bool,
}

impl Estimate {
    /// "possums", or with its sense if it has several: "mice (the device)".
    pub fn name(&self) -> String {
        let sense = if self.has_other_senses { format!(" (the {})", self.class.name()) } else { String::new() };
        format!("{}{sense}", self.word.plural())
    }

    /// "near mice and squirrels", or "among mammals".
    pub fn place(&self) -> String {
        match &self.near[..] {
            [] => format!("among {}", self.class.plural()),
            near => format!("near {}", crate::list_in_words(&near.iter().map(Category::plural).collect::<Vec<_>>())),
        }
    }
}

/// A word's senses, each by its class. A [`Placement`](super::Placement) in one of those picks that sense.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Senses {
    pub word: Category,
    pub taken: Category,
    pub others: Vec<Category>,
}
