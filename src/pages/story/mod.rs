//! The paper, retold. The words are in `prose.html`: `{name}` there is a number from the engine, and a line
//! `{{name}}` is a figure or a widget.

mod coverage;
mod first_pair;
mod guess;
mod names;

use std::time::Duration;

use figures::{View, ViewName};
use induction::{Argument, Parameter, Phenomenon, capitalise};
use leptos::prelude::*;
use studies::stimuli::{ClassicPair, VOTERS};
use workbench::default_run;
use workbench::requests::{Facts, Headline};

use super::state_of;
use crate::app::app;
use crate::clients::storage::remembered;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::argument_box::argument_box;
use crate::components::controls::live;
use crate::components::pickers::pickers;
use crate::components::report::{ViewReport, failure_of};
use crate::components::slider::slider;
use crate::route::{Page, Sandbox, Story};
use crate::table1::table1;

pub const PROSE: &str = include_str!("prose.html");
const BETWEEN_PARTS: Duration = Duration::from_millis(20);

/// The text with each `{name}` as an empty element for its fact.
fn with_slots(text: &str) -> String {
    text.replace('{', "<span class=\"fact\" data-fact=\"").replace('}', "\">…</span>")
}

/// Facts go in as text, and only their own elements change, so that a reader's place and focus are kept.
fn fill(facts: &[(String, String)]) {
    for (name, text) in facts {
        let Ok(slots) = document().query_selector_all(&format!("[data-fact='{name}']")) else { continue };
        (0..slots.length()).filter_map(|at| slots.get(at)).for_each(|slot| slot.set_text_content(Some(text)));
    }
}

#[component]
pub fn StoryPage() -> impl IntoView {
    let (facts, drawn) = (Query::new(Meanwhile::Keep, || Some(Facts {})), RwSignal::new(0));
    // The headline's numbers need the everyday words, so the others do not wait for them.
    let headline = Query::new(Meanwhile::Keep, move || facts.reply().map(|_| Headline {}));
    let parts: Vec<&str> = PROSE.split("}}").collect();
    let part_count = parts.len();
    Effect::new(move || {
        // One part at a time, since all at once would block a phone for a quarter of a second.
        if drawn.get() <= part_count {
            set_timeout(
                move || {
                    drawn.try_update(|drawn| *drawn += 1);
                },
                BETWEEN_PARTS,
            );
        } else {
            fill(&facts.reply().unwrap_or_default());
            fill(&headline.reply().unwrap_or_default());
        }
    });
    let story = state_of(|page| if let Page::Story(story) = page { Some(story) } else { None });
    let failure = move || failure_of(*facts).or_else(|| failure_of(*headline));
    let is_busy = move || drawn.get() <= part_count || facts.is_loading.get() || headline.is_loading.get();
    let parts = parts.into_iter().enumerate().map(|(at, part)| {
        let (text, widget_name) = part.split_once("{{").unwrap_or((part, ""));
        let is_due = Memo::new(move |_| drawn.get() > at);
        let draw =
            move || view! { <div class="rendered" inner_html=with_slots(text)></div>{widget(widget_name, story)} };
        live(move || is_due.get().then(|| untrack(draw)))
    });
    view! {
        <article class="prose story" aria-busy=move || is_busy().to_string()>
            <first_pair::FirstPair />
            {live(failure)}
            {parts.collect_view()}
        </article>
    }
}

fn widget(call: &'static str, story: Memo<Story>) -> AnyView {
    let plain =
        |view: View, height| view! { <div class="wide"><ViewReport view=view height=height /></div> }.into_any();
    let parts: Vec<&str> = call.split('|').map(str::trim).collect();
    match parts[0] {
        "guess" => guess::guess(&parts[1..]),
        "coverage" => coverage::by_hand(),
        "alpha" => coverage::weighing(),
        "table1" => phenomena(),
        "sampling" => sampling(),
        "crossing" => plain(View::new(ViewName::Crossing), 300),
        "violin" => plain(View::of(ViewName::Violin, default_run()).part(Phenomenon::Typicality.name()), 320),
        "figure1" => switchable(story, ViewName::Figure1, "Show Figure 1 for", 700),
        "figure2a" => switchable(story, ViewName::Figure2a, "Show Figure 2A for", 520),
        "figure2b" => plain(View::new(ViewName::Figure2b), 520),
        "figure2c" => switchable(story, ViewName::Figure2c, "Show Figure 2C for", 820),
        "figure3" => plain(View::new(ViewName::Figure3), 680),
        "diversity" => plain(View::new(ViewName::Diversity), 420),
        "ask" => {
            let open = |(argument,): (Argument,)| {
                drop(window().location().set_hash(&Page::Playground(Sandbox::of(&[argument])).href()))
            };
            argument_box(Signal::stored("Type your own argument".to_owned()), RwSignal::new(None), Callback::new(open))
        }
        _ => ().into_any(),
    }
}

/// A figure with a picker for whose results it shows. The choice lives in the link.
fn switchable(story: Memo<Story>, name: ViewName, label: &'static str, height: u32) -> AnyView {
    let (app, view) = (app(), Signal::derive(move || story.get().view(name)));
    let change = Callback::new(move |(view,): (View,)| app.go(Page::Story(story.get_untracked().showing(view))));
    view! { <div class="wide">{pickers(view, Some(label), change)}<ViewReport view=view height=height /></div> }
        .into_any()
}

/// Bayes at the θ that the reader sets, beside people under each story.
fn sampling() -> AnyView {
    let chosen = remembered("theta");
    let view = Signal::derive(move || {
        let mut view = View::new(ViewName::Sampling);
        // Until the slider is moved there is no value, and θ keeps its default.
        drop(view.parameters.set(&Parameter::THETA, &chosen.get()));
        view
    });
    let theta = Signal::derive(move || view.get().parameters.get(&Parameter::THETA));
    let on_move = Callback::new(move |(value, _): (String, bool)| chosen.set(value));
    let slider = slider("theta".to_owned(), &Parameter::THETA, theta, Signal::stored(String::new()), on_move);
    view! { <div class="card sampling">{slider}<ViewReport view=view height=260 /></div> }.into_any()
}

fn phenomena() -> AnyView {
    let row = |classic: &ClassicPair| {
        let phenomenon = classic.phenomenon();
        view! {
            <li>
                <div><a href=Page::Playground(Sandbox::classic(phenomenon)).href()>{phenomenon.title()}</a><p>{phenomenon.explanation()}</p></div>
                <div>
                    <p><small>"Stronger"</small>{capitalise(&classic.pair.stronger.in_words())}</p>
                    <p><small>"Weaker"</small>{capitalise(&classic.pair.weaker.in_words())}</p>
                </div>
                <p class="votes"><span class="bar people" style=format!("--share:{}", classic.share())></span>{format!("{} of {VOTERS}", classic.votes)}</p>
            </li>
        }
    };
    view! {
        <figure class="wide" data-name="table1">
            <figcaption>"Table 1. Eleven phenomena, and how many people chose the stronger argument (published)"</figcaption>
            <ol class="phenomena">{table1().iter().map(row).collect_view()}</ol>
        </figure>
    }
    .into_any()
}
