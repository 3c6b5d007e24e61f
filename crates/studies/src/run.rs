//! A run: one language model's raw answers to a set of stimuli.

use std::collections::BTreeMap;

use induction::stats::mean;
use induction::stored::Stored;
use induction::{
    Answer, Argument, Kind, Origin, Pair, Preference, Question, Reading, Reasoner, RepeatedRating, Responses, Score,
    Setup,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::Stimuli;

/// One thing to ask: an argument, or for the `choice` prompt two of them in the order shown, as A and B.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Presentation {
    pub first: Argument,
    pub second: Option<Argument>,
}

impl Presentation {
    pub fn alone(argument: &Argument) -> Self {
        Self { first: argument.clone(), second: None }
    }

    fn arguments(&self) -> impl Iterator<Item = &Argument> {
        std::iter::once(&self.first).chain(&self.second)
    }
}

/// What a model was shown, with its answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub shown: Presentation,
    pub answer: Answer,
}

/// The file that the page and the program both read and write. It may be unfinished.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The version of Sesamoid that asked.
    pub program: String,
    pub setup: Setup,
    pub stimuli: Stimuli,
    pub answers: Vec<Record>,
}

/// An answer to an argument that the run does not ask.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("an answer came for \"{0}\", which this run does not ask")]
pub struct UnaskedError(Argument);

/// How one run's answers compare with another's to the same arguments.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Agreement {
    pub compared: usize,
    pub differing: usize,
}

impl Stored for Run {
    const FORMAT: &'static str = "sesamoid-run";
    const VERSION: u32 = 4;

    fn version_needed(&self) -> u32 {
        let arguments = || {
            let answered = self.answers.iter().flat_map(|record| record.shown.arguments());
            self.stimuli.pairs.iter().flat_map(Pair::arguments).chain(&self.stimuli.sampled).chain(answered)
        };
        if arguments().any(Argument::has_own_wording) {
            return 4;
        }
        // An earlier release would take the last rating for the only one.
        if !self.repeated_ratings().is_empty() {
            return 3;
        }
        if self.setup.prompt.is_plain() && arguments().all(Argument::is_plain) { 1 } else { 2 }
    }
}

impl Run {
    /// A run with no answers yet.
    pub fn new(setup: Setup, stimuli: Stimuli) -> Self {
        Self { program: env!("CARGO_PKG_VERSION").to_owned(), setup, stimuli, answers: Vec::new() }
    }

    /// What has not been answered yet, once each. The `choice` prompt asks every pair in both orders.
    pub fn remaining(&self) -> Vec<Presentation> {
        let trials: Vec<(&Argument, Option<&Argument>)> = if self.setup.prompt.reading() == Reading::Choice {
            self.stimuli
                .all_pairs()
                .flat_map(|pair| [(&pair.stronger, Some(&pair.weaker)), (&pair.weaker, Some(&pair.stronger))])
                .collect()
        } else {
            self.stimuli.arguments().into_iter().map(|argument| (argument, None)).collect()
        };
        let mut asked: FxHashSet<_> =
            self.answers.iter().map(|record| (&record.shown.first, record.shown.second.as_ref())).collect();
        let open = trials.into_iter().filter(|&trial| asked.insert(trial));
        open.map(|(first, second)| Presentation { first: first.clone(), second: second.cloned() }).collect()
    }

    pub fn question(&self, shown: &Presentation) -> Question {
        self.setup.prompt.ask_choice(&shown.first, shown.second.as_ref().unwrap_or(&shown.first))
    }

    pub fn record(&mut self, shown: Presentation, answer: Answer) {
        self.answers.push(Record { shown, answer });
    }

    /// Files each answer under its own argument, however late, often or out of order it comes. The first one stays.
    pub fn file(&mut self, answers: &[(Argument, Answer)]) -> Result<(), UnaskedError> {
        let asked: FxHashSet<&Argument> = self.stimuli.arguments().into_iter().collect();
        if let Some((stranger, _)) = answers.iter().find(|(argument, _)| !asked.contains(argument)) {
            return Err(UnaskedError(stranger.clone()));
        }
        for (argument, answer) in answers {
            if self.answer(argument).is_none() {
                self.record(Presentation::alone(argument), answer.clone());
            }
        }
        Ok(())
    }

    /// Whether the page of release 0.1.0, which could file answers under the wrong arguments, may have made it.
    pub fn may_be_misfiled(&self) -> bool {
        // That page asked neither for choices nor GPT-3.
        self.program == "0.1.0" && self.setup.prompt.reading() != Reading::Choice && self.setup.label() != "GPT-3"
    }

