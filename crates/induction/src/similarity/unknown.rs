//! The words that a source lacks, and what they may be slips for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stand_ins::stand_in;
use crate::{Argument, Category, Taxonomy};

/// A word that no similarity source at hand has.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnknownWord {
    pub word: Category,
    pub uses: usize,
    pub suggestions: Vec<String>,
}

impl UnknownWord {
    /// Takes back the corrections of a real word. Its stand-in, which is another animal, stays.
    pub fn spare_if_real(&mut self, everyday: &crate::everyday::Everyday) {
        if !self.suggestions.is_empty() && everyday.is_word(&self.word) {
            let stand_in = stand_in(&self.word);
            self.suggestions
                .retain(|suggestion| stand_in.as_ref().is_some_and(|stand_in| stand_in.name() == suggestion));
        }
    }
}

/// The words of `arguments` that none of the taxonomies knows, in alphabetical order.
pub fn unknown_words<'a>(arguments: impl IntoIterator<Item = &'a Argument>, known: &[&Taxonomy]) -> Vec<UnknownWord> {
    /// Suggesting is slow, and nobody corrects more words than this by hand.
    const MAX_SUGGESTED: usize = 500;
    let mut uses: BTreeMap<&Category, usize> = BTreeMap::new();
    arguments.into_iter().flat_map(Argument::categories).for_each(|word| *uses.entry(word).or_default() += 1);
    uses.retain(|word, _| !known.iter().any(|taxonomy| taxonomy.knows(word)));
    let names: Vec<&str> =
        known.iter().flat_map(|taxonomy| taxonomy.items().chain(taxonomy.classes())).map(Category::name).collect();
    let described = |(at, (word, uses)): (usize, (&Category, usize))| {
        let suggestions = if let Some(stand_in) = stand_in(word).filter(|other| names.contains(&other.name())) {
            vec![stand_in.to_string()]
        } else if at < MAX_SUGGESTED {
            crate::text::lexicon::suggestions(word.name(), names.iter().copied())
        } else {
            Vec::new()
        };
        UnknownWord { word: word.clone(), uses, suggestions }
    };
    uses.into_iter().enumerate().map(described).collect()
}
