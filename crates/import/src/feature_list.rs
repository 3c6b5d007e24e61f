//! Features for the model `features`: those of any feature table, and a list with one feature in each row.

use std::sync::Arc;

use induction::Metric;
use induction::features::{Aspect, Feature, FeatureTable, Thing};
use induction::limits::MAX_CELLS;

use super::headers::key;
use super::items::{Items, from_vectors};
use super::{Grid, ImportError, Imported};

/// Past this, the numbers are a model's embeddings, and too many to keep beside the similarities.
const MAX_KEPT_DEGREES: usize = 500_000;

fn table_of(items: &Items, features: Vec<Feature>) -> Result<FeatureTable, String> {
    let things = items.names.iter().map(|name| Thing { name: name.clone(), not_among: Vec::new() });
    FeatureTable::new(things.collect(), features)
}

/// Named columns of numbers as features, unless one is negative. Counts become shares of the largest.
pub(crate) fn features_in(items: &Items, labels: &[&str], vectors: &[Vec<f32>]) -> Option<Arc<FeatureTable>> {
    let values = || vectors.iter().flatten().copied();
    if values().any(|value| value < 0.0) || values().filter(|&value| value > 0.0).count() > MAX_KEPT_DEGREES {
        return None;
    }
    let largest = values().fold(1.0, f32::max);
    let mut features: Vec<Feature> = labels.iter().map(|label| Feature::named(label, Vec::new())).collect();
    for (thing, vector) in vectors.iter().enumerate() {
        for (feature, &value) in features.iter_mut().zip(vector).filter(|(_, value)| **value > 0.0) {
            feature.holders.push((thing, f64::from(value / largest)));
        }
    }
    table_of(items, features).ok().map(Arc::new)
}

fn column(grid: &Grid, name: &str) -> Option<usize> {
    grid.rows_from(0).next()?.cells().position(|cell| key(cell) == name)
}

pub(crate) fn is_feature_list(grid: &Grid) -> bool {
    column(grid, "feature").is_some() && column(grid, "have").is_some()
}

/// The columns are `feature` and `have`, and perhaps `partly`, `kind` and `weight`.
pub(crate) fn read(name: &str, grid: &Grid, metric: Metric) -> Result<Imported, ImportError> {
    if !is_feature_list(grid) {
        return Err(ImportError::Header("a list of features has the columns feature and have".to_owned()));
    }
    let [label, have, partly, kind, weight] =
        ["feature", "have", "partly", "kind", "weight"].map(|name| column(grid, name));
    let (mut items, mut features) = (Items::default(), Vec::new());
    for row in grid.rows_from(1) {
        let cell = |column: Option<usize>| column.map_or("", |at| row.cell(at));
        let mut feature = Feature::named(cell(label), Vec::new());
        for (list, degree) in [(have, 1.0), (partly, 0.5)] {
            for thing in cell(list).split(['+', ',', ';']).filter(|thing| !thing.trim().is_empty()) {
                feature.holders.push((items.number(thing, &row)?, degree));
            }
        }
        if !cell(kind).is_empty() {
            feature.aspect = Some(cell(kind).parse::<Aspect>().map_err(|cause| row.error(cause))?);
        }
        feature.weight = grid.numbers.read(cell(weight)).map_err(|cause| row.error(cause))?.unwrap_or(1.0);
        features.push(feature);
    }
    let classes = items.default_taxonomy()?;
    if items.names.len().saturating_mul(features.len()) > MAX_CELLS {
        return Err(ImportError::TableTooLarge);
    }
    let table = table_of(&items, features).map_err(ImportError::Header)?;
    let vectors: Vec<Vec<f32>> = (0..items.names.len()).map(|thing| table.vector(thing)).collect();
    Ok(from_vectors(name, &items, &vectors, Some(Arc::new(table)), classes, metric))
}
