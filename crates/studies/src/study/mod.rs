//! A study as data: what people were asked, and what they said.

mod built_in;
pub mod effect;
mod part;

use serde::{Deserialize, Serialize};

use self::effect::Effect;
pub use self::part::{Measure, Part, Published};
use crate::Stimuli;
use crate::{Condition, Task};

use induction::stored::About;
use induction::stored::Stored;
use induction::{Argument, Category, Norms, Reasoner, Responses, Similarities, Taxonomy};

/// Stimuli, with people's results and published values where there are any.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Study {
    /// Its name in flags, links and the names of its tables.
    pub name: String,
    pub title: String,
    /// Its summary, its citation, and how its results were derived.
    pub about: About,
    /// Whose results the items hold.
    pub people: Reasoner,
    #[serde(default)]
    pub conditions: Vec<Condition>,
    /// The similarities for a cognitive model that names none.
    #[serde(default)]
    pub source: Norms,
    /// The members that coverage averages over, if not the source's own.
    #[serde(default)]
    pub taxonomy: Option<Taxonomy>,
    /// The part that is fitted when none is named, if not the first.
    #[serde(default)]
    pub opens_on: Option<String>,
    pub parts: Vec<Part>,
    /// Arguments that were rated in every condition, to see what the conditions do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    /// What to ask a model, where that is more than people were asked.
    #[serde(skip)]
    asks: Asks,
}

#[derive(Debug, Clone, Default)]
enum Asks {
    #[default]
    ItsItems,
    /// Generating the paper's pairs takes a moment, so it waits until they are wanted.
    ThePaper,
    These(Stimuli),
}

impl Stored for Study {
    const FORMAT: &'static str = "sesamoid-study";
    const VERSION: u32 = 3;

    fn version_needed(&self) -> u32 {
        if self.parts.iter().flat_map(Part::arguments).any(Argument::has_own_wording) {
            return 3;
        }
        if self.effect.is_none() && self.parts.iter().flat_map(Part::arguments).all(Argument::is_plain) { 1 } else { 2 }
    }
}

impl Study {
    /// A study with one condition, on the Leuven ratings and their classes.
    pub fn new(name: &str, title: &str, about: About, people: Reasoner, parts: Vec<Part>) -> Self {
        let (name, title, source) = (name.to_owned(), title.to_owned(), Norms::default());
        Self {
            name,
            title,
            about,
            people,
            conditions: Vec::new(),
            source,
            taxonomy: None,
            opens_on: None,
            parts,
            effect: None,
            asks: Asks::ItsItems,
        }
    }

    /// The parts in which people rated or ranked single arguments.
    pub fn rated_parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(|part| part.task() != Task::Choice)
    }

    /// The parts in which people chose between two arguments.
    pub fn choice_parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(|part| part.task() == Task::Choice)
    }

    /// Whether anyone's results are here.
    pub fn has_results(&self) -> bool {
        self.effect.is_some() || self.parts.iter().any(|part| part.observations.is_answered())
    }

    /// What to ask a model.
    pub fn stimuli(&self) -> Stimuli {
        match &self.asks {
            Asks::ThePaper => Stimuli::paper(),
            Asks::These(stimuli) => stimuli.clone(),
            Asks::ItsItems => Stimuli {
                classic: false,
                pairs: self.choice_parts().flat_map(|part| part.observations.pairs()).cloned().collect(),
                sampled: self.rated_parts().flat_map(Part::arguments).cloned().chain(self.effect_arguments()).collect(),
            },
        }
    }

    /// The effect's arguments under each condition's instructions.
    pub fn effect_arguments(&self) -> Vec<Argument> {
        let Some(effect) = &self.effect else { return Vec::new() };
        self.conditions.iter().flat_map(|condition| effect.arguments(condition)).collect()
    }

    /// People's results on every part.
    pub fn responses(&self) -> Responses {
        let mut people = Responses::new(self.people.clone());
        for part in &self.parts {
            part.observations.add_to(&mut people);
        }
        people
    }

    /// A source's similarities under this study's taxonomy, if it has one of its own.
    pub fn restrict(&self, source: &Similarities) -> Option<Similarities> {
        let words = self.parts.iter().flat_map(Part::arguments).flat_map(Argument::categories);
        Some(among(self.taxonomy.as_ref()?, words, source))
    }
}

/// Coverage is over the taxonomy's members alone: any other of `words` that the source knows is a guest.
fn among<'a>(taxonomy: &Taxonomy, words: impl Iterator<Item = &'a Category>, source: &Similarities) -> Similarities {
    let guests = words.filter(|word| !taxonomy.knows(word) && source.taxonomy().knows(word));
    // Only a table past the limit on items has no room for guests, and they are then missing.
    let taxonomy = taxonomy.with_guests(guests, &[]).unwrap_or_else(|_| taxonomy.clone());
    let names: Vec<Category> = taxonomy.items().cloned().collect();
    Similarities::from_fn(source.name(), taxonomy, |a, b| source.between(&names[a], &names[b]))
        .with_features(source.features().cloned())
}
