//! Coverage, built up by hand on a map of the mammals, and α weighing it against similarity.

use induction::digits::significant;
use induction::{Alpha, Category, Norms, Parameter, capitalise};
use leptos::html::Div;
use leptos::prelude::*;
use workbench::protocol::Setting;
use workbench::requests::Examine;

use super::names::argument_of;
use crate::clients::storage::remembered;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::category_map::CategoryMap;
use crate::components::controls::{button, live, paragraph, width_of};
use crate::components::report::failure_of;
use crate::components::slider::{preference, slider};
use crate::route::{Draft, Sandbox};

fn on_the_ratings() -> Setting {
    Sandbox { source: Norms::Leuven.into(), ..Sandbox::default() }.setting(&[])
}

pub fn by_hand() -> AnyView {
    let (premises, frame) = (remembered("coverage"), NodeRef::<Div>::new());
    let argument = move || argument_of(&premises.get(), "mammal").or_else(|| argument_of("lion", "mammal"));
    let width = width_of(frame);
    let query = Query::new(Meanwhile::Keep, move || {
        Some(Examine { setting: on_the_ratings(), argument: argument()?, width: width.get()? })
    });
    // With every mammal a premise there is no map, so the last one stays.
    let data = Memo::new(move |last: Option<&Option<_>>| query.reply()?.map.clone().or(last.cloned().flatten()));
    let coverage = move || Some(query.reply()?.scm.as_ref().ok()?.strength(Alpha::default()));
    // With no premise there is nothing to measure, so the last one stays.
    let toggle = move |word: Category| {
        let mut draft = untrack(argument).as_ref().map(Draft::from).unwrap_or_default();
        draft.toggle(word);
        if let Ok(changed) = draft.argument() {
            premises.set(changed.joined_premises());
        }
    };
    let preset = move |label, listed: &'static str| button("", label, move || premises.set(listed.to_owned()));
    view! {
        <div class="card coverage">
            <p class="meter" role="status">
                <span>{live(move || argument().map(|argument| capitalise(&argument.in_words())))}</span>
                <b class="cognitive">"Coverage "{live(move || coverage().map_or("…".to_owned(), significant))}</b>
                <span class="bar cognitive" style=move || format!("--share:{}", coverage().unwrap_or(0.0))></span>
            </p>
            <div node_ref=frame class="map-room">
                <CategoryMap data=data hint="Tap one to add or remove it as a premise." on_toggle=toggle />
                {live(move || failure_of(*query))}
            </div>
            <div class="actions">
                {preset("Lion alone", "lion")}
                {preset("Lion and tiger", "lion + tiger")}
                {preset("Lion and hamster", "lion + hamster")}
            </div>
        </div>
    }
    .into_any()
}

pub fn weighing() -> AnyView {
    const NAMES: [&str; 2] = ["tigers and hamsters", "tigers and lions"];
    let chosen = remembered("alpha");
    let alpha = move || chosen.get().parse::<Alpha>().unwrap_or_default();
    let queries = ["tiger + hamster", "tiger + lion"].map(|premises| {
        let request =
            move || Some(Examine { setting: on_the_ratings(), argument: argument_of(premises, "sheep")?, width: 300 });
        Query::new(Meanwhile::Keep, request)
    });
    let strength = move |at: usize| Some(queries[at].reply()?.scm.as_ref().ok()?.strength(alpha()));
    let bar = move |at: usize| {
        view! {
            <span>{capitalise(NAMES[at])}</span>
            <span class="bar cognitive" style=move || format!("--share:{}", strength(at).unwrap_or(0.0))></span>
            <span>{live(move || strength(at).map_or("…".to_owned(), significant))}</span>
        }
    };
    let verdict =
        move || Some(paragraph("", format!("For sheep, the SCM{}", preference(NAMES, [strength(0)?, strength(1)?]))));
    let on_move = Callback::new(move |(value, _): (String, bool)| chosen.set(value));
    view! {
        <div class="card weighing">
            {slider("alpha".to_owned(), &Parameter::ALPHA, Signal::derive(move || alpha().value()), Signal::stored(String::new()), on_move)}
            <div class="bars">{bar(0)}{bar(1)}</div>
            <div role="status">{live(verdict)}{live(move || failure_of(*queries[0]))}</div>
        </div>
    }
    .into_any()
}
