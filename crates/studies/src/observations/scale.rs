use std::fmt;
use std::str::FromStr;

use induction::limits::cut;
use serde::{Deserialize, Serialize};

/// The two ends of a rating scale. `weakest` becomes 0 and `strongest` 1, so a reversed scale has them swapped.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    weakest: f64,
    strongest: f64,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a scale is two different numbers, the weakest first, such as 1:7; \"{0}\" is not")]
pub struct ScaleError(String);

impl Scale {
    pub fn new(weakest: f64, strongest: f64) -> Result<Self, ScaleError> {
        let is_valid = (strongest - weakest).is_normal();
        is_valid
            .then_some(Self { weakest, strongest })
            .ok_or_else(|| ScaleError(cut(&format!("{weakest}:{strongest}"), 40)))
    }

    /// Whether a higher number is stronger.
    pub fn is_rising(&self) -> bool {
        self.weakest < self.strongest
    }

    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { weakest: self.strongest, strongest: self.weakest }
    }

    /// The rating on this scale that `normalise` turns into `share`.
    pub fn rating_at(&self, share: f64) -> f64 {
        self.weakest + share * (self.strongest - self.weakest)
    }

    /// A rating from 0 to 1, or beyond that if it is off the scale.
    pub fn normalise(&self, rating: f64) -> f64 {
        (rating - self.weakest) / (self.strongest - self.weakest)
    }
}

impl FromStr for Scale {
    type Err = ScaleError;

    fn from_str(text: &str) -> Result<Self, ScaleError> {
        let ends = [":", "to", "..", "–", "-"].iter().find_map(|separator| text.split_once(separator));
        let number = |end: &str| end.trim().replace(',', ".").parse().ok();
        let (weakest, strongest) =
            ends.and_then(|(low, high)| number(low).zip(number(high))).ok_or_else(|| ScaleError(cut(text, 40)))?;
        Self::new(weakest, strongest)
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.weakest, self.strongest)
    }
}
