//! Takes codes out of pasted text and forms' exports, and says what became of each line.

use classroom::class::{Added, MAX_CODES};
use classroom::{Answers, CodeError, FoundCodes, Problem, Respondents, Wanted};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{DragEvent, Event, File, HtmlInputElement, HtmlTextAreaElement};
use workbench::protocol::{ImportCall, ImportPosted};

use super::open_class::OpenClass;
use super::wording::count_of;
use crate::clients::{files, importer};
use crate::components::controls::{button, live, paragraph, problem};

/// Room for some thousands of students with their form's other columns.
const MAX_PASTED_BYTES: usize = 2_000_000;
const LISTED_PROBLEMS: usize = 500;
const PASTED: &str = "Pasted text";

#[derive(Clone)]
enum Receipt {
    Read {
        source: String,
        found: FoundCodes,
        added: Added,
    },
    /// So many lines are left in the box.
    Damaged(usize),
    Refused(String),
}

pub fn hand_in(class: OpenClass) -> AnyView {
    let (receipts, left_in_the_box) = (RwSignal::new(Vec::new()), StoredValue::new(String::new()));
    let note = move |receipt| _ = receipts.try_update(|receipts| receipts.push(receipt));
    let take = move |source: &str, found: FoundCodes| {
        let mut added = Added::default();
        if !found.codes.is_empty() {
            class.change(|class| added = class.add(found.answers()));
        }
        let sheet = found.sheet.as_ref().map(|sheet| format!(", sheet “{sheet}”")).unwrap_or_default();
        note(Receipt::Read { source: format!("{source}{sheet}"), found, added });
    };
    // A code that is being typed stays in the box until it is whole.
    let paste = move |event: Event, is_finished: bool| {
        let field = event_target::<HtmlTextAreaElement>(&event);
        let text = field.value();
        if text.len() > MAX_PASTED_BYTES {
            let advice = "That is over 2 MB of text. Paste only the column of codes, or open the export as a file.";
            return receipts.set(vec![Receipt::Refused(advice.to_owned())]);
        }
        let mut found = FoundCodes::in_text(&text);
        let is_waiting = found.codes.is_empty() && (text.trim().is_empty() || !is_finished);
        if is_waiting || text == *left_in_the_box.read_value() {
            return;
        }
        let damaged = found.take_damaged(&text);
        if !found.codes.is_empty() {
            left_in_the_box.set_value(damaged.join("\n"));
            field.set_value(&left_in_the_box.read_value());
        }
        receipts.set(Vec::new());
        take(PASTED, found);
        if !damaged.is_empty() {
            note(Receipt::Damaged(damaged.len()));
        }
    };
    let open = move |files: Vec<File>| {
        receipts.set(Vec::new());
        spawn_local(async move {
            for file in files {
                let name = file.name();
                match importer::call(&ImportCall::Codes, &[file.into()], &|_, _| {}).await {
                    _ if receipts.is_disposed() => return,
                    Ok((ImportPosted::Codes(Ok(sheets)), _)) => sheets.into_iter().for_each(|found| take(&name, found)),
                    Ok((ImportPosted::Codes(Err(cause)), _)) | Err(cause) => {
                        note(Receipt::Refused(format!("{name} was not read: {cause}")));
                    }
                    Ok(_) => {}
                }
            }
        });
    };
    let on_drop = move |event: DragEvent| {
        let dropped = files::listed(event.data_transfer().and_then(|transfer| transfer.files()));
        if !dropped.is_empty() {
            event.prevent_default();
            open(dropped);
        }
    };
    let on_choice = move |event: Event| {
        let input = event_target::<HtmlInputElement>(&event);
        open(files::listed(input.files()));
        // Otherwise choosing the same file again is no change.
        input.set_value("");
    };
    // Which of several classes counts is the teacher's choice, and no fault of a line.
    let wanted = Memo::new(move |_| match class.number() {
        number if number != 0 && class.settings().others.is_empty() => Wanted::Class(number),
        _ => Wanted::AllClasses,
    });
    view! {
        <label class="field" on:dragover=|event| event.prevent_default() on:drop=on_drop>
            <span>"Codes, in any order and with any other text. Or drop your form's export here."</span>
            <textarea rows="3" spellcheck="false" autocomplete="off" placeholder="SES…" on:input=move |event| paste(event, false) on:change=move |event| paste(event, true)></textarea>
        </label>
        <div class="actions">
            <label class="button">"Open a form's export"<input class="hidden" type="file" multiple accept=".csv,.tsv,.txt,.xlsx,.zip" on:change=on_choice /></label>
            <span class="hint">"CSV, xlsx or zip. Names and other text are left out."</span>
        </div>
        <div class="receipts" aria-live="polite">
            {live(move || receipts.get().into_iter().map(|receipt| shown(receipt, class, wanted.get())).collect_view())}
        </div>
    }
    .into_any()
}

fn left_out(class: OpenClass, count: usize, answers: Vec<Answers>) -> AnyView {
    let (is_done, answers) = (RwSignal::new(false), StoredValue::new(answers));
    let put_back = move || {
        class.change(|class| _ = class.put_back(&answers.read_value()));
        is_done.set(true);
    };
    let words = format!("{} left out, since you removed those students.", count_of(count, "code"));
    view! { <div class="actions" hidden=is_done><span class="hint">{words}</span>{button("", "Put them back", put_back)}</div> }.into_any()
}

fn shown(receipt: Receipt, class: OpenClass, wanted: Wanted) -> AnyView {
    let (source, found, added) = match receipt {
        Receipt::Refused(cause) => return problem(cause, Vec::new()),
        Receipt::Damaged(count) => {
            let advice = "a character is wrong or missing. Correct it there, or ask the student again.";
            return problem(
                format!("Still in the box: {}, in which {advice}", count_of(count, "damaged code")),
                Vec::new(),
            );
        }
        Receipt::Read { source, found, added } => (source, found, added),
    };
    let outcome = match added {
        _ if found.codes.is_empty() => "no codes".to_owned(),
        Added { new, known: 0, .. } => format!("{} added", count_of(new, "code")),
        Added { new, known, .. } => format!("{} added, {known} already here", count_of(new, "code")),
    };
    let refusal = format!("{} not added: a class holds at most {MAX_CODES}.", count_of(added.without_room, "code"));
    let has_codes = !found.codes.is_empty();
    let removed = (added.removed > 0).then(|| left_out(class, added.removed, found.answers().cloned().collect()));
    let mut problems = Respondents::of(&class.experiment.read_value(), found, wanted).problems;
    // The rows of a sheet of notes are not students who forgot their codes.
    problems.retain(|problem| has_codes || problem.reason != CodeError::NotACode.to_string());
    let line = |problem: &Problem| view! { <li>{format!("Line {}: {}.", problem.line, problem.reason)}</li> };
    view! {
        {paragraph("receipt", format!("{source}: {outcome}."))}
        {removed}
        {(added.without_room > 0).then(|| problem(refusal, Vec::new()))}
        {(!problems.is_empty()).then(|| view! {
            <div class="problem">
                <p>{format!("Not counted: {}.", problems.len())}</p>
                <ul class="lines" tabindex="0">{problems.iter().take(LISTED_PROBLEMS).map(line).collect_view()}</ul>
            </div>
        })}
    }
    .into_any()
}
