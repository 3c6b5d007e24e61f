//! Turns the things of a reading into categories that remember how their author wrote them.

use std::ops::Range;

use super::alignment::{Fit, Step};
use super::clauses::Shape;
use super::lexicon;
use super::roles::{RELATIVES, Role, is_among};
use super::things::Thing;
use super::tokens::Text;
use super::word_classes::{Tag, Tags, VerbForm, WordClasses};
use crate::argument::wording::{Number, Sort, Wording};
use crate::limits::cut;
use crate::{ArgumentError, Category, Property};

/// Where names were typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// With a property, so that they are shown just as they are.
    Sentence,
    /// Without one. We make the sentences, so "robin" stands for robins.
    List,
}

impl Setting {
    pub fn of(property: Option<&Property>) -> Self {
        if property.is_some_and(|property| !property.is_blank()) { Self::Sentence } else { Self::List }
    }
}

/// A thing, with what its clause says of it.
#[derive(Debug, Clone)]
pub(super) struct Mention {
    pub thing: Thing,
    pub lacks: bool,
    pub fit: Fit,
    /// What its verb shows.
    number: Option<Number>,
    /// Whether a clause is built around it, so that it reads well as it is.
    is_in_a_clause: bool,
}

/// A name as it was typed.
struct Typed<'a> {
    determiner: String,
    noun: &'a str,
    /// `None` if no common noun is spelt so.
    tags: Option<Tags>,
    /// Whether a capital cannot be put down to the start of a sentence.
    is_capitalised_inside: bool,
    /// Such as "Canada" in "Canada geese".
    proper_words: Vec<&'a str>,
    is_latin_plural: bool,
    number: Option<Number>,
    stays: bool,
}

impl Typed<'_> {
    fn has(&self, tag: Tag) -> bool {
        self.tags.is_some_and(|tags| tags.has(tag))
    }

    fn is_capitalised(&self) -> bool {
        self.noun.contains(char::is_uppercase)
    }

    /// "BMW" and "iPhone", but not "LIONS".
    fn has_inner_capital(&self) -> bool {
        self.noun.chars().skip(1).any(char::is_uppercase)
            && (self.noun.len() <= 4 || self.noun.contains(char::is_lowercase))
    }

    fn is_surely_a_name(&self) -> bool {
        self.tags.is_none() && self.is_capitalised() && (self.is_capitalised_inside || !self.looks_plural())
    }

    fn has_determiner(&self, listed: &str) -> bool {
        self.determiner.split(' ').any(|word| is_among(word, listed))
    }

    fn looks_plural(&self) -> bool {
        let lower = self.noun.to_lowercase();
        self.is_latin_plural || lexicon::singular(&lower) != lower
    }

    /// Our lower-case form of it, with the author's capitals on its proper words.
    fn with_capitals(&self, noun: &str) -> String {
        let as_typed = |word| self.proper_words.iter().copied().find(|own| own.to_lowercase() == word).unwrap_or(word);
        noun.split(' ').map(as_typed).collect::<Vec<_>>().join(" ")
    }
}

