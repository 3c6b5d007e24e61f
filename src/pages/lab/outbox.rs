//! Codes on their way to a relay. Each is stored until it has arrived, and is sent again meanwhile, on any page.

use classroom::protocol::Inbox;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::clients::{inbox, storage};
use crate::components::controls::{live, paragraph, problem};
use crate::saved::Parcel;
use crate::saved::keys::OUTBOX;

const FIRST_WAIT_MS: u32 = 1_000;
const LONGEST_WAIT_MS: u32 = 8_000;

#[derive(Clone, PartialEq)]
enum Delivery {
    UnderWay,
    Delayed(String),
    Arrived,
    Refused(String),
}

thread_local! {
    static DELIVERIES: ArcRwSignal<Vec<(Parcel, Delivery)>> = ArcRwSignal::default();
}

fn stored() -> Vec<Parcel> {
    storage::load(OUTBOX).unwrap_or_default()
}

fn note(parcel: &Parcel, delivery: Delivery) {
    let mut waiting = stored();
    waiting.retain(|other| other != parcel);
    waiting.extend(matches!(delivery, Delivery::UnderWay | Delivery::Delayed(_)).then(|| parcel.clone()));
    // Without storage it is still sent while the tab is open, and the lab has warned of that.
    let _ = !storage::is_unreadable::<Vec<Parcel>>(OUTBOX) && storage::save(OUTBOX, &waiting);
    DELIVERIES.with(ArcRwSignal::clone).update(|all| {
        all.retain(|(other, _)| other != parcel);
        all.push((parcel.clone(), delivery));
    });
}

fn delivery_of(parcel: &Parcel) -> Option<Delivery> {
    let all = DELIVERIES.with(ArcRwSignal::clone);
    all.with(|all| all.iter().find(|(known, _)| known == parcel).map(|(_, delivery)| delivery.clone()))
}

fn dispatch(parcel: Parcel) {
    if !matches!(untrack(|| delivery_of(&parcel)), None | Some(Delivery::Refused(_))) {
        return;
    }
    note(&parcel, Delivery::UnderWay);
    spawn_local(async move {
        let mut wait = FIRST_WAIT_MS;
        loop {
            match inbox::hand_in(&parcel.inbox, &parcel.code).await {
                Ok(()) => return note(&parcel, Delivery::Arrived),
                Err(failure) if failure.is_final() => return note(&parcel, Delivery::Refused(failure.cause)),
                Err(failure) => note(&parcel, Delivery::Delayed(failure.cause)),
            }
            // A room full of phones must not all try again at once.
            TimeoutFuture::new(wait + storage::random_number() % FIRST_WAIT_MS).await;
            wait = LONGEST_WAIT_MS.min(2 * wait);
        }
    });
}

/// Sends what an earlier visit could not.
pub fn resume() {
    stored().into_iter().for_each(dispatch);
}

/// Sends a code, and says how that is going.
pub fn send(inbox: Inbox, code: String, on_arrival: &'static str) -> AnyView {
    let parcel = Parcel { inbox, code };
    dispatch(parcel.clone());
    let delivery = Memo::new(move |_| delivery_of(&parcel));
    let status = move || match delivery.get() {
        Some(Delivery::Arrived) => paragraph("arrived", on_arrival),
        Some(Delivery::Delayed(cause)) => paragraph(
            "note warning",
            format!("Not sent yet. {cause} Your answers are kept, and will be sent again by themselves."),
        ),
        Some(Delivery::Refused(cause)) => {
            problem(format!("Not sent. {cause} Give your teacher your code instead."), Vec::new())
        }
        _ => paragraph("", "Sending…"),
    };
    view! { <div class="delivery" role="status">{live(status)}</div> }.into_any()
}
