//! The `everyday` source: the Leuven ratings where they exist, and estimates for some thousands of other words.
//!
//! Its data is not compiled in. Open `public/data/everyday.json` with [`Stored::from_json`], and ask for a
//! [table](Everyday::table) over the words at hand. The method is in `docs/everyday.md`.

pub mod answers;
mod file;
mod placement;
mod reading;
mod results;
mod similarity;
mod spelling;
mod table;
mod vocabulary;

use serde::{Deserialize, Serialize, Serializer};

use self::file::File;
pub use self::placement::{MAX_NEIGHBOURS, MAX_PLACEMENTS, Placement, PlacementError};
use self::reading::Reader;
pub use self::results::{Accuracy, Estimate, Senses};
use self::vocabulary::{Sense, Vocabulary};
use crate::stored::About;
use crate::stored::Stored;
use crate::{Argument, Category, Similarities};

/// Common nouns with their classes, any two of which have a similarity on the scale of the Leuven ratings.
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "File")]
pub struct Everyday {
    file: File,
    vocabulary: Vocabulary,
}

/// One sense of a word, or a class, for a picker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Listing<'a> {
    pub word: &'a Category,
    pub other_names: &'a [Category],
    /// The class just above it. Only the root, "thing", has none.
    pub class: Option<&'a Category>,
    pub is_class: bool,
    /// Whether people rated it in this sense; for a class, whether they rated its members against each other.
    pub is_rated: bool,
}

impl Stored for Everyday {
    const FORMAT: &'static str = "sesamoid-everyday";
    const VERSION: u32 = 2;

    fn version_needed(&self) -> u32 {
        if self.file.moved.is_empty() { 1 } else { 2 }
    }
}

impl Serialize for Everyday {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.file.serialize(serializer)
    }
}

impl TryFrom<File> for Everyday {
    type Error = String;

    fn try_from(file: File) -> Result<Self, String> {
        Ok(Self { vocabulary: Vocabulary::read(&file)?, file })
    }
}

impl Everyday {
    /// The source's name in flags, links and messages.
    pub const NAME: &'static str = "everyday";

    /// Whose work it rests on, and how it was derived.
    pub fn about(&self) -> &About {
        &self.file.about
    }

    /// One entry for each Leuven domain.
    pub fn accuracy(&self) -> &[Accuracy] {
        &self.file.accuracy
    }

    /// The means over the domains of `item_left_out`, `without_traits` and `domain_left_out`.
    pub fn mean_accuracy(&self) -> [f64; 3] {
        let rows = self.accuracy().iter().map(|one| [one.item_left_out, one.without_traits, one.domain_left_out]);
        [0, 1, 2].map(|column| rows.clone().map(|row| row[column]).sum::<f64>() / rows.len() as f64)
    }

    /// A table with no gaps over these words, every sense of them, and the members of the classes above them.
    /// An argument's strength does not depend on which other words are given. Unknown words are left out.
    ///
    /// Its classes overlap, which the stored form of a table cannot say: build it again, and do not save it.
    pub fn table(&self, words: &[&Category], placements: &[Placement]) -> Result<Similarities, PlacementError> {
        Ok(table::build(&Reader::new(&self.vocabulary, placements)?, words))
    }

    /// The working for each word of the argument that nobody rated, in the sense that its context chooses.
    /// Classes and unknown words have none.
    pub fn estimates(&self, argument: &Argument, placements: &[Placement]) -> Result<Vec<Estimate>, PlacementError> {
        let reader = Reader::new(&self.vocabulary, placements)?;
        let mut estimates: Vec<Estimate> = Vec::new();
        for (word, sense) in reader.read(argument) {
            if !estimates.iter().any(|earlier| earlier.word == *word) {
                estimates.extend(reader.estimate(word, sense));
            }
        }
        Ok(estimates)
    }

