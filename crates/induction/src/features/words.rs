//! The words of a property or of a feature's label that say what it is about.

use crate::text::lexicon;

/// Words that any property may have, whatever it is about.
const LIGHT: &str = "a an the some any certain special particular kind type sort lot much many more most less very \
    so too all both each other same own their its they them it that which who this these those and or but if than as \
    at by for from in into of on onto to with through over under up down out off about around during when while be \
    is are was were been can could will may might must should do does able have has had having possess get need needs \
    require requires use uses using carry carries make makes show shows usually often always sometimes mostly tend \
    well good new high higher low lower active property feature trait";

/// Words that turn the rest round, so that "unable to fly" names no feature of fliers.
const REVERSING: &str = "no not never cannot unable without lack lacks rarely seldom avoid avoids hate hates fear \
    fears dislike dislikes lose loses sleep sleeps rest rests poor poorly";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub(super) fn is_light(word: &str) -> bool {
    is_among(LIGHT, word)
}

pub(super) fn is_reversed(text: &str) -> bool {
    words(text).any(|word| is_among(REVERSING, &word))
}

/// What the forms of a word share: "stripes" and "striped", "swims" and "swimming".
pub(super) fn stem(word: &str) -> String {
    let singular = lexicon::singular(word);
    let is_stem =
        |rest: &&str| rest.len() > 2 && rest.contains(['a', 'e', 'i', 'o', 'u', 'y']) && !word.ends_with("eed");
    let plain = ["ing", "ed"].iter().find_map(|ending| singular.strip_suffix(ending).filter(is_stem));
    let mut letters: Vec<char> = plain.unwrap_or(&singular).chars().collect();
    match letters[..] {
        [_, _, .., before, last] if before == last => _ = letters.pop(),
        // "Hope" and "hop" stay apart at the cost of "hoping".
        [_, _, _, _, .., 'e'] => _ = letters.pop(),
        _ => {}
    }
    letters.into_iter().collect()
}

/// The stems of the words that say what the text is about, once each.
pub fn stems(text: &str) -> Vec<String> {
    let mut stems: Vec<String> = words(text).filter(|word| !is_light(word)).map(|word| stem(&word)).collect();
    stems.sort_unstable();
    stems.dedup();
    stems
}

/// The stems of a feature's label and of its cues.
#[derive(Debug, Clone)]
pub(super) struct FeatureWords {
    pub label: Vec<String>,
    pub cues: Vec<String>,
}
