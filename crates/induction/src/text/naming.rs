//! Turns the things of a reading into categories that remember how their author wrote them.

use std::ops::Range;

use super::alignment::{Fit, Step};
use super::clauses::Shape;
use super::lexicon;
use super::roles::Role;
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

    fn looks_plural(&self) -> bool {
        let lower = self.noun.to_lowercase();
        lexicon::singular(&lower) != lower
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
        self.noun(&lower).or_else(|| {
            let (modifiers, head) = lower.rsplit_once([' ', '-'])?;
            let is_titled = typed.rsplit([' ', '-']).next().is_some_and(|head| head.starts_with(char::is_uppercase));
            let are_common = modifiers.split([' ', '-']).all(|modifier| self.word(modifier).is_known());
            self.noun(head).filter(|tags| tags.has(Tag::Animal) || (are_common && !is_titled))
        })
    }

    /// One name that stands by itself, as in a table's cell.
    pub fn category(&self, typed: &str) -> Result<Category, ArgumentError> {
        let typed = typed.trim().trim_end_matches('.');
        let (determiner, noun) = match typed.split_once(' ') {
            Some((all, noun)) if all.eq_ignore_ascii_case("all") => ("all", noun.trim()),
            _ => ("", typed),
        };
        let name = Typed {
            determiner: determiner.to_owned(),
            noun,
            tags: self.common_noun(noun),
            is_capitalised_inside: false,
            number: None,
            stays: false,
        };
        category(&name, std::slice::from_ref(&name))
    }
}

/// The other names of an argument tell whether "Apple" is a fruit, and whether "Fords" are several.
fn category(name: &Typed, all: &[Typed]) -> Result<Category, ArgumentError> {
    let is_general = name.determiner.split(' ').any(|word| ["all", "every", "each", "any"].contains(&word));
    let plain: Category = name.noun.parse()?;
    let category = if is_general { plain.as_class() } else { plain };
    let is_among_animals = all.iter().any(|other| other.has(Tag::Animal));
    let is_among_names = all.iter().any(|other| {
        other.tags.is_none() && other.is_capitalised() && (other.is_capitalised_inside || !other.looks_plural())
    });
    let has_inner_capital = name.noun.chars().skip(1).any(char::is_uppercase)
        && (name.noun.len() <= 4 || name.noun.contains(char::is_lowercase));
    let sort = match name.tags {
        Some(_)
            if name.is_capitalised()
                && is_among_names
                && !(is_among_animals
                    && name.has(Tag::Animal)
                    && all.iter().all(|other| other.has(Tag::Animal) || other.looks_plural())) =>
        {
            Sort::Name
        }
        Some(_) if name.has(Tag::Animal) => Sort::Animal,
        Some(_) if name.is_capitalised_inside && name.stays && !category.is_class() => Sort::Name,
        Some(_)
            if has_inner_capital
                && !name.noun.contains(' ')
                && !all.iter().all(|other| other.noun == other.noun.to_uppercase() && all.len() > 1) =>
        {
            Sort::Name
        }
        Some(_) => Sort::Thing,
        None if is_among_animals
            && !is_among_names
            && !has_inner_capital
            && (name.looks_plural() || !name.is_capitalised()) =>
        {
            Sort::Animal
        }
        None if name.looks_plural() && !name.is_capitalised() && all.iter().all(Typed::looks_plural) => Sort::Thing,
        None => Sort::Name,
    };
    let noun = if sort == Sort::Name { name.noun.to_owned() } else { name.noun.to_lowercase() };
    let noun = noun.split_whitespace().collect::<Vec<_>>().join(" ");
    // "Chicken" is a meat among meats, and "cricket" a sport among sports.
    let is_like = |other: &Typed| [Tag::Food, Tag::Sport].into_iter().any(|tag| name.has(tag) && other.has(tag));
    let is_no_animal = all.iter().any(|other| is_like(other) && other.has(Tag::Mass) && !other.has(Tag::Animal));
    let is_mass = (name.has(Tag::Mass) && sort != Sort::Animal) || (is_no_animal && sort == Sort::Animal);
    let is_invariant = category.plural() == noun && !is_mass;
    let has_article = name.determiner.split(' ').any(|word| ["a", "an", "every", "each", "another"].contains(&word));
    let number = match sort {
        _ if has_article => Number::Singular,
        Sort::Name if name.looks_plural() && all.iter().all(Typed::looks_plural) => Number::Plural,
        Sort::Name => Number::Singular,
        _ if name.looks_plural() || is_invariant => Number::Plural,
        _ => Number::Singular,
    };
    let sort = if is_no_animal && sort == Sort::Animal { Sort::Thing } else { sort };
    let mut wording = Wording { determiner: name.determiner.clone(), noun, number, sort };
    if name.stays || sort == Sort::Name {
        // A student's slip of agreement does not make "dogs" one dog.
        let is_settled = name.tags.is_some() && name.looks_plural() && sort != Sort::Name;
        wording.number = name.number.filter(|_| !is_settled).unwrap_or(number);
    } else {
        wording.determiner = if is_general || category.is_class() { "all".to_owned() } else { String::new() };
        if number == Number::Singular && !is_mass {
            (wording.noun, wording.number) = (category.plural(), Number::Plural);
        }
    }
    Ok(category.worded(wording))
}
