//! Which class it is, and what its teacher has set.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassId {
    /// In its link and its codes. 0 holds a study's codes that came before any class link.
    pub number: u16,
    /// As its link has it, unless the class takes the classic lab.
    pub study: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    /// Whether the classic lab's ranking block is part of the task.
    pub ranking: bool,
    /// The teacher's own form, where students hand in their codes.
    pub form: Option<String>,
    /// The numbers of other classes whose codes count here.
    pub others: BTreeSet<u16>,
    /// How many people in floods the teacher has said are real.
    pub vouched_for: usize,
}

impl Settings {
    pub const MAX_NAME_CHARS: usize = 200;

    /// Makes here the changes that turned `before` into `after`, and no others.
    pub fn repeat(&mut self, before: &Self, after: &Self) {
        fn carry<T: Clone + PartialEq>(own: &mut T, before: &T, after: &T) {
            if before != after {
                own.clone_from(after);
            }
        }
        carry(&mut self.name, &before.name, &after.name);
        carry(&mut self.ranking, &before.ranking, &after.ranking);
        carry(&mut self.form, &before.form, &after.form);
        carry(&mut self.others, &before.others, &after.others);
        carry(&mut self.vouched_for, &before.vouched_for, &after.vouched_for);
    }
}
