//! WordNet's database files: nouns with their definitions and hierarchy, and which words exist at all.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::files;

/// A sense's byte offset in `data.noun`, by which the other files name it.
pub type SenseId = u32;

struct Synset {
    definition: String,
    parents: Vec<SenseId>,
}

pub struct WordNet {
    folder: PathBuf,
    synsets: HashMap<SenseId, Synset>,
    /// Each noun's senses, commonest first.
    senses: HashMap<String, Vec<SenseId>>,
    /// How often a noun was met in a sense, in the texts that WordNet's makers tagged.
    counts: HashMap<(String, SenseId), u32>,
    /// How many senses lie at or below each one.
    sizes: HashMap<SenseId, usize>,
}

impl WordNet {
    pub fn read(folder: &Path) -> anyhow::Result<Self> {
        let mut wordnet = Self {
            folder: folder.to_owned(),
            synsets: HashMap::new(),
            senses: HashMap::new(),
            counts: HashMap::new(),
            sizes: HashMap::new(),
        };
        let damaged = |file: &str| format!("{} is not laid out as WordNet 3.0's", folder.join(file).display());
        for line in wordnet.lines("data.noun")? {
            let (id, synset) = synset(&line).with_context(|| damaged("data.noun"))?;
            wordnet.synsets.insert(id, synset);
        }
        for line in wordnet.lines("index.noun")? {
            let (noun, senses) = senses(&line).with_context(|| damaged("index.noun"))?;
            anyhow::ensure!(senses.iter().all(|sense| wordnet.synsets.contains_key(sense)), damaged("index.noun"));
            wordnet.senses.insert(noun, senses);
        }
        for line in wordnet.lines("cntlist.rev")? {
            if let Some((noun, sense, count)) = wordnet.noun_count(&line) {
                wordnet.counts.insert((noun, sense), count);
            }
        }
        for &id in wordnet.synsets.keys() {
            for above in wordnet.lineage(id) {
                *wordnet.sizes.entry(above).or_default() += 1;
            }
        }
        Ok(wordnet)
    }

    /// A file's lines, without the licence that heads it.
    pub fn lines(&self, file: &str) -> anyhow::Result<Vec<String>> {
        let bytes = files::read(&self.folder.join(file))?;
        Ok(String::from_utf8_lossy(&bytes).lines().filter(|line| !line.starts_with(' ')).map(str::to_owned).collect())
    }

    /// Reads `dog%1:05:00:: 1 42`: the noun's first sense was met 42 times.
    fn noun_count(&self, line: &str) -> Option<(String, SenseId, u32)> {
        let (noun, rest) = line.split_once("%1")?;
        let noun = noun.replace('_', " ");
        let mut fields = rest.split(' ').skip(1);
        let number: usize = fields.next()?.parse().ok()?;
        let sense = *self.senses(&noun).get(number.checked_sub(1)?)?;
        Some((noun, sense, fields.next()?.parse().ok()?))
    }

    pub fn senses(&self, noun: &str) -> &[SenseId] {
        self.senses.get(noun).map_or(&[], Vec::as_slice)
    }

    pub fn definition(&self, sense: SenseId) -> &str {
        &self.synsets[&sense].definition
    }

    pub fn count(&self, noun: &str, sense: SenseId) -> u32 {
        self.counts.get(&(noun.to_owned(), sense)).copied().unwrap_or(0)
    }

    /// The sense, and all that lie above it.
    pub fn lineage(&self, sense: SenseId) -> BTreeSet<SenseId> {
        let (mut lineage, mut waiting) = (BTreeSet::new(), vec![sense]);
        while let Some(next) = waiting.pop() {
            if let Some(synset) = self.synsets.get(&next).filter(|_| lineage.insert(next)) {
                waiting.extend(&synset.parents);
            }
        }
        lineage
    }

    /// Lin's similarity of two senses, given their lineages: the information that they share, over all they have.
    pub fn lin(&self, a: &BTreeSet<SenseId>, b: &BTreeSet<SenseId>) -> f64 {
        let information = |sense: &SenseId| (self.synsets.len() as f64 / self.sizes[sense] as f64).ln();
        let own = |lineage: &BTreeSet<SenseId>| lineage.iter().map(information).fold(0.0, f64::max);
        2.0 * a.intersection(b).map(information).fold(0.0, f64::max) / (own(a) + own(b))
    }
}

/// Reads a line of `data.noun`: offset, file, type, words, pointers, and the gloss after a bar.
fn synset(line: &str) -> Option<(SenseId, Synset)> {
    let (head, gloss) = line.split_once('|')?;
    let fields: Vec<&str> = head.split_whitespace().collect();
    let word_count = usize::from(u8::from_str_radix(fields.get(3)?, 16).ok()?);
    let mut parents = Vec::new();
    for pointer in fields.get(5 + 2 * word_count..)?.chunks_exact(4) {
        if matches!(pointer[0], "@" | "@i") {
            parents.push(pointer[1].parse().ok()?);
        }
    }
    // Examples follow the definition, in quotes.
    let definition = gloss.split('"').next()?.trim_matches([' ', ';', ':']).to_owned();
    Some((fields[0].parse().ok()?, Synset { definition, parents }))
}

/// Reads a line of `index.noun`, which ends with as many offsets as its third field says.
fn senses(line: &str) -> Option<(String, Vec<SenseId>)> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let first = fields.len().checked_sub(fields.get(2)?.parse().ok()?)?;
    let senses = fields[first..].iter().map(|offset| offset.parse().ok()).collect::<Option<_>>()?;
    Some((fields[0].replace('_', " "), senses))
}
