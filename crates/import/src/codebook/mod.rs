//! What a file means. Reading is a plain function of a file's bytes and its codebook.

mod entry;
mod names;
mod said;

use induction::Metric;
use serde::{Deserialize, Serialize};

pub use self::entry::{Entry, EntryError};
pub(crate) use self::names::Roles;
pub use self::names::{Given, Hidden, Ids, Repeated, Role, Shape};
pub(crate) use self::said::{ColumnNames, Said};

/// What a file is opened for. It picks a workbook's sheet, and settles a table that has two readings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    Arguments,
    /// People's answers about arguments or pairs.
    Ratings,
    /// A model's, which are on no scale and from no people.
    Scores,
    Pairs,
    Similarities,
    Taxonomy,
    /// A table that matches a survey's columns to arguments.
    Questions,
}

/// Everything that the user has settled about a file. The rest is proposed, and a doubt about it is raised.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Codebook {
    pub entries: Vec<Entry>,
    pub wanted: Option<Wanted>,
    pub metric: Metric,
    /// Whether it was made for an earlier file, which may have had rows to leave out that this one lacks.
    pub is_reused: bool,
    /// Names that a command groups by or publishes. A column with such a header is kept as a label.
    pub kept: Vec<String>,
    /// Names that a command compares as models. A column with such a header is a rival.
    pub rivals: Vec<String>,
}

impl Codebook {
    /// Adds an entry, in place of any that it contradicts.
    pub fn set(&mut self, entry: Entry) {
        self.entries.retain(|other| !entry.replaces(other));
        self.entries.push(entry);
    }

    pub fn sheets(&self) -> Vec<&str> {
        self.entries
            .iter()
            .filter_map(|entry| if let Entry::Sheet(name) = entry { Some(&**name) } else { None })
            .collect()
    }
}

impl FromIterator<Entry> for Codebook {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut codebook = Self::default();
        entries.into_iter().for_each(|entry| codebook.set(entry));
        codebook
    }
}
