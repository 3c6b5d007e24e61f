//! One class's codes, and the results that they add up to.

use classroom::{Experiment, Wanted};
use leptos::prelude::*;
use workbench::protocol::{ClassCodes, ClassSummary};
use workbench::requests::PoolCodes;

use super::analysis::analysis;
use super::hand_in::hand_in;
use super::in_step::InStep;
use super::open_class::OpenClass;
use super::people::people;
use super::projector::projector;
use super::wording::count_of;
use crate::address::shareable;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::controls::{CopyButton, live, paragraph};
use crate::components::report::failure_of;
use crate::route::{MAX_LINK_CHARS, Page, Pooled};

fn how_many(experiment: &Experiment, summary: &ClassSummary, unfinished: usize) -> String {
    let mut words = format!("{} counted", count_of(summary.students(), "student"));
    let conditions = &experiment.design().conditions;
    if conditions.len() > 1 {
        let in_each =
            conditions.iter().zip(&summary.in_conditions).map(|(one, count)| format!("{count} in “{}”", one.name));
        words += &format!(": {}", in_each.collect::<Vec<_>>().join(", "));
    }
    words += ".";
    if unfinished > 0 {
        words += &format!(" {unfinished} not finished.");
    }
    if summary.chatbots > 0 {
        words += &format!(" And {}.", count_of(summary.chatbots, "chatbot"));
    }
    words
}

/// A sentence on how many have been counted, and the steps that show it.
pub fn pooling(open: OpenClass, in_step: InStep) -> (Memo<String>, AnyView) {
    let codes = Memo::new(move |_| open.census.with(|census| census.codes()));
    let class = move || ClassCodes { study: open.id.get_value().study, codes: codes.get(), wanted: Wanted::AllClasses };
    let query = Query::new(Meanwhile::Keep, move || Some(PoolCodes { class: class() }));
    let summary = Memo::new(move |_| query.reply().as_deref().cloned());
    let is_empty =
        Memo::new(move |_| summary.with(|summary| summary.as_ref().is_none_or(|summary| summary.counted.is_empty())));
    let arrivals = Memo::new(move |_| {
        let (needs_choice, unfinished) = open.census.with(|census| (census.needs_choice, census.unfinished()));
        match summary.get().filter(|_| !is_empty.get()) {
            _ if needs_choice => "Choose a class above.".to_owned(),
            Some(summary) => how_many(&open.experiment.read_value(), &summary, unfinished),
            None if codes.with(String::is_empty) => "No codes yet.".to_owned(),
            None => "Counting…".to_owned(),
        }
    });
    let shared = Memo::new(move |last: Option<&Option<Pooled>>| {
        // The report is hidden behind the projector, whose counts must not wait for it.
        if let (true, Some(last)) = (open.is_projecting.get(), last) {
            return last.clone();
        }
        let codes = summary.get().filter(|_| !is_empty.get())?.shared;
        Some(Pooled { study: open.id.get_value().study, codes })
    });
    let results_link = Memo::new(move |_| shareable(&Page::Results(shared.get().unwrap_or_default()).href()));
    let fits = Memo::new(move |_| results_link.with(|link| link.len() <= MAX_LINK_CHARS));
    let share = move || match fits.get() {
        true => view! { <CopyButton class="" label="Copy a link to the results" text=results_link /> }.into_any(),
        false => paragraph("hint", "These results are too many for a link. Share their CSV instead."),
    };
    let project = move |_| open.is_projecting.set(true);
    let steps = view! {
        <h2>"2. Add their codes"</h2>
        {hand_in(open)}
        {people(open)}
        <h2>"3. Show the results"</h2>
        <p role="status" class="students">{live(move || arrivals.get())}</p>
        {live(move || failure_of(*query))}
        <div class="actions">
            <button type="button" class="primary" hidden=move || is_empty.get() && !open.is_collected() on:click=project>"Projector view"</button>
            <div hidden=is_empty>{live(share)}</div>
        </div>
        {projector(open, in_step, summary, arrivals)}
        {analysis(&open.experiment.read_value(), shared.into())}
    };
    (arrivals, steps.into_any())
}
