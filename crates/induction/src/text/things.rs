//! The runs of words that could name things, each with how unlikely that is.

use std::ops::Range;

use super::cost::{self, Cost};
use super::roles::{Joint, Role};
use super::tokens::Text;
use super::word_classes::{Tag, Tags, VerbForm};

const MOST_WORDS: usize = 5;

/// One name, with any determiner before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Thing {
    pub determiner: Range<usize>,
    pub name: Range<usize>,
    /// Whether its list denies it, as in "lions but not zebras".
    pub is_denied: bool,
    pub tags: Tags,
    pub cost: Cost,
}

/// One thing, or several that are joined.
#[derive(Debug, Clone)]
pub(super) struct List {
    pub tokens: Range<usize>,
    pub things: Vec<Thing>,
    /// The things as they are if a verb follows: "unlike zebras, lions have fur" does not deny the lions.
    pub before_a_verb: Vec<Thing>,
    pub cost: Cost,
}

/// How a name is joined to the one before it.
#[derive(Debug, Clone, Copy, Default)]
struct Join {
    end: usize,
    has_comma: bool,
    has_and: bool,
    has_or: bool,
    is_contrast: bool,
    is_denied: bool,
}

impl Text<'_> {
    /// How unlikely it is that these tokens are one name, and what sort of thing it names.
    fn name(&self, name: Range<usize>) -> Option<(Cost, Tags)> {
        let tokens = &self.tokens[name.clone()];
        let (head, modifiers) = tokens.split_last()?;
        let is_inner = |at: usize| at > 0 && self.tokens[name.start + at].is("of the");
        if head.role != Role::Word || (0..modifiers.len()).any(|at| modifiers[at].role != Role::Word && !is_inner(at)) {
            return None;
        }
        let whole = tokens.iter().map(|token| token.spelling.as_str()).collect::<Vec<_>>().join(" ");
        if let Some(tags) = self.classes.noun(&whole).filter(|tags| !tags.is_mere_adverb()) {
            return Some((0, tags));
        }
        let is_titled = |at: usize| self.is_capitalised(at) && !self.starts_a_clause(at);
        let mut cost = match head.word.verb {
            _ if is_titled(name.end - 1) => 0,
            Some((_, VerbForm::Participle)) => cost::SLIGHT,
            _ if head.word.tags.is_mere_adverb() => cost::DOUBTFUL,
            _ if !head.word.may_be_noun() && modifiers.is_empty() && self.is_capitalised(name.start) => cost::SOME,
            _ if !head.word.may_be_noun() => cost::DOUBTFUL,
            _ if head.word.is_usual_verb() && !modifiers.is_empty() => cost::SOME,
            _ => 0,
        };
        for (at, modifier) in (name.start..).zip(modifiers) {
            let word = &modifier.word;
            cost += match word.verb {
                _ if modifier.role != Role::Word => cost::SOME,
                _ if self.is_capitalised(at) && is_titled(at + 1) => cost::SLIGHT,
                _ if word.is_plural
                    && !modifier.is("sports")
                    && !self.typed[modifier.place.end..].starts_with(['\'', '’']) =>
                {
                    cost::DOUBTFUL
                }
                _ if word.tags.has(Tag::Adjective) && at == name.start => cost::SLIGHT,
                Some((Tag::Verb, VerbForm::Base | VerbForm::Singular)) if at > name.start => cost::DOUBTFUL,
                Some((_, VerbForm::Singular)) if at > name.start => cost::DOUBTFUL,
                Some((_, VerbForm::Past | VerbForm::Participle)) if at == name.start => cost::SOME,
                _ if word.may_be_noun() || word.tags.has(Tag::Adjective) => cost::SOME,
                _ => cost::DOUBTFUL,
            };
        }
        Some((cost, head.word.tags))
    }

    /// Each thing whose name starts at this token, or after the determiners that do.
    fn things_from(&self, start: usize, tapped: Option<&[usize]>) -> Vec<Thing> {
        let is_determiner = |&at: &usize| matches!(self.role(at), Some(Role::Determiner | Role::Quantifier));
        let first = start + (start..).take(3).take_while(is_determiner).count();
        let mut things = Vec::new();
        for end in first + 1..=self.tokens.len().min(first + MOST_WORDS) {
            let is_tapped = |at: usize| tapped.is_some_and(|tapped| tapped.contains(&at));
            if tapped.is_some() && !(first..end).all(is_tapped) {
                break;
            }
            if let Some((cost, tags)) = self.name(first..end) {
                let cost = if tapped.is_some() { 0 } else { cost };
                things.push(Thing { determiner: start..first, name: first..end, is_denied: false, tags, cost });
            }
        }
        things
    }

    /// The words that lead from one name of a list to the next.
    fn join_from(&self, start: usize) -> Join {
        let mut join = Join { end: start, ..Join::default() };
        while let Some(token) = self.tokens.get(join.end) {
            match token.role {
                Role::Joint(Joint::Comma) => join.has_comma = true,
                Role::Joint(Joint::And) => join.has_and = true,
                Role::Joint(Joint::Or) => join.has_or = true,
                Role::Joint(Joint::But) => join.is_contrast = true,
                Role::Joint(Joint::Except) if !join.is_denied => (join.is_contrast, join.is_denied) = (true, true),
                Role::Not if !join.is_denied && token.is("not no neither nor") => join.is_denied = true,
                Role::Hedge if token.is("both also even") && join.end > start => {}
                _ => break,
            }
            join.end += 1;
        }
        join
    }

    /// Every list that starts at this token. Of the long ones, only those that go as far as they can.
    pub fn lists_from(&self, start: usize, tapped: Option<&[usize]>) -> Vec<List> {
        let mut opening = self.join_from(start);
        if self.role(start) != Some(Role::Not) && self.joint(start) != Some(Joint::Except) {
            opening = Join { end: start, ..Join::default() };
        }
        opening.is_contrast |= start > 0 && self.joint(start - 1) == Some(Joint::But) && opening.is_denied;
        let (mut lists, mut joined) = (Vec::new(), Vec::<(Join, Thing)>::new());
        let mut join = opening;
        loop {
            let things = self.things_from(join.end, tapped);
            // A name inside a list runs to the next joining word.
            let goes_on = |thing: &&Thing| {
                let next = self.join_from(thing.name.end);
                next.end > thing.name.end
                    && (next.is_denied || !next.is_contrast)
                    && !self.things_from(next.end, tapped).is_empty()
            };
            let inner = things.iter().rfind(goes_on).cloned();
            let is_short = joined.len() < 3;
            for thing in things.into_iter().filter(|thing| is_short || inner.as_ref() != Some(thing)) {
                joined.push((join, thing));
                lists.push(list_of(start, &joined));
                joined.pop();
            }
            let Some(inner) = inner else { return lists };
            let next = self.join_from(inner.name.end);
            joined.push((join, inner));
            join = next;
        }
    }
}

