use induction::Category;
use induction::limits::MAX_PREMISES;
use leptos::prelude::*;

use super::Play;
use crate::components::controls::{focus_soon, live};
use crate::components::word_picker::WordPicker;

/// One argument's premises and conclusion.
#[component]
pub fn Editor(play: Play, index: usize) -> impl IntoView {
    let draft = Memo::new(move |_| play.sandbox.with(|sandbox| sandbox.drafts.get(index).cloned().unwrap_or_default()));
    let chip = move |word: Category| {
        let (label, name) = (format!("Remove {}", word.phrase()), word.phrase());
        let remove = move |_| {
            play.edit_draft(index, |draft| draft.toggle(word.clone()));
            focus_soon(["#premises-0", "#premises-1"][index]);
        };
        view! { <li><button type="button" class="chip" aria-label=label on:click=remove>{name}<span aria-hidden="true">"×"</span></button></li> }
    };
    let add = move |words: Vec<Category>| {
        play.edit_draft(index, |draft| {
            for word in words {
                if !draft.premises.contains(&word) && draft.premises.len() < MAX_PREMISES {
                    draft.premises.push(word);
                }
            }
        });
    };
    let conclude = move |mut words: Vec<Category>| match (words.pop(), words.is_empty()) {
        (word, true) => play.edit_draft(index, |draft| draft.conclusion = word),
        _ => play.app.notify("An argument has one conclusion."),
    };
    view! {
        <p class="step" id=format!("premises-{index}") tabindex="-1">"These have some property:"</p>
        <div class="words">
            <ul class="chips">{live(move || draft.get().premises.into_iter().map(chip).collect_view())}</ul>
            <WordPicker id=format!("premise-list-{index}") label="Add a premise" placeholder="Add a premise…" vocabulary=play.vocabulary on_pick=add />
        </div>
        <p class="step">"So do:"</p>
        <div class="words">
            {live(move || draft.get().conclusion.map(|word| view! { <b class="chip conclusion">{word.phrase()}</b> }))}
            <WordPicker id=format!("conclusion-list-{index}") label="Set the conclusion" placeholder="Change it…" vocabulary=play.vocabulary on_pick=conclude />
        </div>
        {live(move || draft.get().argument().err().map(|cause| view! { <p class="note" role="status">{format!("{}.", induction::capitalise(&cause.to_string()))}</p> }))}
    }
}
