//! The file's words and classes: checked, joined to the Leuven norms, and found by name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::file;
use super::file::{Curve, File, Moved, StoredClass};
use super::spelling::Spelling;
use crate::limits::MAX_TAXONOMY_DEPTH;
use crate::text::lexicon;
use crate::{Category, Norms, Similarities};

/// What a word may mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sense {
    Word(usize),
    /// By its place in the student's placements.
    Placed(usize),
    Class(usize),
}

/// One sense of a word.
#[derive(Debug, Clone)]
pub(super) struct Word {
    pub name: Category,
    pub other_names: Vec<Category>,
    /// The class that it belongs to.
    pub class: usize,
    /// The class within which it is compared, and may have been rated.
    pub domain: usize,
    /// The same thing as it is compared within another class.
    pub twin: Option<usize>,
    /// Whether it is only another word's twin, and so no sense of its own.
    pub is_twin: bool,
    /// Its row in `leuven`.
    pub rated: Option<usize>,
    /// The rows in `leuven-features` of this animal, or of the rated ones that it is most like.
    pub feature_rows: Vec<usize>,
    pub vector: Vec<f32>,
    /// Its similarities to the earlier words of its domain. So the row's length is its own place there.
    pub hundredths: Vec<u8>,
    /// The things of its own class that it is most like, once they have been asked for.
    pub nearest: OnceLock<Vec<usize>>,
}

#[derive(Debug, Clone)]
pub(super) struct Class {
    pub name: Category,
    pub other_names: Vec<Category>,
    pub parent: Option<usize>,
    pub members: Vec<usize>,
    pub is_rated: bool,
    also_classes: Vec<usize>,
    /// In ascending order.
    also_words: Vec<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Vocabulary {
    pub words: Vec<Word>,
    pub classes: Vec<Class>,
    pub text_curve: Curve,
    pub feature_curve: Curve,
    /// Every name once, commonest first.
    pub spellings: Vec<Spelling>,
    by_name: FxHashMap<Box<str>, Vec<Sense>>,
    /// Built at the first miss, since most words are found as they are spelt.
    by_lookup_key: OnceLock<FxHashMap<String, Vec<Sense>>>,
    by_leuven_row: FxHashMap<usize, usize>,
}

/// The main name, and the others.
fn names(joined: &str) -> Result<(Category, Vec<Category>), String> {
    let parse = |name: &str| name.parse::<Category>().map_err(|error| error.to_string());
    let mut names = joined.split('/');
    Ok((parse(names.next().unwrap_or_default())?, names.map(parse).collect::<Result<_, _>>()?))
}

/// The row of the item that has this very name in this class.
fn row_in(table: &Similarities, name: &Category, class: &Category) -> Option<usize> {
    let taxonomy = table.taxonomy();
    let is_it = |&node: &usize| {
        let is_in_class = taxonomy.parent(node).is_some_and(|parent| taxonomy.name(parent).name() == class.name());
        taxonomy.is_item(node) && is_in_class && taxonomy.name(node) == name
    };
    taxonomy.find(name).iter().copied().find(is_it)
}

impl Class {
    fn read(stored: &StoredClass, at: usize, file: &File) -> Result<Self, String> {
        let (name, other_names) = names(&stored.names)?;
        let has_parent_before = stored.parent.map_or(at == 0, |parent| parent < at);
        let has_words = stored.members.iter().chain(&stored.also_words).all(|&word| word < file.words.len());
        let has_classes = stored.also_classes.iter().all(|&class| class < file.classes.len());
        if !has_parent_before || !has_words || !has_classes || stored.members.is_empty() {
            return Err(format!("the class \"{name}\" lacks its parent, or some of what it holds"));
        }
        let mut also_words = stored.also_words.clone();
        also_words.sort_unstable();
        Ok(Self {
            name: name.as_class(),
            other_names,
            parent: stored.parent,
            members: stored.members.clone(),
            is_rated: false,
            also_classes: stored.also_classes.clone(),
            also_words,
        })
    }
}

impl Vocabulary {
    pub fn read(file: &File) -> Result<Self, String> {
        if file.vectors.len() != file.words.len() || file.similarities.len() != file.words.len() {
            return Err("the vectors and similarities do not match the words".to_owned());
        }
        if !file.text_curve.is_valid() || !file.feature_curve.is_valid() {
            return Err("a curve does not lead from cosines to ratings".to_owned());
        }
        let mut vocabulary = Self {
            words: Vec::with_capacity(file.words.len()),
            classes: Vec::with_capacity(file.classes.len()),
            text_curve: file.text_curve.clone(),
            feature_curve: file.feature_curve.clone(),
            spellings: Vec::new(),
            by_name: FxHashMap::default(),
            by_lookup_key: OnceLock::new(),
            by_leuven_row: FxHashMap::default(),
        };
        for (at, stored) in file.classes.iter().enumerate() {
            vocabulary.classes.push(Class::read(stored, at, file)?);
            if vocabulary.lineage(at).nth(MAX_TAXONOMY_DEPTH).is_some() {
                return Err(format!("classes may lie at most {MAX_TAXONOMY_DEPTH} levels deep"));
            }
        }
        vocabulary.read_words(file)?;
        vocabulary.find_feature_rows();
        vocabulary.move_words(file)?;
        vocabulary.index_names();
        Ok(vocabulary)
    }

