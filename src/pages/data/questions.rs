//! A survey's columns, each with what it was read to ask, for the user to confirm, type or label.

use import::codebook::{Codebook, Entry, Role};
use import::{Column, Findings};
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::columns::role_picker;
use super::opened::Opened;
use crate::address::asset;
use crate::clients::{files, storage};
use crate::components::controls::{button, options};

const MAX_QUESTION_TABLE_BYTES: f64 = 5e6;

pub fn questions(opened: Opened, file: usize, findings: &Findings) -> AnyView {
    let codebook = opened.codebook(file);
    let has_table = codebook.entries.iter().any(|entry| matches!(entry, Entry::Questions(..)));
    let (housekeeping, others): (Vec<&Column>, Vec<&Column>) =
        findings.columns.iter().partition(|column| column.is_housekeeping && column.asks.is_empty());
    let list = |columns: &[&Column]| {
        let items = columns.iter().map(|listed| column(opened, file, listed, &codebook)).collect_view();
        view! { <ul class="questions">{items}</ul> }.into_any()
    };
    view! {
        <p class="hint">
            "Write a rated argument as "<code>"lion + cow -> rabbit"</code>", a choice as two arguments joined by "<code>"vs"</code>
            ", and a similarity as "<code>"lion ~ tiger"</code>". Give questions labels, such as diverse and similar, to compare them."
        </p>
        {question_table(opened, file, has_table)}
        {list(&others)}
        {(!housekeeping.is_empty()).then(|| view! {
            <details><summary>{format!("Columns that the survey tool added, which are not kept ({})", housekeeping.len())}</summary>{list(&housekeeping)}</details>
        })}
    }
    .into_any()
}

fn column(opened: Opened, file: usize, column: &Column, codebook: &Codebook) -> AnyView {
    let Column { number, name, text, asks, examples, .. } = column;
    let field = |label, entry: fn(String, String) -> Entry, read: &str| {
        let (name, blank) = (name.clone(), entry(name.clone(), String::new()).parts());
        let typed = codebook
            .entries
            .iter()
            .map(Entry::parts)
            .find(|(flag, subject, _)| (flag, subject) == (&blank.0, &blank.1));
        let on_input = move |text| opened.draft(file, |codebook| codebook.set(entry(name.clone(), text)));
        text_field(opened, label, typed.map_or(read.to_owned(), |(.., value)| value), on_input)
    };
    let beside = if asks.is_empty() {
        let roles = options([
            (Role::Ignored.name(), "Nothing to keep"),
            (Role::Condition.name(), "The condition"),
            (Role::Label.name(), "Something to group by"),
            (Role::Participant.name(), "The participant"),
            (Role::Excluded.name(), "Who is excluded"),
        ]);
        role_picker(opened, file, column, "Or holds".to_owned(), roles)
    } else {
        opened.placed(file, number, field("Label", Entry::Label, ""))
    };
    let examples: Vec<&str> = examples.iter().map(String::as_str).filter(|example| !example.is_empty()).collect();
    view! {
        <li>
            <fieldset>
                <legend>{format!("{number}. {text} ")}<span class="hint">{examples.join(" · ")}</span></legend>
                {opened.placed(file, format!("asks-{number}"), field("Asks", Entry::Asks, asks))}
                {beside}
            </fieldset>
        </li>
    }
    .into_any()
}

/// Enter applies everything that was typed.
fn text_field(opened: Opened, label: &'static str, value: String, on_input: impl Fn(String) + 'static) -> AnyView {
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            opened.read();
        }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="text" autocapitalize="off" spellcheck="false" value=value on:input=move |event| on_input(event_target_value(&event)) on:keydown=on_key />
        </label>
    }
    .into_any()
}

fn question_table(opened: Opened, file: usize, is_given: bool) -> AnyView {
    let on_pick = move |event: web_sys::Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(table) = files::listed(input.files()).pop() else { return };
        input.set_value("");
        if table.size() > MAX_QUESTION_TABLE_BYTES {
            return opened
                .error
                .set(Some(format!("A table of questions may have at most {} MB.", MAX_QUESTION_TABLE_BYTES / 1e6)));
        }
        spawn_local(async move {
            let buffer = storage::resolved::<JsValue>(table.array_buffer().unchecked_into()).await;
            match buffer {
                _ if opened.error.is_disposed() => {}
                Ok(buffer) => opened.correct(file, |codebook| {
                    codebook.set(Entry::Questions(table.name(), Uint8Array::new(&buffer).to_vec()))
                }),
                Err(_) => opened.error.set(Some(format!("The browser could not read {}.", table.name()))),
            }
        });
    };
    view! {
        <div class="actions question-table">
            <label class="button">"Use a table of questions"<input class="hidden" type="file" on:change=on_pick /></label>
            {is_given.then(|| button("quiet", "Stop using the table", move || opened.correct(file, |codebook| codebook.entries.retain(|entry| !matches!(entry, Entry::Questions(..))))))}
        </div>
        <p class="hint">
            "It has a row for each question: its header under "<code>"column"</code>", then its premises, conclusion and any labels. "
            <a href=asset("templates/questions.csv") download="questions.csv">"An example"</a>
        </p>
    }
    .into_any()
}
