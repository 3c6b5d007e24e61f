//! What a visitor may mean by the letters that they have typed.

use classroom::DesignLink;
use induction::text::Heard;
use induction::text::phrases::Premises;
use induction::{Category, Property, Taxonomy};
use studies::design::Design;

use crate::ids::{SourceId, TableId};
use crate::protocol::{Setting, Suggested};
use crate::{Stop, Workbench};

const SUGGESTED: usize = 8;

/// How well a name fits the typed text, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Name,
    PluralOfRated,
    /// Before a rarer word's plural, so that "hams" finds the hamster.
    StartOfRated,
    Plural,
    Start,
    Inside,
    Slip,
}

struct Entry<'a> {
    name: &'a Category,
    class: Option<&'a Category>,
    is_rated: bool,
}

fn entries_of(taxonomy: &Taxonomy) -> Vec<Entry<'_>> {
    let classes = taxonomy.classes().map(|name| Entry { name, class: None, is_rated: true });
    classes.chain(taxonomy.items().map(|name| Entry { name, class: taxonomy.class_of(name), is_rated: true })).collect()
}

impl Workbench {
    pub(crate) fn read_sentence(&self, text: &str, tapped: &[usize]) -> Result<Heard, Stop> {
        Ok(self.word_classes()?.hear(text, tapped))
    }

    pub(crate) fn read_premises(&self, text: &str) -> Result<Premises, Stop> {
        self.word_classes()?.premises(text).map_err(|error| Stop::failed(error.to_string()))
    }

    pub(crate) fn read_property(&self, text: &str) -> Result<Property, Stop> {
        self.word_classes()?.property(text).map_err(|error| Stop::failed(error.to_string()))
    }

    /// The things that a study's arguments would put in a class which the everyday words know them to lie outside.
    pub(crate) fn outsiders(&self, study: &str) -> Result<Vec<(Category, Category)>, Stop> {
        let (design, everyday) = (Design::from_link(study)?, self.everyday()?);
        let mut outsiders = Vec::new();
        for (thing, class) in design.classed() {
            let table = everyday.table(&[thing, &class], &[])?;
            let taxonomy = table.taxonomy();
            let is_inside = taxonomy
                .find(&class)
                .iter()
                .any(|&class| taxonomy.find(thing).iter().any(|&thing| taxonomy.holds(class, thing)));
            let is_chosen = design.classes.iter().any(|(chosen, _)| chosen == thing);
            if !is_inside && !is_chosen && !everyday.members_of(&class).is_empty() {
                outsiders.extend(taxonomy.class_of(thing).map(|own| (thing.clone(), own.clone())));
            }
        }
        Ok(outsiders)
    }

    pub(crate) fn suggest(&self, source: &SourceId, text: &str) -> Result<Suggested, Stop> {
        let typed = text.trim().to_lowercase();
        let Ok(word) = typed.parse::<Category>() else { return Ok(Suggested::default()) };
        let everyday = Stop::optional(self.everyday())?;
        // A live source takes any word, so its suggestions need no vectors.
        let table = match source.table {
            TableId::Live(_) | TableId::Everyday => None,
            _ => Some(self.source(source, &[], &[])?),
        };
        let (entries, slips) = match (&table, everyday) {
            (Some(table), _) => (entries_of(table.taxonomy()), table.taxonomy().suggestions(&word)),
            (None, None) => (entries_of(Taxonomy::leuven()), Taxonomy::leuven().suggestions(&word)),
            (None, Some(everyday)) => {
                let mut entries = Vec::new();
                for listing in everyday.words() {
                    let class = listing.class.filter(|_| !listing.is_class);
                    entries.push(Entry { name: listing.word, class, is_rated: listing.is_rated });
                    entries.extend(listing.other_names.iter().map(|name| Entry { name, class, is_rated: false }));
                }
                (entries, everyday.suggestions(&word))
            }
        };
        let is_real = everyday.is_some_and(|everyday| everyday.is_word(&word));
        let fit = |entry: &Entry| match entry.name.name() {
            name if name == typed => Some(Fit::Name),
            name if name == word.name() => Some(if entry.is_rated { Fit::PluralOfRated } else { Fit::Plural }),
            name if name.starts_with(&typed) => Some(if entry.is_rated { Fit::StartOfRated } else { Fit::Start }),
            name if name.contains(&typed) => Some(Fit::Inside),
            name => (!is_real && slips.iter().any(|slip| slip == name)).then_some(Fit::Slip),
        };
        let mut found: Vec<(Fit, &Entry)> = entries.iter().filter_map(|entry| Some((fit(entry)?, entry))).collect();
        found.sort_by_key(|(fit, _)| *fit);
        let takes_first = match found.first() {
            Some((Fit::Name | Fit::PluralOfRated | Fit::Plural, _)) => true,
            // "Bee" is a word by itself, and must not become "beetle".
            Some((Fit::StartOfRated | Fit::Start, _)) => !is_real || typed != word.name(),
            _ => false,
        };
        let mut words: Vec<(Category, Option<Category>)> = Vec::new();
        let classes = Stop::optional(self.word_classes())?;
        let worded = |name: &Category| {
            let read = classes.and_then(|classes| classes.category(&name.to_string()).ok());
            read.filter(|read| read == name).unwrap_or_else(|| name.clone())
        };
        for (_, entry) in found {
            if words.len() < SUGGESTED && words.iter().all(|(listed, _)| listed.name() != entry.name.name()) {
                words.push((worded(entry.name), entry.class.cloned()));
            }
        }
        Ok(Suggested { words, takes_first })
    }

    pub(crate) fn unknown_words(&self, setting: &Setting, words: &[Category]) -> Result<Vec<Category>, Stop> {
        let is_rated = |word| Taxonomy::leuven().knows(word);
        match setting.source.table {
            TableId::Live(_) => return Ok(Vec::new()),
            TableId::Everyday
                if setting.source.taxonomy.is_none() && setting.placements.is_empty() && words.iter().all(is_rated) =>
            {
                return Ok(Vec::new());
            }
            _ => {}
        }
        let scored = words.iter().map(|word| self.as_scored(word, setting)).collect::<Result<Vec<_>, _>>()?;
        let source = self.source(&setting.source, &scored.iter().collect::<Vec<_>>(), &setting.placements)?;
        let unknown = words.iter().zip(&scored).filter(|(_, scored)| !source.taxonomy().knows(scored));
        Ok(unknown.map(|(word, _)| word.clone()).collect())
    }
}
