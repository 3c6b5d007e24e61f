//! A class as release 0.2.0 stored it: a list of codes.

use serde::Deserialize;

use super::identity::{ClassId, Settings};
use super::record::{Person, PersonRecord};
use super::revised::Revised;
use super::taught::{Collection, TaughtClass};
use crate::Answers;

#[derive(Deserialize)]
pub(super) struct FirstClass {
    id: u16,
    name: String,
    #[serde(default)]
    study: Option<String>,
    ranking: bool,
    form: Option<String>,
    #[serde(default)]
    collection: Option<Collection>,
    counts_other_classes: bool,
    codes: Vec<String>,
}

impl FirstClass {
    /// The codes with no class link shared one list, from which the classic lab's now get their own.
    pub fn upgrade(self) -> Vec<TaughtClass> {
        let all: Vec<Answers> = self.codes.iter().filter_map(|code| code.parse().ok()).collect();
        let others = all.iter().map(|answers| answers.class).filter(|_| self.counts_other_classes).collect();
        let settings = Settings { name: self.name, ranking: self.ranking, form: self.form, others, vouched_for: 0 };
        let is_shared = self.id == 0 && self.study.is_some();
        let mut class = TaughtClass::new(ClassId { number: self.id, study: self.study }, Settings::default());
        class.settings = Revised { revision: 1, value: settings };
        let mut classic = TaughtClass::default();
        for answers in &all {
            let owner = if is_shared && answers.study == Answers::CLASSIC { &mut classic } else { &mut class };
            owner.take_in(&PersonRecord { codes: vec![answers.to_string()], ..PersonRecord::new(Person::of(answers)) });
        }
        self.collection.into_iter().for_each(|collection| class.collect(collection));
        if classic.roll().size() == 0 { vec![class] } else { vec![class, classic] }
    }
}
