//! One key of the device's store as a tab sees it: the tab changes it at once, and the store follows.

use super::merging::{Versions, merge};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Slot {
    /// What the store held when this tab last looked.
    pub stored: Option<String>,
    pub text: Option<String>,
}

/// The store holds something that this release cannot read, and so must not replace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unreadable;

impl Slot {
    pub fn is_saved(&self) -> bool {
        self.stored == self.text
    }

    /// Takes in what the store holds now, keeping this tab's own changes on top of it.
    pub fn meet(&mut self, key: &str, found: Option<String>) -> Result<(), Unreadable> {
        if found == self.stored {
            return Ok(());
        }
        match (&self.text, &found) {
            (Some(mine), Some(theirs)) if !self.is_saved() && mine != theirs => {
                let base = self.stored.as_deref().unwrap_or_default();
                self.text = Some(merge(key, Versions { base, mine, theirs }).ok_or(Unreadable)?);
            }
            (Some(_), None) if !self.is_saved() => {}
            _ => self.text.clone_from(&found),
        }
        self.stored = found;
        Ok(())
    }
}
