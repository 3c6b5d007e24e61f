//! The study builder. The link holds the whole design, so Back undoes an edit.

mod card;
mod condition;
mod editor;
mod item_form;
mod outlook;
mod running;
mod similarities;
mod start;

use std::sync::Arc;

use classroom::{DesignLink, Experiment};
use leptos::prelude::*;
use studies::design::{Design, MAX_CONDITIONS};
use studies::{Condition, Task};
use workbench::requests::ReadProperty;

use self::editor::{Edit, Editor, Field, name_in, paragraph_in};
use self::running::Running;
use super::open_class::teachers_classes;
use super::sitting::Sitting;
use super::student::take;
use super::wording::unusable;
use crate::app::app;
use crate::clients::workbench::ask;
use crate::components::controls::{Select, button, focus_soon, link, live, options};
use crate::pages::state_of;
use crate::route::{Building, Page};

#[component]
pub fn BuildPage() -> impl IntoView {
    let building = state_of(|page| if let Page::Build(building) = page { Some(building) } else { None });
    let opened = Signal::derive(move || building.with(|building| building.study.as_deref().map(Design::from_link)));
    let readability =
        Memo::new(move |_| opened.with(|opened| opened.as_ref().map(|read| read.as_ref().err().cloned())));
    let previewed = Memo::new(move |_| building.with(|building| building.preview));
    Effect::watch(
        move || (readability.get(), previewed.get()),
        |_, _, _| focus_soon("#app :not([hidden]) > header > h1, .lab h1"),
        false,
    );
    let page = move || match readability.get() {
        None => untrack(start::start),
        Some(Some(error)) => {
            view! { {unusable(&error)}<p>{link("", "Build a new study", Page::Build(Building::default()).href())}</p> }
                .into_any()
        }
        Some(None) => untrack(|| {
            let editor = Editor::open(opened);
            // The editor stays under a preview, so that nothing half typed is lost.
            view! { <div hidden=move || previewed.get().is_some()>{form(editor)}</div>{live(move || Some(preview(editor, previewed.get()?)))} }.into_any()
        }),
    };
    view! { <article class="page narrow builder">{live(page)}</article> }
}

fn preview(editor: Editor, number: u32) -> AnyView {
    let (app, design) = (app(), editor.design.get());
    let condition = number.saturating_sub(1) % design.conditions.len() as u32;
    let name = if design.conditions.len() > 1 {
        format!(" of “{}”", design.conditions[condition as usize].name)
    } else {
        String::new()
    };
    let leave = move || app.go(Page::Build(Building { study: Some(editor.link.get_untracked()), preview: None }));
    let screens = untrack(|| match Experiment::of(design) {
        Ok(experiment) => take(Sitting::preview(experiment, condition), None),
        Err(error) => unusable(&error),
    });
    view! { <div class="previewing"><span>{format!("A preview{name}. Nothing is saved.")}</span>{button("", "Back to the builder", leave)}</div><div class="lab">{screens}</div> }
        .into_any()
}

fn add_condition(editor: Editor, design: &mut Design) {
    let mut names = ('A'..='Z').map(String::from);
    let name = names.find(|name| design.conditions.iter().all(|condition| condition.name != *name)).unwrap_or_default();
    // A condition of this name may have been removed with something half typed in it.
    editor.change_typed(|typed| typed.retain(|key, _| !key.starts_with(&card::keys_of(&name))));
    design.conditions.push(Condition::new(&name, None, design.conditions[0].items.clone()));
}

fn property_field() -> Field {
    let read = |text: String| async move {
        let property = if text.trim().is_empty() { None } else { Some(ask(ReadProperty { text }).await?) };
        Ok(Box::new(move |design: &mut Design| design.property = property) as Edit)
    };
    Field {
        key: Signal::stored("property".to_owned()),
        label: "Property, for arguments that name none".to_owned(),
        placeholder: Some("have property P"),
        get: Box::new(|design| {
            design.property.as_ref().map(|property| property.predicate().to_owned()).unwrap_or_default()
        }),
        read: Arc::new(move |text| Box::pin(read(text))),
    }
}

fn form(editor: Editor) -> AnyView {
    let design = editor.design;
    let tasks = options([
        ("rating", "Rate each argument from 1 to 7"),
        ("choice", "Choose between two arguments"),
        ("ranking", "Rank the arguments"),
    ]);
    let set_task = move |name: String| {
        name.parse::<Task>().into_iter().for_each(|task| editor.change(|design| design.set_task(task)))
    };
    let count = Memo::new(move |_| design.with(|design| design.conditions.len()));
    let add = move |_| {
        editor.change(|design| add_condition(editor, design));
        focus_soon(".condition:last-of-type input");
    };
    let running = Running { editor, classes: teachers_classes() };
    let named = |key: &str| Signal::stored(key.to_owned());
    let title = Field::new(
        named("title"),
        "Title, which participants see",
        Some(""),
        |design| design.title.clone(),
        name_in,
        |design, title| design.title = title,
    );
    let consent = Field::new(
        named("consent"),
        "What participants agree to",
        None,
        |design| design.consent_text().to_owned(),
        paragraph_in,
        |design, consent| design.consent = consent,
    );
    view! {
        <header>
            <h1 tabindex="-1">"Build a study"</h1>
            <p class="hint">"This browser keeps your draft, and this page's address holds the whole study. Back undoes a change."</p>
        </header>
        {editor.drafts.warning("only this page's address holds your study. Save it as a file.")}
        {running.notice()}
        <h2>"1. What people will do"</h2>
        {editor.field(title)}
        <Select label="Task" options=tasks value=Signal::derive(move || design.with(|design| design.task.to_string())) on_change=set_task />
        {editor.field(property_field())}
        {similarities::switch(editor)}
        <details>
            <summary>"Consent text"</summary>
            {editor.field(consent)}
        </details>
        <h2>"2. The items"</h2>
        <div><For each=move || 0..count.get() key=|at| *at children=move |at| condition::condition(editor, at) /></div>
        <div class="actions" hidden=move || { count.get() >= MAX_CONDITIONS }>
            <button type="button" on:click=add>"Add a condition"</button>
            <span class="hint">{format!("Each participant gets one, at random. It starts with the same items. You can have {MAX_CONDITIONS}.")}</span>
        </div>
        {similarities::settings(editor)}
        {outlook::outlook(running)}
    }
    .into_any()
}
