//! Takes codes out of pasted text and forms' exports, and says what became of each line.

use classroom::{CodeError, DesignLink, Experiment, FoundCodes, Problem, Respondents, Wanted};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{DragEvent, Event, File, HtmlInputElement, HtmlTextAreaElement};
use workbench::protocol::{ImportCall, ImportPosted};

use super::kept::Kept;
use super::wording::count_of;
use crate::clients::{files, importer};
use crate::components::controls::{live, paragraph, problem};
use crate::saved::classes::{Added, MAX_CODES, SavedClass, SavedClasses};

/// Room for some thousands of students with their form's other columns.
const MAX_PASTED_BYTES: usize = 2_000_000;
const LISTED_PROBLEMS: usize = 500;
const PASTED: &str = "Pasted text";

#[derive(Clone)]
enum Receipt {
    Read { source: String, found: FoundCodes, added: Added },
    Refused(String),
}

pub fn hand_in(experiment: StoredValue<Experiment>, classes: Kept<SavedClasses>, saved: Memo<SavedClass>) -> AnyView {
    let (id, receipts) = (saved.with_untracked(|saved| saved.id), RwSignal::new(Vec::new()));
    let note = move |receipt| _ = receipts.try_update(|receipts| receipts.push(receipt));
    let take = move |source: &str, found: FoundCodes| {
        let mut added = Added::default();
        classes.change(|classes| {
            let class = classes.entry(id);
            added = class.add(&found);
            // Without a class link, nothing else says which study the codes are for.
            if id == 0 && added.new > 0 {
                class.study = experiment.with_value(|one| (!one.is_classic()).then(|| one.design().to_link()));
            }
        });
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
        let found = FoundCodes::in_text(&text);
        if !found.codes.is_empty() {
            field.set_value("");
        } else if text.trim().is_empty() || !is_finished {
            return;
        }
        receipts.set(Vec::new());
        take(PASTED, found);
    };
    let open = move |files: Vec<File>| {
        receipts.set(Vec::new());
        spawn_local(async move {
            for file in files {
                let name = file.name();
                match importer::call(&ImportCall::Codes, &[file.into()], &|_, _| {}).await {
                    _ if classes.value.is_disposed() => return,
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
    // Without a class link, which class counts depends on all of the codes and not on one file's.
    let wanted = Memo::new(move |_| if id == 0 { Wanted::AllClasses } else { saved.with(SavedClass::wanted) });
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
            {live(move || receipts.get().into_iter().map(|receipt| shown(receipt, &experiment.read_value(), wanted.get())).collect_view())}
        </div>
    }
    .into_any()
}

fn shown(receipt: Receipt, experiment: &Experiment, wanted: Wanted) -> AnyView {
    let (source, found, added) = match receipt {
        Receipt::Refused(cause) => return problem(cause, Vec::new()),
        Receipt::Read { source, found, added } => (source, found, added),
    };
    let outcome = match added {
        _ if found.codes.is_empty() => "no codes".to_owned(),
        Added { new, known: 0, .. } => format!("{} added", count_of(new, "code")),
        Added { new, known, .. } => format!("{} added, {known} already here", count_of(new, "code")),
    };
    let refusal = format!("{} not added: a class holds at most {MAX_CODES}.", count_of(added.without_room, "code"));
    let has_codes = !found.codes.is_empty();
    let mut problems = Respondents::of(experiment, found, wanted).problems;
    // The rows of a sheet of notes are not students who forgot their codes.
    problems.retain(|problem| has_codes || problem.reason != CodeError::NotACode.to_string());
    let line = |problem: &Problem| view! { <li>{format!("Line {}: {}.", problem.line, problem.reason)}</li> };
    view! {
        {paragraph("receipt", format!("{source}: {outcome}."))}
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
