//! Coverage, built up by hand on a map of the mammals.

use induction::models::ScmWorking;
use induction::{Argument, Category};
use leptos::html::Div;
use leptos::prelude::*;
use workbench::protocol::{Reply, Request};

use crate::clients::workbench::{Meanwhile, Query};
use crate::components::category_map::{CategoryMap, MapData};
use crate::components::controls::{button, live, three_decimals, width_of};
use crate::components::report::failure_of;
use crate::route::{Draft, Sandbox};

#[component]
pub fn CoverageByHand() -> impl IntoView {
    let with = |premises: &str| Draft::from(&Argument::parse(premises, "mammal").expect("these are names"));
    let (draft, frame) = (RwSignal::new(with("lion")), NodeRef::<Div>::new());
    let width = width_of(frame);
    let query = Query::new(Meanwhile::Keep, move || {
        Some(Request::Examine {
            setting: Sandbox::default().setting(),
            argument: draft.get().argument().ok()?,
            width: width.get()?,
        })
    });
    let data =
        Memo::new(move |_| if let Reply::Examined(examined) = &*query.reply()? { MapData::of(examined) } else { None });
    let coverage = move || match &*query.reply()? {
        Reply::Examined(examined) => {
            Some(if let Ok(ScmWorking::Terms { coverage, .. }) = &examined.scm { coverage.value } else { 1.0 })
        }
        _ => None,
    };
    // With no premise there is nothing to measure, so the last one stays.
    let toggle = move |word: Category| {
        draft.update(|draft| {
            if draft.premises != [word.clone()] {
                draft.toggle(word);
            }
        })
    };
    let preset = move |label, premises| button("", label, move || draft.set(with(premises)));
    view! {
        <div class="card coverage">
            <p class="meter" role="status">
                <span>{live(move || draft.get().argument().map(|argument| induction::capitalise(&argument.in_words())).unwrap_or_default())}</span>
                <b class="cognitive">"Coverage "{live(move || coverage().map_or("…".to_owned(), three_decimals))}</b>
                <span class="bar cognitive" style=move || format!("--share:{}", coverage().unwrap_or(0.0))></span>
            </p>
            <div node_ref=frame class="map-room"><CategoryMap data=data on_toggle=toggle />{live(move || failure_of(query))}</div>
            <div class="actions">{preset("Lion alone", "lion")}{preset("Lion and tiger", "lion + tiger")}{preset("Lion and hamster", "lion + hamster")}</div>
        </div>
    }
}
