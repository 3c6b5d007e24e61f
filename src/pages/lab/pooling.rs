//! One class's codes, and the results that they add up to.

use classroom::Experiment;
use leptos::prelude::*;
use workbench::protocol::ClassCodes;
use workbench::requests::PoolCodes;

use super::analysis::analysis;
use super::hand_in::hand_in;
use super::kept::Kept;
use super::projector::projector;
use super::wording::count_of;
use crate::address::absolute;
use crate::clients::workbench::{Meanwhile, Query};
use crate::components::controls::{Checkbox, CopyButton, button, live, paragraph, settle, unfolder};
use crate::route::{MAX_LINK_CHARS, Page, Pooled};
use crate::saved::classes::{SavedClass, SavedClasses};

/// A sentence on how many have been counted, and the steps that show it.
pub fn pooling(
    experiment: StoredValue<Experiment>,
    study: Option<String>,
    classes: Kept<SavedClasses>,
    saved: Memo<SavedClass>,
) -> (Memo<String>, AnyView) {
    let id = saved.with_untracked(|saved| saved.id);
    let class = Memo::new(move |_| {
        saved.with(|saved| ClassCodes { study: study.clone(), codes: saved.codes.join("\n"), wanted: saved.wanted() })
    });
    let query = Query::new(Meanwhile::Keep, move || Some(PoolCodes { class: class.get() }));
    let summary = Memo::new(move |_| query.reply().as_deref().cloned());
    let is_empty =
        Memo::new(move |_| summary.with(|summary| summary.as_ref().is_none_or(|summary| summary.counted.is_empty())));
    let arrivals = Memo::new(move |_| {
        let Some(summary) = summary.get().filter(|_| !is_empty.get()) else { return "No codes yet.".to_owned() };
        let conditions = experiment.with_value(|experiment| experiment.design().conditions.clone());
        let in_each = conditions
            .iter()
            .zip(&summary.in_conditions)
            .map(|(condition, count)| format!("{count} in “{}”", condition.name));
        let split =
            if conditions.len() > 1 { format!(": {}", in_each.collect::<Vec<_>>().join(", ")) } else { String::new() };
        let chatbots = if summary.chatbots > 0 {
            format!(" And {}.", count_of(summary.chatbots, "chatbot"))
        } else {
            String::new()
        };
        format!("{} counted{split}.{chatbots}", count_of(summary.students(), "student"))
    });
    let uncounted = move || {
        let count =
            summary.with(|summary| summary.as_ref().map(|summary| summary.uncounted)).filter(|&count| count > 0)?;
        let cause = "from another class or study, or a student's second try";
        Some(paragraph("hint", format!("{} kept but not counted: {cause}.", count_of(count, "code"))))
    };
    let count_others = move |on| classes.change(|classes| classes.entry(id).counts_other_classes = on);
    let (is_listing, list_button) = unfolder("List the codes".to_owned(), "codes");
    let is_settling = RwSignal::new(false);
    let line = move |code: &str| {
        let unwanted = code.to_owned();
        let remove = move || {
            settle(is_settling);
            classes.change(|classes| classes.entry(id).codes.retain(|code| *code != unwanted));
        };
        view! { <li><code>{code.to_owned()}</code>{button("quiet", "Remove", remove)}</li> }
    };
    let shared = Memo::new(move |_| {
        let codes = summary.get().filter(|_| !is_empty.get())?.shared;
        Some(Pooled { study: class.with_untracked(|class| class.study.clone()), codes })
    });
    let results_link = Memo::new(move |_| absolute(&Page::Results(shared.get().unwrap_or_default()).href()));
    let fits = Memo::new(move |_| results_link.with(|link| link.len() <= MAX_LINK_CHARS));
    let share = move || match fits.get() {
        true => view! { <CopyButton class="" label="Copy a link to the results" text=results_link /> }.into_any(),
        false => paragraph("hint", "These results are too many for a link. Share their CSV instead."),
    };
    let steps = view! {
        <h2>"2. Add their codes"</h2>
        {hand_in(experiment, classes, saved)}
        <Checkbox label="Count other classes' codes too" checked=Signal::derive(move || saved.with(|saved| saved.counts_other_classes)) on_change=count_others />
        <div class:settling=is_settling hidden=move || class.with(|class| class.codes.is_empty())>
            {live(uncounted)}
            <div class="tools">{list_button}</div>
            {live(move || is_listing().then(|| view! { <ul class="kept-codes">{class.get().codes.lines().map(line).collect_view()}</ul> }))}
        </div>
        <h2>"3. Show the results"</h2>
        <p role="status" class="students">{live(move || arrivals.get())}</p>
        <div class="actions">
            <div hidden=move || is_empty.get() && saved.with(|saved| saved.collection.is_none())>{projector(experiment, summary, arrivals, saved)}</div>
            <div hidden=is_empty>{live(share)}</div>
        </div>
        {analysis(&experiment.read_value(), shared.into())}
    };
    (arrivals, steps.into_any())
}
