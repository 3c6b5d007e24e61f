//! A value that the device keeps, and that several tabs may change.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::clients::storage::{self, device};
use crate::components::controls::{live, problem};

/// A change shows at once and is then saved. A stale tab's is merged with the others' work, and never replaces it.
pub struct Kept<T: 'static> {
    /// A preview has none, and stores nothing.
    key: StoredValue<Option<String>>,
    pub value: RwSignal<T>,
    /// Of the stored text that `value` was read from.
    edition: StoredValue<u64>,
    /// What a later release stored is left alone, and changes then live only in this page.
    is_unreadable: RwSignal<bool>,
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Kept<T> {}

impl<T: Serialize + DeserializeOwned + Default + PartialEq + Send + Sync> Kept<T> {
    pub fn open(key: String) -> Self {
        let kept = Self::in_memory();
        kept.key.set_value(Some(key.clone()));
        kept.catch_up();
        device::look_again(&key);
        Effect::new(move || {
            device::edition(&key);
            kept.catch_up();
        });
        kept
    }

    pub fn in_memory() -> Self {
        Self {
            key: StoredValue::new(None),
            value: RwSignal::default(),
            edition: StoredValue::new(u64::MAX),
            is_unreadable: RwSignal::new(false),
        }
    }

    fn catch_up(self) {
        let Some(key) = self.key.get_value() else { return };
        let edition = untrack(|| device::edition(&key));
        if edition == self.edition.get_value() {
            return;
        }
        self.edition.set_value(edition);
        let stored = storage::load::<T>(&key);
        self.is_unreadable.set(stored.is_none() && storage::is_unreadable::<T>(&key));
        if let Some(stored) = stored.filter(|stored| self.value.with_untracked(|value| value != stored)) {
            self.value.set(stored);
        }
    }

    pub fn change(self, edit: impl FnOnce(&mut T)) {
        self.catch_up();
        self.value.update(edit);
        if let Some(key) = self.key.get_value().filter(|_| !self.is_unreadable.get_untracked()) {
            // The warning says so if it fails.
            let _ = self.value.with_untracked(|value| storage::save(&key, value));
            self.edition.set_value(untrack(|| device::edition(&key)));
        }
    }

    fn is_unsaved(self) -> bool {
        self.is_unreadable.get() || self.key.with_value(|key| key.as_deref().is_some_and(device::is_unsaved))
    }

    /// Waits until the value as it stands has reached the disk. False if it could not, or if the page has gone.
    pub async fn saved(self) -> bool {
        let Some(key) = self.key.try_get_value().flatten() else { return false };
        let is_written = device::saved(&key).await;
        if self.value.is_disposed() {
            return false;
        }
        self.catch_up();
        is_written && !self.is_unreadable.get_untracked()
    }

    /// Says what follows for as long as the value cannot be stored.
    pub fn warning(self, consequence: &'static str) -> AnyView {
        let is_unsaved = Memo::new(move |_| self.is_unsaved());
        let message = move || {
            format!(
                "This browser's storage is blocked, full or unreadable, so {consequence} Saving resumes by itself when there is room."
            )
        };
        live(move || is_unsaved.get().then(|| problem(message(), Vec::new())))
    }
}
