//! The studies that are being built in this browser, with whatever has been typed and is not in them yet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// As many edits as a browser's Back can undo, and more.
const REMEMBERED_VERSIONS: usize = 300;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub id: u32,
    /// As its link has it.
    pub study: String,
    /// The numbers of the studies that it has been, oldest first.
    pub versions: Vec<u32>,
    /// By the name of its box.
    pub typed: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drafts {
    /// The last that was changed comes last.
    pub all: Vec<Draft>,
    /// Whether the one study that the first releases kept has been taken in.
    pub has_adopted: bool,
}

impl Drafts {
    pub const KEY: &str = "sesamoid:drafts";
    /// Where the first releases kept the last study's link.
    pub const OLD_KEY: &str = "sesamoid:last-study";

    pub fn get(&self, id: u32) -> Option<&Draft> {
        self.all.iter().find(|draft| draft.id == id)
    }

    pub fn holding(&self, study: &str) -> Option<&Draft> {
        self.all.iter().rfind(|draft| draft.study == study)
    }

    /// The draft, which is made if it is not here, as it now holds this study.
    pub fn keep(&mut self, id: u32, study: &str, number: u32) -> &mut Draft {
        let place = self.all.iter().position(|draft| draft.id == id);
        let mut draft = place.map_or_else(|| Draft { id, ..Draft::default() }, |place| self.all.remove(place));
        study.clone_into(&mut draft.study);
        draft.versions.retain(|&version| version != number);
        draft.versions.push(number);
        draft.versions.drain(..draft.versions.len().saturating_sub(REMEMBERED_VERSIONS));
        self.all.push(draft);
        self.all.last_mut().expect("one was just added")
    }
}

/// `name`, or if that is taken the first of "name 2", "name 3" and so on that is not.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).expect("the numbers do not run out")
}
