//! What text says about how alike the words of one class are.

use std::collections::BTreeMap;

use induction::Metric;
use nalgebra::DMatrix;

use super::lists::{Lists, Word};
use super::wordnet::WordNet;
use crate::model::Model;

/// The cosines of names and of definitions, and Lin's similarity; then the two cues that use the traits.
pub const CUES: usize = 5;
pub const CUES_WITHOUT_TRAITS: usize = 3;

/// A word's three embeddings.
pub struct Described {
    pub name: Vec<f32>,
    pub definition: Vec<f32>,
    pub traits: Vec<f32>,
}

impl Described {
    /// One for each word, and the model's revision.
    pub fn all(lists: &Lists, model: &Model) -> anyhow::Result<(Vec<Self>, Option<String>)> {
        let mut texts = Vec::new();
        for word in &lists.words {
            let (name, class) = (word.names[0].name(), lists.classes[word.class].names[0].name());
            let definition = word.definition.clone().unwrap_or_else(|| format!("a kind of {class}"));
            let traits = word.traits.join(" ");
            texts.extend([name.to_owned(), format!("{name}: {definition}"), format!("{name}: {traits} {class}")]);
        }
        let embeddings = model.embed(&texts)?;
        let described = embeddings.vectors.as_chunks().0.iter().cloned();
        let described = described.map(|[name, definition, traits]| Self { name, definition, traits });
        Ok((described.collect(), embeddings.revision))
    }
}

/// Each cue for each pair of a class's words, standardised over the pairs of `reference`.
pub struct Cues {
    pub each: [DMatrix<f64>; CUES],
    /// The rated words, or all of them in a class that has none.
    reference: Vec<usize>,
}

impl Cues {
    pub fn new(words: &[&Word], described: &[&Described], wordnet: &WordNet) -> Self {
        let size = words.len();
        let cosines = |vector: fn(&Described) -> &Vec<f32>| {
            DMatrix::from_fn(size, size, |a, b| Metric::Cosine.similarity(vector(described[a]), vector(described[b])))
        };
        let lineages: Vec<_> = words.iter().map(|word| word.sense.map(|sense| wordnet.lineage(sense))).collect();
        let lin = DMatrix::from_fn(size, size, |a, b| match (&lineages[a], &lineages[b]) {
            (Some(a), Some(b)) => wordnet.lin(a, b),
            _ => f64::NAN,
        });
        let mut reference: Vec<usize> = (0..size).filter(|&word| words[word].is_rated).collect();
        if reference.is_empty() {
            reference.extend(0..size);
        }
        let (names, definitions, traits) =
            (cosines(|word| &word.name), cosines(|word| &word.definition), cosines(|word| &word.traits));
        let each = [names, definitions, lin, traits, shared_traits(words)].map(|cue| standardised(&cue, &reference));
        Self { each, reference }
    }

    /// The text similarity: the weighted sum of the first cues, standardised.
    pub fn weighted(&self, weights: &[f64]) -> DMatrix<f64> {
        let mut sum = DMatrix::zeros(self.each[0].nrows(), self.each[0].ncols());
        for (cue, &weight) in self.each.iter().zip(weights) {
            sum += cue * weight;
        }
        standardised(&sum, &self.reference)
    }
}

/// The cosine of two words' traits, in which a trait that few of the class have counts for more.
fn shared_traits(words: &[&Word]) -> DMatrix<f64> {
    let mut holders: BTreeMap<&str, f64> = BTreeMap::new();
    for name in words.iter().flat_map(|word| &word.traits) {
        *holders.entry(name).or_default() += 1.0;
    }
    let shared = |a: usize, b: usize| -> f64 {
        let both = words[a].traits.iter().filter(|name| words[b].traits.contains(name));
        both.map(|name| (words.len() as f64 / holders[name.as_str()]).ln_1p()).sum()
    };
    DMatrix::from_fn(words.len(), words.len(), |a, b| shared(a, b) / (shared(a, a) * shared(b, b)).sqrt())
}

/// The mean and standard deviation over the pairs of these words, leaving out any pair with no value.
pub fn moments(values: &DMatrix<f64>, among: &[usize]) -> (f64, f64) {
    let (mut count, mut sum, mut squares) = (0.0, 0.0, 0.0);
    for (a, b) in pairs(among.len()) {
        let value = values[(among[a], among[b])];
        if value.is_finite() {
            (count, sum, squares) = (count + 1.0, sum + value, squares + value * value);
        }
    }
    let mean: f64 = sum / count;
    (mean, (squares / count - mean * mean).sqrt())
}

/// A pair with no value, as when WordNet lacks a word, counts as average.
fn standardised(values: &DMatrix<f64>, among: &[usize]) -> DMatrix<f64> {
    let (mean, deviation) = moments(values, among);
    values.map(|value| Some((value - mean) / deviation).filter(|score| score.is_finite()).unwrap_or(0.0))
}

/// Each pair of numbers below `count` once, the lower first.
pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
}
