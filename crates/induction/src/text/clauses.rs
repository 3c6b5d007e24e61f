//! Every way in which a run of words could be one clause: some things, and the words before and after them.

use std::ops::Range;

use super::cost::{self, Cost};
use super::roles::{Joint, Role};
use super::things::{List, Thing};
use super::token::Token;
use super::tokens::Text;
use super::word_classes::{Tag, VerbForm};

/// Words on one side of a clause's things.
const MOST_WORDS: usize = 24;

/// A word that counts when two clauses are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// The first token that has this stem.
    Word(usize),
    /// A pronoun, which stands for any words.
    Any,
}

/// What a clause says of its things, without its auxiliaries, articles and denial.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    /// Empty if the things are the subject.
    pub before: Vec<Key>,
    pub after: Vec<Key>,
}

impl Frame {
    /// Whether it names no property: "lions do", "tigers have it too".
    pub fn is_blank(&self) -> bool {
        self.before.iter().chain(&self.after).all(|key| *key == Key::Any)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// "Lions".
    Bare,
    /// "Lions have fur", "tigers too".
    Statement,
    /// "Do lions have fur", "so do tigers".
    Inverted,
    /// "Chocolate is poisonous to dogs".
    Object,
    /// "To cats", after such a clause.
    Prepositional,
}

#[derive(Debug, Clone)]
pub(super) struct Clause {
    pub tokens: Range<usize>,
    /// The tokens of its list.
    pub gap: Range<usize>,
    pub things: Vec<Thing>,
    pub shape: Shape,
    pub frame: Frame,
    /// Whether its verb is denied.
    pub is_denied: bool,
    pub cost: Cost,
    /// What its property costs besides, unless another clause says the same words.
    pub unless_repeated: Cost,
    pub is_doubtful: bool,
}

impl Clause {
    pub fn before(&self) -> Range<usize> {
        self.tokens.start..self.gap.start
    }

