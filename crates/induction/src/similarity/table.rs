//! A table of how alike things are, with the taxonomy that goes with it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::features::FeatureTable;
use crate::stored::Stored;
use crate::{Category, Membership, Taxonomy, TaxonomyError, named_choices};

named_choices! {
    /// How two vectors become a similarity.
    #[derive(Default)]
    Metric, "a metric" {
        #[default]
        Cosine = "cosine",
        Dot = "dot",
        /// 1 / (1 + Euclidean distance).
        Distance = "distance",
    }
}

impl Metric {
    /// Not a number when a cosine is undefined or the lengths differ.
    pub fn similarity(self, a: &[f32], b: &[f32]) -> f64 {
        self.of_products(dot(a, b), dot(a, a), dot(b, b))
    }

    fn of_products(self, ab: f64, aa: f64, bb: f64) -> f64 {
        match self {
            Self::Cosine => ab / (aa * bb).sqrt(),
            Self::Dot => ab,
            Self::Distance => 1.0 / (1.0 + (aa + bb - 2.0 * ab).abs().sqrt()),
        }
    }
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    const LANES: usize = 8;
    if a.len() != b.len() {
        return f64::NAN;
    }
    // Separate running sums let the compiler use SIMD, with the same result on every machine.
    let mut sums = [0.0; LANES];
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        (0..LANES).for_each(|lane| sums[lane] += f64::from(a[lane]) * f64::from(b[lane]));
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(&a, &b)| f64::from(a) * f64::from(b))).sum()
}

/// Symmetric similarities between a taxonomy's items. A pair may be missing; a thing's similarity to itself is 1.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "StoredSimilarities", into = "StoredSimilarities")]
pub struct Similarities {
    name: String,
    taxonomy: Taxonomy,
    /// Row by row. NaN marks a missing pair, and never leaves this crate.
    values: Arc<Vec<f64>>,
    has_local_trees: bool,
    /// The features that it was computed from, if they have names.
    features: Option<Arc<FeatureTable>>,
}

impl Similarities {
    /// `between` is asked once for each pair of item numbers, the lower first.
    pub fn from_fn(name: &str, taxonomy: Taxonomy, mut between: impl FnMut(usize, usize) -> Option<f64>) -> Self {
        let size = taxonomy.items().len();
        let mut values = vec![1.0; size * size];
        for later in 0..size {
            for earlier in 0..later {
                values[later * size + earlier] = between(earlier, later).unwrap_or(f64::NAN);
            }
        }
        Self::from_square(name, taxonomy, values, |_, below| below)
    }

    /// Makes a square of values symmetric where it lies. `join` gets a pair's values above and below the diagonal, and
    /// gives its similarity, or NaN if it has none.
    pub fn from_square(
        name: &str,
        taxonomy: Taxonomy,
        mut values: Vec<f64>,
        mut join: impl FnMut(f64, f64) -> f64,
    ) -> Self {
        /// Rows that are taken together, so that their mirror image shares cache lines.
        const BAND: usize = 16;
        let size = taxonomy.items().len();
        assert_eq!(values.len(), size * size, "there is a row and a column for each item");
        for band in (0..size).step_by(BAND).map(|first| first..size.min(first + BAND)) {
            for earlier in 0..band.end {
                for later in band.start.max(earlier + 1)..band.end {
                    let (above, below) = (earlier * size + later, later * size + earlier);
                    let value = Some(join(values[above], values[below])).filter(|value| value.is_finite());
                    [values[above], values[below]] = [value.unwrap_or(f64::NAN); 2];
                }
            }
            band.for_each(|item| values[item * size + item] = 1.0);
        }
        Self { name: name.to_owned(), taxonomy, values: Arc::new(values), has_local_trees: false, features: None }
    }

    /// Has the model `features` use these in place of the bundled table.
    #[must_use]
    pub fn with_features(self, features: Option<Arc<FeatureTable>>) -> Self {
        Self { features, ..self }
    }

    pub fn features(&self) -> Option<&Arc<FeatureTable>> {
        self.features.as_ref()
    }

    /// Has `bayes` build its tree over the covering class. In a table with no gaps, the widest would be everything.
    pub(crate) fn with_local_trees(self) -> Self {
        Self { has_local_trees: true, ..self }
    }

    pub(crate) fn has_local_trees(&self) -> bool {
        self.has_local_trees
    }

