//! The closed choices that a codebook's entries make.

use induction::named_choices;

named_choices! {
    /// What one column holds.
    Role, "a column's role" {
        /// Nothing of it is kept.
        Ignored = "ignored",
        /// One premise or a list. Several columns may have this role.
        Premises = "premises",
        Conclusion = "conclusion",
        /// The premises and the conclusion in one text.
        Argument = "argument",
        Rating = "rating",
        Participant = "participant",
        Condition = "condition",
        /// Any other grouping that is kept with the answers.
        Label = "label",
        /// Another model's score for the row's argument.
        Rival = "rival",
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
        /// A feature's numbers, or in feature norms the features' names.
        Feature = "feature",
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
        /// One row for each person, and one column for each question.
        Survey = "survey",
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

named_choices! {
    /// How the ids tell who is one person.
    Ids, "a way to read ids" {
        AsWritten = "as-written",
        /// Ids that differ only in capitals, spaces or leading zeros are one.
        Merged = "merged",
        /// A row with no id is of the person above it.
        FillDown = "fill-down",
        /// Each condition numbers its own people.
        PerCondition = "per-condition",
        AcrossConditions = "across-conditions",
        /// Where an id meets an item again, the next person starts.
        InOrder = "in-order",
    }
}

named_choices! {
    /// What becomes of an argument that someone answered again.
    Repeated, "a way to treat repeats" {
        Average = "average",
        First = "first",
        Last = "last",
        /// Each showing is an item of its own.
        Apart = "apart",
    }
}

named_choices! {
    /// What becomes of the rows that a workbook hides.
    Hidden, "a way to treat hidden rows" {
        Skip = "skip",
        Keep = "keep",
    }
}

named_choices! {
    /// What the numbers that people gave are.
    Given, "a kind of answer" {
        Ratings = "ratings",
        /// Places, with 1 for the strongest argument.
        Ranks = "ranks",
    }
}

/// Roles by the columns' numbers, from 0.
pub(crate) type Roles = std::collections::BTreeMap<usize, Role>;