    fn read_words(&mut self, file: &File) -> Result<(), String> {
        let mut class_sizes = vec![0; self.classes.len()];
        for (at, &(ref joined, class)) in file.words.iter().enumerate() {
            let (name, other_names) = names(joined)?;
            let (vector, hundredths) =
                (file::unit_vector(&file.vectors[at])?, file::hundredths(&file.similarities[at])?);
            if class_sizes.get(class) != Some(&hundredths.len()) || vector.len() != file.vectors[0].len() {
                return Err(format!("\"{name}\" lacks its class, or has too many or too few numbers"));
            }
            class_sizes[class] += 1;
            let rated = row_in(Norms::Leuven.similarities(), &name, &self.classes[class].name);
            if let Some(row) = rated {
                self.classes[class].is_rated = true;
                self.by_leuven_row.insert(row, at);
            }
            self.words.push(Word {
                name,
                other_names,
                class,
                domain: class,
                twin: None,
                is_twin: false,
                rated,
                feature_rows: Vec::new(),
                vector,
                hundredths,
                nearest: OnceLock::new(),
            });
        }
        Ok(())
    }

    fn move_words(&mut self, file: &File) -> Result<(), String> {
        for &Moved { word, home, twin } in &file.moved {
            if word.max(twin.unwrap_or(0)) >= self.words.len() || home >= self.classes.len() {
                return Err("a word that has moved, or its class, is missing".to_owned());
            }
            self.words[word].class = home;
            let Some(twin) = twin else { continue };
            self.words[word].is_twin = true;
            self.words[twin].twin = Some(word);
            self.words[twin].feature_rows = self.words[word].feature_rows.clone();
            if let Some(row) = self.words[word].rated {
                self.words[twin].rated = Some(row);
                self.by_leuven_row.insert(row, twin);
            }
        }
        Ok(())
    }

    /// Each word that is a sense of its own, with its place.
    pub fn listed_words(&self) -> impl Iterator<Item = (usize, &Word)> {
        self.words.iter().enumerate().filter(|(_, word)| !word.is_twin)
    }

    fn index_names(&mut self) {
        let classes = self.classes.iter().enumerate().map(|(at, it)| (Sense::Class(at), &it.name, &it.other_names));
        let words = self
            .words
            .iter()
            .enumerate()
            .filter(|(_, it)| !it.is_twin)
            .map(|(at, it)| (Sense::Word(at), &it.name, &it.other_names));
        for (sense, name, other_names) in classes.chain(words) {
            for name in std::iter::once(name).chain(other_names) {
                let senses = self.by_name.entry(name.name().into()).or_default();
                if senses.is_empty() {
                    self.spellings.push(Spelling::of(name));
                }
                senses.push(sense);
            }
        }
    }

