//! The property of a reading, and one that is typed by itself.

use std::ops::Range;

use super::alignment::{Fit, Step};
use super::clauses::{Clause, Shape};
use super::roles::Role;
use super::token::Token;
use super::tokens::Text;
use super::word_classes::{Tag, VerbForm, WordClasses};
use crate::argument::agreement;
use crate::argument::agreement::GAP;
use crate::limits::cut;
use crate::{FramingError, Property};

/// Ways to say that the property does not matter.
const BLANKS: [&str; 9] = [
    "x",
    "property x",
    "the property x",
    "a property x",
    "a property",
    "some property",
    "a certain property",
    "some property x",
    "some property p",
];

impl Text<'_> {
    /// The author's words, without those that only hedge. Any verb that agrees with a singular is made plural.
    fn words(&self, tokens: Range<usize>, keeps_denial: bool, is_predicate: bool) -> String {
        let (mut words, mut end) = (String::new(), None);
        let mut expects_verb = is_predicate;
        for at in tokens.clone() {
            let token = &self.tokens[at];
            let is_last = self.tokens[at + 1..tokens.end].iter().all(|token| token.role == Role::Hedge);
            let is_part_of_it = (token.is("too") && !is_last) || token.spelling.ends_with(" to");
            let is_denial = token.role == Role::Not
                || (token.is("any")
                    && !keeps_denial
                    && self.tokens[tokens.clone()].iter().any(|token| token.role == Role::Not));
            if (token.role == Role::Hedge && !is_part_of_it) || end == Some(token.place.clone()) && keeps_denial {
                continue;
            }
            let is_half = self.tokens.iter().filter(|other| other.place == token.place).count() > 1;
            let mut word =
                if is_half && !keeps_denial { token.spelling.clone() } else { self.quote(at..at + 1).to_owned() };
            if !self.typed.contains(char::is_lowercase) && word.len() > 1 {
                word = word.to_lowercase();
            }
            if is_denial && !keeps_denial {
                if !token.is("lack lacks lacked") {
                    continue;
                }
                word = "have".to_owned();
            } else if is_half && keeps_denial && self.role(at + 1) == Some(Role::Not) {
                word = agreement::contraction(&agreement::plural_verb(&token.spelling, None));
            } else if expects_verb {
                let base = matches!(token.word.verb, Some((_, VerbForm::Singular))).then_some(token.word.stem.as_str());
                let is_verb = token.role == Role::Auxiliary || base.is_some();
                if is_verb
                    && (words.is_empty()
                        || token.role == Role::Auxiliary
                        || self.is_sure_verb(token)
                        || !words.ends_with("and"))
                {
                    word = agreement::plural_verb(&token.spelling, base);
                }
            }
            expects_verb = is_predicate
                && (token.is("and or never")
                    || (expects_verb && token.word.tags.has(Tag::Adverb) && token.word.verb.is_none()));
            let touches = end.as_ref().is_some_and(|end| end.end == token.place.start);
            if !words.is_empty() && !touches {
                words.push(' ');
            }
            words += &word;
            end = Some(token.place.clone());
        }
        words
    }

    fn is_sure_verb(&self, token: &Token) -> bool {
        token.word.verb.is_some_and(|(usual, _)| usual == Tag::Verb)
            && self.tokens.iter().all(|other| !other.is("have are"))
            && self
                .tokens
                .iter()
                .filter(|other| {
                    other.role == Role::Word && matches!(other.word.verb, Some((Tag::Verb, VerbForm::Singular)))
                })
                .count()
                > 1
    }

    /// What a clause says, as it follows a plural or with a gap for the things.
    fn predicate(&self, clause: &Clause, keeps_denial: bool) -> String {
        let (before, after) = (clause.before(), clause.after());
        match clause.shape {
            Shape::Object => {
                let is_question = self.role(before.start) == Some(Role::Auxiliary);
                let mut opening = self.words(before.clone(), keeps_denial, false);
                if is_question && let [verb, subject, rest @ ..] = &opening.split(' ').collect::<Vec<_>>()[..] {
                    let verb = verb.to_lowercase();
                    let words = if verb == "do" { vec![*subject] } else { vec![*subject, verb.as_str()] };
                    opening = [&words, rest].concat().join(" ");
                }
                let first = &self.tokens[before.start];
                if !is_question && !first.is("i") && (first.role != Role::Word || first.word.is_known()) {
                    opening = agreement::decapitalise(&opening);
                }
                format!("{opening} {GAP} {}", self.words(after, keeps_denial, false)).trim_end().to_owned()
            }
            Shape::Inverted => {
                let auxiliary = self.words(before, keeps_denial, true).to_lowercase();
                format!("{auxiliary} {}", self.words(after, keeps_denial, false))
            }
            _ => self.words(after, keeps_denial, true),
        }
    }

    /// The property in the words of a premise, if one spells it out, and else in the conclusion's.
    pub fn property_of(
        &self,
        steps: &[Step],
        conclusion: Option<usize>,
        is_denial: bool,
    ) -> Result<Option<Property>, FramingError> {
        let full = steps.iter().enumerate().filter(|(_, step)| step.fit == Fit::Full);
        let preference = |&(at, step): &(usize, &Step)| (step.clause.is_denied != is_denial, Some(at) == conclusion);
        let Some((at, step)) = full.min_by_key(preference) else { return Ok(None) };
        let keeps_denial = is_denial || !step.clause.is_denied;
        if !keeps_denial && step.clause.tokens.clone().filter(|&at| self.role(at) == Some(Role::Not)).count() > 1 {
            return Err(FramingError::DeniedProperty(cut(self.quote(step.clause.tokens.clone()), 60)));
        }
        let mut predicate = self.predicate(step.clause, keeps_denial);
        let mut needless = vec!["do "];
        if Some(at) == conclusion {
            needless.extend(["will ", "would ", "must ", "might ", "should ", "may "]);
        }
        if let Some(rest) = needless.iter().find_map(|verb| predicate.strip_prefix(verb)) {
            let next = self.classes.word(rest.split(' ').next().unwrap_or_default());
            if rest.starts_with("have ")
                || rest.starts_with("be ")
                || next.verb.is_some_and(|(_, form)| form == VerbForm::Base)
            {
                predicate = rest.strip_prefix("be ").map_or(rest.to_owned(), |rest| format!("are {rest}"));
            }
        }
        if step.clause.shape != Shape::Object && self.is_about_one(step.clause) {
            predicate = agreement::of_several(&predicate);
        }
        let property = property_from(&predicate)?;
        Ok(Some(if is_denial && !step.clause.is_denied { property.denied() } else { property }))
    }

    fn is_about_one(&self, clause: &Clause) -> bool {
        clause.things.len() == 1 && !self.tokens[clause.things[0].name.end - 1].word.is_plural
    }

    /// Whether words that are typed as a property start with their verb, or name what is had, or describe.
    fn missing_verb(&self) -> Option<&'static str> {
        let is_adverb = |token: &&Token| {
            token.role == Role::Hedge || (token.word.tags.has(Tag::Adverb) && !token.word.tags.has(Tag::Adjective))
        };
        let words: Vec<&Token> = self.tokens.iter().skip_while(is_adverb).collect();
        let (first, next) = (*words.first()?, words.get(1));
        let tags = first.word.tags;
        let leads_on = next.is_some_and(|next| {
            matches!(next.role, Role::Determiner | Role::Pronoun | Role::Speaker | Role::Quantifier)
                || (next.role == Role::Preposition && !next.is("of"))
        });
        let ends_the_phrase = next.is_none_or(|next| next.role == Role::Preposition || next.joint().is_some());
        let is_a_thing = tags.has_any(&[Tag::Body, Tag::Substance, Tag::Food, Tag::Animal]);
        let follows_adverb = words.len() < self.tokens.len();
        let is_compound = next.is_some_and(|next| {
            self.classes.noun(&format!("{} {}", first.spelling, next.spelling)).is_some()
                || (words.len() == 2
                    && next.word.tags.has(Tag::Body)
                    && tags.has(Tag::Noun)
                    && !first.word.is_plural
                    && first.word.verb.is_some_and(|(usual, _)| usual != Tag::Verb)
                    && is_a_thing)
        });
        match (first.role, first.word.verb) {
            (Role::Auxiliary, _) => None,
            (Role::Not, _) if first.is("no") => Some("have"),
            (Role::Not, _) if first.is("not") => Some("are"),
            (Role::Not, _) => None,
            (Role::Word, _) if is_compound => Some("have"),
            (Role::Word, Some((_, VerbForm::Past)))
                if tags.has(Tag::Adjective) || next.is_some_and(|next| next.is("by of")) =>
            {
                Some(if ends_the_phrase { "are" } else { "have" })
            }
            (Role::Word, Some((_, VerbForm::Past))) if next.is_some_and(|next| next.word.tags.has(Tag::Body)) => {
                Some("have")
            }
            (Role::Word, Some((_, VerbForm::Participle))) => Some("have"),
            (Role::Word, Some((Tag::Verb, form)))
                if form != VerbForm::Singular || next.is_some() || !tags.has(Tag::Noun) =>
            {
                None
            }
            (Role::Word, _) if tags.has(Tag::Adjective) && ends_the_phrase && !is_a_thing => Some("are"),
            (Role::Word, Some(_)) if follows_adverb && !tags.has(Tag::Adjective) => None,
            (Role::Word, Some((_, VerbForm::Singular))) if ends_the_phrase => Some("have"),
            (Role::Word, Some((Tag::SometimesVerb, form)))
                if leads_on || form == VerbForm::Singular || !(is_a_thing || tags.has(Tag::Adjective)) =>
            {
                None
            }
            (Role::Word, Some(_)) if leads_on && !is_a_thing => None,
            (Role::Word, None) if !first.word.is_known() && next.is_some_and(|next| next.role == Role::Determiner) => {
                None
            }
            (Role::Preposition, _) => Some("are"),
            _ => Some("have"),
        }
    }
}