/// "But not" reaches over the names that follow. If a verb is still to come, a comma ends it.
fn list_of(start: usize, joined: &[(Join, Thing)]) -> List {
    let denied = |commas_end_it: bool| {
        let (mut is_reaching, mut was_denied) = (false, false);
        let mut things = Vec::with_capacity(joined.len());
        for (join, thing) in joined {
            if join.is_contrast || (join.has_comma && commas_end_it) {
                is_reaching = join.is_contrast && join.is_denied;
            }
            was_denied = join.is_denied || is_reaching || (was_denied && join.has_or);
            // "Dogs or cats have fleas" does not say that both do.
            let cost = thing.cost + if join.has_or && !was_denied { cost::DOUBTFUL } else { 0 };
            things.push(Thing { is_denied: was_denied, cost, ..thing.clone() });
        }
        things
    };
    let things = denied(false);
    let mut cost = things.iter().map(|thing| thing.cost).sum();
    for (at, (join, _)) in joined.iter().enumerate().skip(1) {
        // "Lions, and zebras don't" is two clauses, where "lions, tigers, and zebras don't" is one.
        if join.has_comma && join.has_and && at == 1 {
            cost += cost::SLIGHT;
        }
    }
    let end = joined.last().map_or(start, |(_, thing)| thing.name.end);
    List { tokens: start..end, things, before_a_verb: denied(true), cost }
}