impl Text<'_> {
    fn number_in(&self, step: &Step) -> Option<Number> {
        let clause = step.clause;
        let words = match clause.shape {
            Shape::Statement if clause.things.len() == 1 => clause.after(),
            Shape::Inverted if clause.things.len() == 1 => clause.before(),
            _ => return None,
        };
        let verb = self.tokens[words].iter().find(|token| token.role != Role::Hedge)?;
        match verb.word.verb {
            _ if verb.is("is was has does gets lacks") => Some(Number::Singular),
            _ if verb.is("are were have do get lack") => Some(Number::Plural),
            Some((_, VerbForm::Singular)) if verb.role == Role::Word => Some(Number::Singular),
            _ => None,
        }
    }

    pub fn mentions(&self, steps: &[Step]) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for step in steps {
            for thing in &step.clause.things {
                mentions.push(Mention {
                    thing: thing.clone(),
                    lacks: thing.is_denied || step.clause.is_denied,
                    fit: step.fit,
                    number: self.number_in(step),
                    is_in_a_clause: step.clause.shape != Shape::Bare,
                });
            }
        }
        mentions
    }

    pub fn mention_of(&self, name: Range<usize>) -> Mention {
        let thing =
            Thing { determiner: name.start..name.start, name, is_denied: false, tags: Tags::default(), cost: 0 };
        Mention { thing, lacks: false, fit: Fit::Echo, number: None, is_in_a_clause: false }
    }

    pub fn categories(&self, mentions: &[Mention], setting: Setting) -> Result<Vec<Category>, ArgumentError> {
        let mut names = Vec::new();
        for Mention { thing, number, is_in_a_clause, .. } in mentions {
            if thing.determiner.clone().any(|at| self.role(at) == Some(Role::Quantifier)) {
                return Err(ArgumentError::Quantified(cut(self.quote(thing.determiner.start..thing.name.end), 60)));
            }
            let noun = self.quote(thing.name.clone());
            let starts_a_sentence = self.starts_a_clause(thing.name.start)
                && (thing.name.start == 0 || !self.tokens[thing.name.start - 1].is(", and > so"));
            names.push(Typed {
                determiner: self.quote(thing.determiner.clone()).to_lowercase(),
                noun,
                tags: self.classes.common_noun(noun),
                is_capitalised_inside: noun.starts_with(char::is_uppercase)
                    && !starts_a_sentence
                    && self.typed.contains(char::is_lowercase),
                proper_words: self.classes.proper_words(noun),
                is_latin_plural: self.classes.latin_plural(noun).is_some(),
                number: *number,
                stays: setting == Setting::Sentence && (*is_in_a_clause || !thing.determiner.is_empty()),
            });
        }
        names.iter().map(|name| category(name, &names)).collect()
    }
}

impl WordClasses {
    /// The tags of a name whose words need no capitals.
    pub(super) fn common_noun(&self, typed: &str) -> Option<Tags> {
        let lower = typed.to_lowercase();
        self.latin_plural(typed).or_else(|| self.noun(&lower)).or_else(|| {
            let (modifiers, head) = lower.rsplit_once([' ', '-'])?;
            let is_titled = typed.rsplit([' ', '-']).next().is_some_and(|head| head.starts_with(char::is_uppercase));
            let are_common = modifiers.split([' ', '-']).all(|modifier| self.word(modifier).is_known());
            self.noun(head).filter(|tags| tags.has(Tag::Animal) || (are_common && !is_titled))
        })
    }

    /// The capitalised words before a name's last that are no common words.
    fn proper_words<'a>(&self, typed: &'a str) -> Vec<&'a str> {
        let is_ours = || lexicon::entry(&typed.to_lowercase()).is_some();
        let Some((modifiers, _)) = typed.rsplit_once(' ').filter(|_| !is_ours()) else { return Vec::new() };
        let is_proper = |word: &&str| {
            let stem = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            stem.starts_with(char::is_uppercase)
                && stem.contains(char::is_lowercase)
                && !self.word(&stem.to_lowercase()).is_known()
        };
        modifiers.split_whitespace().filter(is_proper).collect()
    }

    /// One name that stands by itself, as in a table's cell.
    pub fn category(&self, typed: &str) -> Result<Category, ArgumentError> {
        let typed = typed.trim().trim_end_matches('.');
        let (determiner, noun) = match typed.split_once(' ') {
            Some((all, noun)) if all.eq_ignore_ascii_case("all") => ("all", noun.trim()),
            _ => ("", typed),
        };
        // The last word of "things that can move" is not the one that takes a plural.
        let has_clause = noun.split(' ').skip(1).any(|word| is_among(word, RELATIVES));
        let name = Typed {
            determiner: determiner.to_owned(),
            noun,
            tags: self.common_noun(noun),
            is_capitalised_inside: false,
            proper_words: self.proper_words(noun),
            is_latin_plural: self.latin_plural(noun).is_some(),
            number: has_clause.then_some(Number::Plural),
            stays: has_clause,
        };
        category(&name, std::slice::from_ref(&name))
    }
}

