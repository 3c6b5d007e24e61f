//! A teacher's copy of a class, and how it keeps in step with relays and with other copies.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::identity::{ClassId, Settings};
use super::projector::Projector;
use super::record::{Person, PersonRecord};
use super::revised::Revised;
use super::roll::Roll;
use crate::Answers;
use crate::protocol::{Changes, Inbox, News, Tab};

/// The most codes that a relay collects for a class, or that may be added to one.
pub const MAX_CODES: usize = 20_000;
/// Keeps a request well within what a relay takes.
const BYTES_SENT_AT_ONCE: usize = 80_000;
const BYTES_AROUND_A_RECORD: usize = 160;

/// A teacher's right to a class on a relay, and how far this copy is in step with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub inbox: Inbox,
    pub key: String,
    /// In seconds since 1970.
    pub expires: u64,
    /// Where the relay's changes have been read up to.
    pub fetched: u64,
    /// Whether the relay knows which class this is, so that the key alone opens it.
    #[serde(default)]
    pub is_introduced: bool,
    /// Those of whom this copy knows something that the relay may not.
    #[serde(default)]
    unsent: BTreeSet<Person>,
}

impl Collection {
    pub fn new(inbox: Inbox, key: String, expires: u64) -> Self {
        Self { inbox, key, expires, fetched: 0, is_introduced: false, unsent: BTreeSet::new() }
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }
}

/// What became of some codes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Added {
    pub new: usize,
    pub known: usize,
    /// Of people whom the teacher has removed.
    pub removed: usize,
    pub without_room: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaughtClass {
    pub id: ClassId,
    pub settings: Revised<Settings>,
    pub projector: Revised<Projector>,
    roll: Roll,
    /// The first is in the students' link. There are more if two computers each began to collect.
    collections: Vec<Collection>,
}

impl TaughtClass {
    pub fn new(id: ClassId, settings: Settings) -> Self {
        Self { id, settings: Revised { revision: 0, value: settings }, ..Self::default() }
    }

    pub fn title(&self) -> String {
        match (self.settings.value.name.trim(), self.id.number) {
            ("", 0) => "Codes without a class link".to_owned(),
            ("", number) => format!("Class {number:04x}"),
            (name, _) => name.to_owned(),
        }
    }

    pub fn roll(&self) -> &Roll {
        &self.roll
    }

    pub fn collections(&self) -> &[Collection] {
        &self.collections
    }

    pub fn collection(&self, inbox: &Inbox) -> Option<&Collection> {
        self.collections.iter().find(|collection| collection.inbox == *inbox)
    }

    fn edit(&mut self, person: Person, edit: impl FnOnce(&mut PersonRecord)) {
        let record = self.roll.entry(person);
        let before = record.clone();
        edit(record);
        if *record != before {
            self.collections.iter_mut().for_each(|collection| _ = collection.unsent.insert(person));
        }
    }

    /// Adds codes that the teacher has pasted or opened.
    pub fn add<'a>(&mut self, all: impl IntoIterator<Item = &'a Answers>) -> Added {
        let mut added = Added::default();
        let mut seen = BTreeSet::new();
        let room = MAX_CODES.saturating_sub(self.roll.size());
        for answers in all {
            let (person, code) = (Person::of(answers), answers.to_string());
            if !seen.insert(code.clone()) {
                continue;
            }
            match self.roll.get(person) {
                Some(record) if record.is_removed() => added.removed += 1,
                Some(record) if record.all_codes().any(|known| *known == code) => added.known += 1,
                Some(record) if record.codes.len() >= PersonRecord::MAX_CODES => added.without_room += 1,
                _ if added.new >= room => added.without_room += 1,
                _ => {
                    added.new += 1;
                    self.edit(person, |record| record.add_code(&code));
                }
            }
        }
        added
    }

    /// Takes in a record from another copy. Nobody is turned away, whatever the class's size.
    pub(super) fn take_in(&mut self, other: &PersonRecord) {
        self.edit(other.person, |record| record.merge(other));
    }

    /// Deletes their answers, and keeps them out of every copy until they are put back.
    pub fn remove(&mut self, people: impl IntoIterator<Item = Person>) {
        people.into_iter().for_each(|person| self.edit(person, |record| record.set_removed(true)));
    }

    /// As [`Self::add`], also for those who were removed.
    pub fn put_back(&mut self, all: &[Answers]) -> Added {
        for person in all.iter().map(Person::of) {
            self.edit(person, |record| record.set_removed(false));
        }
        self.add(all)
    }

    /// Begins to keep in step with a relay, which is then sent all that is here.
    pub fn collect(&mut self, mut collection: Collection) {
        if self.collection(&collection.inbox).is_none() {
            collection.unsent.extend(self.roll.records().iter().map(|record| record.person));
            self.collections.push(collection);
        }
    }

    pub fn forget(&mut self, inbox: &Inbox) {
        self.collections.retain(|collection| collection.inbox != *inbox);
        // From now on an old address, which still names the relay, says nothing about the class.
        self.settings.revision = self.settings.revision.max(1);
    }

    /// Takes in another copy of the class, from a saved file or another tab.
    pub fn merge(&mut self, other: &Self) {
        self.settings.merge(&other.settings);
        self.projector.merge(&other.projector);
        for theirs in &other.collections {
            self.collect(theirs.clone());
        }
        other.roll.records().iter().for_each(|record| self.take_in(record));
    }

    /// What to tell that relay next.
    pub fn changes_for(&self, collection: &Collection, tab: Tab) -> Changes {
        let mut records = Vec::new();
        let mut bytes = 0;
        for record in collection.unsent.iter().filter_map(|&person| self.roll.get(person)) {
            if bytes > BYTES_SENT_AT_ONCE {
                break;
            }
            bytes += BYTES_AROUND_A_RECORD + record.all_codes().map(String::len).sum::<usize>();
            records.push(record.clone());
        }
        Changes {
            after: collection.fetched,
            class: (!collection.is_introduced).then(|| self.id.clone()),
            settings: self.settings.clone(),
            projector: self.projector,
            records,
            tab,
        }
    }

    /// Whether that reply would change anything here. Most do not, and then nothing need be stored or drawn.
    pub fn is_news(&self, sent: &Changes, news: &News) -> bool {
        sent.class.is_some()
            || !sent.records.is_empty()
            || news.next != sent.after
            || news.settings > self.settings
            || news.projector > self.projector
    }

    /// Takes in a relay's reply, however late it comes.
    pub fn receive(&mut self, inbox: &Inbox, sent: &Changes, news: &News) {
        let Some(at) = self.collections.iter().position(|collection| collection.inbox == *inbox) else { return };
        self.settings.merge(&news.settings);
        self.projector.merge(&news.projector);
        for theirs in &news.records {
            // The relay's order of a person's codes stands, so that every computer counts the same first one.
            self.edit(theirs.person, |record| {
                let mine = std::mem::replace(record, theirs.clone());
                record.merge(&mine);
            });
        }
        let collection = &mut self.collections[at];
        for on_the_relay in sent.records.iter().chain(&news.records) {
            if self.roll.get(on_the_relay.person) == Some(on_the_relay) {
                collection.unsent.remove(&on_the_relay.person);
            }
        }
        collection.is_introduced |= sent.class.is_some();
        if sent.after <= collection.fetched {
            collection.fetched = collection.fetched.max(news.next);
        }
    }
}
