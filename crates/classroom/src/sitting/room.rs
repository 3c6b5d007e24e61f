//! What a phone knows of the projector.

use crate::class::Showing;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Room {
    /// The last that was heard. Losing touch does not change it, or a tap would land on another pair.
    showing: Showing,
    is_alone: bool,
}

impl Room {
    /// A reply that was overtaken by a later one says nothing of the projector.
    pub fn hear(&mut self, showing: Showing) {
        if showing.round >= self.showing.round {
            self.showing = showing;
        }
    }

    /// For a student whose phone is out of touch, and who will not wait.
    pub fn go_on_alone(&mut self) {
        self.is_alone = true;
    }

    pub fn rejoin(&mut self) {
        self.is_alone = false;
    }

    pub(super) fn followed(self) -> Option<Showing> {
        (!self.is_alone).then_some(self.showing)
    }
}
