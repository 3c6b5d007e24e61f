//! Puts pairs from different classes, which nobody rated, on the scale of the ratings.

use anyhow::Context;
use induction::Norms;
use induction::stats::{Line, mean};
use nalgebra::{DMatrix, DVector};

use super::cues::{Described, pairs};
use super::lists::Lists;

/// Coordinates that are kept of each word's embedding.
const DIMENSIONS: usize = 32;
/// The rated pairs are cut, by cosine, into this many equal parts, and each may give the text curve a point.
const PARTS: usize = 5;
/// 1 on the raters' scale of 20.
const LOWEST_RATING: f64 = 0.05;

pub struct Across {
    /// One for each word, of length 1.
    pub vectors: Vec<DVector<f64>>,
    pub text_curve: Vec<(f64, f64)>,
    pub feature_curve: Vec<(f64, f64)>,
}

pub fn calibrated(lists: &Lists, described: &[Described]) -> anyhow::Result<Across> {
    let (leuven, features) = (Norms::Leuven.similarities(), Norms::LeuvenFeatures.similarities());
    let both = features.pairs().filter_map(|(a, b, cosine)| Some((cosine, leuven.between(a, b)?)));
    let by_features = Line::through(&both.collect::<Vec<_>>()).context("no animals have both ratings and features")?;
    let lowest_cosine = (LOWEST_RATING - by_features.intercept) / by_features.slope;
    let vectors = principal_components(described);
    Ok(Across {
        text_curve: text_curve(lists, &vectors, by_features),
        feature_curve: vec![(lowest_cosine, LOWEST_RATING), (1.0, by_features.at(1.0))],
        vectors,
    })
}

/// Passes through three kinds of pair among the rated words. Those that share only the root class get the lowest mean
/// rating in the norms, those of two animal classes what their features give, and those of one class their ratings.
fn text_curve(lists: &Lists, vectors: &[DVector<f64>], by_features: Line) -> Vec<(f64, f64)> {
    let (leuven, features) = (Norms::Leuven.similarities(), Norms::LeuvenFeatures.similarities());
    let least_alike = leuven.pairs().map(|(_, _, rating)| rating).fold(1.0, f64::min);
    let rated: Vec<usize> = (0..lists.words.len()).filter(|&word| lists.words[word].is_rated).collect();
    let (mut unrelated, mut animals, mut classmates) = (Vec::new(), Vec::new(), Vec::new());
    for (a, b) in pairs(rated.len()) {
        let cosine = vectors[rated[a]].dot(&vectors[rated[b]]);
        let (a, b) = (&lists.words[rated[a]], &lists.words[rated[b]]);
        if a.class == b.class {
            classmates.extend(leuven.between(&a.names[0], &b.names[0]).map(|rating| (cosine, rating)));
        } else if let Some(shared) = features.between(&a.names[0], &b.names[0]) {
            animals.push((cosine, by_features.at(shared)));
        } else if lists.lineage(a.class).filter(|&above| lists.lineage(b.class).any(|other| other == above)).count()
            == 1
        {
            unrelated.push((cosine, least_alike));
        }
    }
    classmates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let parts = classmates.chunks(classmates.len().div_ceil(PARTS));
    let mut curve = vec![(-1.0, LOWEST_RATING)];
    for points in [&unrelated[..], &animals[..]].into_iter().chain(parts) {
        let centre = mean(points.iter().map(|point| point.0)).zip(mean(points.iter().map(|point| point.1)));
        let last = curve[curve.len() - 1];
        curve.extend(centre.filter(|centre| centre.0 > last.0 && centre.1 > last.1));
    }
    curve
}

/// The sum of each word's three embeddings, along the directions in which the words differ most.
fn principal_components(described: &[Described]) -> Vec<DVector<f64>> {
    let mut words = DMatrix::from_fn(described.len(), described[0].name.len(), |word, at| {
        let Described { name, definition, traits } = &described[word];
        f64::from(name[at]) + f64::from(definition[at]) + f64::from(traits[at])
    });
    for mut column in words.column_iter_mut() {
        column.add_scalar_mut(-column.mean());
    }
    let eigen = words.tr_mul(&words).symmetric_eigen();
    let mut order: Vec<usize> = (0..eigen.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let mut coordinates = Vec::new();
    for &component in order.iter().take(DIMENSIONS) {
        let direction = eigen.eigenvectors.column(component);
        // A direction's sign is arbitrary, and must not change the file from one machine to the next.
        coordinates.push(&words * direction * direction[direction.iamax()].signum());
    }
    let vector = |word: usize| DVector::from_fn(coordinates.len(), |at, _| coordinates[at][word]).normalize();
    (0..described.len()).map(vector).collect()
}
