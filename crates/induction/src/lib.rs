//! Category-based induction: arguments, similarity norms, the Similarity-Coverage Model and its analyses.
