//! Everyone in a class, in the order in which they came.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::{Person, Record};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Record>", into = "Vec<Record>")]
pub struct Roll {
    records: Vec<Record>,
    places: BTreeMap<Person, usize>,
}

impl Roll {
    /// With those who were removed.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn get(&self, person: Person) -> Option<&Record> {
        self.places.get(&person).map(|&place| &self.records[place])
    }

    /// The person's record, which is begun if they have none.
    pub(super) fn entry(&mut self, person: Person) -> &mut Record {
        let place = *self.places.entry(person).or_insert(self.records.len());
        if place == self.records.len() {
            self.records.push(Record::new(person));
        }
        &mut self.records[place]
    }

    pub fn size(&self) -> usize {
        self.records.iter().map(Record::size).sum()
    }
}

impl From<Vec<Record>> for Roll {
    fn from(records: Vec<Record>) -> Self {
        let mut roll = Self::default();
        for record in records {
            roll.entry(record.person).merge(&record);
        }
        roll
    }
}

impl From<Roll> for Vec<Record> {
    fn from(roll: Roll) -> Self {
        roll.records
    }
}
