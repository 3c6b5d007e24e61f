//! A student's chats on one study.

use classroom::{Answers, Experiment};
use leptos::prelude::*;

use crate::chat::Chat;
use crate::clients::storage::random_number;
use crate::pages::lab::Kept;
use crate::route::Class;

#[derive(Clone, Copy)]
pub struct Session {
    pub experiment: StoredValue<Experiment>,
    pub class: StoredValue<Class>,
    pub chats: Kept<Vec<Chat>>,
}

impl Session {
    pub fn open(experiment: Experiment, class: Class) -> Self {
        let chats = Kept::open(Chat::key(experiment.id(), class.id));
        let session = Self { experiment: StoredValue::new(experiment), class: StoredValue::new(class), chats };
        if chats.value.with_untracked(Vec::is_empty) {
            session.begin();
        }
        session
    }

    /// Starts a chat, unless one is under way. The next number has the next condition.
    pub fn begin(self) {
        self.chats.change(|chats| match chats.last() {
            _ if chats.iter().any(|chat| chat.code.is_none()) => {}
            Some(last) => {
                chats.push(Chat { number: last.number.wrapping_add(1), name: last.name.clone(), ..Chat::default() })
            }
            None => chats.push(Chat { number: random_number(), ..Chat::default() }),
        });
    }

    /// The number of the chat that still awaits its reply, or its confirmation.
    pub fn under_way(self) -> Option<u32> {
        self.chats.value.with(|chats| chats.iter().find(|chat| chat.code.is_none()).map(|chat| chat.number))
    }

    pub fn chat(self, number: u32) -> Chat {
        self.chats.value.with(|chats| chats.iter().find(|chat| chat.number == number).cloned()).unwrap_or_default()
    }

    pub fn edit(self, number: u32, edit: impl FnOnce(&mut Chat)) {
        self.chats.change(|chats| chats.iter_mut().find(|chat| chat.number == number).map(edit).unwrap_or_default());
    }

    /// Newest first.
    pub fn confirmed(self) -> Vec<Answers> {
        self.chats.value.with(|chats| chats.iter().rev().filter_map(|chat| chat.code.as_ref()?.parse().ok()).collect())
    }

    /// A code that a relay has been sent cannot be taken back.
    pub fn hands_in_at_once(self) -> bool {
        self.class.with_value(|class| class.inbox.is_some())
    }

    /// Its name, if the study has several.
    pub fn condition_of(self, number: u32) -> Option<String> {
        self.experiment.with_value(|experiment| {
            (experiment.design().conditions.len() > 1).then(|| experiment.condition(number).name.clone())
        })
    }
}
