//! A teacher's private link. It leaves the address bar at once, since that is often on a projector.

use classroom::class::{ClassId, Collection, Settings, TaughtClasses};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::kept::Kept;
use super::open_class::teachers_classes;
use crate::app::{App, app};
use crate::clients::inbox;
use crate::clients::storage;
use crate::components::controls::{button, link, live, paragraph, problem};
use crate::pages::state_of;
use crate::route::{Class, Page, PrivateLink};

const RETRY_MS: u32 = 2_000;
const WRONG_KEY: u16 = 403;
const DAMAGED: &str = "This private link is damaged: part of it is missing or changed. Copy the whole link again.";
const IS_PRIVATE: &str = "That link is private: whoever has it can read and delete this class's answers. This browser now \
                          holds the key, so on a shared computer delete the class from “Your classes” when you leave.";

#[derive(Clone)]
enum Opening {
    Waiting(Option<String>),
    Refused(String),
    /// A link from someone else must not draw a class that is here to their relay.
    Joins(ClassId, Collection),
}

fn adopt(app: App, classes: Kept<TaughtClasses>, id: &ClassId, collection: &Collection) {
    classes.change(|classes| classes.entry(id, &Settings::default()).collect(collection.clone()));
    storage::ask_to_persist();
    app.notify(IS_PRIVATE);
    app.replace(Page::Teacher(Class { id: id.number, study: id.study.clone(), ..Class::default() }));
}

async fn open(
    app: App,
    classes: Kept<TaughtClasses>,
    PrivateLink { inbox, key }: PrivateLink,
    state: RwSignal<Opening>,
) {
    let Some(inbox) = inbox.filter(|_| !key.is_empty()) else { return state.set(Opening::Refused(DAMAGED.to_owned())) };
    let described = loop {
        match inbox::describe(&inbox, &key).await {
            _ if state.is_disposed() => return,
            Ok(described) => break described,
            Err(failure) if failure.is_final() || failure.refusal == Some(WRONG_KEY) => {
                return state.set(Opening::Refused(format!("{} Check that the link is whole.", failure.cause)));
            }
            Err(failure) => state.set(Opening::Waiting(Some(failure.cause))),
        }
        TimeoutFuture::new(RETRY_MS).await;
    };
    let Some(id) = described.class else {
        return state.set(Opening::Refused("Open this class once more on the computer that made it.".to_owned()));
    };
    let is_elsewhere =
        classes.value.with_untracked(|all| all.get(&id).is_some_and(|class| class.collection(&inbox).is_none()));
    let collection = Collection::new(inbox, key, described.expires);
    if is_elsewhere {
        state.set(Opening::Joins(id, collection));
    } else {
        adopt(app, classes, &id, &collection);
    }
}

#[component]
pub fn PrivatePage() -> impl IntoView {
    let (app, classes) = (app(), teachers_classes());
    let private = state_of(|page| if let Page::Private(private) = page { Some(private) } else { None });
    let draw = move |state| match state {
        Opening::Waiting(None) => paragraph("", "Asking the relay…"),
        Opening::Waiting(Some(cause)) => paragraph("note warning", format!("{cause} This page keeps trying.")),
        Opening::Refused(cause) => {
            problem(cause, vec![link("button", "Your classes", Page::Teacher(Class::default()).href())])
        }
        Opening::Joins(id, collection) => {
            let question = format!(
                "This browser already has class {:04x}. Join the two? Its answers here will be sent to the relay at {}. Say yes only if the link is your own.",
                id.number,
                inbox::host_of(&collection.inbox)
            );
            view! { <p>{question}</p><div class="actions">{button("primary", "Join them", move || adopt(app, classes, &id, &collection))}</div> }.into_any()
        }
    };
    let opening = move || {
        let state = RwSignal::new(Opening::Waiting(None));
        spawn_local(open(app, classes, private.get(), state));
        live(move || draw(state.get()))
    };
    view! { <article class="page narrow teacher"><h1 tabindex="-1">"A teacher's private link"</h1>{live(opening)}</article> }
}
