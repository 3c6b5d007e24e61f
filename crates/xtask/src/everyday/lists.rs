//! Reads `classes.csv` and `words.txt`, and gives each word its WordNet sense.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use induction::{Category, Taxonomy};

use super::wordnet::{SenseId, WordNet};
use crate::files;

pub struct Class {
    pub names: Vec<Category>,
    pub parent: Option<usize>,
    pub also_classes: Vec<usize>,
    pub also_trait: String,
    roots: Vec<String>,
}

pub struct Word {
    pub names: Vec<Category>,
    /// The class within which it is compared.
    pub class: usize,
    /// The class that it belongs to, which differs where the raters' classes were folk ones.
    pub home: usize,
    pub traits: Vec<String>,
    pub is_common: bool,
    pub is_rated: bool,
    pub sense: Option<SenseId>,
    pub definition: Option<String>,
}

pub struct Lists {
    pub classes: Vec<Class>,
    /// Commonest first.
    pub words: Vec<Word>,
}

impl Lists {
    pub fn read(folder: &Path, wordnet: &WordNet) -> anyhow::Result<Self> {
        let mut lists = Self { classes: Vec::new(), words: Vec::new() };
        lists.read_classes(&lines(&folder.join("classes.csv"))?).context("in classes.csv")?;
        lists.read_words(&lines(&folder.join("words.txt"))?, wordnet).context("in words.txt")?;
        let rated = lists.words.iter().filter(|word| word.is_rated).count();
        ensure!(rated == Taxonomy::leuven().items().len(), "words.txt must have each Leuven item once, in its class");
        lists.words.sort_by_cached_key(|word| {
            let count = word.sense.map_or(0, |sense| wordnet.count(word.names[0].name(), sense));
            Reverse((word.is_common, count, word.is_rated))
        });
        Ok(lists)
    }

    pub fn class_named(&self, name: &str) -> anyhow::Result<usize> {
        let class = self.classes.iter().position(|class| class.names[0].name() == name);
        class.with_context(|| format!("there is no class \"{name}\""))
    }

