//! The lab's first screen: for a newcomer, and for a device that someone has used.

use classroom::PAIRS;
use js_sys::Date;
use leptos::prelude::*;

use super::sitting::{Sitting, Who};
use super::wording::{authors_words, count_of};
use crate::clients::inbox::host_of;
use crate::components::controls::{button, live};
use crate::components::heading::heading;
use crate::saved::runs::LabRun;

pub fn welcome(sitting: Sitting) -> AnyView {
    let whereabouts = match sitting.class.get_value().inbox {
        Some(inbox) => format!("Your answers go to your teacher through {}, with nothing about you.", host_of(&inbox)),
        None => "Your answers stay on this device until you hand them in.".to_owned(),
    };
    let opening = match sitting.experiment.get_value() {
        classic if classic.is_classic() => view! {
            {heading("lab")}
            <p>"Take the facts as true. No answer is right or wrong, and you need no biology. It takes about four minutes. "{whereabouts}</p>
        }
        .into_any(),
        own => view! {
            <h1 tabindex="-1" class="question"><small>"A study that someone made with this site"</small>{own.design().title.clone()}</h1>
            {authors_words(own.design().consent_text())}
            <p hidden={own.design().property.is_some() || own.design().arguments().all(|argument| argument.property().is_some())}>"“Property P” stands for a property that you are told nothing else about."</p>
            <p>{format!("Take the facts as true. No answer is right or wrong. It takes about {}. {whereabouts}", count_of(own.minutes(), "minute"))}</p>
        }
        .into_any(),
    };
    let label = if sitting.is_classic() { "Start" } else { "I agree: start" };
    view! { {opening}<div class="actions">{button("primary", label, move || sitting.start())}</div>{live(move || everyone(sitting))} }
        .into_any()
}

pub fn instructions(sitting: Sitting, text: &str) -> AnyView {
    view! {
        <h1 tabindex="-1" class="question">"Read this first"</h1>
        {authors_words(text)}
        <div class="actions">{button("primary", "I have read it", move || sitting.change(&|run| run.has_read_instructions = true))}</div>
    }
    .into_any()
}

pub fn who_is_this(sitting: Sitting) -> AnyView {
    let latest = move || {
        let run = sitting.runs.value.with(|runs| runs.0.last().cloned())?;
        let student = Who::Student(run.student);
        Some(view! {
            <p class="lede">{format!("Someone has used the lab on this device. {}", history_of(&run, sitting))}</p>
            <p>"If that was you, continue. Anyone else gets a code of their own, and nobody's answers are lost."</p>
            <div class="actions">{button("primary", "Continue", move || sitting.who.set(student))}{sitting.someone_else("")}</div>
        })
    };
    view! { <h1 tabindex="-1">"Is this you?"</h1>{live(latest)}{live(move || everyone(sitting))} }.into_any()
}

fn history_of(run: &LabRun, sitting: Sitting) -> String {
    let began = run.started.map(|started| {
        let date = Date::new(&started.into());
        let day = String::from(date.to_date_string());
        let day = if Date::new_0().to_date_string() == day { "today".to_owned() } else { format!("on {day}") };
        format!("began {day} at {:02}:{:02} and ", date.get_hours(), date.get_minutes())
    });
    let screens = sitting.screens(run.student);
    let (answered, asked) = (screens.iter().filter(|screen| run.has_passed(screen)).count(), screens.len());
    let reached = match (run.is_finished, sitting.is_classic()) {
        (true, _) => "finished".to_owned(),
        (_, true) => format!("answered {answered} of {PAIRS} pairs"),
        _ => format!("answered {answered} of {}", count_of(asked, "question")),
    };
    format!("They {}{reached}.", began.unwrap_or_default())
}

/// Every run and code on this device, folded away so that nobody takes another's by mistake.
fn everyone(sitting: Sitting) -> Option<AnyView> {
    let runs = sitting.runs.value.get().0;
    let item = |(at, run): (usize, &LabRun)| {
        let latest = run.is_finished.then(|| sitting.answers(run).to_string());
        let codes = run.earlier_codes.iter().cloned().chain(latest).map(|code| view! { <p><code>{code}</code></p> });
        let student = Who::Student(run.student);
        view! {
            <li>
                <p><b>{format!("Person {}. ", at + 1)}</b>{history_of(run, sitting)}</p>
                {codes.collect_view()}
                {button("", format!("I am person {}", at + 1), move || sitting.who.set(student))}
            </li>
        }
    };
    (!runs.is_empty()).then(|| {
        view! {
            <details class="aside">
                <summary>"Earlier answers and codes on this device"</summary>
                <ol class="stored">{runs.iter().enumerate().map(item).collect_view()}</ol>
            </details>
        }
        .into_any()
    })
}
