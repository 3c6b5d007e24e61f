//! One argument's premises and conclusion.

use induction::text::phrases::Premises;
use induction::{ArgumentError, Category};
use leptos::prelude::*;
use workbench::requests::UnknownWords;

use super::{Play, Side};
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::controls::{focus_soon, live, sentence};
use crate::components::word_picker::WordPicker;
use crate::route::Draft;

pub fn editor(play: Play, side: Side) -> AnyView {
    let Side { index, draft, .. } = side;
    let unknown = Query::new(Meanwhile::Keep, move || {
        let draft = draft.get();
        Some(UnknownWords {
            setting: play.setting.get(),
            words: draft.premises.into_iter().chain(draft.lacking).chain(draft.conclusion).collect(),
        })
    });
    // A word that was not understood has no plural that we could vouch for.
    let shown = move |word: &Category| match unknown.reply().is_some_and(|unknown| unknown.contains(word)) {
        true => (format!("{word}?"), "chip unknown"),
        false => (word.phrase(), "chip"),
    };
    let premise = move |word: Category, lacks: bool| {
        let (name, class) = match shown(&word) {
            (name, "chip") if lacks => (format!("not {}", name.trim_start_matches("all ")), "chip lacking"),
            (name, class) if lacks => (format!("not {name}"), class),
            shown => shown,
        };
        let remove = move |_| {
            play.edit_draft(index, |draft| {
                if lacks { &mut draft.lacking } else { &mut draft.premises }.retain(|known| *known != word)
            });
            focus_soon(["#premises-0", "#premises-1"][index]);
        };
        view! {
            <li>
                <button type="button" class=class aria-label=format!("Remove {name}") on:click=remove>
                    {name.clone()}<span aria-hidden="true">"×"</span>
                </button>
            </li>
        }
    };
    let conclusion = move |word: Category| {
        let (name, class) = shown(&word);
        view! { <b class=format!("{class} conclusion")>{name}</b> }
    };
    let add = move |(typed,): (Premises,)| {
        let mut changed = draft.get_untracked();
        changed.add(typed).map_err(|cause| cause.to_string())?;
        play.edit_draft(index, |draft| *draft = changed);
        Ok(())
    };
    let conclude = move |(mut typed,): (Premises,)| {
        if let Some(denied) = typed.lacking.first() {
            return Err(ArgumentError::Negated(format!("not {}", denied.plural())).to_string());
        }
        if typed.having.len() > 1 {
            return Err("an argument has one conclusion".to_owned());
        }
        let mut changed = Draft { conclusion: typed.having.pop(), ..draft.get_untracked() };
        changed.agree_on(typed.property).map_err(|cause| cause.to_string())?;
        play.edit_draft(index, |draft| *draft = changed);
        Ok(())
    };
    let chips = move || {
        let Draft { premises, lacking, .. } = draft.get();
        let lacking = lacking.into_iter().map(|word| premise(word, true));
        premises.into_iter().map(|word| premise(word, false)).chain(lacking).collect_view()
    };
    let lack = move || {
        Some(view! { <p class="note" role="status">{sentence(&draft.get().argument().err()?.to_string())}</p> })
    };
    view! {
        <p class="step" id=format!("premises-{index}") tabindex="-1">"These have some property:"</p>
        <div class="words">
            <ul class="chips">{live(chips)}</ul>
            <WordPicker id=format!("premise-list-{index}") label="Add a premise" placeholder="Add, or “not cats”"
                source=play.source() on_pick=Callback::new(add) />
        </div>
        <p class="step">"Do these have it too?"</p>
        <div class="words">
            {live(move || draft.get().conclusion.map(conclusion))}
            <WordPicker id=format!("conclusion-list-{index}") label="Set the conclusion" placeholder="Change…"
                source=play.source() on_pick=Callback::new(conclude) />
        </div>
        {live(lack)}
    }
    .into_any()
}
