//! Puts a class on a relay, gives its private link, and takes it off again.

use classroom::class::Collection;
use classroom::protocol::{CLASSES_ROUTE, Inbox, Opened};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::in_step::InStep;
use super::open_class::OpenClass;
use crate::address::shareable;
use crate::app::app;
use crate::clients::inbox::{self, NOT_FOUND};
use crate::clients::relay::Connection;
use crate::components::controls::{CopyButton, button, focus_soon, live, paragraph, problem, settle, unfolder};
use crate::components::relay_form::RelayForm;
use crate::components::relay_status::relay_problem;
use crate::route::{Page, PrivateLink};

pub fn expiry(collection: &Collection) -> String {
    let date = js_sys::Date::new(&(collection.expires as f64 * 1e3).into());
    format!("{:02}:{:02} on {}", date.get_hours(), date.get_minutes(), date.to_date_string())
}

pub fn collecting(open: OpenClass, in_step: InStep) -> AnyView {
    let state = move || {
        let inboxes = in_step.inboxes.get();
        untrack(|| match inboxes.is_empty() {
            true => offer(open),
            false => inboxes.into_iter().map(|inbox| on_a_relay(open, in_step, inbox)).collect_view().into_any(),
        })
    };
    view! { <div class="collecting">{live(state)}</div> }.into_any()
}

fn offer(open: OpenClass) -> AnyView {
    // Collecting again would split the class.
    if let Some(inbox) = open.link().inbox {
        let advice =
            "To see its answers here, open its private link or its saved file, from the computer that made it.";
        return paragraph(
            "note warning",
            format!("This class lives on the relay at {}. {advice}", inbox::host_of(&inbox)),
        );
    }
    let (app, is_busy, refusal) = (app(), RwSignal::new(false), RwSignal::new(None::<String>));
    let start = move |_| {
        is_busy.set(true);
        let relay = app.relay.address().filter(|address| Some(address) != inbox::sites_own_relay().as_ref());
        spawn_local(async move {
            let opened = app.relay.post::<Opened>(CLASSES_ROUTE, &()).await;
            match opened {
                _ if is_busy.try_set(false).is_some() => {}
                Ok(Opened { id, key, expires }) => {
                    open.change(|class| class.collect(Collection::new(Inbox { relay, id }, key, expires)));
                }
                Err(cause) => refusal.set(Some(cause)),
            }
        });
    };
    let is_offered = Memo::new(move |_| {
        app.relay.connection.with(|known| matches!(known, Connection::Ready(_, allowed) if allowed.classes))
    });
    let (is_connecting, connect) = unfolder("Have a relay collect the answers".to_owned(), "class-relay");
    view! {
        {live(move || is_offered.get().then(|| view! {
            <div class="actions">
                <button type="button" disabled=is_busy on:click=start>"Collect the answers on the relay"</button>
                <span class="hint">"They then arrive by themselves, and the class opens on any computer. Do this before you share the link."</span>
            </div>
        }))}
        {live(move || refusal.get().map(|cause| relay_problem(cause, Vec::new())))}
        <div hidden=is_offered>
            <div class="tools">{connect}</div>
            {live(move || (is_connecting() && !is_offered.get()).then(|| view! {
                <RelayForm />
                <p class="hint">"Beyond its own computer, a relay collects answers only if it was started with --classes."</p>
            }))}
        </div>
    }
    .into_any()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stopping {
    No,
    Asked,
    UnderWay,
}

fn on_a_relay(open: OpenClass, in_step: InStep, inbox: Inbox) -> AnyView {
    let Some(collection) = open.class.with(|class| class.collection(&inbox).cloned()) else { return ().into_any() };
    let (host, until) = (inbox::host_of(&inbox), expiry(&collection));
    let private = Page::Private(PrivateLink { inbox: Some(inbox.clone()), key: collection.key }).href();
    let inbox = StoredValue::new(inbox);
    let is_introduced =
        move || open.class.with(|class| class.collection(&inbox.read_value()).is_some_and(|own| own.is_introduced));
    let trouble = Memo::new(move |_| {
        in_step.troubles.get().into_iter().find(|(other, _)| *other == *inbox.read_value()).map(|(_, trouble)| trouble)
    });
    let is_gone = Memo::new(move |_| trouble.get().is_some_and(|trouble| trouble.refusal == Some(NOT_FOUND)));
    let shown_trouble = move || {
        let cause = trouble.get()?.cause;
        Some(match is_gone.get() {
            true => problem(
                format!("{cause} What this computer had fetched is kept here."),
                vec![button("", "Go on without the relay", move || in_step.forget(&inbox.get_value()))],
            ),
            false => {
                paragraph("note warning", format!("{cause} This page keeps trying, and so do the students' phones."))
            }
        })
    };
    view! {
        <div hidden=is_gone>
            <p>
                <b>"Answers arrive by themselves. "</b>
                {format!("The relay at {host} keeps the class's name, study and codes, until {until}. Open this page before then, to keep a copy.")}
            </p>
            <div class="actions" hidden=move || !is_introduced()>
                <CopyButton class="" label="Copy your private link" text=Signal::derive(move || shareable(&private)) />
                <span class="hint">"It opens this class on any computer. Keep it private: whoever has it can read and delete the answers."</span>
            </div>
            {stopping(in_step, inbox)}
        </div>
        {live(shown_trouble)}
    }
    .into_any()
}

fn stopping(in_step: InStep, inbox: StoredValue<Inbox>) -> AnyView {
    let (step, refusal, is_settling) =
        (RwSignal::new(Stopping::No), RwSignal::new(None::<String>), RwSignal::new(false));
    let ask = move || {
        step.set(Stopping::Asked);
        refusal.set(None);
        settle(is_settling);
        focus_soon(".stopping .keep");
    };
    let stop = move || {
        step.set(Stopping::UnderWay);
        let inbox = inbox.get_value();
        spawn_local(async move {
            refusal.try_set(in_step.stop_collecting(inbox).await.err());
            step.try_set(Stopping::No);
        });
    };
    let shown = move || {
        match step.get() {
        Stopping::No => view! { <div class="tools">{button("quiet", "Stop collecting…", ask)}</div> }.into_any(),
        Stopping::Asked => view! {
            <div class="card stopping" class:settling=is_settling>
                <p>"Stop collecting? The answers are first saved in this browser, and then deleted from the relay. The link that students hold will no longer hand anything in, and your other computers can fetch nothing more."</p>
                <div class="actions">
                    {button("keep", "Keep collecting", move || step.set(Stopping::No))}
                    {button("", "Stop, and delete from the relay", stop)}
                </div>
            </div>
        }
        .into_any(),
        Stopping::UnderWay => paragraph("note", "Saving the last answers…"),
    }
    };
    view! { {live(shown)}{live(move || refusal.get().map(|cause| problem(cause, Vec::new())))} }.into_any()
}
