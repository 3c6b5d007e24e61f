//! Items, with what was said of each: single trials, or only the means that a paper gives.

mod groups;
mod means;
mod publication;
mod reliability;
pub(crate) mod scale;
pub(crate) mod trials;

use std::sync::Arc;

use induction::{Argument, Kind, Pair, Preference, Reasoner, Responses, Score, Stimulus};

use self::means::tied_means;
use self::trials::Trials;
use crate::{Item, Task};

/// An item with its result.
#[derive(Debug, Clone, PartialEq)]
pub struct Observed {
    pub item: Item,
    /// The mean rating, or the preference for the stronger argument, from 0 to 1.
    pub mean: Option<f64>,
    /// How many answers the mean is over.
    pub count: usize,
}

impl Observed {
    /// A result of which nothing more is known.
    pub fn once(item: Item, mean: Option<f64>) -> Self {
        Self { item, mean, count: usize::from(mean.is_some()) }
    }
}

/// One reasoner's answers in one task. Items that nobody has answered are here too, with no mean.
#[derive(Debug, Clone, PartialEq)]
pub struct Observations {
    pub kind: Kind,
    pub task: Task,
    /// Pairs if the task is a choice, and else single arguments.
    pub items: Vec<Observed>,
    /// The correlation between two halves of the participants, where it came in place of their trials.
    pub given_split_half: Option<f64>,
    pub trials: Option<Arc<Trials>>,
}

impl Observations {
    /// People's results, without their trials.
    pub fn new(task: Task, items: Vec<Observed>) -> Self {
        Self { kind: Kind::People, task, items, given_split_half: None, trials: None }
    }

    /// Items that nobody has answered.
    pub fn unanswered(task: Task, items: impl IntoIterator<Item = Item>) -> Self {
        Self::new(task, items.into_iter().map(|item| Observed::once(item, None)).collect())
    }

    /// Arguments that nobody has rated.
    pub fn of_arguments<'a>(arguments: impl IntoIterator<Item = &'a Argument>) -> Self {
        Self::unanswered(Task::Rating, arguments.into_iter().map(Item::single))
    }

    /// Trials, which refer to `items` by place.
    pub fn of_trials(kind: Kind, task: Task, items: Vec<Item>, trials: Trials) -> Self {
        let items = averaged(items, &trials, |_| true);
        Self { kind, task, items, given_split_half: None, trials: Some(Arc::new(trials)) }
    }

    pub fn stimuli(&self) -> impl Iterator<Item = &Stimulus> + Clone {
        self.items.iter().map(|observed| &observed.item.stimulus)
    }

    /// Every argument, both of a pair included.
    pub fn arguments(&self) -> impl Iterator<Item = &Argument> + Clone {
        self.stimuli().flat_map(Stimulus::arguments)
    }

    pub fn pairs(&self) -> impl Iterator<Item = &Pair> + Clone {
        self.stimuli().filter_map(Stimulus::pair)
    }

    /// Each stimulus that has a mean, with it.
    pub fn means(&self) -> impl Iterator<Item = (&Stimulus, f64)> + Clone {
        self.items.iter().filter_map(|observed| Some((&observed.item.stimulus, observed.mean?)))
    }

    /// An item's mean on the scale that its answers were given on.
    pub fn mean_as_given(&self, item: usize) -> Option<f64> {
        let mean = self.items.get(item)?.mean?;
        Some(self.trials.as_ref().map_or(mean, |trials| trials.on_scale(mean)))
    }

    pub fn is_answered(&self) -> bool {
        self.means().next().is_some()
    }

    /// The arguments that a table of mean ratings left blank.
    pub(crate) fn unanswered_without_trials(&self) -> impl Iterator<Item = &Argument> {
        let are_means = self.trials.is_none() && self.task != Task::Choice && self.is_answered();
        self.items.iter().filter(move |one| are_means && one.mean.is_none()).map(|one| one.item.stimulus.argument())
    }

    /// Whether each trial is a plain pick of one side, as against a preference by degrees.
    pub fn are_picks(&self) -> bool {
        let is_end = |rating: &f64| *rating == 0.0 || *rating == 1.0;
        let only_ends = |trials: &Arc<Trials>| trials.rating_of_trial.iter().flatten().all(is_end);
        self.task == Task::Choice && self.trials.as_ref().is_some_and(only_ends)
    }

    pub fn responses(&self, reasoner: Reasoner) -> Responses {
        let mut responses = Responses::new(reasoner);
        self.add_to(&mut responses);
        responses
    }

    pub(crate) fn add_to(&self, responses: &mut Responses) {
        for (stimulus, mean) in self.means() {
            match stimulus {
                Stimulus::Single(argument) => responses.insert(argument.clone(), Score::Strength(mean)),
                Stimulus::Pair(pair) => responses.observe(pair, Preference::observed(mean)),
            }
        }
    }

    /// What it holds, in a few words.
    pub fn summary(&self) -> String {
        let answers: usize = self.items.iter().map(|observed| observed.count).sum();
        let answered = self.means().count();
        match self.task {
            Task::Choice => format!("{} pairs of arguments", self.items.len()),
            _ if answered == 0 => format!("{} arguments", self.items.len()),
            Task::Rating => format!("{answers} ratings of {answered} arguments"),
            Task::Ranking => format!("{answers} ranks of {answered} arguments"),
        }
    }
}

/// Each item with its mean over the trials that count.
fn averaged(items: Vec<Item>, trials: &Trials, counts: impl Fn(usize) -> bool) -> Vec<Observed> {
    let mut ratings = vec![Vec::new(); items.len()];
    for trial in (0..trials.len()).filter(|&trial| counts(trial)) {
        ratings[trials.item_of_trial[trial] as usize].extend(trials.rating_of_trial[trial]);
    }
    let sizes: Vec<usize> = ratings.iter().map(Vec::len).collect();
    let mut observed = Vec::with_capacity(items.len());
    for ((item, mean), count) in items.into_iter().zip(tied_means(ratings.into_iter())).zip(sizes) {
        observed.push(Observed { item, mean, count });
    }
    observed
}
