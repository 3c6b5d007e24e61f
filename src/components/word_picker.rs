//! A text box that suggests words as one types, and takes any other word too.

use induction::phrases::categories_in;
use induction::{Category, lexicon};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::controls::{button, live, problem};

const MAX_SUGGESTIONS: usize = 8;

/// Words, each with its class.
pub type Vocabulary = Vec<(Category, Option<Category>)>;

/// Those that start with the text, then those that hold it, then those that it may be a slip for.
fn suggestions(vocabulary: &Vocabulary, text: &str) -> Vocabulary {
    let text = text.trim().to_lowercase();
    let exact = text.parse::<Category>().ok();
    let rank = |word: &Category| {
        let forms = [word.name().to_owned(), word.plural(), word.phrase()];
        [
            exact.as_ref() == Some(word),
            forms.iter().any(|form| form.starts_with(&text)),
            forms.iter().any(|form| form.contains(&text)),
            text.len() > 3 && lexicon::slip_edits(&text, word.name()) == Some(1),
        ]
        .iter()
        .position(|&fits| fits)
    };
    let mut found: Vec<_> =
        vocabulary.iter().filter(|_| !text.is_empty()).filter_map(|entry| Some((rank(&entry.0)?, entry))).collect();
    found.sort_by_key(|(rank, (word, _))| (*rank, word.name().len()));
    found.into_iter().take(MAX_SUGGESTIONS).map(|(_, entry)| entry.clone()).collect()
}

#[component]
pub fn WordPicker(
    /// Unique on the page.
    id: String,
    label: &'static str,
    placeholder: &'static str,
    #[prop(into)] vocabulary: Signal<Vocabulary>,
    /// Gets the words that were picked or typed.
    #[prop(into)]
    on_pick: Callback<(Vec<Category>,)>,
) -> impl IntoView {
    let (text, error) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let (highlighted, is_open) = (RwSignal::new(None::<usize>), RwSignal::new(false));
    let listed = Memo::new(move |_| {
        if is_open.get() { vocabulary.with(|vocabulary| suggestions(vocabulary, &text.get())) } else { Vec::new() }
    });
    let id = StoredValue::new(id);
    let option_id = move |at: usize| format!("{}-{at}", id.get_value());
    let pick = move |words: Vec<Category>| {
        text.set(String::new());
        highlighted.set(None);
        (!words.is_empty()).then(|| on_pick.run((words,)));
    };
    let submit = move || match highlighted.get_untracked().and_then(|at| listed.get_untracked().get(at).cloned()) {
        Some((word, _)) => pick(vec![word]),
        None => categories_in(&text.get_untracked())
            .map_or_else(|cause| error.set(Some(format!("{}.", induction::capitalise(&cause.to_string())))), pick),
    };
    let on_key = move |event: KeyboardEvent| {
        let (count, now) = (listed.with_untracked(Vec::len).max(1), highlighted.get_untracked());
        match event.key().as_str() {
            "ArrowDown" => highlighted.set(Some(now.map_or(0, |at| (at + 1) % count))),
            "ArrowUp" => highlighted.set(Some(now.map_or(count - 1, |at| (at + count - 1) % count))),
            "Escape" => is_open.set(false),
            "Enter" => submit(),
            _ => return,
        }
        event.prevent_default();
    };
    let on_input = move |event| {
        text.set(event_target_value(&event));
        highlighted.set(None);
        error.set(None);
        is_open.set(true);
    };
    let option = move |(at, (word, class)): (usize, (Category, Option<Category>))| {
        let label = if word.is_class() { word.phrase() } else { word.to_string() };
        // Picking on mousedown keeps the focus in the text box.
        let choose = move |event: web_sys::MouseEvent| {
            event.prevent_default();
            pick(vec![word.clone()]);
        };
        view! {
            <li id=option_id(at) role="option" aria-selected=move || (highlighted.get() == Some(at)).to_string() on:mousedown=choose>
                {label}" "<small>{class.map(|class| class.name().to_owned())}</small>
            </li>
        }
    };
    let has_list = move || listed.with(|listed| !listed.is_empty());
    view! {
        <div class="picker">
            <input type="text" role="combobox" aria-label=label placeholder=placeholder autocomplete="off" autocapitalize="none" spellcheck="false" enterkeyhint="done"
                aria-autocomplete="list" aria-controls=id.get_value() aria-expanded=move || has_list().to_string()
                aria-activedescendant=move || highlighted.get().filter(|_| has_list()).map(option_id)
                prop:value=text on:input=on_input on:keydown=on_key on:blur=move |_| { is_open.try_set(false); } />
            {live(move || text.with(|text| !text.trim().is_empty()).then(|| button("", "Use", submit)))}
            <ul id=id.get_value() role="listbox" aria-label=label hidden=move || !has_list()>
                {live(move || listed.get().into_iter().enumerate().map(option).collect_view())}
            </ul>
        </div>
        {live(move || error.get().map(|error| problem(error, Vec::new())))}
    }
}
