//! English number and short names: mouse and mice, hippo and hippopotamus.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// One row of `data/lexicon.csv`, or of `data/plurals.csv`.
#[derive(Debug)]
pub struct Entry {
    pub singular: &'static str,
    pub plural: &'static str,
    /// The item's class, `*` for a class itself, or empty.
    pub class: &'static str,
    /// The label that identifies the item in the Leuven norms, or empty.
    pub dutch: &'static str,
    pub other_names: &'static str,
}

struct Lexicon {
    entries: Vec<Entry>,
    by_form: FxHashMap<&'static str, usize>,
    /// From the spelling key of any name for a thing to the key of its main name.
    main_keys: FxHashMap<String, String>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let rows = include_str!("../../data/lexicon.csv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let mut entries: Vec<Entry> = rows
        .map(|row| {
            let mut cells = row.split(',');
            let mut cell = || cells.next().unwrap_or_default();
            Entry { singular: cell(), plural: cell(), class: cell(), dutch: cell(), other_names: cell() }
        })
        .collect();
    for row in include_str!("../../data/plurals.csv").lines().filter(|line| !line.starts_with('#')) {
        let (singular, plural) = row.split_once(',').unwrap_or((row, row));
        entries.push(Entry { singular, plural, class: "", dutch: "", other_names: "" });
    }
    let mut by_form = FxHashMap::default();
    let mut main_keys = FxHashMap::default();
    for (index, entry) in entries.iter().enumerate() {
        by_form.insert(entry.plural, index);
        by_form.insert(entry.singular, index);
        let names = entry.other_names.split(';').filter(|name| !name.is_empty()).chain([entry.singular]);
        for name in names {
            main_keys.insert(spelling_key(&singular_by_rule(name)), spelling_key(entry.plural));
            main_keys.insert(spelling_key(name), spelling_key(entry.plural));
        }
    }
    Lexicon { entries, by_form, main_keys }
});

pub fn entries() -> &'static [Entry] {
    &LEXICON.entries
}

pub fn entry(word: &str) -> Option<&'static Entry> {
    LEXICON.by_form.get(word).map(|&index| &LEXICON.entries[index])
}

/// Splits "field mouse" into "field " and "mouse": a compound inflects as its last word does.
fn split_last_word(name: &str) -> (&str, &str) {
    name.split_at(name.rfind([' ', '-']).map_or(0, |at| at + 1))
}

/// The singular of a lower-case name.
pub fn singular(name: &str) -> String {
    if let Some(entry) = entry(name) {
        return entry.singular.to_owned();
    }
    let (head, last) = split_last_word(name);
    if let Some(entry) = entry(last) {
        return format!("{head}{}", entry.singular);
    }
    let guess = singular_by_rule(name);
    if guess == name { guess } else { singular(&guess) }
}

fn singular_by_rule(name: &str) -> String {
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let letters_before_s =
        name.strip_suffix('s').map_or(0, |stem| stem.chars().rev().take_while(|c| c.is_alphabetic()).count());
    if letters_before_s < 3 || (ends_with(&["ss", "us", "sis", "tis"]) && !ends_with(&["ous", "aus"])) {
        name.to_owned()
    } else if ends_with(&["ies"]) && letters_before_s > 3 {
        format!("{}y", &name[..name.len() - 3])
    } else if ends_with(&["ches", "shes", "sses", "xes", "uses"]) && !ends_with(&["ouses", "auses"]) {
        name[..name.len() - 2].to_owned()
    } else {
        name[..name.len() - 1].to_owned()
    }
}

/// The plural of a lower-case singular name.
pub fn plural(singular: &str) -> String {
    if let Some(entry) = entry(singular) {
        return entry.plural.to_owned();
    }
    let (head, last) = split_last_word(singular);
    if let Some(entry) = entry(last) {
        return format!("{head}{}", entry.plural);
    }
    let after_consonant = |stem: &&str| stem.ends_with(|c: char| c.is_alphabetic() && !"aeiou".contains(c));
    if singular.ends_with("fish") {
        singular.to_owned()
    } else if let Some(stem) = singular.strip_suffix('y').filter(after_consonant) {
        format!("{stem}ies")
    } else if ["s", "x", "z", "ch", "sh"].iter().any(|ending| singular.ends_with(ending)) {
        format!("{singular}es")
    } else {
        format!("{singular}s")
    }
}

fn spelling_key(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).collect()
}

/// What all names for one thing share, so that a table finds "hippo", "fruitfly" and "blue jay".
pub fn lookup_key(singular_name: &str) -> String {
    let joined = singular(&spelling_key(singular_name));
    // Guessing a singular can go wrong ("movies"), but the plural of either guess is the same.
    LEXICON.main_keys.get(&spelling_key(&joined)).cloned().unwrap_or_else(|| plural(&joined))
}

/// The class that the lexicon gives a thing under any of its names.
pub fn class_of(singular_name: &str) -> Option<&'static str> {
    let key = lookup_key(singular_name);
    let entry = entries().iter().find(|entry| spelling_key(entry.plural) == key)?;
    Some(entry.class).filter(|class| !matches!(*class, "" | "*"))
}

/// How many edits turn `word` into `name`, if they are few enough for a slip.
pub fn slip_edits(word: &str, name: &str) -> Option<usize> {
    let allowed = if word.len() <= 4 { 1 } else { 2 };
    (name.len().abs_diff(word.len()) <= allowed)
        .then(|| strsim::osa_distance(word, name))
        .filter(|&edits| edits <= allowed)
}

/// Up to three of `known` that `word` may be a slip for, nearest first.
pub fn suggestions<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut near: Vec<(usize, &str)> =
        known.into_iter().filter_map(|name| Some((slip_edits(word, name)?, name))).collect();
    near.sort_unstable();
    near.dedup();
    let fewest = near.first().map(|&(edits, _)| edits);
    near.into_iter().filter(|&(edits, _)| Some(edits) == fewest).take(3).map(|(_, name)| name.to_owned()).collect()
}
