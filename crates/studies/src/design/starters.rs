//! Designs to start from.

use induction::Pair;
use induction::limits::cut;
use induction::names::squash;

use super::{Design, MAX_CONDITIONS, MAX_ITEMS, MAX_NAME_CHARS};
use crate::dataset::Dataset;
use crate::stimuli::ClassicPair;
use crate::{Condition, Factor, Item, Observations, Part, Study, Task};

/// Why a study or a table cannot be a design.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StarterError {
    #[error("it holds no arguments")]
    NoArguments,
    #[error("a study may have {MAX_CONDITIONS} conditions of {MAX_ITEMS} items, and this has more")]
    TooLarge,
    #[error("the condition “{0}” has several cover stories; give each story a condition of its own")]
    SeveralStories(String),
    #[error("it mixes pairs with single arguments, and a study has one task")]
    SeveralTasks,
}

/// Items with the names of their conditions. Those that have none are sorted by their cover stories.
fn sorted(
    title: &str,
    task: Task,
    items: impl Iterator<Item = (Option<String>, Item)>,
) -> Result<Design, StarterError> {
    let mut conditions: Vec<Condition> = Vec::new();
    for (name, item) in items {
        if item.stimulus.pair().is_some() != (task == Task::Choice) {
            return Err(StarterError::SeveralTasks);
        }
        let story = item.stimulus.argument().context().cloned();
        let is_its_own =
            |group: &Condition| name.as_ref().map_or(group.instructions == story, |name| group.name == *name);
        let at = conditions.iter().position(is_its_own).unwrap_or(conditions.len());
        if at == conditions.len() {
            let letter = char::from(b'A' + at as u8).to_string();
            conditions.push(Condition::new(name.as_ref().unwrap_or(&letter), story.clone(), Vec::new()));
        }
        if conditions[at].instructions != story {
            return Err(StarterError::SeveralStories(cut(&conditions[at].name, MAX_NAME_CHARS)));
        }
        let item = Item::new(item.stimulus.map(|argument| argument.clone().with_context(None)), item.label);
        if !conditions[at].items.contains(&item) {
            conditions[at].items.push(item);
        }
        if at >= MAX_CONDITIONS || conditions[at].items.len() > MAX_ITEMS {
            return Err(StarterError::TooLarge);
        }
    }
    if conditions.is_empty() {
        return Err(StarterError::NoArguments);
    }
    Ok(Design::new(&cut(title, MAX_NAME_CHARS), task, conditions))
}

fn of_observations(title: &str, observations: &Observations) -> Result<Design, StarterError> {
    let items = &observations.items;
    let Some(trials) = &observations.trials else {
        return sorted(title, observations.task, items.iter().map(|observed| (None, observed.item.clone())));
    };
    let condition = trials.factors.iter().find(|factor| factor.is_condition);
    let labels = Design::label_column(observations);
    let item = |trial: usize| {
        let stimulus = items[trials.item_of_trial[trial] as usize].item.stimulus.clone();
        let name = condition.map(|factor| factor.label(factor.of_trial[trial] as usize).to_owned());
        let label = labels.map(|factor| factor.levels[factor.of_trial[trial] as usize].clone());
        (name, Item::new(stimulus, label.filter(|label| !label.is_empty())))
    };
    sorted(title, observations.task, (0..trials.len()).map(item))
}

impl Design {
    /// The pairs of Table 1, each with the property that Osherson's participants were told.
    pub fn classic(table1: &[ClassicPair]) -> Self {
        let with_property = |classic: &ClassicPair| {
            let [stronger, weaker] =
                classic.pair.arguments().map(|argument| argument.clone().with_property(classic.property.parse().ok()));
            Pair { stronger, weaker, ..classic.pair.clone() }
        };
        Self::of_pairs("Eleven pairs of arguments", &table1.iter().map(with_property).collect::<Vec<_>>())
    }

    /// Choices between these pairs, in one condition.
    pub fn of_pairs(title: &str, pairs: &[Pair]) -> Self {
        let items = pairs.iter().map(Item::choice).collect();
        Self::new(title, Task::Choice, vec![Condition::new("A", None, items)])
    }

    /// A study's items without its results. Of an effect, the controls are left out.
    pub fn of_study(study: &Study) -> Result<Self, StarterError> {
        let mut items = Vec::new();
        for (effect, condition) in
            study.effect.iter().flat_map(|effect| study.conditions.iter().map(move |one| (effect, one)))
        {
            for variation in effect.variations.iter().filter(|variation| !variation.is_control) {
                for (argument, level) in variation.arguments.iter().zip(&effect.levels) {
                    let item = Item { label: Some(level.clone()), ..Item::single(&condition.frame(argument)) };
                    items.push((Some(condition.name.clone()), item));
                }
            }
        }
        for part in &study.parts {
            items.extend(part.observations.items.iter().map(|observed| (None, observed.item.clone())));
        }
        sorted(&study.title, study.parts.first().map_or(Task::Rating, Part::task), items.into_iter())
    }

    /// The column that labels a table's items: one that is named so, or else the first that sorts them into groups.
    pub fn label_column(observations: &Observations) -> Option<&Factor> {
        let is_among = |factor: &Factor, names: &[&str]| names.contains(&squash(&factor.name).as_str());
        let mut others = observations.factors().iter().filter(|factor| !factor.is_condition);
        let groups_items = |factor: &&Factor| {
            let is_possible =
                !is_among(factor, &["context", "property", "set"]) && factor.levels.len() < observations.items.len();
            is_possible && observations.level_of_items(factor).is_some()
        };
        others.clone().find(|factor| is_among(factor, &["label", "phenomenon"])).or_else(|| others.find(groups_items))
    }

    /// A table's arguments or pairs, with their conditions, cover stories and labels.
    pub fn of_dataset(dataset: &Dataset) -> Result<Self, StarterError> {
        match dataset.observations() {
            Some(observations) => of_observations(&dataset.name, observations),
            None => Self::of_study(&Study::of(dataset)),
        }
    }
}
