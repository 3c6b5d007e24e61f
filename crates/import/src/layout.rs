//! What a table's columns mean, as guessed by the importer or corrected by the user.

use induction::{Category, Metric, named_choices};
use serde::{Deserialize, Serialize};
use studies::Scale;

named_choices! {
    /// What one column holds.
    Role, "a column's role" {
        Ignored = "ignored",
        /// One premise or a list. Several columns may have this role.
        Premises = "premises",
        Conclusion = "conclusion",
        Rating = "rating",
        Participant = "participant",
        /// Ratings are ranked within each participant's block, if they are ranked at all.
        Block = "block",
        /// True for rows to leave out.
        Excluded = "excluded",
        /// True for attention checks, which are ranked with the others and then left out.
        Control = "control",
        Phenomenon = "phenomenon",
        /// General or specific, where the phenomenon's name does not say.
        PhenomenonType = "phenomenon type",
        Set = "set",
        StrongerPremises = "stronger premises",
        StrongerConclusion = "stronger conclusion",
        WeakerPremises = "weaker premises",
        WeakerConclusion = "weaker conclusion",
        /// True where the second argument is the stronger.
        Swapped = "swapped",
        Item = "item",
        OtherItem = "other item",
        Similarity = "similarity",
        Distance = "distance",
        Class = "class",
        /// The class above the row's class.
        ParentClass = "parent class",
        /// A bracketed list of numbers.
        Embedding = "embedding",
        Model = "model",
        LogPYes = "log p yes",
        LogPNo = "log p no",
    }
}

named_choices! {
    /// How a table is arranged.
    Shape, "a table's shape" {
        /// One record in each row, under a header; the columns' roles say what kind.
        Records = "records",
        /// A square or triangular table of similarities.
        Similarities = "similarities",
        /// A square or triangular table of distances, read as 1 / (1 + distance).
        Distances = "distances",
        /// One item in each row, with features or embedding dimensions as columns.
        Features = "features",
        /// One item in each column.
        FeaturesByColumn = "features-by-column",
        /// One feature in each row, with the things that have it.
        FeatureList = "feature-list",
        /// One rater's file from the Leuven norms.
        LeuvenRatings = "leuven-ratings",
        /// The Leuven feature counts for the 129 animals.
        LeuvenFeatures = "leuven-features",
        /// Osherson's ranked arguments, with animals as numbers.
        OshersonNumbers = "osherson-numbers",
    }
}

/// The user's corrections. Whatever is `None` is guessed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub shape: Option<Shape>,
    /// A column's number from 0, and its role.
    pub roles: Vec<(usize, Role)>,
    pub scale: Option<Scale>,
    pub metric: Metric,
    /// A word and what to read in its place, or `None` to skip the rows that name it.
    pub replacements: Vec<(Category, Option<Category>)>,
}

/// One column as the user sees it when correcting its role.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub header: String,
    pub role: Role,
    pub examples: Vec<String>,
}

/// What a table was taken to be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub shape: Shape,
    /// Rows above the header, such as a title.
    pub skipped_rows: usize,
    /// For [`Shape::Records`].
    pub columns: Vec<Column>,
    /// For ratings and similarities.
    pub scale: Option<Scale>,
}
