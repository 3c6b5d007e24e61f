//! A teacher's classes in a file, since a browser may clear what it stores.

use classroom::class::{PersonRecord, TaughtClass, TaughtClasses};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{File, HtmlInputElement};

use super::kept::Kept;

use crate::app::app;
use crate::clients::{files, storage};
use crate::components::controls::live;
use crate::route::checked_form;
use crate::saved;

/// More than a browser would store.
const MAX_FILE_BYTES: f64 = 100e6;

/// Its form is opened for students, and its codes go into spreadsheets.
fn is_sound(class: &TaughtClass) -> bool {
    let holds_only_codes = |record: &PersonRecord| record.clone().checked().as_ref() == Ok(record);
    class.settings.value.form.iter().all(|form| checked_form(form).is_ok())
        && class.roll().records().iter().all(holds_only_codes)
}

async fn read(file: &File) -> Option<TaughtClasses> {
    let file = Some(file).filter(|file| file.size() <= MAX_FILE_BYTES)?;
    let text = storage::resolved::<JsValue>(file.text().unchecked_into()).await.ok()?.as_string()?;
    saved::decode::<TaughtClasses>(&text).filter(|all| all.classes.iter().all(is_sound))
}

pub fn class_file(classes: Kept<TaughtClasses>) -> AnyView {
    let (app, outcome) = (app(), RwSignal::new(String::new()));
    let save = move |_| {
        let text = classes.value.with_untracked(saved::encode);
        files::download(app, "sesamoid-classes.json", &files::text_blob(&text, "application/json"));
    };
    let open = move |event: web_sys::Event| {
        let input = event_target::<HtmlInputElement>(&event);
        let Some(file) = files::listed(input.files()).pop() else { return };
        input.set_value("");
        spawn_local(async move {
            let words = match read(&file).await {
                _ if outcome.is_disposed() => return,
                None => format!("{} is not a file of classes that this version saved.", file.name()),
                Some(found) => {
                    classes.change(|classes| found.classes.iter().for_each(|class| classes.take_in(class)));
                    format!("Classes in the file: {}. They are under “Your classes”.", found.classes.len())
                }
            };
            outcome.set(words);
        });
    };
    view! {
        <details class="class-file">
            <summary>"Keep your classes safe"</summary>
            <p class="hint">"A browser may clear what it stores, as Safari does after a week unused. The file holds your classes' links, codes and relay keys, so keep it private. Opening it in any browser adds to what is there, and doubles nobody."</p>
            <div class="actions">
                <button type="button" disabled=move || classes.value.with(|classes| classes.classes.is_empty()) on:click=save>"Save them to a file"</button>
                <label class="button">"Open saved classes"<input class="hidden" type="file" accept=".json" on:change=open /></label>
            </div>
            <p class="hint" role="status">{live(move || outcome.get())}</p>
        </details>
    }
    .into_any()
}
