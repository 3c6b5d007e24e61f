//! What sort of thing a property is about.

use crate::named_choices;
use crate::names::{UnknownName, squash};

named_choices! {
    /// What a property is about, which decides the features that it is likely to behave like.
    PropertyKind, "a kind of property" {
        Anatomy = "anatomy",
        Behaviour = "behaviour",
        Appearance = "appearance",
        /// What things are to people.
        Use = "use",
        Illness = "illness",
        /// Nothing is known of it.
        Blank = "blank",
    }
}

impl PropertyKind {
    /// Reads a kind as people write one: "Anatomical", "behavior".
    pub fn from_words(text: &str) -> Result<Self, UnknownName> {
        text.parse().or_else(|unknown| match squash(text).as_str() {
            "anatomical" | "anatomic" => Ok(Self::Anatomy),
            "behavioural" | "behavioral" | "behavior" => Ok(Self::Behaviour),
            "disease" => Ok(Self::Illness),
            _ => Err(unknown),
        })
    }

    /// The features that such a property tends to go with, for a newcomer.
    pub fn goes_with(self) -> &'static str {
        match self {
            Self::Anatomy => "kinship and the body",
            Self::Behaviour => "way of life",
            Self::Appearance => "looks",
            Self::Use => "what things are to people",
            Self::Illness => "kinship, habitat and food",
            Self::Blank => "features of every kind",
        }
    }
}
