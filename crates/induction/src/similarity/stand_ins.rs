//! Rated animals that stand in for those of the papers' that the Leuven norms lack.

use crate::{Argument, Category};

/// Five of Table 1's animals are not in the Leuven norms. These stand in for them, and are always shown.
pub const STAND_INS: [(&str, &str); 5] =
    [("bluejay", "magpie"), ("goose", "duck"), ("hawk", "falcon"), ("gorilla", "monkey"), ("orangutan", "monkey")];

/// The stand-in for one of Table 1's animals.
pub fn stand_in(word: &Category) -> Option<Category> {
    STAND_INS.iter().find(|(real, _)| *real == word.name()).map(|(_, stand_in)| Category::known(stand_in))
}

/// The argument with Table 1's stand-ins, for the Leuven norms. Language models always get the real words.
pub fn with_stand_ins(argument: &Argument) -> Argument {
    argument.map(|word| stand_in(word).unwrap_or_else(|| word.clone()))
}
