//! A text box that suggests words as one types, and takes any other word too.

use induction::Category;
use induction::text::phrases::Premises;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::KeyboardEvent;
use workbench::ids::SourceId;
use workbench::requests::{ReadPremises, Suggest};

use super::controls::{button, live, problem, sentence};
use crate::clients::workbench::{Meanwhile, Query, ask};

#[component]
pub fn WordPicker(
    /// Unique on the page.
    id: String,
    label: &'static str,
    placeholder: &'static str,
    source: Signal<SourceId>,
    /// Gets the words that were picked or typed, and may say why it cannot take them.
    on_pick: Callback<(Premises,), Result<(), String>>,
) -> impl IntoView {
    let (text, error) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let (moved_to, is_open) = (RwSignal::new(None::<usize>), RwSignal::new(false));
    let request = move || Suggest { source: source.get(), text: text.get() };
    let query = Query::new(Meanwhile::Keep, move || (is_open.get() && !text.get().trim().is_empty()).then(request));
    let listed = move || query.reply().map(|suggested| suggested.words.clone()).unwrap_or_default();
    // What Enter would take is highlighted.
    let highlighted =
        move || moved_to.get().or(query.reply().is_some_and(|suggested| suggested.takes_first).then_some(0));
    let id = StoredValue::new(id);
    let option_id = move |at: usize| format!("{}-{at}", id.get_value());
    let pick = move |typed: String, words: Result<Premises, String>| {
        if let Some(Err(cause)) = words.map_or_else(|cause| Some(Err(cause)), |words| on_pick.try_run((words,))) {
            text.set(typed);
            error.set(Some(sentence(&cause)));
        }
    };
    let take_text = move || {
        moved_to.set(None);
        text.try_update(std::mem::take).unwrap_or_default()
    };
    let submit = move || {
        let (chosen, request) = untrack(|| (moved_to.get().and_then(|at| listed().get(at).cloned()), request()));
        let typed = take_text();
        if let Some((word, _)) = chosen {
            return pick(typed, Ok(Premises::having(vec![word])));
        }
        spawn_local(async move {
            // The list on screen may be a keystroke behind.
            let first = ask(request)
                .await
                .ok()
                .filter(|suggested| suggested.takes_first)
                .and_then(|suggested| suggested.words.into_iter().next());
            let words = match first {
                Some((word, _)) => Ok(Premises::having(vec![word])),
                None => ask(ReadPremises { text: typed.clone() }).await,
            };
            if !typed.trim().is_empty() && !text.is_disposed() {
                pick(typed, words);
            }
        });
    };
    let on_key = move |event: KeyboardEvent| {
        let (count, now) = untrack(|| (listed().len().max(1), highlighted()));
        match event.key().as_str() {
            "ArrowDown" => moved_to.set(Some(now.map_or(0, |at| (at + 1) % count))),
            "ArrowUp" => moved_to.set(Some(now.map_or(count - 1, |at| (at + count - 1) % count))),
            "Escape" => is_open.set(false),
            "Enter" => submit(),
            _ => return,
        }
        event.prevent_default();
    };
    let on_input = move |event| {
        text.set(event_target_value(&event));
        moved_to.set(None);
        error.set(None);
        is_open.set(true);
    };
    let option = move |(at, (word, class)): (usize, (Category, Option<Category>))| {
        let label = if word.is_class() { word.phrase() } else { word.to_string() };
        // Picking on mousedown keeps the focus in the text box.
        let choose = move |event: web_sys::MouseEvent| {
            event.prevent_default();
            pick(take_text(), Ok(Premises::having(vec![word.clone()])));
        };
        view! {
            <li id=option_id(at) role="option" aria-selected=move || (highlighted() == Some(at)).to_string() on:mousedown=choose>
                {label}" "<small>{class.map(|class| class.name().to_owned())}</small>
            </li>
        }
    };
    let (has_list, has_text) = (move || !listed().is_empty(), Memo::new(move |_| !text.get().trim().is_empty()));
    view! {
        <div class="picker">
            <input type="text" role="combobox" aria-label=label placeholder=placeholder autocomplete="off"
                autocapitalize="none" spellcheck="false" enterkeyhint="done" aria-autocomplete="list"
                aria-controls=id.get_value() aria-expanded=move || has_list().to_string()
                aria-activedescendant=move || highlighted().filter(|_| has_list()).map(option_id)
                prop:value=text on:input=on_input on:keydown=on_key on:blur=move |_| { is_open.try_set(false); } />
            {live(move || has_text.get().then(|| button("", "Use", submit)))}
            <ul id=id.get_value() role="listbox" aria-label=label hidden=move || !has_list()>
                {live(move || listed().into_iter().enumerate().map(option).collect_view())}
            </ul>
        </div>
        {live(move || error.get().map(|error| problem(error, Vec::new())))}
    }
}
