//! A teacher's classes. Of what students hand in, only the codes are kept.

use std::collections::BTreeSet;

use classroom::{FoundCodes, Wanted};
use serde::{Deserialize, Serialize};

use crate::route::{Class, Inbox};

pub const MAX_CODES: usize = 20_000;

/// A teacher's right to the codes that a relay collects.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub inbox: Inbox,
    pub key: String,
    /// In seconds since 1970.
    pub expires: u64,
    /// Where the relay's list has been read up to.
    pub fetched: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedClass {
    /// 0 holds the codes that came before any class link.
    pub id: u16,
    pub name: String,
    /// As its link has it, unless the class takes the classic lab.
    #[serde(default)]
    pub study: Option<String>,
    pub ranking: bool,
    pub form: Option<String>,
    #[serde(default)]
    pub collection: Option<Collection>,
    pub counts_other_classes: bool,
    /// In the order in which they came, each once.
    pub codes: Vec<String>,
}

/// What became of some codes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Added {
    pub new: usize,
    pub known: usize,
    pub without_room: usize,
}

impl SavedClass {
    pub fn title(&self) -> String {
        match (self.name.trim(), self.id) {
            ("", 0) => "Codes without a class link".to_owned(),
            ("", id) => format!("Class {id:04x}"),
            (name, _) => name.to_owned(),
        }
    }

    /// What its students' link carries.
    pub fn link(&self) -> Class {
        let inbox = self.collection.as_ref().map(|collection| collection.inbox.clone());
        Class { study: self.study.clone(), id: self.id, ranking: self.ranking, form: self.form.clone(), inbox }
    }

    pub fn wanted(&self) -> Wanted {
        match self.id {
            _ if self.counts_other_classes => Wanted::AllClasses,
            0 => Wanted::Commonest,
            id => Wanted::Class(id),
        }
    }

    pub fn add(&mut self, found: &FoundCodes) -> Added {
        let before: BTreeSet<String> = self.codes.iter().cloned().collect();
        let (mut added, mut seen) = (Added::default(), BTreeSet::new());
        for code in found.codes.iter().map(|(_, result)| result.to_string()).filter(|code| seen.insert(code.clone())) {
            if before.contains(&code) {
                added.known += 1;
            } else if self.codes.len() >= MAX_CODES {
                added.without_room += 1;
            } else {
                added.new += 1;
                self.codes.push(code);
            }
        }
        added
    }
}

/// Oldest first.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedClasses(pub Vec<SavedClass>);

impl SavedClasses {
    pub fn get(&self, id: u16) -> Option<&SavedClass> {
        self.0.iter().find(|class| class.id == id)
    }

    /// A number for a new class, from as many random ones as it takes.
    pub fn unused_id(&self, random: impl Fn() -> u32) -> u16 {
        loop {
            let id = random() as u16;
            if id != 0 && self.get(id).is_none() {
                return id;
            }
        }
    }

    /// The class, which is made if it is not here.
    pub fn entry(&mut self, id: u16) -> &mut SavedClass {
        let at = self.0.iter().position(|class| class.id == id).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push(SavedClass { id, ..SavedClass::default() });
        }
        &mut self.0[at]
    }

    /// Adds the classes of a saved file. One that is already here keeps its settings, and gains the codes that it lacks.
    /// The result is how many codes found no room.
    pub fn merge(&mut self, others: Self) -> usize {
        let mut without_room = 0;
        for mut other in others.0 {
            let found = FoundCodes::in_text(&std::mem::take(&mut other.codes).join("\n"));
            if self.get(other.id).is_none() {
                self.0.push(other.clone());
            }
            let class = self.entry(other.id);
            class.collection = class.collection.take().or(other.collection);
            without_room += class.add(&found).without_room;
        }
        without_room
    }

    /// Gives what was entered before there was a class link to the class that now has one.
    pub fn link_draft(&mut self, id: u16) {
        let class = self.entry(0);
        class.id = id;
        // Those codes cannot be from the new link, and must go on counting.
        class.counts_other_classes |= !class.codes.is_empty();
    }
}
