//! What part of speech a word can be, and what sort of thing a noun names. `cargo xtask word-classes` derives it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::argument::agreement::is_verb;
use crate::stored::{About, Stored};
use crate::text::lexicon;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tag {
    Noun,
    /// A noun that is seldom counted: milk, tennis.
    Mass,
    Verb,
    SometimesVerb,
    RarelyVerb,
    Adjective,
    Adverb,
    Animal,
    /// Plants too.
    Food,
    Artefact,
    Substance,
    Person,
    Body,
    /// Games too.
    Sport,
}

const SORTS: [Tag; 7] = [Tag::Sport, Tag::Animal, Tag::Food, Tag::Artefact, Tag::Substance, Tag::Person, Tag::Body];
const VERBS: [Tag; 3] = [Tag::Verb, Tag::SometimesVerb, Tag::RarelyVerb];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tags(u16);

impl Tags {
    fn of(tags: &[Tag]) -> Self {
        Self(tags.iter().fold(0, |bits, &tag| bits | 1 << tag as u16))
    }

    pub fn has(self, tag: Tag) -> bool {
        self.has_any(&[tag])
    }

    pub fn has_any(self, tags: &[Tag]) -> bool {
        self.0 & Self::of(tags).0 != 0
    }

    /// "Now" is also a noun, but of no sort. "Plum" is also an adverb.
    pub fn is_mere_adverb(self) -> bool {
        self.has(Tag::Adverb) && !self.has_any(&SORTS)
    }

    /// Whether two nouns name things of different sorts. An unknown word differs from none.
    pub fn differs_in_sort(self, other: Self) -> bool {
        let [own, others] = [self, other].map(|tags| tags.0 & Self::of(&SORTS).0);
        self.has(Tag::Noun) && other.has(Tag::Noun) && own & others == 0 && own != others
    }
}

/// `word-classes.json` as it is stored.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct WordList {
    pub about: About,
    /// Each set of tags, with the words that have it, joined by commas.
    pub groups: Vec<(Vec<Tag>, String)>,
    /// Verbs' irregular forms, as `ate:eat,flew:fly`.
    pub irregular: String,
}

impl Stored for WordList {
    const FORMAT: &'static str = "sesamoid-word-classes";
    const VERSION: u32 = 1;
}

/// The lexicon that the reader consults. The default one knows only the few words that are compiled in.
#[derive(Debug, Clone, Default)]
pub struct WordClasses {
    tags: FxHashMap<Box<str>, Tags>,
    irregular: FxHashMap<Box<str>, Box<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VerbForm {
    Base,
    /// "Barks".
    Singular,
    Past,
    /// "Barking".
    Participle,
}

/// All that one spelling can be.
#[derive(Debug, Clone, Default)]
pub(crate) struct Word {
    /// Of the noun, adjective or adverb.
    pub tags: Tags,
    pub is_plural: bool,
    /// How usual a verb it is, and in which form.
    pub verb: Option<(Tag, VerbForm)>,
    /// What its inflections share.
    pub stem: String,
}

impl Word {
    pub fn is_known(&self) -> bool {
        self.tags != Tags::default() || self.verb.is_some()
    }

    pub fn is_usual_verb(&self) -> bool {
        matches!(self.verb, Some((usual, form)) if usual != Tag::RarelyVerb && form != VerbForm::Participle)
    }

    pub fn may_be_noun(&self) -> bool {
        self.tags.has(Tag::Noun) || !self.is_known()
    }
}

impl From<WordList> for WordClasses {
    fn from(list: WordList) -> Self {
        let mut classes = Self::default();
        for (tags, words) in &list.groups {
            classes.tags.extend(words.split(',').map(|word| (word.into(), Tags::of(tags))));
        }
        let forms = list.irregular.split(',').filter_map(|both| both.split_once(':'));
        classes.irregular.extend(forms.map(|(form, base)| (form.into(), base.into())));
        classes
    }
}

impl WordClasses {
    /// The whole lexicon. The page and its first worker never call this, so that they load without it.
    pub fn bundled() -> &'static Self {
        static BUNDLED: LazyLock<WordClasses> = LazyLock::new(|| {
            let json = include_bytes!("../../../../public/data/word-classes.json");
            WordList::from_json(json).expect("a test reads the bundled word classes").into()
        });
        &BUNDLED
    }

