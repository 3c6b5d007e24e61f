//! What was understood of a file, and the means to correct it before it is used.

use import::codebook::{Codebook, Entry, Shape};
use import::{Findings, Waits};
use induction::Category;
use induction::similarity::UnknownWord;
use leptos::prelude::*;
use web_sys::Blob;
use workbench::protocol::{FileReport, Understood};

use super::columns::{column_pickers, shape_and_fields};
use super::doubts::{Fault, doubt, spread};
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
    let FileReport { file, name, is_joined, findings, outcome } = report;
    let fault = Fault::new(None);
    let is_answered = opened.codebook(file).entries.iter().any(|entry| !matches!(entry, Entry::Sheet(_)));
    let doubts = findings.as_ref().map(|findings| findings.doubts.clone()).unwrap_or_default();
    let waits = doubts.iter().map(|doubt| doubt.waits).max().unwrap_or(Waits::Nothing);
    let headline = findings.as_ref().map(|findings| findings.headline.clone()).filter(|headline| !headline.is_empty());
    let needs_help = outcome.is_err() && waits != Waits::Everything;
    let (summary, accepted) = match outcome {
        Err(cause) => (needs_help.then(|| problem(sentence(&cause), Vec::new())), None),
        Ok(Understood { cards, notes, preview, unknown, unknown_count }) => {
            let held: Vec<&str> = cards.iter().map(|card| card.summary.as_str()).collect();
            let understood = format!("Understood as {}.", held.join("; "));
            let summary = view! {
                {match headline {
                    Some(_) => paragraph("hint", format!("{understood} {}", notes.join(" "))),
                    None => view! { <p><b>{understood}</b>" "{notes.join(" ")}</p> }.into_any(),
                }}
                {table_view(&preview)}
                {unknown_words(opened, file, unknown, unknown_count)}
            };
            (Some(summary.into_any()), Some(cards).filter(|_| waits == Waits::Nothing))
        }
    };
    let accepted = StoredValue::new_local(accepted.map(|cards| (cards, blobs)));
    // What was typed is applied first, so that it is never dropped.
    let next_step = move || {
        if opened.has_draft(file) {
            return Some(button("primary", "Apply my changes", move || opened.read()));
        }
        if waits != Waits::Nothing || fault.with(Option::is_some) {
            return Some(paragraph(
                "hint",
                if waits == Waits::Nothing { "Correct what you typed to go on." } else { "Answer above to go on." },
            ));
        }
        let (cards, blobs) = accepted.get_value()?;
        Some(button("primary", "Use this data", move || opened.accept(file, cards.clone(), blobs.clone())))
    };
    let start_again =
        move || opened.correct(file, |codebook| codebook.entries.retain(|entry| matches!(entry, Entry::Sheet(_))));
    view! {
        <section class="card review" aria-label=name.clone()>
            <h2>{name.clone()}</h2>
            {findings.as_ref().and_then(|findings| sheet_picker(opened, file, findings))}
            <div class="glance">
                {headline.map(|headline| paragraph("headline", sentence(&headline)))}
                {findings.as_ref().and_then(spread)}
            </div>
            {doubts.into_iter().enumerate().map(|(number, asked)| doubt(opened, file, number, asked, fault)).collect_view()}
            {summary}
            {findings.map(|findings| correctors(opened, file, &findings, needs_help, fault))}
            <fieldset class="actions" disabled=move || opened.reading.with(Option::is_some)>
                {opened.placed(file, "next", live(next_step))}
                {button("", "Discard", move || opened.discard(file))}
                {is_answered.then(|| button("quiet", "Undo my changes", start_again))}
                {is_joined.then(|| button("quiet", "Open the files one by one", move || opened.read_apart()))}
            </fieldset>
        </section>
    }
    .into_any()
}

fn sheet_picker(opened: Opened, file: usize, findings: &Findings) -> Option<AnyView> {
    let current = (findings.sheets.len() > 1).then(|| findings.sheets_read.join(", "))?;
    let sheets: Vec<_> = findings.sheets.iter().map(|sheet| (sheet.clone(), sheet.clone())).collect();
    let choose = move |sheet: String| {
        // What was said about one sheet's columns is not true of another's.
        opened.correct(file, |codebook| *codebook = Codebook::from_iter([Entry::Sheet(sheet)]));
    };
    let picker =
        view! { <div class="controls"><Select label="Sheet" options=sheets value=current on_change=choose /></div> };
    Some(opened.placed(file, "sheet", picker.into_any()))
}

fn correctors(opened: Opened, file: usize, findings: &Findings, needs_help: bool, fault: Fault) -> AnyView {
    let is_survey = findings.shape == Some(Shape::Survey);
    let keep_open = move |event: web_sys::Event| {
        opened.unfold(file, event_target::<web_sys::Element>(&event).has_attribute("open"))
    };
    view! {
        <details open=needs_help || opened.is_unfolded(file) on:toggle=keep_open>
            <summary>{if is_survey { "Check what each column asks" } else { "Correct the columns or the scale" }}</summary>
            {shape_and_fields(opened, file, findings, fault)}
            {if is_survey { questions(opened, file, findings) } else { column_pickers(opened, file, findings) }}
        </details>
    }
    .into_any()
}

fn unknown_words(opened: Opened, file: usize, unknown: Vec<UnknownWord>, count: usize) -> Option<AnyView> {
    let replace = move |word: &Category, with: Option<Category>| {
        let entry = with.map_or(Entry::Skip(word.clone()), |with| Entry::Map(word.clone(), with));
        opened.correct(file, |codebook| codebook.set(entry));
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
