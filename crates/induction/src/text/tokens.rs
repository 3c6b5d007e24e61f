//! Cuts text into words that keep their places, and gives each its role.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::lead_ins::lead_in;
use super::roles::{Joint, MOST_WORDS, Role, contracted, is_among, role_of};
use super::token::Token;
use super::word_classes::{Tag, WordClasses};
use crate::argument::agreement::GAP;
use crate::argument::category::ZERO_WIDTH_SPACE;

const TITLES: &str = "st dr mr mrs ms mt prof";
const SIGNS: [&str; 7] = ["-", "−", "–", "—", "¬", "~", "!"];
const QUOTES: &str = "\"“”„«»'‘’`*";
const BRACKETS: &str = "()[]{}";
/// The longest name that is looked up whole.
const MOST_NAME_WORDS: usize = 4;

/// Some text with its tokens.
pub(super) struct Text<'a> {
    pub typed: &'a str,
    pub tokens: Vec<Token>,
    pub classes: &'a WordClasses,
}

impl<'a> Text<'a> {
    pub fn new(typed: &'a str, classes: &'a WordClasses) -> Self {
        let mut text = Self { typed, tokens: Vec::new(), classes };
        for place in glued(typed, &pieces(typed)) {
            text.push(place);
        }
        text.settle_labels();
        text.merge_phrases();
        text.settle_roles();
        text.merge_lead_ins();
        text
    }

