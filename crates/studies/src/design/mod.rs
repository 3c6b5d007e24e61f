//! A study that a student or a teacher designs: its task, its conditions and their items.

mod classes;
mod short;
mod starters;

use induction::limits::cut;
use induction::names::squash;
use induction::stored::Stored;
use induction::{Argument, Category, Context, Property, Stimulus};
use serde::{Deserialize, Serialize};

use crate::{Condition, Item, Observations, Part, Study, Task};

pub use self::short::{FRESH_TITLE, fresh_pairs, sample_of};
pub use self::starters::StarterError;

/// Conditions in one study.
pub const MAX_CONDITIONS: usize = 4;
/// Arguments to rate, or pairs to choose from, in one condition.
pub const MAX_ITEMS: usize = 60;
/// Arguments in one ranking.
pub const MAX_RANKED: usize = 12;
/// Premises in an argument that a person must read.
pub const MAX_SHOWN_PREMISES: usize = 10;
/// Things whose similarities are rated. The pairs grow with its square.
pub const MAX_COMPARED: usize = 20;
/// Characters in a title, a condition's name or a label.
pub const MAX_NAME_CHARS: usize = 60;
/// Arguments and similarities are rated from 1 to this.
pub const SCALE: u8 = 7;

/// What participants agree to, unless the author writes another text. Links rely on it, so it must not change.
pub const CONSENT: &str = "This is a class exercise on how people reason. Taking part is up to you, and you can stop at \
    any time. Only your answers are recorded, under a random number. They will be pooled with other people's and may be \
    shown to the class.";

/// A study before anyone has taken it. It may be unfinished: see [`Design::faults`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub title: String,
    pub task: Task,
    /// For the arguments that name none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub property: Option<Property>,
    /// In place of [`CONSENT`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub consent: Option<Context>,
    /// Whether participants also rate how alike the study's things are.
    #[serde(default)]
    pub rates_similarities: bool,
    /// The fewest people expected, for whom the similarity ratings are dealt. Without it, each rates at most 30 pairs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub people: Option<u16>,
    /// Things with their classes, where those are not the ones that the arguments imply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<(Category, Category)>,
    pub conditions: Vec<Condition>,
}

impl Stored for Design {
    const FORMAT: &'static str = "sesamoid-design";
    const VERSION: u32 = 2;

    fn version_needed(&self) -> u32 {
        let mut texts = self.conditions.iter().flat_map(|condition| &condition.instructions).chain(&self.consent);
        let has_lines = texts.any(|text| text.text().contains('\n'));
        let has_wording = self.arguments().any(Argument::has_own_wording)
            || self.property.as_ref().is_some_and(Property::is_new_in_form);
        if has_lines || has_wording || self.people.is_some() || !self.classes.is_empty() { 2 } else { 1 }
    }
}

impl Design {
    /// With no conditions given, it has one that is empty.
    pub fn new(title: &str, task: Task, mut conditions: Vec<Condition>) -> Self {
        if conditions.is_empty() {
            conditions.push(Condition::new("A", None, Vec::new()));
        }
        Self {
            title: title.to_owned(),
            task,
            property: None,
            consent: None,
            rates_similarities: false,
            people: None,
            classes: Vec::new(),
            conditions,
        }
    }

    pub fn consent_text(&self) -> &str {
        self.consent.as_ref().map_or(CONSENT, Context::text)
    }

    /// A condition's items as a reasoner meets them: with the study's property, and under the instructions.
    pub fn framed(&self, condition: &Condition) -> Vec<Item> {
        let frame = |argument: &Argument| {
            let property = argument.property().or(self.property.as_ref()).cloned();
            condition.frame(argument).with_property(property)
        };
        condition.items.iter().map(|item| item.map(frame)).collect()
    }

    /// Every argument of every condition, both of a pair included.
    pub fn arguments(&self) -> impl Iterator<Item = &Argument> + Clone {
        let items = self.conditions.iter().flat_map(|condition| &condition.items);
        items.flat_map(|item| item.stimulus.arguments())
    }

    /// The things that it names, without the classes, in the order first met.
    pub fn species(&self) -> Vec<&Category> {
        let mut species = Vec::new();
        for word in self.arguments().flat_map(Argument::categories) {
            if !species.contains(&word) && !self.is_class(word) {
                species.push(word);
            }
        }
        species
    }

    /// Changes the task and keeps every argument: pairs are split up, or neighbours are paired.
    pub fn set_task(&mut self, task: Task) {
        let was_choice = std::mem::replace(&mut self.task, task) == Task::Choice;
        if was_choice == (task == Task::Choice) {
            return;
        }
        for condition in &mut self.conditions {
            let items = std::mem::take(&mut condition.items);
            if was_choice {
                items.into_iter().flat_map(split).for_each(|single| condition.items.push(single));
            } else {
                condition.items.extend(items.chunks(2).map(paired));
            }
        }
    }

