//! What the model `features` knows: which things have which features, and which words tell a property's kind.
//!
//! The bundled knowledge is not compiled in. Open `public/data/features.json` with [`Stored::from_json`], and give it to
//! a [`Scorer`](crate::Scorer::with_features). The method is in `docs/features.md`.

mod naming;
mod reading;
mod stored;
mod table;
mod words;

use serde::{Deserialize, Serialize};

pub use self::reading::{KindWords, PropertyReading};
pub use self::table::{Aspect, Feature, FeatureTable, Thing};
pub use self::words::stems;
use crate::Category;
use crate::stored::{About, Stored};

/// The bundled table, and the words by which a property is read.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Features {
    pub about: About,
    pub agreement: Vec<Agreement>,
    pub kind_words: KindWords,
    pub table: FeatureTable,
}

/// Pearson's correlation between the table's cosines and people's data, over the pairs of one Leuven domain.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Agreement {
    pub domain: Category,
    /// With the cosines of the features that people listed, which only animals have.
    pub with_feature_norms: Option<f64>,
    /// With people's ratings, which stay within a class.
    pub with_ratings: Option<f64>,
}

impl Stored for Features {
    const FORMAT: &'static str = "sesamoid-features";
    const VERSION: u32 = 1;
}