    /// The author's own words for some tokens.
    pub fn quote(&self, tokens: Range<usize>) -> &'a str {
        match &self.tokens[tokens] {
            [] => "",
            [only] => &self.typed[only.place.clone()],
            [first, .., last] => &self.typed[first.place.start..last.place.end],
        }
    }

    pub fn role(&self, at: usize) -> Option<Role> {
        self.tokens.get(at).map(|token| token.role)
    }

    pub fn joint(&self, at: usize) -> Option<Joint> {
        self.tokens.get(at)?.joint()
    }

    pub fn starts_a_clause(&self, at: usize) -> bool {
        at == 0 || self.joint(at - 1).is_some()
    }

    pub fn ends_a_clause(&self, at: usize) -> bool {
        at == self.tokens.len() || self.joint(at).is_some()
    }

    pub fn is_capitalised(&self, at: usize) -> bool {
        self.quote(at..at + 1).starts_with(char::is_uppercase)
    }

    fn token(&self, place: Range<usize>, spelling: &str) -> Token {
        let unlisted =
            if spelling.contains(char::is_alphanumeric) && !spelling.contains(GAP) { Role::Word } else { Role::Symbol };
        let role = role_of(spelling).unwrap_or(unlisted);
        Token { place, spelling: spelling.to_owned(), role, word: self.classes.word(spelling) }
    }

    fn push(&mut self, place: Range<usize>) {
        let spelling = self.typed[place.clone()].to_lowercase().replace('’', "'");
        let (before, after) = (&self.typed[..place.start], &self.typed[place.end..]);
        let follows_not = self.tokens.last().is_some_and(|last| last.role == Role::Not);
        let spellings = match spelling.as_str() {
            // In "not (zebras, cows)" nothing else says where the denial ends.
            "(" | "[" if follows_not => vec!["("],
            mark if QUOTES.contains(mark) || BRACKETS.contains(mark) || is_emoji(mark) => Vec::new(),
            arrow if arrow.ends_with('>') => vec![">"],
            "\r" | "\r\n" => vec!["\n"],
            "u" => vec!["you"],
            "r" if &self.typed[place.clone()] == "r" && !before.trim().is_empty() => vec!["are"],
            sign if SIGNS.contains(&sign) && is_a_sign(before, after) => vec!["+", "not"],
            word if is_slip_for_therefore(word) => vec!["therefore"],
            word => contracted(word).map_or(vec![word], Vec::from),
        };
        for spelling in spellings {
            self.tokens.push(self.token(place.clone(), spelling));
        }
    }

    fn spelling_of(&self, tokens: Range<usize>) -> String {
        self.tokens[tokens].iter().map(|token| token.spelling.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn merge(&mut self, tokens: Range<usize>, role: Role) {
        let place = self.tokens[tokens.start].place.start..self.tokens[tokens.end - 1].place.end;
        let merged = Token { role, ..self.token(place, &self.spelling_of(tokens.clone())) };
        self.tokens.splice(tokens, [merged]);
    }

    /// In text that starts with "1." or "P1:", such labels part its clauses, and "C:" marks the conclusion.
    fn settle_labels(&mut self) {
        let is_label = |token: &Token| {
            let number = token.spelling.trim_start_matches('p');
            let is_numbered = (1..=2).contains(&number.len()) && number.chars().all(|c| c.is_ascii_digit());
            (is_numbered || token.is("c")) && self.typed[token.place.end..].starts_with([':', '.', ')'])
        };
        let labels: Vec<usize> = (0..self.tokens.len()).filter(|&at| is_label(&self.tokens[at])).collect();
        if labels.first() != Some(&0) || labels.len() < 2 {
            return;
        }
        for at in labels {
            let is_conclusion = self.tokens[at].is("c");
            // "Vitamin C." ends a sentence.
            if !is_conclusion || self.typed[self.tokens[at].place.end..].starts_with(':') {
                self.tokens[at].role = Role::Joint(if is_conclusion { Joint::Therefore } else { Joint::Stop });
            }
        }
    }

    /// Makes one token of "as well as", and of a name that holds a small word: "fish and chips", "oil can".
    fn merge_phrases(&mut self) {
        let mut at = 0;
        while at < self.tokens.len() {
            for end in (at + 2..=self.tokens.len().min(at + MOST_WORDS.max(MOST_NAME_WORDS))).rev() {
                let has_small_word = self.tokens[at..end].iter().any(|token| token.role != Role::Word);
                let (phrase, place) = (self.spelling_of(at..end), self.tokens[at].place.start);
                let is_quoted = self.typed[..place].ends_with(['"', '“'])
                    && self.typed[self.tokens[end - 1].place.end..].starts_with(['"', '”'])
                    && self.tokens[at..end]
                        .iter()
                        .all(|token| matches!(token.role, Role::Word | Role::Joint(Joint::And)))
                    && self.quote(0..self.tokens.len()).len() > self.quote(at..end).len();
                let is_name = has_small_word && (is_quoted || self.classes.noun(&phrase).is_some());
                // "Dogs do too, as do cats" has no "as well".
                if let Some(role) = role_of(&phrase).or(is_name.then_some(Role::Word)) {
                    self.merge(at..end, role);
                    break;
                }
            }
            at += 1;
        }
    }

    /// The roles that depend on a word's neighbours.
    fn settle_roles(&mut self) {
        let mut at = 0;
        while at < self.tokens.len() {
            let (token, before) = (&self.tokens[at], at.checked_sub(1).and_then(|before| self.role(before)));
            let (is_last, follows_a_pause) = (self.ends_a_clause(at + 1), self.starts_a_clause(at));
            let is_letter = token.spelling.len() == 1 && token.spelling.starts_with(char::is_alphabetic);
            let is_tag = |end: usize| follows_a_pause && at > 0 && self.joint(end) == Some(Joint::Question);
            let role = match token.role {
                // "Vitamin A", but not "lions have a mane".
                role @ Role::Joint(Joint::Therefore) => role,
                _ if is_letter
                    && before == Some(Role::Word)
                    && (is_last || self.is_capitalised(at))
                    && !token.is("i") =>
                {
                    Role::Word
                }
                Role::Determiner if is_letter && is_last => Role::Word,
                Role::Determiner if token.is("these those") && (is_last || self.role(at + 1) == Some(Role::Hedge)) => {
                    Role::Pronoun
                }
                Role::Determiner if token.is("all") && matches!(before, Some(Role::Word)) && !self.names_next(at) => {
                    Role::Hedge
                }
                Role::Word
                    if token.is("right correct true innit") && is_last && at > 0 && before != Some(Role::Auxiliary) =>
                {
                    Role::Joint(Joint::Aside)
                }
                Role::Word if token.is("well say now") && follows_a_pause && (at == 0 || is_last) => {
                    Role::Joint(Joint::Aside)
                }
                Role::Joint(Joint::And) if token.is("plus") && is_last => Role::Word,
                // "So eventually all vehicles will."
                Role::Word if !is_last && self.opens_a_clause_as_an_adverb(at) => Role::Hedge,
                // "Zebra-" may be meant as a minus.
                Role::Joint(Joint::Dash) if at + 1 == self.tokens.len() => Role::Symbol,
                Role::Not if is_tag(at + 1) => Role::Joint(Joint::Aside),
                // "Don't they?"
                Role::Auxiliary
                    if is_tag(at + 3) && self.role(at + 1) == Some(Role::Not) && self.tokens[at + 2].is("they it") =>
                {
                    self.merge(at..at + 3, Role::Symbol);
                    Role::Joint(Joint::Aside)
                }
                role => role,
            };
            self.tokens[at].role = role;
            at += 1;
        }
    }

    fn opens_a_clause_as_an_adverb(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let follows_a_mark = at > 0 && matches!(self.joint(at - 1), Some(Joint::Therefore | Joint::Stop));
        let qualifies_next = self.tokens[at + 1].word.tags.has(Tag::Adjective);
        follows_a_mark && token.spelling.ends_with("ly") && token.word.tags.is_mere_adverb() && !qualifies_next
    }

    fn names_next(&self, at: usize) -> bool {
        self.tokens.get(at + 1).is_some_and(|next| {
            next.role == Role::Determiner
                || (next.role == Role::Word && (next.word.is_plural || !next.word.is_usual_verb()))
        })
    }

    /// Makes one joint of words about the reasoning: "I think", "does that mean that", "we all know".
    fn merge_lead_ins(&mut self) {
        let mut at = 0;
        while at < self.tokens.len() {
            if let Some((count, joint)) = lead_in(&self.tokens[at..], self.starts_a_clause(at)) {
                self.merge(at..at + count, Role::Joint(joint));
            }
            at += 1;
        }
    }
}

fn is_emoji(text: &str) -> bool {
    text.starts_with(|c: char| c >= '\u{1f000}' || ('\u{2600}'..='\u{2775}').contains(&c))
}

fn is_slip_for_therefore(word: &str) -> bool {
    word.starts_with("ther") && (7..=10).contains(&word.len()) && strsim::osa_distance(word, "therefore") <= 1
        || word == "therfor"
}

/// Whether a minus stands before a name, as in `lion + -zebra`, and is no dash between clauses.
fn is_a_sign(before: &str, after: &str) -> bool {
    let starts_a_name = |text: &str| text.starts_with(|c: char| c.is_alphabetic() || c == '(');
    let starts_an_entry = before.trim().is_empty() || before.trim_end_matches(' ').ends_with(['+', ',']);
    let is_apart = !before.ends_with(|c: char| c.is_alphanumeric() || ".?!".contains(c));
    (is_apart && starts_a_name(after)) || (starts_an_entry && starts_a_name(after.trim_start()))
}

/// The places of Unicode's words and marks. "Cats.Do" is three pieces, though Unicode keeps it whole.
fn pieces(typed: &str) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    for (start, piece) in typed.split_word_bound_indices() {
        let is_blank = |c: char| c == ZERO_WIDTH_SPACE || (c.is_whitespace() && !matches!(c, '\n' | '\r'));
        if piece.chars().all(is_blank) {
            continue;
        }
        let mut from = 0;
        for (at, mark) in piece.match_indices(['.', ':']) {
            let is_between_words = at > from + 1 && piece[at + 1..].starts_with(char::is_alphabetic);
            if is_between_words && !is_among(&piece[at + 1..], "com org net js") {
                pieces.extend([start + from..start + at, start + at..start + at + mark.len()]);
                from = at + mark.len();
            }
        }
        pieces.push(start + from..start + piece.len());
    }
    pieces
}

