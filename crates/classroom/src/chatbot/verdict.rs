//! What a few words say the answer is, and how plainly they say it.

use super::words::{is_any, starts_with_any, without};

/// What an answer may be. Either way it is a number from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// One of the first so many letters.
    Letters(u8),
    /// A whole number from 1 to this.
    Scale(u8),
}

/// From the least telling to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Plainness {
    /// "B, since…", which may also be the start of a discussion of B.
    Leading,
    /// "I would choose B."
    Stated,
    /// "Answer: B", or just "B".
    Bare,
}

/// The answer is `None` where the reply hedges, or leaves the scale.
pub(super) type Verdict = (Plainness, Option<u8>);

const LABELS: [&str; 10] =
    ["answer", "choice", "rating", "score", "verdict", "winner", "stronger", "better", "strength", "overall"];
/// A score for one of these is not the argument's.
const ASPECTS: [&str; 4] = ["similarity", "coverage", "typicality", "diversity"];
/// Words after which a line may take back what it said.
const TURNS: [&str; 9] = ["but", "though", "although", "however", "yet", "actually", "wait", "instead", "overall"];
const VERBS: [&str; 11] =
    ["choose", "pick", "select", "say", "rate", "give", "prefer", "favor", "favour", "favors", "favours"];
const HEDGES: [&str; 11] =
    ["tie", "tied", "equal", "equally", "neither", "both", "either", "unclear", "unsure", "none", "depends"];
const DOUBTS: [&str; 13] =
    ["not", "never", "if", "might", "may", "could", "whether", "unless", "some", "people", "although", "while", "?"];
const STRONGER: [&str; 5] = ["stronger", "better", "wins", "strongest", "convincing"];
const TOWARD_STRONGER: [&str; 14] = [
    "is", "seems", "provides", "gives", "offers", "the", "a", "much", "slightly", "clearly", "somewhat", "more",
    "likely", "probably",
];
const PAUSES: [&str; 8] = [".", ",", ";", ":", "-", "(", ")", "!"];

