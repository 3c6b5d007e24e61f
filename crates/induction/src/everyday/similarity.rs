//! How alike two of the file's words are.

use super::vocabulary::{Vocabulary, Word};
use crate::Norms;

/// How many neighbours show an estimate's working, and lend an animal their features.
const NEIGHBOURS: usize = 3;

impl Vocabulary {
    /// The rating if there is one, and otherwise an estimate on the same scale.
    pub fn between(&self, a: usize, b: usize) -> f64 {
        if a == b {
            return 1.0;
        }
        // One order for both ways round, so that sums round alike.
        let (a, b) = (a.min(b), a.max(b));
        let rows = self.words[a].rated.zip(self.words[b].rated);
        let rating = rows.and_then(|(a, b)| Norms::Leuven.similarities().at(a, b));
        let estimate =
            || self.within_a_domain(a, b).unwrap_or_else(|| self.across_classes(&self.words[a], &self.words[b]));
        rating.unwrap_or_else(estimate)
    }

    /// Twins are asked first, since they stand among the things that they were rated with.
    fn within_a_domain(&self, a: usize, b: usize) -> Option<f64> {
        for a in self.words[a].twin.into_iter().chain([a]) {
            for b in self.words[b].twin.into_iter().chain([b]) {
                let (earlier, later) = (&self.words[a.min(b)], &self.words[a.max(b)]);
                if a != b && earlier.domain == later.domain {
                    return Some(f64::from(later.hundredths[earlier.hundredths.len()]) / 100.0);
                }
            }
        }
        None
    }

    /// People listed features for animals of every class. Where those are only borrowed, the text has half the say.
    fn across_classes(&self, a: &Word, b: &Word) -> f64 {
        let mut cosine = 0.0;
        for (a, b) in a.vector.iter().zip(&b.vector) {
            cosine += a * b;
        }
        let by_text = self.text_curve.at(f64::from(cosine));
        if a.feature_rows.is_empty() || b.feature_rows.is_empty() {
            return by_text;
        }
        let features = Norms::LeuvenFeatures.similarities();
        let mut sum = 0.0;
        for &row in &a.feature_rows {
            for &column in &b.feature_rows {
                sum += features.row(row)[column];
            }
        }
        let by_features = self.feature_curve.at(sum / (a.feature_rows.len() * b.feature_rows.len()) as f64);
        if a.rated.is_some() && b.rated.is_some() { by_features } else { (by_features + by_text) / 2.0 }
    }

    /// The things of a class that a word is most like: rated ones if people rated the class, and otherwise its members.
    pub fn nearest(&self, word: usize, class: usize) -> Vec<usize> {
        if !self.classes[class].is_rated {
            return self.nearest_among(word, &self.classes[class].members);
        }
        let rated = self.listed_words().filter(|(_, other)| other.class == class && other.rated.is_some());
        self.nearest_among(word, &rated.map(|(at, _)| at).collect::<Vec<_>>())
    }

    /// Nearest first, leaving out its namesakes.
    pub fn nearest_among(&self, word: usize, others: &[usize]) -> Vec<usize> {
        let mut members: Vec<(f64, usize)> = Vec::new();
        for &member in others {
            if self.words[member].name != self.words[word].name {
                members.push((self.between(word, member), member));
            }
        }
        members.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        members.into_iter().take(NEIGHBOURS).map(|(_, member)| member).collect()
    }
}
