//! What the site keeps in the browser. Each format is versioned, and must open in every later release.

pub mod drafts;
pub mod keys;
mod merging;
pub mod slot;

use classroom::protocol::Inbox;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Version 2 has a record for each person in a class, and a run's standing with its relay.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    value: T,
}

pub fn encode<T: Serialize>(value: &T) -> String {
    crate::json::print(&Versioned { version: VERSION, value })
}

/// `None` if the text is damaged, or from a later release.
pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    crate::json::parse::<Versioned<T>>(text).filter(|saved| saved.version <= VERSION).map(|saved| saved.value)
}

/// A code on its way to a relay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parcel {
    pub inbox: Inbox,
    pub code: String,
}

/// A relay that the visitor entered and confirmed, or the class token for the site's own.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RelayChoice {
    pub address: Option<String>,
    pub token: String,
}

#[cfg(test)]
mod tests;
