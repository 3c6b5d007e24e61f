//! One word or mark.

use std::ops::Range;

use super::roles::{Joint, Role, is_among};
use super::word_classes::Word;

#[derive(Debug, Clone)]
pub(super) struct Token {
    /// Where it stands in the text. Both halves of "don't" have the whole word's place.
    pub place: Range<usize>,
    /// In lower case.
    pub spelling: String,
    pub role: Role,
    pub word: Word,
}

impl Token {
    pub fn joint(&self) -> Option<Joint> {
        if let Role::Joint(joint) = self.role { Some(joint) } else { None }
    }

    pub fn is(&self, spellings: &str) -> bool {
        is_among(&self.spelling, spellings)
    }
}
