//! The lab's first screen: for a newcomer, and for a device that someone has used.

use classroom::sitting::LabRun;
use js_sys::Date;
use leptos::prelude::*;

use super::sitting::Sitting;
use super::wording::{authors_words, count_of};
use crate::clients::inbox::host_of;
use crate::components::controls::{button, heading, live};

pub fn welcome(sitting: Sitting) -> AnyView {
    let whereabouts = match sitting.class.get_value().inbox {
        Some(inbox) => format!(
            "As you give them, your answers go to your teacher through {}, with nothing about you.",
            host_of(&inbox)
        ),
        None => "Your answers stay on this device until you hand them in.".to_owned(),
    };
    let opening = match sitting.paper.get_value().experiment {
_ if sitting.is_classic() => view! {
            {heading("Take the experiment", "You will see eleven pairs of arguments, as 80 people did in 1990. For each pair, choose the argument whose facts give a better reason for believing its conclusion.")}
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
        <div class="actions">{button("primary", "I have read it", move || sitting.change(&LabRun::read_instructions))}</div>
    }
    .into_any()
}

pub fn who_is_this(sitting: Sitting) -> AnyView {
    let latest = move || {
        let run = sitting.runs.value.with(|runs| runs.latest().cloned())?;
        let student = run.student;
        Some(view! {
            <p class="lede">{format!("Someone has used the lab on this device. {}", history_of(&run, sitting))}</p>
            <p>"If that was you, continue. Anyone else gets a code of their own, and nobody's answers are lost."</p>
            <div class="actions">{button("primary", "Continue", move || sitting.resume(student))}{sitting.someone_else("")}</div>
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
    let answered = screens.iter().filter(|screen| run.has_passed(screen)).count();
    let reached = match run.is_finished() {
        true => "finished".to_owned(),
        false => format!("answered {}", count_of(answered, "question")),
    };
    format!("They {}{reached}.", began.unwrap_or_default())
}

/// Everyone who has used this device, with none of their answers or codes.
fn everyone(sitting: Sitting) -> Option<AnyView> {
    let runs = sitting.runs.value.get().0;
    let item = |(at, run): (usize, &LabRun)| {
        let student = run.student;
        view! {
            <li>
                <p><b>{format!("Person {}. ", at + 1)}</b>{history_of(run, sitting)}</p>

                {button("", format!("I am person {}", at + 1), move || sitting.resume(student))}
            </li>
        }
    };
    (!runs.is_empty()).then(|| {
        view! {
            <details class="aside">
                <summary>"I used this device earlier"</summary>
                <ol class="stored">{runs.iter().enumerate().map(item).collect_view()}</ol>
            </details>
        }
        .into_any()
    })
}
