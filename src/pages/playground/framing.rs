//! One argument's property and cover story.

use induction::{Context, Property};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::requests::ReadProperty;

use super::{Play, Side};
use crate::clients::workbench::ask;
use crate::components::controls::{button, live, paragraph, problem, sentence};
use crate::route::Draft;

const STORY_HINT: &str = "Only a language model reads this. To tell Bayes, move its θ, below the map.";

/// A box's text, which stays as it was typed while it cannot be used.
#[derive(Clone, Copy)]
struct Typed {
    text: RwSignal<String>,
    error: RwSignal<Option<String>>,
}

impl Typed {
    fn following(side: Side, read: fn(&Draft) -> Option<String>) -> Self {
        let kept = Memo::new(move |_| side.draft.with(read));
        let typed = Self { text: RwSignal::new(String::new()), error: RwSignal::new(None) };
        Effect::new(move || {
            typed.text.set(kept.get().unwrap_or_default());
            typed.error.set(None);
        });
        typed
    }

    fn keep<T>(self, play: Play, side: Side, read: Result<Option<T>, String>, put: fn(&mut Draft, Option<T>)) {
        self.error.try_set(read.as_ref().err().map(|cause| sentence(cause)));
        if let Ok(value) = read {
            play.edit_draft(side.index, |draft| put(draft, value));
        }
    }

    fn typed(self) -> Option<String> {
        Some(self.text.get_untracked()).filter(|text| !text.trim().is_empty())
    }

    fn problem(self) -> AnyView {
        live(move || self.error.get().map(|cause| problem(cause, Vec::new())))
    }
}

pub fn framing(play: Play, side: Side) -> AnyView {
    let property = Typed::following(side, |draft| Some(draft.property.as_ref()?.predicate().to_owned()));
    let story = Typed::following(side, |draft| draft.context.as_ref().map(Context::to_string));
    let set_property = move || {
        spawn_local(async move {
            let read = match property.typed() {
                Some(text) => ask(ReadProperty { text }).await.map(Some),
                None => Ok(None),
            };
            property.keep(play, side, read, Draft::set_property);
        });
    };
    let set_story = move || {
        let read = story.typed().map(|text| text.parse::<Context>()).transpose();
        story.keep(play, side, read.map_err(|cause| cause.to_string()), |draft, value| draft.context = value);
    };
    let preset = move |label: &'static str, text: &'static str| {
        button("quiet", label, move || {
            story.text.set(text.to_owned());
            set_story();
        })
    };
    let has_story = Memo::new(move |was: Option<&bool>| was == Some(&true) || !story.text.get().is_empty());
    let (list, [.., chosen, random]) = (format!("properties-{}", side.index), Context::OURS);
    view! {
        <label class="field property">
            <span>"The property, if it is a real one"</span>
            <input type="text" list=list.clone() placeholder="Try “can bite through wire”" autocomplete="off" autocapitalize="none"
                enterkeyhint="done" bind:value=property.text on:change=move |_| set_property() />
        </label>
        <datalist id=list>{Property::OURS.map(|text| view! { <option value=text></option> }).collect_view()}</datalist>
        {property.problem()}
        <details class="cover-story" open=has_story>
            <summary>"Who chose the examples?"</summary>
            <label class="field">
                <span>"A cover story"</span>
                <textarea rows="3" bind:value=story.text on:change=move |_| set_story()></textarea>
            </label>
            <div class="tools">{preset("On purpose", chosen)}{preset("At random", random)}{preset("No story", "")}</div>
            {story.problem()}
            {paragraph("hint", STORY_HINT)}
        </details>
    }
    .into_any()
}
