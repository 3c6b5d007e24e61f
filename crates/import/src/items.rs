//! Gathers a table's items and the values between them, whatever its layout.

use std::sync::Arc;

use induction::features::FeatureTable;
use induction::limits::MAX_ITEMS;
use induction::text::lexicon;
use induction::{Category, Membership, Metric, Similarities, Taxonomy, TaxonomyError};
use rustc_hash::FxHashMap;
use studies::Scale;
use studies::dataset::Content;

use super::{ImportError, Imported, Row};

/// Two values for one pair that differ by no more than this differ only by rounding.
pub(crate) const SAME_VALUE: f64 = 1e-6;

/// The distinct items of a table, numbered as they first appear.
#[derive(Default)]
pub(crate) struct Items {
    pub names: Vec<Category>,
    numbers: FxHashMap<Category, usize>,
    by_text: FxHashMap<String, usize>,
}

impl Items {
    pub fn number(&mut self, text: &str, row: &Row) -> Result<usize, ImportError> {
        if let Some(&number) = self.by_text.get(text) {
            return Ok(number);
        }
        let name: Category = text.parse().map_err(|error| row.error(error))?;
        let number = *self.numbers.entry(name.clone()).or_insert(self.names.len());
        if number == self.names.len() {
            self.names.push(name);
        }
        self.by_text.insert(text.to_owned(), number);
        if self.names.len() > MAX_ITEMS { Err(TaxonomyError::TooManyItems.into()) } else { Ok(number) }
    }

    /// As `number`, for tables in which each item has one row or column.
    pub fn add(&mut self, text: &str, row: &Row) -> Result<usize, ImportError> {
        let next = self.names.len();
        let number = self.number(text, row)?;
        if number == next { Ok(number) } else { Err(row.error(format!("\"{}\" is listed twice", self.names[number]))) }
    }

    /// Leuven's classes if it has every item, or else one class that holds them all. The note says which.
    pub fn default_taxonomy(&self) -> Result<(Taxonomy, String), ImportError> {
        if self.names.is_empty() {
            return Err(ImportError::Empty);
        }
        if self.names.iter().all(|name| !name.is_class() && Taxonomy::leuven().knows(name)) {
            return Ok((
                Taxonomy::leuven().for_items(&self.names)?,
                "Classes are those of the Leuven norms, unless a taxonomy is given.".to_owned(),
            ));
        }
        let first = lexicon::class_of(self.names[0].name());
        let shared = first.filter(|_| self.names.iter().all(|name| lexicon::class_of(name.name()) == first));
        let class = Category::known(shared.unwrap_or("thing"));
        let note = format!("All items are taken as one class, \"{class}\", unless a taxonomy is given.");
        Ok((
            Taxonomy::new(self.names.iter().map(|name| Membership::new(name.clone(), Some(class.clone()))).collect())?,
            note,
        ))
    }
}

/// Collects values for unordered pairs of items, and averages those given more than once.
#[derive(Default)]
pub(crate) struct PairMeans(FxHashMap<(u32, u32), (f64, u32)>);

impl PairMeans {
    fn key(a: usize, b: usize) -> (u32, u32) {
        (a.min(b) as u32, a.max(b) as u32)
    }

    /// True if the pair already had another value.
    pub fn add(&mut self, a: usize, b: usize, value: f64) -> bool {
        let (sum, count) = self.0.entry(Self::key(a, b)).or_default();
        let differs = *count > 0 && (*sum / f64::from(*count) - value).abs() > SAME_VALUE;
        (*sum, *count) = (*sum + value, *count + 1);
        differs
    }

    pub fn mean(&self, a: usize, b: usize) -> Option<f64> {
        self.0.get(&Self::key(a, b)).map(|&(sum, count)| sum / f64::from(count))
    }

    /// The table of means.
    pub fn into_imported(
        self,
        name: &str,
        (taxonomy, class_note): (Taxonomy, String),
        scale: Option<Scale>,
        averaged: usize,
    ) -> Result<Imported, ImportError> {
        with_notes(Similarities::from_fn(name, taxonomy, |a, b| self.mean(a, b)), class_note, scale, averaged)
    }
}

/// A table of similarities, with notes on how it was made.
pub(crate) fn with_notes(
    table: Similarities,
    class_note: String,
    scale: Option<Scale>,
    averaged: usize,
) -> Result<Imported, ImportError> {
    let (name, size, given) = (table.name().to_owned(), table.taxonomy().items().len(), table.pairs().count());
    if given == 0 {
        return Err(ImportError::Empty);
    }
    let read_as = scale.map_or("Values are distances, read as 1 / (1 + distance).".to_owned(), |scale| {
        format!("Values are similarities on a scale from {scale}.")
    });
    let mut notes = vec![read_as, class_note];
    notes.extend(
        (averaged > 0).then(|| {
            format!("{averaged} values differ from an earlier one for the same pair; each pair's mean is used.")
        }),
    );
    notes.extend(
        (given < size * (size - 1) / 2)
            .then(|| format!("{} pairs have no value, and stay missing.", size * (size - 1) / 2 - given)),
    );
    Ok(Imported::one(&name, Content::Similarities(table), notes))
}

/// A similarity on `scale`, or with no scale a distance, as a similarity of at most 1.
pub(crate) fn as_similarity(value: f64, scale: Option<Scale>) -> Result<f64, String> {
    const ROUNDING: f64 = 1e-6;
    // A cosine can be negative. On a scale of ratings, −1 is a code for a missing value.
    let lowest = |scale: Scale| if [0.0, 1.0].map(|end| scale.rating_at(end)) == [0.0, 1.0] { -1.0 } else { 0.0 };
    match scale {
        Some(scale) if (lowest(scale) - ROUNDING..=1.0 + ROUNDING).contains(&scale.normalise(value)) => {
            Ok(scale.normalise(value))
        }
        Some(scale) => Err(format!("{value} is off the scale from {scale}")),
        None if value >= 0.0 => Ok(1.0 / (1.0 + value)),
        None => Err(format!("a distance cannot be {value}")),
    }
}

/// Items with their vectors, as a table of similarities.
pub(crate) fn from_vectors(
    name: &str,
    items: &Items,
    vectors: &[Vec<f32>],
    features: Option<Arc<FeatureTable>>,
    classes: (Taxonomy, String),
    metric: Metric,
) -> Imported {
    let by_name: FxHashMap<&Category, &[f32]> = items.names.iter().zip(vectors.iter().map(Vec::as_slice)).collect();
    let table = Similarities::from_vectors(name, classes.0, metric, |item| by_name.get(item).copied());
    let note = format!("Each item has {} numbers; similarity is their {metric}.", vectors.first().map_or(0, Vec::len));
    Imported::one(name, Content::Similarities(table.with_features(features)), vec![note, classes.1])
}

/// A class that is given as a number becomes "class 7", since a bare number is never a category.
pub(crate) fn class_named(cell: &str, row: &Row) -> Result<Category, ImportError> {
    let name = cell.parse::<u32>().map_or_else(|_| cell.parse(), |number| format!("class {number}").parse());
    name.map_err(|error| row.error(format!("in the class column, {error}")))
}
