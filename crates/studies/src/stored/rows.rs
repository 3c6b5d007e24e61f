//! The items of designs and studies, and the answers of runs.

use induction::{Answer, Argument, Category, Norms, Stimulus};
use serde::{Deserialize, Serialize};

use super::stored_as;
use crate::{Item, Observations, Observed, Part, Presentation, Published, Record, Task};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredItem {
    argument: Argument,
    /// The weaker argument of a choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    against: Option<Argument>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    result: Option<f64>,
}

impl StoredItem {
    pub fn of(stimulus: &Stimulus) -> Self {
        Self { argument: stimulus.argument().clone(), against: stimulus.weaker().cloned(), label: None, result: None }
    }

    pub fn observed(self) -> Observed {
        Observed::once(Item::new(Stimulus::of(self.argument, self.against), self.label), self.result)
    }
}

stored_as!(Item, StoredItem);

impl From<&Item> for StoredItem {
    fn from(item: &Item) -> Self {
        Self { label: item.label.clone(), ..Self::of(&item.stimulus) }
    }
}

impl TryFrom<StoredItem> for Item {
    type Error = &'static str;

    fn try_from(stored: StoredItem) -> Result<Self, Self::Error> {
        match stored.result {
            Some(_) => Err("an item has a result, though nobody has taken this study"),
            None => Ok(stored.observed().item),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    name: String,
    title: String,
    task: Task,
    #[serde(default)]
    experiment: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    domain: Option<Category>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Norms>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    stand_ins: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    split_half: Option<f64>,
    #[serde(default)]
    published: Vec<Published>,
    items: Vec<StoredItem>,
}

stored_as!(Part, StoredPart);

impl From<&Part> for StoredPart {
    fn from(part: &Part) -> Self {
        let Part { name, title, experiment, domain, source, stand_ins, published, observations } = part.clone();
        let stored = |observed: &Observed| StoredItem { result: observed.mean, ..StoredItem::from(&observed.item) };
        let items = observations.items.iter().map(stored).collect();
        let split_half = observations.split_half();
        Self {
            name,
            title,
            task: observations.task,
            experiment,
            domain,
            source,
            stand_ins,
            split_half,
            published,
            items,
        }
    }
}

impl From<StoredPart> for Part {
    fn from(stored: StoredPart) -> Self {
        let StoredPart { name, title, task, experiment, domain, source, stand_ins, split_half, published, items } =
            stored;
        let items = items.into_iter().map(StoredItem::observed).collect();
        let observations = Observations { given_split_half: split_half, ..Observations::new(task, items) };
        Self { name, title, experiment, domain, source, stand_ins, published, observations }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    argument: Argument,
    /// The argument that was shown as B.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    against: Option<Argument>,
    answer: Answer,
}

stored_as!(Record, StoredRecord);

impl From<&Record> for StoredRecord {
    fn from(record: &Record) -> Self {
        let Record { shown: Presentation { first, second }, answer } = record.clone();
        Self { argument: first, against: second, answer }
    }
}

impl From<StoredRecord> for Record {
    fn from(StoredRecord { argument, against, answer }: StoredRecord) -> Self {
        Self { shown: Presentation { first: argument, second: against }, answer }
    }
}