    pub fn after(&self) -> Range<usize> {
        self.gap.end..self.tokens.end
    }
}

/// Whether a property can never run across this token.
fn is_a_wall(token: &Token) -> bool {
    match token.role {
        Role::Joint(Joint::Stop | Joint::Question | Joint::Dash | Joint::Doubt | Joint::Aside) | Role::Symbol => true,
        Role::Joint(Joint::Therefore) => !token.is("so then"),
        _ => false,
    }
}

fn is_small(token: &Token) -> bool {
    matches!(token.role, Role::Auxiliary | Role::Not | Role::Hedge)
}

impl Text<'_> {
    /// For each token, the first that has its stem, or that it is a slip for.
    fn stems(&self) -> Vec<usize> {
        let is_same = |a: &Token, b: &Token| {
            let may_be_slip = a.spelling.len().min(b.spelling.len()) >= 4
                && a.word.is_known() != b.word.is_known()
                && a.spelling.chars().chain(b.spelling.chars()).all(char::is_alphabetic);
            a.word.stem == b.word.stem || (may_be_slip && strsim::osa_distance(&a.spelling, &b.spelling) == 1)
        };
        let mut stems: Vec<usize> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            stems.push((0..at).find(|&earlier| is_same(&self.tokens[earlier], token)).map_or(at, |same| stems[same]));
        }
        stems
    }

    /// The keys of some tokens, and how many denials stand before their first word or just after an auxiliary.
    fn keys(&self, tokens: Range<usize>, stems: &[usize]) -> (Vec<Key>, usize) {
        let (mut keys, mut denials) = (Vec::new(), 0);
        for at in tokens.clone() {
            let token = &self.tokens[at];
            let is_at_the_verb = keys.is_empty()
                || (tokens.start == 0 || self.starts_a_clause(tokens.start))
                    && self.role(at - 1) == Some(Role::Auxiliary);
            match token.role {
                Role::Not if is_at_the_verb => denials += 1,
                Role::Auxiliary | Role::Hedge | Role::Determiner => {}
                Role::Preposition if token.is("to for") => {}
                Role::Quantifier if token.is("some") => {}
                Role::Word if token.is("really very") => {}
                Role::Pronoun => keys.push(Key::Any),
                Role::Joint(_) if token.is("so") => {}
                _ => keys.push(Key::Word(stems[at])),
            }
        }
        (keys, denials)
    }

    /// How unlikely it is that a predicate starts at `start`, after this subject.
    fn verb_cost(&self, subject: &[Thing], predicate: Range<usize>) -> Option<Cost> {
        let is_adverb = |token: &Token| {
            token.role == Role::Hedge
                || token.is("never only")
                || (token.role == Role::Word && token.word.tags.has(Tag::Adverb) && token.word.verb.is_none())
        };
        let Some(at) = predicate.clone().find(|&at| !is_adverb(&self.tokens[at])) else { return Some(0) };
        let (verb, head) = (&self.tokens[at], &self.tokens[subject.last()?.name.end - 1]);
        let is_plural = head.word.is_plural || subject.len() > 1;
        let is_alone = at + 1 == predicate.end;
        let (usual, form) = match (verb.role, verb.word.verb) {
            (Role::Auxiliary, _) => return Some(0),
            (Role::Not, _) => return Some(if is_alone || verb.is("lack lacks lacked") { 0 } else { cost::SOME }),
            (Role::Word, Some(verb)) => verb,
            (Role::Word, None) if !verb.word.is_known() && (is_plural != verb.word.is_plural) => {
                return Some(cost::UNUSUAL);
            }
            // "Dogs fluffy".
            (Role::Word | Role::Preposition, _) => return is_plural.then_some(cost::DOUBTFUL),
            _ => return None,
        };
        let may_be_plural =
            is_plural || head.spelling == super::lexicon::plural(&head.spelling) || !head.word.is_known();
        let agrees = match form {
            VerbForm::Base => may_be_plural,
            VerbForm::Singular => !is_plural || !head.word.is_known() || self.is_capitalised(predicate.start - 1),
            VerbForm::Past => true,
            VerbForm::Participle => false,
        };
        let rarity = match usual {
            Tag::RarelyVerb if is_plural => cost::SOME,
            Tag::RarelyVerb if is_alone => 2 * cost::DOUBTFUL,
            Tag::RarelyVerb => cost::UNUSUAL,
            _ => cost::SLIGHT,
        };
        Some(rarity + if agrees { 0 } else { cost::UNUSUAL })
    }

    /// How unlikely it is that these words are all one property, and hide no other clause.
    fn inner_costs(&self, words: Range<usize>, things: &[Thing], stems: &[usize]) -> Vec<Cost> {
        let is_animal = |at: usize| self.role(at) == Some(Role::Word) && self.tokens[at].word.tags.has(Tag::Animal);
        let is_about_animals = things.iter().any(|thing| thing.tags.has(Tag::Animal));
        let is_a_quality =
            |token: &Token| token.word.tags.has_any(&[Tag::Adjective, Tag::Adverb]) || token.role == Role::Quantifier;
        let (mut costs, mut has_verb, mut has_word) = (Vec::new(), false, false);
        for at in words.clone() {
            let token = &self.tokens[at];
            let previous = &self.tokens[at.saturating_sub(1).max(words.start)];
            let next = self.tokens[at + 1..words.end].first();
            let follows_a_word = at > words.start && matches!(previous.role, Role::Word | Role::Pronoun);
            let is_repeated = (words.start..at).any(|earlier| stems[earlier] == stems[at]);
            let names_another = is_about_animals
                && at > words.start
                && !is_animal(at - 1 - usize::from(previous.is(",") && at > 1))
                && next.is_some()
                && is_animal(at + 1);
            costs.push(match token.role {
                Role::Joint(_) | Role::Word
                    if names_another
                        && has_word
                        && (follows_a_word || previous.is(","))
                        && (token.joint().is_some() || token.is("like")) =>
                {
                    cost::DOUBTFUL
                }
                Role::Joint(Joint::And | Joint::Or) => cost::SLIGHT,
                Role::Joint(Joint::Comma) => cost::SOME,
                // "Are so fast" and "do so".
                Role::Joint(_)
                    if token.is("so")
                        && previous.joint().is_none()
                        && next.map_or(previous.is("do does did"), is_a_quality) =>
                {
                    0
                }
                // "Purr when they are happy" names nobody else.
                Role::Auxiliary if previous.is("they") => 0,
                Role::Joint(_) => cost::DOUBTFUL,
                Role::Not if has_word => cost::DOUBTFUL,
                Role::Auxiliary if has_word && (next.is_none() || previous.is(",")) => cost::DOUBTFUL,
                Role::Auxiliary if follows_a_word && has_verb && !previous.word.tags.has(Tag::Adverb) => cost::DOUBTFUL,
                Role::Word if is_repeated => cost::DOUBTFUL,
                Role::Word
                    if has_verb
                        && follows_a_word
                        && previous.word.is_plural
                        && at > words.start + 1
                        && token.word.is_usual_verb() =>
                {
                    cost::SOME
                }
                _ => 0,
            });
            has_word |= token.role == Role::Word && (has_verb || token.word.is_usual_verb());
            has_verb |= token.role == Role::Auxiliary || token.word.is_usual_verb();
        }
        costs
    }

    /// Where a clause with this list may start, and the shape that it then has.
    fn starts(&self, list: &List) -> Vec<(usize, Shape)> {
        let gap = list.tokens.start;
        let mut starts = vec![(gap, Shape::Statement)];
        for start in (gap.saturating_sub(MOST_WORDS)..gap).rev() {
            let (before, last) = (&self.tokens[start..gap], &self.tokens[gap - 1]);
            if is_a_wall(&before[0]) {
                break;
            }
            let is_verb = |token: &Token| {
                token.role == Role::Auxiliary || (token.role == Role::Word && token.word.verb.is_some())
            };
            let opens = self.starts_a_clause(start) || matches!(before[0].role, Role::Auxiliary | Role::Speaker);
            if before.iter().all(is_small) {
                let is_inverted = before[0].role != Role::Hedge
                    && !before[0].is("be been being having get gets got getting")
                    && before.iter().any(|token| token.role == Role::Auxiliary);
                starts.extend(is_inverted.then_some((start, Shape::Inverted)));
            } else if last.role == Role::Preposition
                && before[..before.len() - 1].iter().all(|token| token.role == Role::Not)
            {
                starts.push((start, Shape::Prepositional));
            } else if opens && before[0].joint().is_none() && before.len() > 1 && before.iter().any(is_verb) {
                starts.extend((last.role == Role::Preposition || is_verb(last)).then_some((start, Shape::Object)));
            }
        }
        starts
    }

    fn ends_with_do_so(&self, end: usize) -> bool {
        matches!(&self.tokens[..end], [.., verb, last] if verb.is("do does did") && last.is("so"))
    }

    fn clause(&self, list: &List, tokens: Range<usize>, shape: Shape, stems: &[usize]) -> Option<Clause> {
        let (before, mut after) = (tokens.start..list.tokens.start, list.tokens.end..tokens.end);
        // "Lions, unlike zebras, have fur."
        let has_aside = list.things.iter().any(|thing| thing.is_denied);
        if has_aside && after.len() > 1 && self.joint(after.start) == Some(Joint::Comma) {
            after.start += 1;
        }
        if !after.is_empty()
            && (self.joint(after.start).is_some()
                || (self.joint(after.end - 1).is_some() && !self.ends_with_do_so(after.end)))
        {
            return None;
        }
        let shape = if shape == Shape::Statement && after.is_empty() { Shape::Bare } else { shape };
        let things = if shape == Shape::Statement { &list.before_a_verb } else { &list.things };
        let ((keys_before, denials_before), (keys_after, denials_after)) =
            (self.keys(before.clone(), stems), self.keys(after.clone(), stems));
        let denials = denials_before + denials_after;
        if denials > 1 || (denials == 1 && things.iter().any(|thing| thing.is_denied)) {
            return None;
        }
        let mut parts: Vec<Cost> = things.iter().map(|thing| thing.cost).collect();
        let mut inner = self.inner_costs(after.clone(), things, stems);
        let first_after = self.tokens[after.clone()].first();
        match shape {
            Shape::Statement => parts.push(self.verb_cost(things, after.clone())?),
            Shape::Inverted => {
                // After "do" or "can" comes a verb: "do sea lions" does not ask whether seas lion.
                let needs_verb =
                    !self.tokens[before.clone()].iter().any(|token| token.is("is are am was were has have had"));
                let is_verb = |token: &Token| {
                    token.role != Role::Word || token.word.verb.is_some() || token.word.tags.has(Tag::Adverb)
                };
                parts.extend(first_after.filter(|first| needs_verb && !is_verb(first)).map(|_| cost::UNUSUAL));
            }
            Shape::Object => {
                inner.extend(self.inner_costs(before.clone(), &[], stems));
                let last = &self.tokens[before.end - 1];
                parts.push(if last.role == Role::Word && !last.word.is_usual_verb() {
                    cost::UNUSUAL
                } else {
                    cost::SLIGHT
                });
                let cuts_a_name =
                    first_after.is_some_and(|first| first.role == Role::Word && first.word.tags.has(Tag::Noun));
                parts.extend(cuts_a_name.then_some(cost::MARGIN));
            }
            Shape::Bare | Shape::Prepositional => {}
        }
        let is_doubtful = parts.iter().any(|&part| part >= cost::DOUBTFUL);
        let joining = list.cost - list.things.iter().map(|thing| thing.cost).sum::<Cost>();
        let is_worded = matches!(shape, Shape::Object | Shape::Prepositional);
        Some(Clause {
            gap: list.tokens.start..after.start,
            tokens,
            things: things.clone(),
            shape,
            frame: Frame { before: if is_worded { keys_before } else { Vec::new() }, after: keys_after },
            is_denied: denials == 1,
            cost: parts.iter().sum::<Cost>() + joining,
            unless_repeated: inner.iter().sum(),
            is_doubtful,
        })
    }

    /// Every clause, or `None` if there are more than `most`. With `tapped`, only those tokens can be names.
    pub fn clauses(&self, tapped: Option<&[usize]>, most: usize) -> Option<Vec<Clause>> {
        let (stems, mut clauses) = (self.stems(), Vec::new());
        for list in (0..self.tokens.len()).flat_map(|start| self.lists_from(start, tapped)) {
            let room =
                self.tokens[list.tokens.end..].iter().take(MOST_WORDS).take_while(|token| !is_a_wall(token)).count();
            for (start, shape) in self.starts(&list) {
                for end in list.tokens.end..=list.tokens.end + room {
                    clauses.extend(self.clause(&list, start..end, shape, &stems));
                }
            }
            if clauses.len() > most {
                return None;
            }
        }
        Some(clauses)
    }
}
