//! The top of a file's card: what it holds, how its answers are spread, and each doubt as one question.

use import::codebook::Entry;
use import::{Doubt, Findings, Waits};
use leptos::prelude::*;

use super::opened::Opened;
use crate::components::controls::{button, live, sentence};

/// A bar for each answer. A reader who cannot see it is told the counts.
pub fn spread(findings: &Findings) -> Option<AnyView> {
    let most = findings.spread.iter().map(|&(_, count)| count).max().filter(|&most| most > 0)?;
    let counts: Vec<String> = findings.spread.iter().map(|(answer, count)| format!("{answer}: {count}")).collect();
    let bar = |(answer, count): &(String, usize)| {
        let height = if *count == 0 { 0.0 } else { (2.5 * *count as f64 / most as f64).max(0.15) };
        view! { <span title=format!("{answer}: {count}")><i style:height=format!("{height:.2}rem")></i>{answer.clone()}</span> }
    };
    let label = format!("How often each answer was given. {}", counts.join(", "));
    Some(view! { <div class="spread" role="img" aria-label=label>{findings.spread.iter().map(bar).collect_view()}</div> }.into_any())
}

pub fn doubt(opened: Opened, file: usize, number: usize, doubt: Doubt, fault: Fault) -> AnyView {
    let Doubt { question, waits, choices, typed } = doubt;
    let choice = |(label, entries): (String, Vec<Entry>)| {
        button("", label, move || {
            opened.correct(file, |codebook| entries.iter().for_each(|entry| codebook.set(entry.clone())))
        })
    };
    let typed = typed.map(|(label, example)| {
        let (flag, subject, example) = example.parts();
        let answer = move |text: &str| {
            let entry = Entry::parse(flag, &format!("{subject}{text}")).map_err(|error| error.to_string())?;
            opened.correct(file, |codebook| codebook.set(entry));
            Ok(())
        };
        let draft = RwSignal::new(example);
        let use_it = button("", "Use this", move || fault.set(answer(&draft.get_untracked()).err().map(|cause| (number, cause))));
        view! {
            <div class="typed">
                <label class="field"><span>{label}</span><input type="text" autocapitalize="off" spellcheck="false" bind:value=draft /></label>
                {use_it}
            </div>
            {fault_of(fault, number)}
        }
    });
    let class = if waits == Waits::Nothing { "doubt settled" } else { "doubt" };
    let view = view! {
        <fieldset class=class >
            <legend>{question}</legend>
            <div class="actions">{choices.into_iter().map(choice).collect_view()}</div>
            {typed}
        </fieldset>
    };
    opened.placed(file, "doubt", view.into_any())
}

/// What was typed and cannot be read: the field's number on its card, and why. The file is not accepted meanwhile.
pub type Fault = RwSignal<Option<(usize, String)>>;

pub fn fault_of(fault: Fault, field: usize) -> AnyView {
    live(move || {
        let (_, cause) = fault.get().filter(|(faulty, _)| *faulty == field)?;
        Some(view! { <p class="fault" role="alert">{sentence(&cause)}</p> })
    })
}