    /// What must be put right before anyone can take it, as sentences.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if self.title.trim().is_empty() {
            faults.push("Give the study a title.".to_owned());
        }
        if !(1..=MAX_CONDITIONS).contains(&self.conditions.len()) {
            faults.push(format!("A study has 1 to {MAX_CONDITIONS} conditions."));
        }
        let labels = self.conditions.iter().flat_map(|condition| &condition.items).flat_map(|item| &item.label);
        let mut names = self.conditions.iter().map(|condition| &condition.name).chain([&self.title]).chain(labels);
        if let Some(long) = names.find(|name| name.chars().nth(MAX_NAME_CHARS).is_some()) {
            faults.push(format!("“{}” has over {MAX_NAME_CHARS} characters.", cut(long, 30)));
        }
        for (at, condition) in self.conditions.iter().enumerate().take(MAX_CONDITIONS) {
            let is_taken = self.conditions[..at].iter().any(|earlier| squash(&earlier.name) == squash(&condition.name));
            if is_taken || condition.name.trim().is_empty() {
                faults.push(format!("Give condition {} a name of its own.", at + 1));
            }
            let place = match self.conditions.len() {
                1 => "The study".to_owned(),
                _ => format!("Condition “{}”", cut(&condition.name, MAX_NAME_CHARS)),
            };
            faults.extend(self.fault_in(&condition.items).map(|fault| format!("{place} {fault}.")));
        }
        if self.rates_similarities && faults.is_empty() && !(2..=MAX_COMPARED).contains(&self.species().len()) {
            let count = self.species().len();
            faults.push(format!(
                "Similarities can be rated among 2 to {MAX_COMPARED} things, and the study names {count}."
            ));
        }
        faults
    }

    fn fault_in(&self, items: &[Item]) -> Option<String> {
        let (least, most, what) = match self.task {
            Task::Choice => (1, MAX_ITEMS, "pairs"),
            Task::Rating => (1, MAX_ITEMS, "arguments"),
            Task::Ranking => (2, MAX_RANKED, "arguments to rank"),
        };
        if !(least..=most).contains(&items.len()) {
            return Some(format!("needs {least} to {most} {what}, and has {}", items.len()));
        }
        for (at, item) in items.iter().enumerate() {
            let is_same = |other: &Item| other.stimulus.asks_the_same_as(&item.stimulus);
            let is_long =
                |argument: &Argument| argument.premises().len() + argument.lacking().len() > MAX_SHOWN_PREMISES;
            let fault = match item.stimulus.weaker() {
                None if self.task == Task::Choice => "lacks its second argument".to_owned(),
                Some(_) if self.task != Task::Choice => "is a pair, though the task is no choice".to_owned(),
                Some(weaker) if weaker == item.stimulus.argument() => "sets an argument against itself".to_owned(),
                _ if item.stimulus.arguments().any(is_long) => {
                    format!("has over {MAX_SHOWN_PREMISES} premises")
                }
                _ if items[..at].iter().any(is_same) => "repeats an earlier one".to_owned(),
                _ => continue,
            };
            return Some(format!("has an item, number {}, that {fault}", at + 1));
        }
        None
    }

    /// The study to put to a model, with a part for each condition.
    pub fn study(&self) -> Study {
        let part = |condition: &Condition| Part {
            title: condition.name.clone(),
            ..Part::new(&condition.name, Observations::unanswered(self.task, self.framed(condition)))
        };
        Study::own(&self.title, "Participants", self.conditions.iter().map(part).collect())
    }
}

/// Joins the labels of two items that become a pair.
const AGAINST: &str = " against ";

/// Stands for a missing label beside one that is there.
const NO_LABEL: &str = "no label";

/// Undoes [`paired`], labels and all.
fn split(item: Item) -> Vec<Item> {
    let Some(pair) = item.stimulus.pair() else { return vec![item] };
    let label = item.label.as_deref().unwrap_or(NO_LABEL);
    let (first, second) = label.split_once(AGAINST).unwrap_or((label, label));
    let single = |(argument, label): (&Argument, &str)| Item {
        label: (label != NO_LABEL).then(|| label.to_owned()),
        ..Item::single(argument)
    };
    pair.arguments().into_iter().zip([first, second]).map(single).collect()
}

fn paired(neighbours: &[Item]) -> Item {
    let mut labels: Vec<&str> = neighbours.iter().map(|item| item.label.as_deref().unwrap_or(NO_LABEL)).collect();
    labels.dedup();
    let label = Some(labels.join(AGAINST)).filter(|label| label != NO_LABEL);
    let argument_of = |item: &Item| item.stimulus.argument().clone();
    Item::new(Stimulus::of(argument_of(&neighbours[0]), neighbours.get(1).map(argument_of)), label)
}
