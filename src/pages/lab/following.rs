//! A phone's line to its class's relay: it asks what the projector shows, and sends the answers as they are given.

use classroom::protocol::{Inbox, Progress, Receipt};
use classroom::sitting::Room;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::sitting::Sitting;
use crate::clients::inbox::{self, Undelivered};
use crate::clients::storage::random_number;
use crate::components::controls::live;
use crate::signals::change;

const POLL_MS: u32 = 1_000;
/// A vote is open for some seconds only, so it is tried again soon. The wait is random, to spread a room's tries.
const RETRY_MS: u32 = 200;

#[derive(Clone, Copy)]
pub struct Following {
    sitting: Sitting,
    pub room: RwSignal<Room>,
    /// Why the last poll failed, and why the last sending did.
    unheard: RwSignal<Option<Undelivered>>,
    unsent: RwSignal<Option<Undelivered>>,
    /// The students whose answers the relay will never take.
    refused: RwSignal<Vec<(u32, Undelivered)>>,
    is_sending: StoredValue<bool>,
}

impl Following {
    pub fn start(sitting: Sitting) -> Self {
        let following = Self {
            sitting,
            room: RwSignal::default(),
            unheard: RwSignal::default(),
            unsent: RwSignal::default(),
            refused: RwSignal::default(),
            is_sending: StoredValue::new(false),
        };
        let Some(inbox) = sitting.class.get_value().inbox else { return following };
        if sitting.paper.with_value(|paper| paper.experiment.has_common_pairs()) {
            spawn_local(following.listen(inbox.clone()));
        }
        Effect::new(move || {
            sitting.runs.value.track();
            if !following.is_sending.get_value() {
                following.is_sending.set_value(true);
                spawn_local(following.send(inbox.clone()));
            }
        });
        following
    }

    async fn listen(self, inbox: Inbox) {
        while !self.room.is_disposed() {
            // A newcomer listens too, so that their first screen is already the projector's pair.
            if untrack(|| self.sitting.run()).is_none_or(|run| run.is_taking_part()) {
                let heard = inbox::showing(&inbox).await;
                let Some(mut room) = self.room.try_get_untracked() else { return };
                match &heard {
                    Ok(showing) => room.hear(*showing),
                    Err(failure) if failure.is_final() => room.go_on_alone(),
                    Err(_) => {}
                }
                change(self.unheard, heard.err());
                match untrack(|| self.trouble()) {
                    None => room.rejoin(),
                    Some(trouble) if trouble.is_final() => room.go_on_alone(),
                    Some(_) => {}
                }
                change(self.room, room);
            }
            TimeoutFuture::new(POLL_MS).await;
        }
    }

    /// For anyone who has used this device, since they may have passed it on while it was out of touch.
    fn outgoing(self) -> Option<(u32, Progress)> {
        let (refused, paper) = (self.refused.try_get_untracked()?, self.sitting.paper.read_value());
        self.sitting.runs.value.with_untracked(|runs| {
            let mut welcome =
                runs.0.iter().rev().filter(|run| refused.iter().all(|(student, _)| *student != run.student));
            welcome.find_map(|run| Some((run.student, run.outgoing(&paper)?)))
        })
    }

    async fn send(self, inbox: Inbox) {
        let mut wait = RETRY_MS;
        while let Some(due) = self.outgoing() {
            // Saving shows whether another tab has moved on. With storage blocked, it is sent all the same.
            self.sitting.runs.saved().await;
            if self.outgoing().as_ref() != Some(&due) {
                continue;
            }
            let (student, progress) = due;
            let receipt = match inbox::send_progress(&inbox, &progress).await {
                _ if self.room.is_disposed() => return,
                Ok(receipt) => receipt,
                Err(failure) if failure.is_final() => {
                    self.refused.update(|refused| refused.push((student, failure)));
                    Receipt { counted: false }
                }
                Err(failure) => {
                    change(self.unsent, Some(failure));
                    TimeoutFuture::new(wait + random_number() % (2 * wait)).await;
                    wait = POLL_MS.min(2 * wait);
                    continue;
                }
            };
            wait = RETRY_MS;
            change(self.unsent, None);
            self.sitting
                .runs
                .change(|runs| runs.of_mut(student).into_iter().for_each(|run| run.receive(&progress, receipt)));
        }
        change(self.unsent, None);
        self.is_sending.try_set_value(false);
    }

    /// What keeps the present student's answers from the class, while they still have some to give.
    pub fn trouble(self) -> Option<Undelivered> {
        let student = self.sitting.run().filter(|run| run.is_taking_part())?.student;
        let refusal =
            self.refused.get().into_iter().find(|(refused, _)| *refused == student).map(|(_, refusal)| refusal);
        refusal.or(self.unsent.get()).or(self.unheard.get())
    }

    /// It stands under the question, so that its coming moves nothing under a finger.
    pub fn warning(self) -> AnyView {
        let trouble = Memo::new(move |_| self.trouble());
        let words = |trouble: Undelivered| {
            let (lead, outlook) = match trouble.is_final() {
                true => {
                    ("Your answers are not reaching your class. ", "Go on, and give your teacher your code at the end.")
                }
                false => ("This phone has lost touch with your class. ", "Your answers are kept, and it keeps trying."),
            };
            view! { <div class="warning"><b>{lead}</b>{outlook}<details><summary>"Why?"</summary>{trouble.cause}</details></div> }
        };
        view! { <div class="touch" role="status">{live(move || trouble.get().map(words))}</div> }.into_any()
    }
}
