//! One box that takes a whole argument, as people type it, and asks what they meant if that is in doubt.

use induction::Argument;
use induction::text::{Doubt, Heard};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::requests::ReadSentence;

use super::controls::{button, live, paragraph, sentence};
use crate::app::app;
use crate::clients::workbench::{Meanwhile, Query, ask};

/// Some text that was not simply read.
#[derive(Debug, Clone, PartialEq)]
pub struct Unread {
    text: String,
    doubt: Doubt,
}

pub async fn read_sentence(text: String) -> Result<Argument, Unread> {
    match ask(ReadSentence { text: text.clone(), tapped: Vec::new() }).await {
        Ok(Heard::Sure(argument)) => Ok(argument),
        Ok(Heard::Unsure(doubt)) => Err(Unread { text, doubt }),
        Err(cause) => Err(Unread { text, doubt: Doubt { cause, offers: Vec::new(), words: Vec::new() } }),
    }
}

/// Why the text was not read, our guesses as buttons, and its words to tap if none of those is right.
pub fn what_was_meant(Unread { text, doubt }: Unread, on_argument: Callback<(Argument,)>) -> AnyView {
    let Doubt { cause, offers, words } = doubt;
    let offered = move |offers: Vec<Argument>| {
        let offer = |argument: Argument| button("", argument.in_words(), move || on_argument.run((argument.clone(),)));
        view! { <div class="actions offers">{offers.into_iter().map(offer).collect_view()}</div> }
    };
    let tapped = RwSignal::new(Vec::<usize>::new());
    let with_taps = Query::new(Meanwhile::Clear, move || {
        Some(ReadSentence { text: text.clone(), tapped: Some(tapped.get()).filter(|tapped| tapped.len() > 1)? })
    });
    let from_taps = move || match &*with_taps.reply()? {
        Heard::Unsure(doubt) => Some(offered(doubt.offers.clone())),
        Heard::Sure(_) => None,
    };
    let can_tap = words.iter().filter(|(_, can_tap)| *can_tap).count() > 1;
    let word = move |(at, (shown, can_tap)): (usize, (String, bool))| {
        if !can_tap {
            return view! { <span>{shown}</span> }.into_any();
        }
        let toggle = move |_| {
            tapped.update(
                |tapped| if tapped.contains(&at) { tapped.retain(|&other| other != at) } else { tapped.push(at) },
            )
        };
        let is_tapped = move || tapped.with(|tapped| tapped.contains(&at)).to_string();
        view! { <button type="button" class="chip" aria-pressed=is_tapped on:click=toggle>{shown}</button> }.into_any()
    };
    let (has_offers, shown) =
        (!offers.is_empty(), words.into_iter().enumerate().filter(|(_, (shown, _))| !shown.trim().is_empty()));
    let how = if has_offers { "Or tap the things that it compares:" } else { "Tap the things that it compares:" };
    view! {
        <div class="problem doubt">
            <p role="alert">{sentence(&cause)}{has_offers.then_some(" Did you mean:")}</p>
            {has_offers.then(|| offered(offers))}
            {can_tap.then(|| view! {
                {paragraph("hint", how)}
                <div class="tapping" role="group" aria-label="Your words">{shown.map(word).collect_view()}</div>
                <div role="status">{live(from_taps)}</div>
            })}
        </div>
    }
    .into_any()
}

/// While `unread` holds something, the page must show no answer, since it would be another argument's.
pub fn argument_box(
    label: Signal<String>,
    unread: RwSignal<Option<Unread>>,
    on_argument: Callback<(Argument,)>,
) -> AnyView {
    let (text, asked) = (RwSignal::new(String::new()), StoredValue::new(String::new()));
    // What the box says was about the argument that the page showed then.
    let (route, is_own_change) = (app().route, StoredValue::new(false));
    Effect::new(move || {
        route.track();
        unread.set(None);
        if !is_own_change.get_value() && text.get_untracked() == asked.get_value() {
            text.set(String::new());
        }
        is_own_change.set_value(false);
    });
    let take = Callback::new(move |(argument,): (Argument,)| {
        asked.set_value(text.get_untracked());
        is_own_change.set_value(true);
        on_argument.run((argument,));
        unread.try_set(None);
    });
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        spawn_local(async move {
            match read_sentence(text.get_untracked()).await {
                // The visitor may have left the page meanwhile.
                _ if text.is_disposed() => {}
                Ok(argument) => take.run((argument,)),
                Err(doubted) => unread.set(Some(doubted)),
            }
        });
    };
    let on_input = move |event| {
        if event_target_value(&event).trim().is_empty() {
            unread.set(None);
        }
    };
    let way_back = move || button("quiet", "Never mind", move || unread.set(None));
    view! {
        <form class="inline ask" on:submit=submit>
            <label class="field">
                <span>{live(move || label.get())}</span>
                <input type="text" placeholder="mice, therefore possums" autocomplete="off" autocapitalize="none"
                    enterkeyhint="go" bind:value=text on:input=on_input />
            </label>
            <button class="primary">"Ask"</button>
        </form>
        {live(move || unread.get().map(|unread| untrack(|| (what_was_meant(unread, take), way_back()))))}
    }
    .into_any()
}