fn property_from(predicate: &str) -> Result<Property, FramingError> {
    let had = predicate.strip_prefix("have ").map(str::to_lowercase);
    Property::from_predicate(if had.is_some_and(|had| BLANKS.contains(&had.as_str())) {
        "have property P"
    } else {
        predicate
    })
}

impl WordClasses {
    /// Reads a property that is typed by itself: "cause injuries", "sesamoid bones", "poisonous", "I like ___".
    pub fn property(&self, typed: &str) -> Result<Property, FramingError> {
        let typed = typed.trim().trim_end_matches(|c: char| c.is_whitespace() || c == '.');
        let stored = typed.parse::<Property>();
        let lower = typed.to_lowercase();
        match &stored {
            Err(FramingError::BadProperty) => return stored,
            // Its verb is one that the stored form takes for a verb too, or it says "they".
            Ok(property) if property.thing_had().is_none_or(|had| had.len() < typed.len() && !typed.contains("  ")) => {
                return property_from(property.predicate());
            }
            _ if lower.starts_with("live young") || lower.starts_with("live birth") => return stored,
            _ => {}
        }
        let typed = typed.strip_prefix("it ").or_else(|| typed.strip_prefix("It ")).unwrap_or(typed);
        let text = Text::new(typed, self);
        let spaced = typed.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_sentence_case =
            text.tokens.first().is_some_and(|first| first.word.is_known() || first.role != Role::Word);
        let predicate = match text.missing_verb() {
            _ if text.tokens.is_empty() => return stored,
            Some("have") => format!("have {spaced}"),
            Some(verb) => {
                format!("{verb} {}", if is_sentence_case { agreement::decapitalise(&spaced) } else { spaced })
            }
            None => agreement::decapitalise(&text.words(0..text.tokens.len(), true, true)),
        };
        property_from(&predicate)
    }
}
