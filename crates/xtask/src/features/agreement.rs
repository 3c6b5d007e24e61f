//! How well the table agrees with the features that people listed, and with their ratings.

use induction::features::{Agreement, FeatureTable};
use induction::stats::Correlation;
use induction::{Category, Metric, Norms, Taxonomy};

/// One entry for each Leuven class that the table has in full.
pub fn with_leuven(table: &FeatureTable) -> Vec<Agreement> {
    let taxonomy = Taxonomy::leuven();
    let mut agreement = Vec::new();
    for domain in taxonomy.classes() {
        let members = taxonomy.members(taxonomy.find(domain)[0]).iter();
        let vector = |&item: &usize| Some((taxonomy.name(item), table.vector(table.row_of(taxonomy, item)?)));
        if let Some(vectors) = members.map(vector).collect::<Option<Vec<_>>>() {
            agreement.push(Agreement {
                domain: domain.clone(),
                with_feature_norms: correlation(&vectors, Norms::LeuvenFeatures),
                with_ratings: correlation(&vectors, Norms::Leuven),
            });
        }
    }
    agreement
}

/// `None` unless the norms have every pair.
fn correlation(vectors: &[(&Category, Vec<f32>)], norms: Norms) -> Option<f64> {
    let mut pairs = Vec::new();
    for (at, (a, a_vector)) in vectors.iter().enumerate() {
        for (b, b_vector) in &vectors[..at] {
            pairs.push((Metric::Cosine.similarity(a_vector, b_vector), norms.similarities().between(a, b)?));
        }
    }
    Some((1000.0 * Correlation::pearson(&pairs)?.r).round() / 1000.0)
}