/// The other names of an argument tell whether "Apple" is a fruit, and whether "Fords" are several.
fn category(name: &Typed, all: &[Typed]) -> Result<Category, ArgumentError> {
    let is_general = name.has_determiner("all every each any");
    let plain: Category = name.noun.parse()?;
    let category = if is_general { plain.as_class() } else { plain };
    let mut sort = sort_of(name, all, category.is_class());
    let mut is_mass = name.has(Tag::Mass) && sort != Sort::Animal;
    if sort == Sort::Animal && is_among_its_other_kind(name, all) {
        (sort, is_mass) = (Sort::Thing, true);
    }
    let noun = if sort == Sort::Name { name.noun.to_owned() } else { name.noun.to_lowercase() };
    let noun = noun.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_plural = match sort {
        _ if name.has_determiner("a an every each another") => false,
        Sort::Name => all.iter().all(Typed::looks_plural),
        _ => name.looks_plural() || (category.plural() == noun && !is_mass),
    };
    let number = if is_plural { Number::Plural } else { Number::Singular };
    let mut wording = Wording { determiner: name.determiner.clone(), noun, number, sort };
    if name.stays || sort == Sort::Name {
        // A student's slip of agreement does not make "dogs" one dog.
        let is_settled = name.tags.is_some() && name.looks_plural() && sort != Sort::Name;
        wording.number = name.number.filter(|_| !is_settled).unwrap_or(number);
    } else {
        wording.determiner = if is_general || category.is_class() { "all".to_owned() } else { String::new() };
        if !is_plural && !is_mass {
            (wording.noun, wording.number) = (category.plural(), Number::Plural);
        }
    }
    wording.noun = name.with_capitals(&wording.noun);
    Ok(category.worded(wording))
}

/// "Chicken" is a meat among meats, and "cricket" a sport among sports.
fn is_among_its_other_kind(name: &Typed, all: &[Typed]) -> bool {
    let is_like = |other: &Typed| [Tag::Food, Tag::Sport].into_iter().any(|tag| name.has(tag) && other.has(tag));
    all.iter().any(|other| is_like(other) && other.has(Tag::Mass) && !other.has(Tag::Animal))
}

fn sort_of(name: &Typed, all: &[Typed], is_class: bool) -> Sort {
    let is_among_names = all.iter().any(Typed::is_surely_a_name);
    if name.tags.is_none() {
        let is_among_animals = all.iter().any(|other| other.has(Tag::Animal)) && !is_among_names;
        let may_be_common = !name.has_inner_capital() && (name.looks_plural() || !name.is_capitalised());
        if is_among_animals && may_be_common {
            return Sort::Animal;
        }
        let are_common_plurals = !name.is_capitalised() && all.iter().all(Typed::looks_plural);
        return if are_common_plurals { Sort::Thing } else { Sort::Name };
    }
    // "Lions, Quokkas" are animals with capitals, where "Nike, Puma" are brands.
    let are_all_animals =
        name.has(Tag::Animal) && all.iter().all(|other| other.has(Tag::Animal) || other.looks_plural());
    if name.is_capitalised() && is_among_names && !are_all_animals {
        return Sort::Name;
    }
    if name.has(Tag::Animal) {
        return Sort::Animal;
    }
    let is_titled = name.is_capitalised_inside && name.stays && !is_class;
    let is_shouted = all.len() > 1 && all.iter().all(|other| other.noun == other.noun.to_uppercase());
    let is_initials = name.has_inner_capital() && !name.noun.contains(' ') && !is_shouted;
    if is_titled || is_initials { Sort::Name } else { Sort::Thing }
}
