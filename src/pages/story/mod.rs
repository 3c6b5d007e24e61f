//! The paper in ten minutes. The words are in `prose.html`: `{name}` there is a number from the engine, and a line
//! `{{name}}` is a figure or a widget.

mod coverage;
mod first_pair;

use std::time::Duration;

use figures::{View, ViewName};
use induction::stimuli::{ClassicPair, VOTERS};
use induction::{Phenomenon, Prompt, capitalise};
use leptos::prelude::*;
use workbench::DEFAULT_RUN;
use workbench::protocol::{Reply, Request};

use super::state_of;
use crate::app::app;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::choices::Choices;
use crate::components::controls::{Options, Select, live};
use crate::components::report::ViewReport;
use crate::route::{Page, Sandbox, Story};
use crate::table1::table1;

const PROSE: &str = include_str!("prose.html");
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
    let (facts, drawn) = (Query::new(Meanwhile::Keep, || Some(Request::Facts)), RwSignal::new(0));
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
        } else if let Some(Reply::Facts(facts)) = facts.reply().as_deref() {
            fill(facts);
        }
    });
    let (story, choices) =
        (state_of(|page| if let Page::Story(story) = page { Some(story) } else { None }), Choices::load());
    let parts = parts.into_iter().enumerate().map(|(at, part)| {
        let (text, widget_name) = part.split_once("{{").unwrap_or((part, ""));
        let is_due = Memo::new(move |_| drawn.get() > at);
        let draw = move || view! { <div class="rendered" inner_html=with_slots(text)></div>{widget(widget_name, story, choices)} };
        live(move || is_due.get().then(|| untrack(draw)))
    });
    view! { <article class="prose story" aria-busy=move || (drawn.get() < part_count).to_string()><first_pair::FirstPair />{parts.collect_view()}</article> }
}

fn widget(name: &str, story: Memo<Story>, choices: Choices) -> AnyView {
    let plain =
        |view: View, height| view! { <div class="wide"><ViewReport view=view height=height /></div> }.into_any();
    match name {
        "coverage" => view! { <coverage::CoverageByHand /> }.into_any(),
        "table1" => phenomena(),
        "prompt" => {
            let argument = &table1()[Phenomenon::DiversitySpecific as usize].pair.stronger;
            view! { <pre class="prompt">{Prompt::default().ask(argument).completion_text()}</pre> }.into_any()
        }
        "violin" => plain(View::of(ViewName::Violin, DEFAULT_RUN).part(Phenomenon::Typicality.name()), 320),
        "figure1" => switchable(
            story,
            ViewName::Figure1,
            |story| &mut story.figure1,
            "gpt-3".into(),
            Signal::derive(move || choices.for_figure("scm:leuven-features")),
            700,
        ),
        "figure2a" => switchable(
            story,
            ViewName::Figure2a,
            |story| &mut story.figure2a,
            "gpt-3".into(),
            Signal::derive(move || choices.for_figure("scm:osherson")),
            520,
        ),
        "figure2b" => plain(View::new(ViewName::Figure2b), 520),
        "figure2c" => switchable(
            story,
            ViewName::Figure2c,
            |story| &mut story.figure2c,
            Signal::derive(move || choices.figure2c_default()),
            Signal::derive(move || choices.representations()),
            820,
        ),
        "figure3" => plain(View::new(ViewName::Figure3), 680),
        "diversity" => plain(View::new(ViewName::Diversity2024), 420),
        _ => ().into_any(),
    }
}

/// A figure with a picker for whose results it shows. The choice lives in the link.
fn switchable(
    story: Memo<Story>,
    name: ViewName,
    field: fn(&mut Story) -> &mut Option<String>,
    default: Signal<String>,
    options: Signal<Options>,
    height: u32,
) -> AnyView {
    let app = app();
    let chosen = Memo::new(move |_| field(&mut story.get()).take());
    let change = move |id| {
        let mut changed = story.get_untracked();
        *field(&mut changed) = Some(id);
        app.go(Page::Story(changed));
    };
    let label = format!("Show Figure {} for", name.name().trim_start_matches("figure").to_uppercase());
    view! {
        <div class="wide">
            <div class="controls"><Select label=label options=options value=Signal::derive(move || chosen.get().unwrap_or_else(|| default.get())) on_change=change /></div>
            <ViewReport view=Signal::derive(move || View { model: chosen.get(), ..View::new(name) }) height=height />
        </div>
    }
    .into_any()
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
