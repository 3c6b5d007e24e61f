//! Ratings that a language model writes: repeated ones with their spread, and ones of similarity.

use crate::stats::Sample;
use crate::{Answer, Category, Question, Reading, Score, capitalise};

/// Several replies to one question that asks for a rating.
#[derive(Debug, Clone, PartialEq)]
pub struct RepeatedRating {
    pub asked: usize,
    /// Of the replies that can be read, from 0 to 1.
    pub readable: Option<Sample>,
    /// Their mean, or why the first reply gives none.
    pub score: Score,
}

impl RepeatedRating {
    pub fn of<'a>(replies: impl IntoIterator<Item = &'a Answer>) -> Self {
        let scores: Vec<Score> = replies.into_iter().map(|reply| reply.score(Reading::Rating)).collect();
        let readable = Sample::of(&scores.iter().filter_map(Score::strength).collect::<Vec<_>>());
        let score = readable.map(|sample| Score::Strength(sample.mean)).or_else(|| scores.first().cloned());
        Self {
            asked: scores.len(),
            readable,
            score: score.unwrap_or_else(|| Score::Missing("nothing was asked".to_owned())),
        }
    }

    /// The number of replies that can be read.
    pub fn count(&self) -> usize {
        self.readable.map_or(0, |sample| sample.n)
    }

    pub fn sd(&self) -> Option<f64> {
        self.readable?.sd
    }

    /// Why there is no mean, or how many replies it leaves out.
    pub fn note(&self) -> Option<String> {
        let unread = self.asked - self.count();
        self.score
            .note()
            .or_else(|| (unread > 0).then(|| format!("{unread} of {} replies could not be read", self.asked)))
    }
}

impl Question {
    /// Asks how similar two things are, from 0 to 100, in both orders.
    pub fn of_similarity(one: &Category, other: &Category) -> [Self; 2] {
        [(one, other), (other, one)].map(|(first, second)| Self::Reply {
            message: format!(
                "Rate how similar two kinds of thing are, from 0 (not similar at all) to 100 (as similar as can be). \
                 Think if you need to, then write only the number on a last line of its own.\nKinds: {} and {}.",
                capitalise(&first.plural()),
                second.plural()
            ),
            cue: "\nAnswer:".to_owned(),
        })
    }
}
