//! All of a teacher's classes, as a browser or a saved file holds them.

use serde::{Deserialize, Serialize};

use super::census::Census;
use super::first_format::FirstClass;
use super::identity::{ClassId, Settings};
use super::taught::TaughtClass;
use crate::Experiment;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct TaughtClasses {
    /// Oldest first.
    pub classes: Vec<TaughtClass>,
    /// The numbers of those that were deleted here, so that an old address does not pass for a class.
    pub deleted: Vec<u16>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    First(Vec<FirstClass>),
    Second { classes: Vec<TaughtClass>, deleted: Vec<u16> },
}

impl From<Stored> for TaughtClasses {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Second { classes, deleted } => Self { classes, deleted },
            Stored::First(old) => {
                let mut all = Self::default();
                old.into_iter().flat_map(FirstClass::upgrade).for_each(|class| all.take_in(&class));
                all
            }
        }
    }
}

impl TaughtClasses {
    pub fn get(&self, id: &ClassId) -> Option<&TaughtClass> {
        self.classes.iter().find(|class| class.id == *id)
    }

    pub fn get_mut(&mut self, id: &ClassId) -> Option<&mut TaughtClass> {
        self.classes.iter_mut().find(|class| class.id == *id)
    }

    /// The class, which is begun with these settings if it is not here.
    pub fn entry(&mut self, id: &ClassId, settings: &Settings) -> &mut TaughtClass {
        self.deleted.retain(|&number| number != id.number);
        let at = self.classes.iter().position(|class| class.id == *id).unwrap_or(self.classes.len());
        if at == self.classes.len() {
            self.classes.push(TaughtClass::new(id.clone(), settings.clone()));
        }
        &mut self.classes[at]
    }

    /// Adds a copy of a class to what is here of it.
    pub fn take_in(&mut self, class: &TaughtClass) {
        self.entry(&class.id, &class.settings.value).merge(class);
    }

    /// Makes a class with a number of its own, from as many random ones as it takes.
    pub fn begin(&mut self, study: Option<String>, settings: Settings, random: impl Fn() -> u32) -> ClassId {
        let is_free = |number: &u16| {
            *number != 0
                && !self.deleted.contains(number)
                && self.classes.iter().all(|class| class.id.number != *number)
        };
        let number = std::iter::repeat_with(|| random() as u16).find(is_free).unwrap_or_default();
        let id = ClassId { number, study };
        self.entry(&id, &Settings::default()).settings.revise(|own| *own = settings);
        id
    }

    /// Gives a new class the codes that were added for its study before there was a link. They go on counting.
    pub fn move_unlinked_to(&mut self, id: &ClassId, experiment: &Experiment) {
        let unlinked = ClassId { number: 0, ..id.clone() };
        let Some(earlier) = self.get(&unlinked).cloned() else { return };
        let Some(class) = self.get_mut(id) else { return };
        earlier.roll().records().iter().for_each(|record| class.take_in(record));
        let counted = Census::of(&earlier, experiment).counted;
        class.settings.revise(|settings| settings.others.extend(counted.iter().map(|member| member.person.class)));
        self.delete(&unlinked);
    }

    /// The study's newest class.
    pub fn latest_of(&self, study: Option<&str>) -> Option<&TaughtClass> {
        self.classes.iter().rfind(|class| class.id.number != 0 && class.id.study.as_deref() == study)
    }

    /// Deletes this copy only.
    pub fn delete(&mut self, id: &ClassId) {
        self.classes.retain(|class| class.id != *id);
        self.deleted.extend((id.number != 0).then_some(id.number));
    }

    pub fn was_deleted(&self, id: &ClassId) -> bool {
        self.deleted.contains(&id.number) && self.get(id).is_none()
    }
}