    /// Compares the strengths of the arguments that both runs answered.
    pub fn agreement(&self, other: &Self) -> Agreement {
        /// What two processors' arithmetic can differ by.
        const TOLERANCE: f64 = 0.002;
        let (ours, theirs) = (self.responses(Origin::Recorded), other.responses(Origin::Recorded));
        let value = |score: &Score| score.log_odds().or(score.strength());
        let mut agreement = Agreement::default();
        for argument in ours.arguments() {
            let (Some(one), Some(another)) = (ours.score(argument), theirs.score(argument)) else { continue };
            agreement.compared += 1;
            agreement.differing += usize::from(match (value(one), value(another)) {
                (Some(one), Some(another)) => (one - another).abs() > TOLERANCE,
                (one, another) => one != another,
            });
        }
        agreement
    }

    /// The raw answer to one argument.
    pub fn answer(&self, argument: &Argument) -> Option<&Answer> {
        self.answers
            .iter()
            .find(|record| record.shown.second.is_none() && record.shown.first == *argument)
            .map(|record| &record.answer)
    }

    /// Each argument that was rated more than once, in alphabetical order.
    pub fn repeated_ratings(&self) -> Vec<(&Argument, RepeatedRating)> {
        let mut replies = BTreeMap::<&Argument, Vec<&Answer>>::new();
        for record in self.answers.iter().filter(|_| self.setup.prompt.reading() == Reading::Rating) {
            replies.entry(&record.shown.first).or_default().push(&record.answer);
        }
        replies.retain(|_, replies| replies.len() > 1);
        replies.into_iter().map(|(argument, replies)| (argument, RepeatedRating::of(replies))).collect()
    }

    /// The scores and preferences that the raw answers give.
    pub fn responses(&self, origin: Origin) -> Responses {
        let mut responses = Responses::new(Reasoner::new(&self.setup.label(), Kind::Language, origin));
        let mut choices = FxHashMap::default();
        for record in &self.answers {
            match &record.shown.second {
                None => responses.insert(record.shown.first.clone(), record.answer.score(self.setup.prompt.reading())),
                Some(against) => drop(choices.insert((&record.shown.first, against), record.answer.chose_first())),
            }
        }
        for (argument, rating) in self.repeated_ratings() {
            responses.insert(argument.clone(), rating.score);
        }
        for pair in self.stimuli.all_pairs() {
            let chose_first = |first, second| choices.get(&(first, second)).copied().flatten();
            // One order alone would mistake a liking for A for a preference.
            if let Some((as_a, weaker_as_a)) =
                chose_first(&pair.stronger, &pair.weaker).zip(chose_first(&pair.weaker, &pair.stronger))
            {
                responses.observe(pair, Preference::observed(f64::from(u8::from(as_a) + u8::from(!weaker_as_a)) / 2.0));
            }
        }
        responses
    }

    /// How many answers give neither a strength nor a choice.
    pub fn unusable(&self) -> usize {
        let is_unusable = |record: &&Record| match record.shown.second {
            None => record.answer.score(self.setup.prompt.reading()).strength().is_none(),
            Some(_) => record.answer.chose_first().is_none(),
        };
        self.answers.iter().filter(is_unusable).count()
    }

    /// The share of readable choices that picked A. It is 0.5 for a model with no position bias.
    pub fn position_bias(&self) -> Option<f64> {
        let choices = self.answers.iter().filter(|record| record.shown.second.is_some());
        mean(choices.filter_map(|record| record.answer.chose_first()).map(f64::from))
    }

    /// The run without what tells of the computer that made it.
    #[must_use]
    pub fn for_publication(&self) -> Self {
        Self { setup: self.setup.for_publication(), ..self.clone() }
    }

    /// The run cut down to Table 1 and the ranked arguments.
    #[must_use]
    pub fn classic_part(&self) -> Self {
        let classic: FxHashSet<&Argument> = crate::bundled::classic_arguments().collect();
        let is_classic = |record: &&Record| record.shown.arguments().all(|argument| classic.contains(argument));
        Self {
            program: self.program.clone(),
            setup: self.setup.clone(),
            stimuli: Stimuli { classic: self.stimuli.classic, ..Stimuli::default() },
            answers: self.answers.iter().filter(is_classic).cloned().collect(),
        }
    }
}
