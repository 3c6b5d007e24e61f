//! A survey's columns, each with what it was read to ask, for the user to confirm, type or label.

use import::corrections::{Corrections, Findings, Purpose, SurveyColumn};
use import::layout::Role;
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::columns::purpose_picker;
use super::opened::Opened;
use crate::address::asset;
use crate::clients::{files, storage};
use crate::components::controls::{button, options};

const MAX_QUESTION_TABLE_BYTES: f64 = 5e6;

pub fn questions(opened: Opened, file: usize, findings: &Findings) -> AnyView {
    let corrections = opened.corrections(file);
    let (housekeeping, others): (Vec<usize>, Vec<usize>) = (0..findings.survey.len())
        .partition(|&at| findings.survey[at].is_housekeeping && findings.purpose_of(at) != Purpose::Condition);
    let list = |columns: &[usize]| {
        let items = columns.iter().map(|&at| column(opened, file, at, findings, &corrections)).collect_view();
        view! { <ul class="questions">{items}</ul> }.into_any()
    };
    view! {
        <p class="hint">
            "Write a rated argument as "<code>"lion + cow -> rabbit"</code>", a choice as two arguments joined by "<code>"vs"</code>
            ", and a similarity as "<code>"lion ~ tiger"</code>". Give questions labels, such as diverse and similar, to compare them."
        </p>
        {question_table(opened, file, corrections.question_table.is_some())}
        {list(&others)}
        {(!housekeeping.is_empty()).then(|| view! {
            <details><summary>{format!("Columns that the survey tool added, which are not kept ({})", housekeeping.len())}</summary>{list(&housekeeping)}</details>
        })}
    }
    .into_any()
}

fn column(opened: Opened, file: usize, at: usize, findings: &Findings, corrections: &Corrections) -> AnyView {
    let SurveyColumn { header, asks, .. } = &findings.survey[at];
    let typed =
        |texts: &[(usize, String)]| texts.iter().find(|(column, _)| *column == at).map(|(_, text)| text.clone());
    let question = typed(&corrections.questions).unwrap_or_else(|| asks.clone());
    let asks_field =
        text_field(opened, "Asks", question, move |text| opened.draft(file, |corrections| corrections.ask(at, text)));
    let beside = if asks.is_empty() {
        let purposes = options([
            (Role::Ignored.name(), "Something else"),
            (Purpose::Condition.name(), "The condition"),
            (Role::Participant.name(), "The participant"),
            (Role::Excluded.name(), "Who is excluded"),
        ]);
        purpose_picker(opened, file, at, "Or holds".to_owned(), purposes, findings.purpose_of(at))
    } else {
        let label = typed(&corrections.labels).unwrap_or_default();
        let field = text_field(opened, "Label", label, move |text| {
            opened.draft(file, |corrections| corrections.label(at, text))
        });
        opened.placed(file, at, field)
    };
    let mut examples = findings.layout.columns[at].examples.clone();
    examples.retain(|example| !example.is_empty());
    view! {
        <li>
            <fieldset>
                <legend>{format!("{}. {header} ", at + 1)}<span class="hint">{examples.join(" · ")}</span></legend>
                {opened.placed(file, format!("asks-{at}"), asks_field)}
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
                Ok(buffer) => opened
                    .correct(file, |corrections| corrections.question_table = Some(Uint8Array::new(&buffer).to_vec())),
                Err(_) => opened.error.set(Some(format!("The browser could not read {}.", table.name()))),
            }
        });
    };
    view! {
        <div class="actions question-table">
            <label class="button">"Use a table of questions"<input class="hidden" type="file" on:change=on_pick /></label>
            {is_given.then(|| button("quiet", "Stop using the table", move || opened.correct(file, |corrections| corrections.question_table = None)))}
        </div>
        <p class="hint">
            "It has a row for each question: its header under "<code>"column"</code>", then its premises, conclusion and any labels. "
            <a href=asset("templates/questions.csv") download="questions.csv">"An example"</a>
        </p>
    }
    .into_any()
}