    fn find_feature_rows(&mut self) {
        for word in &mut self.words {
            if word.rated.is_some() {
                let class = &self.classes[word.class].name;
                word.feature_rows.extend(row_in(Norms::LeuvenFeatures.similarities(), &word.name, class));
            }
        }
        let mut featured = vec![Vec::new(); self.classes.len()];
        for (at, word) in self.words.iter().enumerate().filter(|(_, word)| !word.feature_rows.is_empty()) {
            featured[word.domain].push(at);
        }
        for at in 0..self.words.len() {
            if self.words[at].rated.is_none() {
                let near = self.nearest_among(at, &featured[self.words[at].domain]);
                self.words[at].feature_rows =
                    near.iter().flat_map(|&near| self.words[near].feature_rows.clone()).collect();
            }
        }
    }

    /// What a word may mean, the likeliest first. It means whatever it means in `leuven` too.
    pub fn senses(&self, word: &Category) -> Vec<Sense> {
        let own = self.by_name.get(word.name()).or_else(|| self.by_lookup_key().get(&lexicon::lookup_key(word.name())));
        let mut senses = own.cloned().unwrap_or_default();
        for row in Norms::Leuven.similarities().taxonomy().find(word) {
            senses.extend(self.by_leuven_row.get(row).map(|&rated| Sense::Word(rated)));
        }
        senses.sort_unstable_by_key(|&sense| self.order(sense));
        senses.dedup();
        // "Plane" is rated as a tool, but more often means what is rated as an airplane.
        if let Some(&commonest @ Sense::Word(first)) = own.and_then(|own| own.first())
            && self.words[first]
                .rated
                .is_some_and(|row| !Norms::Leuven.similarities().taxonomy().find(word).contains(&row))
        {
            senses.sort_by_key(|&sense| sense != commonest);
        }
        senses
    }

    fn by_lookup_key(&self) -> &FxHashMap<String, Vec<Sense>> {
        self.by_lookup_key.get_or_init(|| {
            let mut by_key: FxHashMap<String, Vec<Sense>> = FxHashMap::default();
            for (name, senses) in &self.by_name {
                by_key.entry(lexicon::lookup_key(name)).or_default().extend(senses);
            }
            by_key
        })
    }

    /// Rated words keep `leuven`'s order, so that sums over them, and ties among them, come out bit for bit the same.
    pub fn order(&self, sense: Sense) -> (u8, usize) {
        match sense {
            Sense::Word(word) => self.words[word].rated.map_or((1, word), |row| (0, row)),
            Sense::Placed(placement) => (2, placement),
            Sense::Class(class) => (3, class),
        }
    }

    pub fn class_named(&self, name: &Category) -> Option<usize> {
        self.senses(name).into_iter().find_map(|sense| match sense {
            Sense::Class(class) => Some(class),
            _ => None,
        })
    }

    /// The senses that are not classes.
    pub fn words_named(&self, name: &Category) -> Vec<usize> {
        let word = |sense| match sense {
            Sense::Word(word) => Some(word),
            _ => None,
        };
        self.senses(name).into_iter().filter_map(word).collect()
    }

    /// The class, then each one above it.
    pub fn lineage(&self, class: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent)
    }

    /// Whether the class holds a word or class of the file. Only a [`Reader`](super::Reader) knows of placed words.
    pub fn holds(&self, class: usize, sense: Sense) -> bool {
        let holder = &self.classes[class];
        match sense {
            Sense::Word(word) => {
                self.holds(class, Sense::Class(self.words[word].class))
                    || holder.also_words.binary_search(&word).is_ok()
            }
            Sense::Class(inner) => {
                self.lineage(inner).any(|above| above == class || holder.also_classes.contains(&above))
            }
            Sense::Placed(_) => false,
        }
    }

    /// The class within which people rated this word; or this class, if they rated within it.
    pub fn rated_domain(&self, sense: Sense) -> Option<usize> {
        match sense {
            Sense::Word(word) => {
                self.words[word].rated.map(|_| self.words[self.words[word].twin.unwrap_or(word)].domain)
            }
            Sense::Class(class) => self.classes[class].is_rated.then_some(class),
            Sense::Placed(_) => None,
        }
    }
}
