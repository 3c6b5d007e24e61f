//! The live parts of the real pages. `crates/pages` leaves an element with `data-island` for each, and a still picture
//! beside it, which the styles hide once the live one is there.

mod coverage;
mod names;

use figures::{View, ViewName};
use induction::{Argument, Parameter};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::figure::LinkedView;
use super::state_of;
use crate::address::absolute;
use crate::app::app;
use crate::clients::storage::remembered;
use crate::components::argument_box::argument_box;
use crate::components::pickers::pickers;
use crate::components::report::ViewReport;
use crate::components::slider::slider;
use crate::route::{Page, Route, Sandbox};

fn all() -> Vec<HtmlElement> {
    let Ok(found) = document().query_selector_all("[data-island]") else { return Vec::new() };
    (0..found.length()).filter_map(|at| found.get(at)).map(JsCast::unchecked_into).collect()
}

pub fn are_here() -> bool {
    !all().is_empty()
}

pub fn enliven() -> AnyView {
    for element in all() {
        // It may have been alive under another link, with or without `embed`.
        element.set_text_content(None);
        let name = element.get_attribute("data-island").unwrap_or_default();
        leptos::mount::mount_to(element, move || island(&name)).forget();
    }
    ().into_any()
}

/// A name that is a figure's link stands for that figure.
fn island(name: &str) -> AnyView {
    match name {
        "coverage" => coverage::by_hand(),
        "alpha" => coverage::weighing(),
        "theta" => sampling(),
        "figure1" => switchable(ViewName::Figure1, "Show Figure 1 for"),
        "figure2a" => switchable(ViewName::Figure2a, "Show Figure 2A for"),
        "figure2c" => switchable(ViewName::Figure2c, "Show Figure 2C for"),
        "ask" => {
            let open = |(argument,): (Argument,)| {
                drop(window().location().assign(&absolute(&Page::Playground(Sandbox::of(&[argument])).href())))
            };
            argument_box(Signal::stored("Type your own argument".to_owned()), RwSignal::new(None), Callback::new(open))
        }
        "linked" => {
            let linked = LinkedView::follow();
            view! { <ViewReport view=linked.0 height=0 />{linked.pickers()}{linked.download()} }.into_any()
        }
        link => match Route::parse_but_playground(link).0.page {
            Page::Figure(view) => view! { <ViewReport view=view height=0 /> }.into_any(),
            _ => ().into_any(),
        },
    }
}

/// A figure with a picker for whose results it shows. The choice lives in the link.
fn switchable(name: ViewName, label: &'static str) -> AnyView {
    let story = state_of(|page| if let Page::Story(story) = page { Some(story) } else { None });
    let (app, view) = (app(), Signal::derive(move || story.get().view(name)));
    let change = Callback::new(move |(view,): (View,)| app.go(Page::Story(story.get_untracked().showing(view))));
    view! { <ViewReport view=view height=0 />{pickers(view, Some(label), change)} }.into_any()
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
    view! { <div class="card sampling">{slider}<ViewReport view=view height=0 /></div> }.into_any()
}