    /// The tags of a lower-case word or name, as it is spelt.
    pub(crate) fn tags(&self, spelling: &str) -> Tags {
        if let Some(&tags) = self.tags.get(spelling) {
            return tags;
        }
        let mut tags = Vec::new();
        tags.extend(is_verb(spelling).then_some(Tag::Verb));
        if let Some(entry) = lexicon::entry(spelling).filter(|entry| entry.singular == spelling) {
            tags.push(Tag::Noun);
            let class = if entry.class == "*" { entry.singular } else { entry.class };
            if ["animal", "mammal", "bird", "fish", "insect", "reptile"].contains(&class) {
                tags.push(Tag::Animal);
            } else if entry.plural == entry.singular {
                tags.push(Tag::Mass);
            }
        }
        Tags::of(&tags)
    }

    /// The tags of a lower-case noun in either number, if it is one.
    pub(crate) fn noun(&self, spelling: &str) -> Option<Tags> {
        let without = |ending: &str| spelling.strip_suffix(ending).map(str::to_owned);
        let forms = [Some(lexicon::singular(spelling)), Some(spelling.to_owned()), without("s"), without("es")];
        forms.into_iter().flatten().map(|form| self.tags(&form)).find(|tags| tags.has(Tag::Noun))
    }

    /// The tags of "octopus", for "octopi". Only living things count, since "pi" is not the plural of "pus".
    pub(crate) fn latin_plural(&self, typed: &str) -> Option<Tags> {
        let last = typed.rsplit(' ').next().filter(|last| last.ends_with(['i', 'I']))?.to_lowercase();
        let tags = self.tags(&format!("{}us", last.strip_suffix('i')?));
        (!self.tags.contains_key(&*last) && tags.has_any(&[Tag::Animal, Tag::Food])).then_some(tags)
    }

    fn verb(&self, spelling: &str) -> Option<(String, Tag, VerbForm)> {
        let usual = |base: &str| VERBS.into_iter().find(|&tag| self.tags(base).has(tag));
        let mut readings = vec![(spelling.to_owned(), VerbForm::Base)];
        if let Some(base) = self.irregular.get(spelling) {
            let form = if spelling.ends_with('s') { VerbForm::Singular } else { VerbForm::Past };
            readings.push((base.to_string(), form));
        }
        for (ending, plain, form) in [
            ("s", "", VerbForm::Singular),
            ("es", "", VerbForm::Singular),
            ("ies", "y", VerbForm::Singular),
            ("ed", "e", VerbForm::Past),
            ("ed", "", VerbForm::Past),
            ("ing", "e", VerbForm::Participle),
            ("ing", "", VerbForm::Participle),
        ] {
            readings.extend(spelling.strip_suffix(ending).map(|stem| (format!("{stem}{plain}"), form)));
        }
        if let Some(doubled) = spelling.strip_suffix("ing").and_then(|stem| stem.get(..stem.len().checked_sub(1)?)) {
            readings.push((doubled.to_owned(), VerbForm::Participle));
        }
        readings.into_iter().find_map(|(base, form)| usual(&base).map(|usual| (base, usual, form)))
    }

    pub(crate) fn word(&self, spelling: &str) -> Word {
        let (own, noun, verb) = (self.tags(spelling), self.noun(spelling), self.verb(spelling));
        let singular = lexicon::singular(spelling);
        let is_plural = singular != spelling && (noun.is_some() || (own == Tags::default() && verb.is_none()));
        let stem = match &verb {
            Some((base, ..)) => base.clone(),
            None => lexicon::plural(&singular),
        };
        let tags = Tags((own.0 | noun.unwrap_or_default().0) & !Tags::of(&VERBS).0);
        Word { tags, is_plural, verb: verb.map(|(_, usual, form)| (usual, form)), stem }
    }
}
