//! All that a class holds of one person. Two copies of it merge to the same, in any order and any number of times.

use serde::{Deserialize, Serialize};

use crate::{Answers, CodeError};

/// Whose a code is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Person {
    pub class: u16,
    pub student: u32,
    pub study: u32,
}

impl Person {
    pub fn of(answers: &Answers) -> Self {
        Self { class: answers.class, student: answers.student, study: answers.study }
    }
}

/// The answers of a sitting that is not finished. A later revision replaces them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Draft {
    pub revision: u32,
    pub code: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PersonRecord {
    pub person: Person,
    /// How often the teacher has removed them or put them back. While it is odd, nothing of theirs is kept.
    pub removals: u32,
    /// In the order in which they were handed in.
    pub codes: Vec<String>,
    /// Only until there is a code.
    pub draft: Option<Draft>,
    /// Shared by those whose answers reached a relay ready-made, from one address, with no pause between them.
    pub rush: Option<u64>,
}

impl PersonRecord {
    /// More than one code for each item, and many second tries.
    pub const MAX_CODES: usize = 100;

    pub fn new(person: Person) -> Self {
        Self { person, removals: 0, codes: Vec::new(), draft: None, rush: None }
    }

    pub fn is_removed(&self) -> bool {
        self.removals % 2 == 1
    }

    /// Its codes, or else its draft's.
    pub fn all_codes(&self) -> impl Iterator<Item = &String> {
        self.codes.iter().chain(self.draft.iter().map(|draft| &draft.code))
    }

    /// The room that it takes in a class.
    pub fn size(&self) -> usize {
        self.all_codes().count()
    }

    pub fn add_code(&mut self, code: &str) {
        if !self.is_removed() && self.codes.iter().all(|known| known != code) {
            self.codes.push(code.to_owned());
            self.draft = None;
        }
    }

    /// Whether it holds this draft, or what came after it.
    pub fn is_past(&self, draft: &Draft) -> bool {
        !self.codes.is_empty() || self.draft.as_ref() >= Some(draft)
    }

    pub fn add_draft(&mut self, draft: &Draft) {
        if !self.is_removed() && !self.is_past(draft) {
            self.draft = Some(draft.clone());
        }
    }

    pub fn set_removed(&mut self, is_removed: bool) {
        if self.is_removed() != is_removed {
            *self = Self { removals: self.removals.saturating_add(1), ..Self::new(self.person) };
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if other.removals > self.removals {
            *self = Self { removals: other.removals, ..Self::new(self.person) };
        }
        if other.removals < self.removals || self.is_removed() {
            return;
        }
        other.codes.iter().for_each(|code| self.add_code(code));
        other.draft.iter().for_each(|draft| self.add_draft(draft));
        self.rush = self.rush.max(other.rush);
    }

    /// A record from outside, with each code as this program writes it.
    ///
    /// # Errors
    /// When one is no code of this person's.
    pub fn checked(mut self) -> Result<Self, CodeError> {
        for code in self.codes.iter_mut().chain(self.draft.iter_mut().map(|draft| &mut draft.code)) {
            let answers: Answers = code.parse()?;
            if Person::of(&answers) != self.person {
                return Err(CodeError::Damaged);
            }
            *code = answers.to_string();
        }
        Ok(self)
    }
}
