//! Everyone in a class, in the order in which they came.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::{Person, PersonRecord};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<PersonRecord>", into = "Vec<PersonRecord>")]
pub struct Roll {
    records: Vec<PersonRecord>,
    places: BTreeMap<Person, usize>,
}

impl Roll {
    /// With those who were removed.
    pub fn records(&self) -> &[PersonRecord] {
        &self.records
    }

    pub fn get(&self, person: Person) -> Option<&PersonRecord> {
        self.places.get(&person).map(|&place| &self.records[place])
    }

    /// The person's record, which is begun if they have none.
    pub(super) fn entry(&mut self, person: Person) -> &mut PersonRecord {
        let place = *self.places.entry(person).or_insert(self.records.len());
        if place == self.records.len() {
            self.records.push(PersonRecord::new(person));
        }
        &mut self.records[place]
    }

    pub fn size(&self) -> usize {
        self.records.iter().map(PersonRecord::size).sum()
    }
}

impl From<Vec<PersonRecord>> for Roll {
    fn from(records: Vec<PersonRecord>) -> Self {
        let mut roll = Self::default();
        for record in records {
            roll.entry(record.person).merge(&record);
        }
        roll
    }
}

impl From<Roll> for Vec<PersonRecord> {
    fn from(roll: Roll) -> Self {
        roll.records
    }
}
