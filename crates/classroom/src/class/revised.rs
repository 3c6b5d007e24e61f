//! A value that several computers may change, and on which they come to agree.

use serde::{Deserialize, Serialize};

/// The later revision wins, and of two at once the greater value, so the order of messages does not matter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revised<T> {
    pub revision: u32,
    pub value: T,
}

impl<T: Clone + Ord> Revised<T> {
    pub fn revise(&mut self, edit: impl FnOnce(&mut T)) {
        let before = self.value.clone();
        edit(&mut self.value);
        if self.value != before {
            self.revision = self.revision.saturating_add(1);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if *other > *self {
            self.clone_from(other);
        }
    }
}
