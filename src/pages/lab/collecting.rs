//! Has a relay collect a class's codes, and fetches them as they arrive.

use classroom::FoundCodes;
use classroom::protocol::{CLASSES_ROUTE, Opened};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::kept::Kept;
use crate::app::{App, app};
use crate::clients::inbox;
use crate::clients::inbox::Undelivered;
use crate::clients::relay::Connection;
use crate::components::controls::{button, live, paragraph, problem, unfolder};
use crate::components::relay_form::RelayForm;
use crate::components::relay_status::relay_problem;
use crate::route::Inbox;
use crate::saved::classes::{Collection, MAX_CODES, SavedClass, SavedClasses};

const POLL_MS: u32 = 400;

fn expiry(collection: &Collection) -> String {
    let date = js_sys::Date::new(&(collection.expires as f64 * 1e3).into());
    format!("{:02}:{:02} on {}", date.get_hours(), date.get_minutes(), date.to_date_string())
}

/// For a class that has been deleted here.
pub fn delete_from_relay(app: App, collection: Collection) {
    spawn_local(async move {
        if inbox::delete(&collection).await.is_err_and(|failure| !failure.is_final) {
            app.notify(&format!(
                "The relay could not be reached, so it keeps that class's codes until {}.",
                expiry(&collection)
            ));
        }
    });
}

/// Adds the codes that are new on the relay. True if there were any.
async fn fetch(classes: Kept<SavedClasses>, id: u16, collection: &Collection) -> Result<bool, Undelivered> {
    let arrived = inbox::new_codes(collection).await?;
    if arrived.codes.is_empty() || classes.value.is_disposed() {
        return Ok(false);
    }
    let mut has_room = true;
    classes.change(|classes| {
        // The class may have been deleted meanwhile, or read further by another tab.
        let Some(class) =
            classes.0.iter_mut().find(|class| class.id == id && class.collection.as_ref() == Some(collection))
        else {
            return;
        };
        has_room = class.add(&FoundCodes::in_text(&arrived.codes.join("\n"))).without_room == 0;
        class.collection.iter_mut().filter(|_| has_room).for_each(|collection| collection.fetched = arrived.next);
    });
    let full = || Undelivered { cause: format!("A class holds at most {MAX_CODES} codes."), is_final: true };
    if has_room { Ok(true) } else { Err(full()) }
}

pub fn collecting(classes: Kept<SavedClasses>, saved: Memo<SavedClass>) -> AnyView {
    let (app, id) = (app(), saved.with_untracked(|saved| saved.id));
    let collection = Memo::new(move |_| saved.with(|saved| saved.collection.clone()));
    let (trouble, is_busy) = (RwSignal::new(None::<Undelivered>), RwSignal::new(false));
    let refusal = RwSignal::new(None::<String>);
    spawn_local(async move {
        while let Some(current) = collection.try_get_untracked() {
            if let Some(current) = current.filter(|_| trouble.get_untracked().is_none_or(|known| !known.is_final)) {
                let failure = fetch(classes, id, &current).await.err();
                trouble.try_maybe_update(|known| (*known != failure, *known = failure));
            }
            TimeoutFuture::new(POLL_MS).await;
        }
    });
    let finish = move |outcome: Result<Option<Collection>, String>| {
        if is_busy.try_set(false).is_none() {
            trouble.set(None);
            refusal.set(outcome.map(|now| classes.change(|classes| classes.entry(id).collection = now)).err());
        }
    };
    let start = move |_| {
        is_busy.set(true);
        let relay = app.relay.address().filter(|address| Some(address) != inbox::sites_own_relay().as_ref());
        spawn_local(async move {
            let opened = app.relay.post::<Opened>(CLASSES_ROUTE, &()).await;
            finish(opened.map(|Opened { id, key, expires, .. }| {
                Some(Collection { inbox: Inbox { relay, id }, key, expires, fetched: 0 })
            }));
        });
    };
    let stop = move |_| {
        is_busy.set(true);
        spawn_local(async move {
            let mut outcome = Ok(());
            while let Some(current) = collection.try_get_untracked().flatten() {
                match fetch(classes, id, &current).await {
                    Ok(true) => continue,
                    Ok(false) => outcome = inbox::delete(&current).await,
                    Err(failure) => outcome = Err(failure),
                }
                break;
            }
            finish(
                outcome.map(|()| None).or_else(|failure| if failure.is_final { Ok(None) } else { Err(failure.cause) }),
            );
        });
    };
    let terms =
        Memo::new(move |_| collection.with(|own| own.as_ref().map(|own| (inbox::host_of(&own.inbox), expiry(own)))));
    let is_offered = Memo::new(move |_| {
        app.relay.connection.with(|known| matches!(known, Connection::Ready(_, allowed) if allowed.classes))
    });
    let (is_connecting, connect) = unfolder("Have a relay collect the answers".to_owned(), "class-relay");
    let state = move || {
        match terms.get() {
        Some((host, until)) => view! {
            <p><b>"Answers arrive by themselves. "</b>{format!("The relay at {host} keeps only the codes, until {until}. Open this page before then: only this browser has the key.")}</p>
            <div class="tools"><button type="button" class="quiet" disabled=is_busy on:click=stop>"Stop collecting, and delete them from the relay"</button></div>
        }
        .into_any(),
        None if is_offered.get() => view! {
            <div class="actions">
                <button type="button" disabled=is_busy on:click=start>"Collect the answers on the relay"</button>
                <span class="hint">"They then arrive by themselves. Do this before you share the link."</span>
            </div>
        }
        .into_any(),
        None => ().into_any(),
    }
    };
    let shown = move || {
        let again = move || trouble.set(None);
        trouble.get().map(|failure| match failure.is_final {
            true => problem(
                format!("{} The codes that came before are kept here.", failure.cause),
                vec![button("", "Try again", again)],
            ),
            false => paragraph(
                "note warning",
                format!("{} This page keeps trying, and so do the students' phones.", failure.cause),
            ),
        })
    };
    let is_settled = move || terms.with(Option::is_some) || is_offered.get();
    view! {
        <div class="collecting">
            {live(state)}{live(shown)}
            {live(move || refusal.get().map(|cause| relay_problem(cause, Vec::new())))}
            <div hidden=is_settled>
                <div class="tools">{connect}</div>
                {live(move || is_connecting().then(|| view! {
                    <RelayForm />
                    <p class="hint" hidden=is_offered>"Beyond its own computer, a relay collects answers only if it was started with --classes."</p>
                }))}
            </div>
        </div>
    }
    .into_any()
}
