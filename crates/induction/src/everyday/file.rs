//! `everyday.json` as it is stored. Words and classes refer to each other by their places in its two lists.

use serde::{Deserialize, Serialize};

use super::results::Accuracy;
use crate::stored::About;

/// The digit that stands for a coordinate of 0.
const ZERO_COORDINATE: u8 = 45;
/// The similarity, in hundredths, that the digit 0 stands for.
const LOWEST_HUNDREDTHS: u8 = 5;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct File {
    pub about: About,
    pub accuracy: Vec<Accuracy>,
    /// From the cosine of two words' vectors to a rating.
    pub text_curve: Curve,
    /// From the cosine of two animals' feature counts to a rating.
    pub feature_curve: Curve,
    /// Parents first. The first is the root.
    pub classes: Vec<StoredClass>,
    /// One for each sense, commonest first: its names joined by `/`, and the class within which it is compared.
    pub words: Vec<(String, usize)>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<Moved>,
    /// Real words that look like slips for ours, in order. Each starts with the count of letters that it shares with
    /// the one before.
    pub real_words: String,
    /// For each word, a digit for each coordinate.
    pub vectors: Vec<String>,
    /// For each word, a digit for its similarity to each earlier word of its class. Two rated words' is unused.
    pub similarities: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct StoredClass {
    /// Joined by `/`.
    pub names: String,
    pub parent: Option<usize>,
    /// The words that coverage averages over.
    pub members: Vec<usize>,
    /// What it holds besides all that lies below it.
    pub also_classes: Vec<usize>,
    pub also_words: Vec<usize>,
}

/// A word that belongs to another class than the one within which it is compared: the raters met whales among fish.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Moved {
    pub word: usize,
    pub home: usize,
    /// The same thing as it is compared within its home. The two are one word, with both rows of similarities.
    pub twin: Option<usize>,
}

/// Points joined by straight lines, and level beyond the ends.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Curve(Vec<(f64, f64)>);

impl Curve {
    pub fn is_valid(&self) -> bool {
        let rises = self.0.windows(2).all(|pair| pair[0].0 < pair[1].0);
        !self.0.is_empty() && rises && self.0.iter().all(|(_, rating)| (0.0..=1.0).contains(rating))
    }

    pub fn at(&self, x: f64) -> f64 {
        let mut left = self.0[0];
        if x <= left.0 {
            return left.1;
        }
        for &right in &self.0[1..] {
            if x <= right.0 {
                return left.1 + (right.1 - left.1) * (x - left.0) / (right.0 - left.0);
            }
            left = right;
        }
        left.1
    }
}

/// Numbers from 0 to 90, written as the characters from `#` to `~` without the backslash, which JSON would escape.
fn digits(text: &str) -> Result<Vec<u8>, String> {
    let mut digits = Vec::with_capacity(text.len());
    for byte in text.bytes() {
        digits.push(match byte {
            b'#'..=b'[' => byte - b'#',
            b']'..=b'~' => byte - b'#' - 1,
            _ => return Err("a row of numbers holds a character that stands for none".to_owned()),
        });
    }
    Ok(digits)
}

/// A row of similarities, in hundredths.
pub(super) fn hundredths(text: &str) -> Result<Vec<u8>, String> {
    Ok(digits(text)?.into_iter().map(|digit| digit + LOWEST_HUNDREDTHS).collect())
}

/// A vector, scaled to length 1.
pub(super) fn unit_vector(text: &str) -> Result<Vec<f32>, String> {
    let vector: Vec<f32> =
        digits(text)?.into_iter().map(|digit| f32::from(digit) - f32::from(ZERO_COORDINATE)).collect();
    let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt();
    if length == 0.0 {
        return Err("a word's vector is empty".to_owned());
    }
    Ok(vector.into_iter().map(|value| value / length).collect())
}
