//! Keeps the open class in step with its relays, and takes it off one.

use classroom::class::Collection;
use classroom::protocol::{Changes, Inbox, Tab};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::open_class::OpenClass;
use crate::clients::inbox::{self, CONFLICT, Undelivered};
use crate::clients::storage::{self, Scope};
use crate::signals::change;

const POLL_MS: u32 = 300;
const POLL_AFTER_REFUSAL_MS: u32 = 3_000;
/// Each needs only the answers that came during the one before.
const TRIES_TO_DELETE: usize = 20;
const TAB_NUMBER: &str = "sesamoid:tab";

#[derive(Clone, Copy)]
pub struct InStep {
    open: OpenClass,
    pub inboxes: Memo<Vec<Inbox>>,
    /// Each relay that could not be reached at the last try.
    pub troubles: RwSignal<Vec<(Inbox, Undelivered)>>,
    tab: u32,
}

/// It lasts through a reload, so that the relay knows the projector for the same one.
fn tab_number() -> u32 {
    let known = Scope::Tab.read(TAB_NUMBER).and_then(|number| number.parse().ok());
    let number = known.unwrap_or_else(|| storage::random_number().max(1));
    Scope::Tab.write(TAB_NUMBER, Some(number.to_string()));
    number
}

impl InStep {
    pub fn start(open: OpenClass) -> Self {
        let inboxes = Memo::new(move |_| {
            open.class.with(|class| class.collections().iter().map(|own| own.inbox.clone()).collect::<Vec<_>>())
        });
        let in_step = Self { open, inboxes, troubles: RwSignal::default(), tab: tab_number() };
        Effect::new(move |followed: Option<Vec<Inbox>>| {
            for inbox in
                inboxes.get().into_iter().filter(|inbox| !followed.iter().flatten().any(|known| known == inbox))
            {
                spawn_local(in_step.follow(inbox));
            }
            inboxes.get()
        });
        in_step
    }

    /// `None` once the page has gone, or the class has left that relay.
    fn next_changes(self, inbox: &Inbox) -> Option<(Collection, Changes)> {
        let is_projecting = self.open.is_projecting.try_get_untracked()?;
        self.open.class.try_with_untracked(|class| {
            let collection = class.collection(inbox)?;
            Some((collection.clone(), class.changes_for(collection, Tab { number: self.tab, is_projecting })))
        })?
    }

    /// True if there is more to send or to fetch at once.
    async fn exchange(
        self,
        Collection { inbox, key, .. }: &Collection,
        changes: &Changes,
    ) -> Result<bool, Undelivered> {
        let news = inbox::send_changes(inbox, key, changes).await?;
        if self.open.class.try_with_untracked(|class| class.is_news(changes, &news)) == Some(true) {
            let id = self.open.id.get_value();
            // The class may have been deleted meanwhile.
            self.open
                .classes
                .change(|all| all.get_mut(&id).into_iter().for_each(|class| class.receive(inbox, changes, &news)));
        }
        Ok(news.has_more || !changes.records.is_empty())
    }

    async fn follow(self, inbox: Inbox) {
        let mut last = None;
        while let Some((collection, changes)) = self.next_changes(&inbox) {
            let outcome = self.exchange(&collection, &changes).await;
            let wait = match &outcome {
                Ok(true) => 0,
                Err(Undelivered { refusal: Some(400..500), .. }) => POLL_AFTER_REFUSAL_MS,
                _ => POLL_MS,
            };
            self.note(&inbox, outcome.err());
            last = Some((collection, changes));
            TimeoutFuture::new(wait).await;
        }
        self.note(&inbox, None);
        if let Some((collection, mut changes)) = last.filter(|(_, changes)| changes.tab.is_projecting) {
            // If this is lost, silence frees the phones.
            changes.tab.is_projecting = false;
            drop(inbox::send_changes(&inbox, &collection.key, &changes).await);
        }
    }

    fn note(self, inbox: &Inbox, trouble: Option<Undelivered>) {
        let Some(mut troubles) = self.troubles.try_get_untracked() else { return };
        troubles.retain(|(other, _)| other != inbox);
        troubles.extend(trouble.map(|trouble| (inbox.clone(), trouble)));
        troubles.sort_by(|one, other| one.0.id.cmp(&other.0.id));
        change(self.troubles, troubles);
    }

    /// Deletes the class from a relay, but only once all that the relay has is on this computer's disk.
    pub async fn stop_collecting(self, inbox: Inbox) -> Result<(), String> {
        let kept_there = |cause: &str| format!("{cause} Nothing was deleted from the relay.");
        for _ in 0..TRIES_TO_DELETE {
            loop {
                let Some((collection, changes)) = self.next_changes(&inbox) else { return Ok(()) };
                if !self.exchange(&collection, &changes).await.map_err(|failure| kept_there(&failure.cause))? {
                    break;
                }
            }
            let Some((collection, _)) = self.next_changes(&inbox) else { return Ok(()) };
            if !self.open.classes.saved().await {
                return Err(kept_there("This browser could not store the answers. Make room for them first."));
            }
            match inbox::delete(&collection).await {
                Err(Undelivered { refusal: Some(CONFLICT), .. }) => {}
                Err(failure) => return Err(format!("{} All that it had so far is kept here.", failure.cause)),
                Ok(()) => {
                    self.forget(&inbox);
                    return Ok(());
                }
            }
        }
        Err(kept_there("Answers are still arriving."))
    }

    pub fn forget(self, inbox: &Inbox) {
        if !self.troubles.is_disposed() {
            self.open.change(|class| class.forget(inbox));
        }
    }
}