/// Joins the pieces of "blue-green", "M&M's", "Dr. Pepper", "mouse (computer)" and "-->".
fn glued(typed: &str, pieces: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while at < pieces.len() {
        let text = |ahead: usize| pieces.get(at + ahead).map_or("", |piece| &typed[piece.clone()]);
        let touches =
            |ahead: usize| pieces.get(at + ahead).is_some_and(|next| next.start == pieces[at + ahead - 1].end);
        let is_word = |text: &str| text.starts_with(char::is_alphanumeric);
        let is_open = |text: &str| is_word(text) && role_of(&text.to_lowercase()).is_none();
        let last = words.last().map_or("", |last| &typed[last.clone()]);
        let is_attached = words.last().is_some_and(|last| last.end == pieces[at].start);
        let is_first_word = words.len() < 2 || !is_open(&typed[words[words.len() - 2].clone()]);
        let is_initial = last.len() == 1
            && last.starts_with(char::is_alphabetic)
            && is_open(last)
            && is_first_word
            && text(1).len() > 2
            && !"xp".contains(&last.to_lowercase());
        let taken = match text(0) {
            "-" | "=" | ">" | "—" | "–" if is_attached && last.ends_with(['-', '=', '—', '–']) => 1,
            "-" | "‑" if is_attached && is_word(last) && touches(1) && is_word(text(1)) => 2,
            "&" if is_attached && last.len() <= 2 && touches(1) && is_word(text(1)) => 2,
            "." if is_attached && is_open(text(1)) && (is_initial || is_among(&last.to_lowercase(), TITLES)) => 2,
            number if is_attached && last == "-" && number.starts_with(|c: char| c.is_ascii_digit()) => 1,
            "%" | "°" if is_attached && is_word(last) => 1,
            "(" if is_open(last) && is_open(text(1)) && text(2) == ")" => 3,
            _ => 0,
        };
        match words.last_mut().filter(|_| taken > 0) {
            Some(last) => last.end = pieces[at + taken - 1].end,
            None => words.push(pieces[at].clone()),
        }
        at += taken.max(1);
    }
    words
}