    /// Each word of the argument that has several senses and no word of its class beside it, with the sense that is taken.
    pub fn senses(&self, argument: &Argument, placements: &[Placement]) -> Result<Vec<Senses>, PlacementError> {
        let (reader, vocabulary) = (Reader::new(&self.vocabulary, placements)?, &self.vocabulary);
        let class_of = |word: usize| vocabulary.classes[vocabulary.words[word].class].name.clone();
        let mut all: Vec<Senses> = Vec::new();
        let read = reader.read(argument);
        for &(word, sense) in &read {
            let Sense::Word(taken) = sense else { continue };
            // Mice beside possums need no remark.
            let is_beside = |&(other, sense): &(&Category, Sense)| {
                other != word && matches!(sense, Sense::Word(beside) if class_of(beside) == class_of(taken))
            };
            if read.iter().any(is_beside) && placements.iter().all(|placement| placement.word != *word) {
                continue;
            }
            let others: Vec<Category> = vocabulary
                .words_named(word)
                .into_iter()
                .map(class_of)
                .filter(|class| *class != class_of(taken))
                .collect();
            if !others.is_empty() && all.iter().all(|earlier| earlier.word != *word) {
                all.push(Senses { word: word.clone(), taken: class_of(taken), others });
            }
        }
        Ok(all)
    }

    /// Whether the argument's own words reach beyond the ratings: one is unrated or a class, or they span two classes.
    pub fn is_estimated(&self, argument: &Argument, placements: &[Placement]) -> Result<bool, PlacementError> {
        let senses = Reader::new(&self.vocabulary, placements)?.read(argument);
        let mut places = Vec::new();
        for &(_, sense) in &senses {
            match (sense, self.vocabulary.rated_domain(sense)) {
                (Sense::Word(word), Some(domain)) if self.vocabulary.words[word].class == domain => places.push(domain),
                _ => return Ok(true),
            }
        }
        places.dedup();
        Ok(places.len() != 1 || senses.len() < argument.categories().count())
    }

    /// Whether the raters met the word in a class where it does not belong, as they met whales among fish.
    pub fn is_moved(&self, word: &Category) -> bool {
        let vocabulary = &self.vocabulary;
        let is_moved = |word: usize| {
            vocabulary.rated_domain(Sense::Word(word)).is_some_and(|domain| domain != vocabulary.words[word].class)
        };
        vocabulary.words_named(word).into_iter().any(is_moved)
    }

    /// The similarity of two of the file's words, by their places in its list.
    pub fn between_rows(&self, a: usize, b: usize) -> f64 {
        self.vocabulary.between(a, b)
    }

    /// Whether people rated the word in some sense, or it names a class whose members they rated.
    pub fn is_rated(&self, word: &Category) -> bool {
        self.vocabulary.senses(word).into_iter().any(|sense| self.vocabulary.rated_domain(sense).is_some())
    }

    /// Whether the word or class is here under any of its names.
    pub fn knows(&self, word: &Category) -> bool {
        !self.vocabulary.senses(word).is_empty()
    }

    /// Every class, and then every sense of every word, commonest first.
    pub fn words(&self) -> impl Iterator<Item = Listing<'_>> {
        let vocabulary = &self.vocabulary;
        let classes = vocabulary.classes.iter().map(|class| Listing {
            word: &class.name,
            other_names: &class.other_names,
            class: class.parent.map(|parent| &vocabulary.classes[parent].name),
            is_class: true,
            is_rated: class.is_rated,
        });
        classes.chain(vocabulary.listed_words().map(|(_, word)| Listing {
            word: &word.name,
            other_names: &word.other_names,
            class: Some(&vocabulary.classes[word.class].name),
            is_class: false,
            is_rated: word.rated.is_some(),
        }))
    }

    /// The words that coverage averages over when the covering category is this class. Empty for anything else.
    pub fn members_of(&self, class: &Category) -> Vec<&Category> {
        let Some(class) = self.vocabulary.class_named(class) else { return Vec::new() };
        self.vocabulary.classes[class].members.iter().map(|&word| &self.vocabulary.words[word].name).collect()
    }

    /// Whether it is here, or is another English word that is spelt nearly like one that is.
    pub fn is_word(&self, word: &Category) -> bool {
        self.knows(word) || spelling::is_listed(word.name(), &self.file.real_words)
    }

    /// Up to three words that a typo may stand for, commonest first. A real English word gets none.
    pub fn suggestions(&self, word: &Category) -> Vec<String> {
        if self.is_word(word) {
            return Vec::new();
        }
        spelling::nearest(word.name(), &self.vocabulary.spellings)
    }
}
