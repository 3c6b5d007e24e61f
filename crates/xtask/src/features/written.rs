//! The list of things, and one table as it was written. `docs/features.md` gives their form.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, bail};
use induction::features::{Aspect, Feature};
use induction::{Category, PropertyKind};

/// Things by their place in the list, and how fully each belongs.
type Set = BTreeMap<usize, f64>;

#[derive(Default)]
pub struct Things {
    pub names: Vec<Category>,
    pub classes: Vec<Category>,
    /// Each thing, and each line's set, as the tables spell them.
    sets: HashMap<String, Set>,
}

impl Things {
    pub fn read(text: &str) -> anyhow::Result<Self> {
        let mut things = Self::default();
        for line in text.lines().filter(|line| line.starts_with('@')) {
            let (set, words) = line.split_once(" = ").context("a line of things has no =")?;
            let class = match set {
                "@bug" => "insect".to_owned(),
                "@reptile_or_amphibian" => "reptile".to_owned(),
                _ => set[1..].replace('_', " "),
            };
            for word in words.split(' ') {
                for name in [word, set] {
                    things.sets.entry(name.to_owned()).or_default().insert(things.names.len(), 1.0);
                }
                things.names.push(word.replace('_', " ").parse()?);
                things.classes.push(class.parse()?);
            }
        }
        Ok(things)
    }
}

#[derive(Default)]
pub struct Written {
    pub features: Vec<Feature>,
    /// Words that show what a statement is about.
    pub signals: Vec<(PropertyKind, String)>,
}

impl Written {
    pub fn read(text: &str, things: &Things) -> anyhow::Result<Self> {
        let (mut table, mut sets, mut aspect) = (Self::default(), things.sets.clone(), None);
        for (line, number) in text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()) {
            table.take(line, &mut sets, &mut aspect).with_context(|| format!("line {number}"))?;
        }
        Ok(table)
    }

    fn take(&mut self, line: &str, sets: &mut HashMap<String, Set>, aspect: &mut Option<Aspect>) -> anyhow::Result<()> {
        if let Some(heading) = line.strip_prefix('#') {
            *aspect = Some(heading.parse()?);
        } else if let Some((name, members)) = line.split_once('=').filter(|_| line.starts_with('@')) {
            sets.insert(name.trim().to_owned(), set_of(members, sets)?);
        } else if let Some((kind, words)) = line.strip_prefix('!').and_then(|rest| rest.split_once(':')) {
            self.signals.push((kind.parse()?, words.to_owned()));
        } else if let [label, weight, cues, holders] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
            self.features.push(Feature {
                aspect: *aspect,
                weight: weight.parse()?,
                cues: cues.to_owned(),
                ..Feature::named(label, set_of(holders, sets)?.into_iter().collect())
            });
        } else {
            bail!("it is no heading, set, feature or list of signal words");
        }
        Ok(())
    }
}

/// Reads `@bowed guitar ~piano -cello` from left to right.
fn set_of(text: &str, sets: &HashMap<String, Set>) -> anyhow::Result<Set> {
    let mut set = Set::new();
    for word in text.split_whitespace() {
        let named = sets.get(word.trim_start_matches(['~', '-'])).with_context(|| format!("{word} is unknown"))?;
        for (&thing, &degree) in named {
            match word.chars().next() {
                Some('-') => set.remove(&thing),
                Some('~') => set.insert(thing, 0.5),
                _ => set.insert(thing, degree),
            };
        }
    }
    Ok(set)
}