fn is_numeral(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

impl Format {
    /// The highest answer.
    pub fn highest(self) -> u8 {
        let (Self::Letters(highest) | Self::Scale(highest)) = self;
        highest
    }

    /// An answer as the prompt asks for it.
    pub fn spell(self, answer: u8) -> String {
        match self {
            Self::Letters(_) => char::from(b'@'.saturating_add(answer)).to_string(),
            Self::Scale(_) => answer.to_string(),
        }
    }

    /// The outer `None` is for a word that is no attempt at an answer.
    fn value_of(self, word: &str) -> Option<Option<u8>> {
        let is_allowed = |answer: &u8| (1..=self.highest()).contains(answer);
        match (self, word.as_bytes()) {
            (Self::Letters(_), &[letter @ b'A'..=b'Z']) => Some(letter - b'@').filter(is_allowed).map(Some),
            (Self::Scale(_), _) if is_numeral(word) => Some(word.parse().ok().filter(is_allowed)),
            _ => None,
        }
    }

    /// The answer that the words start with, and what follows it. "A or B" and "5/10" are no answers.
    fn answer_at(self, words: &[String]) -> Option<(Option<u8>, &[String])> {
        // Arguments to rate have numbers, so "Argument 2" is no rating.
        let titles: &[&str] = if matches!(self, Self::Letters(_)) { &["argument", "option", "("] } else { &["("] };
        let (first, mut rest) = without(words, titles).split_first()?;
        let is_alone = without(rest, &[".", ")"]).is_empty();
        let mut answer = self.value_of(&if is_alone { first.to_ascii_uppercase() } else { first.clone() })?;
        let over = without(without(rest, &["("]), &["/", "out", "of"]);
        let is_fraction = starts_with_any(without(rest, &["("]), &["/", "out"]);
        if let (Self::Scale(highest), true, Some((top, after))) = (self, is_fraction, over.split_first()) {
            (answer, rest) = (answer.filter(|_| top.parse() == Ok(highest)), after);
        }
        let joiners = ["or", "and", "to", "vs", "/", "-", "=", "&", ",", "(", "maybe", "perhaps", "argument"];
        let second = without(rest, &joiners);
        let is_another = second.first().is_some_and(|word| self.value_of(word).is_some())
            && second.len() < rest.len()
            && (second.len() == 1
                || starts_with_any(&second[1..], &PAUSES)
                || !starts_with_any(rest, &PAUSES)
                || is_numeral(&second[0]));
        let is_in_doubt = is_another || starts_with_any(rest, &["?", "%"]);
        Some(if is_in_doubt { (None, &[]) } else { (answer, rest) })
    }

    /// An answer with nothing beside it.
    pub(super) fn bare(self, words: &[String]) -> Option<Option<u8>> {
        let hedge = without(words, &["it's", "a", "about"]);
        let is_hedge = hedge.len() <= 4 && starts_with_any(hedge, &HEDGES);
        if is_hedge || words.concat().eq_ignore_ascii_case("n/a") {
            return Some(None);
        }
        // "Argument A:" heads a discussion of A.
        let is_all = |rest: &[String]| without(rest, &PAUSES).is_empty() && !starts_with_any(rest, &[":"]);
        self.answer_at(words).filter(|(_, rest)| is_all(rest)).map(|(answer, _)| answer)
    }

    /// An answer that a pause or a reason follows, so that "A robin…" is none.
    fn leading(self, words: &[String]) -> Option<Option<u8>> {
        let ends_there = |rest: &[String]| {
            rest.is_empty() || starts_with_any(rest, &PAUSES) || starts_with_any(rest, &["because", "since"])
        };
        self.bare(words).or_else(|| Some(self.answer_at(words).filter(|(_, rest)| ends_there(rest))?.0))
    }

    /// "A (robins) against B (penguins)" and "A, with robins, is weaker" start with A, and do not choose it.
    fn weighs_both(self, words: &[String]) -> bool {
        let introduces = |three: &[String]| {
            !is_any(&three[0], &["than", "over", "unlike"])
                && self.value_of(&three[1]).is_some()
                && is_any(&three[2], &[":", "("])
        };
        let after_first = without(words, &["argument", "option", "("]);
        let faulted = |at: usize| words[..at].iter().rfind(|word| self.value_of(word).is_some());
        let has_fault =
            words.iter().position(|word| is_any(word, &["weaker", "worse"])).map(faulted) == Some(after_first.first());
        matches!(self, Self::Letters(_)) && (has_fault || after_first.windows(3).any(introduces))
    }

    /// "A is tempting, but B…" names two answers and turns between them. Which one it ends on is for a person to say.
    fn wavers(self, words: &[String]) -> bool {
        let is_of_the_scale = |at: usize| at > 0 && is_any(&words[at - 1], &["/", "of", "to", "than"]);
        let mut named =
            (0..words.len()).filter(|&at| !is_of_the_scale(at)).filter_map(|at| self.value_of(&words[at])?);
        let first = named.next();
        named.any(|other| Some(other) != first) && words.iter().any(|word| is_any(word, &TURNS))
    }

    /// The verdict that starts at this word of a sentence, if one does.
    fn cued(self, sentence: &[String], at: usize) -> Option<Verdict> {
        let (word, rest) = (&sentence[at], &sentence[at + 1..]);
        let after_label = without(rest, &["argument", "one"]);
        if is_any(word, &LABELS) && starts_with_any(after_label, &[":", "=", "is", "→"]) {
            let answer = self.leading(without(after_label, &[":", "=", "is", "→"]))?;
            return Some((
                if starts_with_any(after_label, &["is"]) { Plainness::Stated } else { Plainness::Bare },
                answer,
            ));
        }
        let stated = if word == "→" {
            self.bare(rest)
        } else if is_any(word, &VERBS) {
            let mut object = without(rest, &["it", "this", "argument", "as", "about"]);
            if matches!(self, Self::Scale(_)) {
                object = without(object, &["a", "an"]);
            }
            self.leading(object)
        } else if matches!(self, Self::Scale(_)) {
            let is_fraction = is_numeral(word) && starts_with_any(rest, &["/", "out"]);
            let is_an_aspect = at > 1 && is_any(&sentence[at - 2], &ASPECTS);
            let is_a_range = at > 1 && is_numeral(&sentence[at - 2]) && is_any(&sentence[at - 1], &["or", "to", "-"]);
            let (answer, _) = self.answer_at(&sentence[at..]).filter(|_| is_fraction && !is_an_aspect)?;
            Some(answer.filter(|_| !is_a_range))
        } else {
            let is_subject = at == 0 || !is_any(&sentence[at - 1], &["than", "or", "nor", "and", "of", "over", "with"]);
            let is_praised = starts_with_any(without(rest, &TOWARD_STRONGER), &STRONGER);
            // "A stronger case…" starts with an article.
            let has_verb = starts_with_any(rest, &["is", "seems", "provides", "gives", "offers", "wins"]);
            self.value_of(word).filter(|_| is_subject && is_praised && has_verb)
        };
        Some((Plainness::Stated, stated?))
    }

    /// Every verdict in the words of one line. `may_lead` holds right after a question's number.
    pub(super) fn verdicts(self, words: &[String], may_lead: bool) -> Vec<Verdict> {
        /// No real sentence is longer, and the search takes the square of its length.
        const MAX_SENTENCE: usize = 120;
        if let Some(answer) = self.bare(words) {
            return vec![(Plainness::Bare, answer)];
        }
        let mut verdicts: Vec<Verdict> = Vec::new();
        // "B: Penguins have…" under "A: Robins have…" shows that the reply only repeats the question.
        let is_labelled = matches!(self, Self::Letters(_)) && self.leading(words).is_some();
        if may_lead || is_labelled {
            verdicts.extend(
                self.leading(words)
                    .map(|answer| (Plainness::Leading, answer.filter(|_| may_lead && !self.weighs_both(words)))),
            );
        }
        for sentence in words.split_inclusive(|word| is_any(word, &[".", "!", "?"])) {
            let is_doubt = |word: &String| is_any(word, &DOUBTS) || word.to_lowercase().ends_with("n't");
            let is_question = sentence.last().is_some_and(|word| word == "?");
            for at in (0..sentence.len()).filter(|_| sentence.len() <= MAX_SENTENCE && !is_question) {
                let is_sure =
                    |(plainness, _): &Verdict| *plainness == Plainness::Bare || !sentence[..at].iter().any(is_doubt);
                verdicts.extend(self.cued(sentence, at).filter(is_sure));
            }
        }
        if self.wavers(words) {
            for verdict in verdicts.iter_mut().filter(|(plainness, _)| *plainness != Plainness::Bare) {
                *verdict = (Plainness::Leading, None);
            }
        }
        verdicts
    }
}