    /// Similarities between embeddings or feature counts. An item with no vector has no similarities.
    pub fn from_vectors<'a>(
        name: &str,
        taxonomy: Taxonomy,
        metric: Metric,
        vector_of: impl Fn(&Category) -> Option<&'a [f32]>,
    ) -> Self {
        let vectors: Vec<_> =
            taxonomy.items().map(|item| vector_of(item).map(|vector| (vector, dot(vector, vector)))).collect();
        Self::from_fn(name, taxonomy, |a, b| {
            let ((a, aa), (b, bb)) = vectors[a].zip(vectors[b])?;
            Some(metric.of_products(dot(a, b), aa, bb))
        })
    }

    /// The same similarities under another taxonomy's classes.
    pub fn with_taxonomy(&self, taxonomy: &Taxonomy) -> Result<Self, TaxonomyError> {
        let mut seen = FxHashSet::default();
        let placed = taxonomy.for_items(self.taxonomy.items().filter(|&item| seen.insert(item)))?;
        let places: Vec<&[usize]> = placed.items().map(|item| self.taxonomy.find(item)).collect();
        Ok(Self::from_fn(&self.name, placed, |a, b| self.between_places(places[a], places[b]))
            .with_features(self.features.clone()))
    }

    /// Only the pairs inside one top-level class, rounded: what is worth storing of a table that covers everything.
    #[must_use]
    pub fn within_classes(&self, decimals: i32) -> Self {
        let scale = 10_f64.powi(decimals);
        let top = |item| self.taxonomy.lineage(item).last();
        Self::from_fn(&self.name, self.taxonomy.clone(), |a, b| {
            (top(a) == top(b)).then(|| (self.row(b)[a] * scale).round() / scale)
        })
    }

    #[must_use]
    pub fn renamed(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn taxonomy(&self) -> &Taxonomy {
        &self.taxonomy
    }

    /// The similarity of two items, if this table has it.
    pub fn between(&self, a: &Category, b: &Category) -> Option<f64> {
        self.between_places(self.taxonomy.find(a), self.taxonomy.find(b))
    }

    fn between_places(&self, a: &[usize], b: &[usize]) -> Option<f64> {
        let is_item = |node: &&usize| self.taxonomy.is_item(**node);
        a.iter().filter(is_item).find_map(|&a| b.iter().filter(is_item).find_map(|&b| self.at(b, a)))
    }

    /// Every pair that has a similarity, once.
    pub fn pairs(&self) -> impl Iterator<Item = (&Category, &Category, f64)> {
        let size = self.taxonomy.items().len();
        let name = |item| self.taxonomy.name(item);
        (0..size).flat_map(move |a| (a + 1..size).filter_map(move |b| Some((name(a), name(b), self.at(a, b)?))))
    }

    #[inline]
    pub fn at(&self, a: usize, b: usize) -> Option<f64> {
        Some(self.row(a)[b]).filter(|value| !value.is_nan())
    }

    #[inline]
    pub(crate) fn row(&self, item: usize) -> &[f64] {
        let size = self.taxonomy.items().len();
        &self.values[item * size..][..size]
    }

    /// Whether every pair of these items has a similarity.
    pub fn covers_all(&self, items: &[usize]) -> bool {
        items.iter().map(|&a| self.row(a)).all(|row| items.iter().all(|&b| !row[b].is_nan()))
    }
}

/// The stored form: each item's row holds its similarities to the items just before it, so blocks stay small.
#[derive(Serialize, Deserialize)]
struct StoredSimilarities {
    name: String,
    taxonomy: Vec<Membership>,
    rows: Vec<Vec<Option<f64>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    features: Option<Arc<FeatureTable>>,
}

impl From<Similarities> for StoredSimilarities {
    fn from(table: Similarities) -> Self {
        let row = |item| (0..item).map(|earlier| table.at(item, earlier)).skip_while(Option::is_none).collect();
        let rows = (0..table.taxonomy.items().len()).map(row).collect();
        Self { taxonomy: table.taxonomy.memberships(), name: table.name, rows, features: table.features }
    }
}

impl TryFrom<StoredSimilarities> for Similarities {
    type Error = String;

    fn try_from(StoredSimilarities { name, taxonomy, rows, features }: StoredSimilarities) -> Result<Self, String> {
        let taxonomy = Taxonomy::new(taxonomy).map_err(|error| error.to_string())?;
        if rows.len() != taxonomy.items().len() || rows.iter().enumerate().any(|(item, row)| row.len() > item) {
            return Err("the rows of similarities do not match the items".to_owned());
        }
        let between = |earlier: usize, later: usize| rows[later][rows[later].len().checked_sub(later - earlier)?];
        Ok(Self::from_fn(&name, taxonomy, between).with_features(features))
    }
}

/// A model's similarities for the Leuven items and for Osherson's mammals: what Figures 2B and 2C need.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Representation {
    pub model: String,
    pub revision: Option<String>,
    /// Which layer, pooled how.
    pub method: String,
    pub metric: Metric,
    pub leuven: Similarities,
    pub osherson: Similarities,
}

impl Representation {
    /// The singular labels to embed.
    pub fn words() -> Vec<Category> {
        let mut words: Vec<Category> =
            Taxonomy::leuven().items().chain(Taxonomy::osherson().items()).cloned().collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    pub fn from_vectors<'a>(
        model: &str,
        revision: Option<String>,
        method: String,
        metric: Metric,
        vector_of: impl Fn(&Category) -> Option<&'a [f32]>,
    ) -> Self {
        // Seven decimals are all that 32-bit vectors support.
        let table = |taxonomy: &Taxonomy| {
            Similarities::from_vectors(model, taxonomy.clone(), metric, &vector_of).within_classes(7)
        };
        Self {
            model: model.to_owned(),
            revision,
            method,
            metric,
            leuven: table(Taxonomy::leuven()),
            osherson: table(Taxonomy::osherson()),
        }
    }
}

impl Stored for Representation {
    const FORMAT: &'static str = "sesamoid-similarities";
    const VERSION: u32 = 1;
}