    /// The class, then each one above it.
    pub fn lineage(&self, class: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent)
    }

    /// The words that are compared within this class.
    pub fn words_of(&self, class: usize) -> Vec<usize> {
        (0..self.words.len()).filter(|&word| self.words[word].class == class).collect()
    }

    /// For a word that is compared outside its home, the word of the same name that is compared within it.
    pub fn twin_at_home(&self, word: usize) -> Option<usize> {
        let Word { names, class, home, .. } = &self.words[word];
        if home == class {
            return None;
        }
        self.words.iter().position(|other| other.class == *home && other.names[0] == names[0])
    }

    fn read_classes(&mut self, lines: &[String]) -> anyhow::Result<()> {
        let list = |cell: &str| cell.split_terminator(';').map(str::to_owned).collect::<Vec<_>>();
        let mut also_classes = Vec::new();
        for line in lines.iter().skip(1) {
            let [name, parent, other_names, roots, also, also_trait] = line.split(',').collect::<Vec<_>>()[..] else {
                bail!("\"{line}\" does not have six cells");
            };
            let names = names(std::iter::once(name).chain(other_names.split_terminator(';')))?;
            let parent = if parent.is_empty() { None } else { Some(self.class_named(parent)?) };
            let also_trait = also_trait.to_owned();
            self.classes.push(Class { names, parent, also_classes: Vec::new(), also_trait, roots: list(roots) });
            also_classes.push(list(also));
        }
        for (class, also) in also_classes.iter().enumerate() {
            self.classes[class].also_classes =
                also.iter().map(|name| self.class_named(name)).collect::<Result<_, _>>()?;
        }
        Ok(())
    }

    fn read_words(&mut self, lines: &[String], wordnet: &WordNet) -> anyhow::Result<()> {
        let mut section = None;
        for line in lines {
            if let Some(heading) = line.strip_prefix('[') {
                let heading = heading.trim_end_matches(']');
                let (home, class) = heading.split_once(", rated as ").unwrap_or((heading, heading));
                section = Some((self.class_named(home)?, self.class_named(class)?));
                continue;
            }
            let (Some((home, class)), Some((traits, entries))) = (section, line.split_once('|')) else {
                bail!("\"{line}\" is not traits, a bar and words, under a class");
            };
            ensure!(!traits.trim().is_empty(), "\"{line}\" has no traits");
            for entry in entries.split(',').map(str::trim) {
                let word = self.word(entry, class, traits, wordnet).with_context(|| format!("at \"{entry}\""))?;
                self.words.push(Word { home, ..word });
            }
        }
        Ok(())
    }

    fn word(&self, entry: &str, class: usize, traits: &str, wordnet: &WordNet) -> anyhow::Result<Word> {
        let (joined, hint) = match entry.split_once(" (") {
            Some((joined, hint)) => (joined, Some(hint.trim_end_matches(')'))),
            None => (entry, None),
        };
        let names = names(joined.trim_start_matches('*').split('/'))?;
        let is_a_name = |other: &Category| names.iter().any(|name| name.name() == other.name());
        ensure!(!self.classes.iter().flat_map(|class| &class.names).any(is_a_name), "a class has that name");
        let mut classmates = self.words.iter().filter(|word| word.class == class).flat_map(|word| &word.names);
        ensure!(!classmates.any(is_a_name), "its class has that name already");
        let sense = choose_sense(&names, hint, &self.classes[class].roots, wordnet)?;
        Ok(Word {
            class,
            home: class,
            traits: traits.split_whitespace().map(str::to_owned).collect(),
            is_common: joined.starts_with('*'),
            is_rated: Taxonomy::leuven().members_of(&self.classes[class].names[0]).contains(&&names[0]),
            sense,
            definition: sense.map(|sense| wordnet.definition(sense).to_owned()),
            names,
        })
    }
}

fn lines(path: &Path) -> anyhow::Result<Vec<String>> {
    let text = String::from_utf8(files::read(path)?).with_context(|| format!("{} is not UTF-8", path.display()))?;
    Ok(text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect())
}

fn names<'a>(spellings: impl Iterator<Item = &'a str>) -> anyhow::Result<Vec<Category>> {
    let mut names = Vec::new();
    for spelling in spellings {
        let name: Category = spelling.parse()?;
        ensure!(
            name.name() == spelling && name.plural().parse().as_ref() == Ok(&name),
            "\"{spelling}\" or its plural is misread; add it to crates/induction/data/plurals.csv"
        );
        names.push(name);
    }
    Ok(names)
}

/// WordNet's first sense is often the wrong one: its first tiger is a person. So the class chooses, or else the hint.
fn choose_sense(
    names: &[Category],
    hint: Option<&str>,
    roots: &[String],
    wordnet: &WordNet,
) -> anyhow::Result<Option<SenseId>> {
    let mut senses: Vec<SenseId> = Vec::new();
    for name in names.iter().map(Category::name) {
        let singular = name.strip_suffix('s').unwrap_or(name);
        for spelling in [name, &name.replace(' ', ""), &name.replace('-', " "), &name.replace(' ', "-"), singular] {
            senses.extend(wordnet.senses(spelling));
        }
    }
    match hint {
        Some("none") => Ok(None),
        Some(hint) => match senses.into_iter().find(|&sense| wordnet.definition(sense).contains(hint)) {
            Some(sense) => Ok(Some(sense)),
            None => bail!("no definition has \"{hint}\""),
        },
        None => {
            let lies_under = |sense, root| wordnet.senses(root).iter().any(|top| wordnet.lineage(sense).contains(top));
            Ok(roots.iter().find_map(|root| senses.iter().copied().find(|&sense| lies_under(sense, root))))
        }
    }
}
