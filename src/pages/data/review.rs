//! What was understood of a file, and the means to correct it before it is used.

use import::corrections::{Corrections, Findings};
use induction::Category;
use induction::similarity::UnknownWord;
use leptos::prelude::*;
use web_sys::Blob;
use workbench::protocol::{FileReport, Understood};

use super::columns::{column_pickers, shape_and_scale};
use super::opened::Opened;
use super::questions::questions;
use crate::clients::importer;
use crate::components::controls::{Select, button, live, paragraph, problem, progress, sentence};
use crate::components::table::table_view;

/// The reading under way, and a card for each file that waits.
pub fn reviews(opened: Opened) -> AnyView {
    let is_reading = Memo::new(move |_| opened.reading.with(Option::is_some));
    let bar = move || {
        let (done, total) = opened.reading.get()?;
        Some(progress("Reading…".to_owned(), (total > 1).then(|| done as f64 / total as f64)))
    };
    view! {
        {live(move || is_reading.get().then(|| view! { <div class="working">{live(bar)}{button("", "Cancel", importer::cancel)}</div> }))}
        {live(move || opened.error.get().map(|cause| problem(cause, vec![button("", "Read again", move || opened.read())])))}
        {live(move || opened.waiting().into_iter().map(|(report, blobs)| review(opened, report, blobs)).collect_view())}
    }
    .into_any()
}

fn review(opened: Opened, report: FileReport, blobs: Vec<Blob>) -> AnyView {
    let FileReport { file, name, findings, outcome } = report;
    let corrections = opened.corrections(file);
    let has_replacements = !corrections.options.replacements.is_empty();
    let needs_help = outcome.is_err()
        || !corrections.options.roles.is_empty()
        || !corrections.conditions.is_empty()
        || corrections.is_survey.is_some()
        || corrections.options.scale.is_some();
    let (summary, accepted) = match outcome {
        Err(cause) => (problem(sentence(&cause), Vec::new()), None),
        Ok(Understood { cards, notes, preview, unknown, unknown_count }) => {
            let summary = view! {
                <p><b>{format!("Understood as {}.", cards.iter().map(|card| card.summary.clone()).collect::<Vec<_>>().join("; "))}</b>" "{notes.join(" ")}</p>
                {table_view(&preview)}
                {unknown_words(opened, file, unknown, unknown_count)}
            };
            (summary.into_any(), Some(cards))
        }
    };
    let accepted = StoredValue::new_local(accepted.map(|cards| (cards, blobs)));
    // What was typed is applied first, so that it is never dropped.
    let next_step = move || {
        if opened.has_draft(file) {
            return Some(button("primary", "Apply my changes", move || opened.read()));
        }
        let (cards, blobs) = accepted.get_value()?;
        Some(button("primary", "Use this data", move || opened.accept(file, cards.clone(), blobs.clone())))
    };
    view! {
        <section class="card review" aria-label=name.clone()>
            <h2>{name.clone()}</h2>
            {findings.as_ref().and_then(|findings| sheet_picker(opened, file, findings))}
            {summary}
            {has_replacements.then(|| button("quiet", "Undo my changes to words", move || opened.correct(file, |corrections| corrections.options.replacements.clear())))}
            {findings.map(|findings| correctors(opened, file, &findings, needs_help))}
            <fieldset class="actions" disabled=move || opened.reading.with(Option::is_some)>
                {live(next_step)}
                {button("", "Discard", move || opened.discard(file))}
            </fieldset>
        </section>
    }
    .into_any()
}

fn sheet_picker(opened: Opened, file: usize, findings: &Findings) -> Option<AnyView> {
    let current = findings.sheet.clone().filter(|_| findings.sheets.len() > 1)?;
    let sheets: Vec<_> = findings.sheets.iter().map(|sheet| (sheet.clone(), sheet.clone())).collect();
    let choose = move |sheet: String| {
        opened.correct(file, |corrections| {
            // What was said about one sheet's columns is not true of another's.
            *corrections = Corrections::default();
            corrections.sheet = Some(sheet);
        });
    };
    let picker =
        view! { <div class="controls"><Select label="Sheet" options=sheets value=current on_change=choose /></div> };
    Some(opened.placed(file, "sheet", picker.into_any()))
}

fn correctors(opened: Opened, file: usize, findings: &Findings, needs_help: bool) -> AnyView {
    let is_survey = !findings.survey.is_empty();
    view! {
        <details open=needs_help || is_survey>
            <summary>{if is_survey { "Check what each column asks" } else { "Correct the columns or the scale" }}</summary>
            {shape_and_scale(opened, file, findings)}
            {if is_survey { questions(opened, file, findings) } else { column_pickers(opened, file, findings) }}
        </details>
    }
    .into_any()
}

fn unknown_words(opened: Opened, file: usize, unknown: Vec<UnknownWord>, count: usize) -> Option<AnyView> {
    let replace = move |word: &Category, with: Option<Category>| {
        opened.correct(file, |corrections| corrections.options.replacements.push((word.clone(), with)))
    };
    let row = |UnknownWord { word, uses, suggestions }: UnknownWord| {
        let word = StoredValue::new(word);
        let suggested = |meant: String| {
            button("", format!("Read as {meant}"), move || replace(&word.get_value(), meant.parse().ok()))
        };
        let typed = move |event| {
            event_target_value(&event).parse().into_iter().for_each(|meant| replace(&word.get_value(), Some(meant)))
        };
        view! {
            <li class="actions">
                <span><b>{word.get_value().to_string()}</b>{format!(" ({uses}×)")}</span>
                {suggestions.into_iter().map(suggested).collect_view()}
                <input type="text" placeholder="Read as…" aria-label=format!("Read {} as", word.get_value()) on:change=typed />
                {button("quiet", "Skip its rows", move || replace(&word.get_value(), None))}
            </li>
        }
    };
    let intro = format!(
        "Words in no similarity source: {count}. Map or skip each. One that you leave keeps its rows, which count as missing for the cognitive models."
    );
    (count > 0).then(|| view! { <div class="note">{paragraph("", intro)}<ul class="unknown">{unknown.into_iter().map(row).collect_view()}</ul></div> }.into_any())
}
