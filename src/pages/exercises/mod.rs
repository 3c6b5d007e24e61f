//! Homework: the list of exercises with the student's progress, or one of them.

mod question;
mod sheet;
mod work;

use leptos::prelude::*;
use workbench::homework::ExerciseId;

use self::work::Work;
use super::state_of;
use crate::attempt::{Attempt, Stage};
use crate::components::controls::{CopyButton, button, focus_soon, heading, live};
use crate::route::Page;

#[component]
pub fn ExercisesPage() -> impl IntoView {
    let chosen = state_of(|page| if let Page::Exercises(id) = page { Some(id) } else { None });
    let work = Work::open();
    Effect::watch(
        move || chosen.get(),
        |_, _, _| {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus_soon("#app h1");
        },
        false,
    );
    let content = move || match chosen.get() {
        Some(id) => untrack(|| sheet::sheet(work, id)),
        None => untrack(|| list(work)),
    };
    view! { <article class="page exercises">{work.0.warning("your answers last only until you leave this page.")}{live(content)}</article> }
}

fn list(work: Work) -> AnyView {
    let all = move || ExerciseId::ALL.iter().map(move |&id| (id, work.on(id)));
    let solved = move || all().filter(|(_, attempt)| attempt.stage == Stage::Solved).count();
    let tally = move || format!("{} of {} solved", solved(), ExerciseId::ALL.len());
    let summary = move || {
        let lines = all().map(|(id, attempt)| format!("\n{}. {}: {}", id.number(), id.title(), attempt.status()));
        format!("Sesamoid exercises: {}{}", tally(), lines.collect::<String>())
    };
    let row = move |&id: &ExerciseId| {
        let status = move || work.on(id).status();
        view! {
            <li>
                <a href=sheet::within_frame(Page::Exercises(Some(id)))>
                    <span class="number">{id.number()}</span>
                    <span>{id.title()}</span>
                    <span class="origin" data-status=status>{status}</span>
                </a>
            </li>
        }
    };
    let erase = move || {
        if window().confirm_with_message("Erase all the answers to the exercises in this browser?") == Ok(true) {
            work.erase();
            focus_soon("#app h1");
        }
    };
    let is_untouched = move || all().all(|(_, attempt)| attempt == Attempt::default());
    view! {
        {heading("Exercises", "Each takes a few minutes, and is checked as you go. They follow the paper, so read that first. Your answers stay in this browser.")}
        <p class="meter cognitive">
            <b>{tally}</b>
            <span class="bar" style=move || format!("--share:{}", solved() as f64 / ExerciseId::ALL.len() as f64)></span>
        </p>
        <ol class="exercise-list">{ExerciseId::ALL.iter().map(row).collect_view()}</ol>
        <div class="actions" hidden=is_untouched>
            <CopyButton class="" label="Copy my progress" text=Signal::derive(summary) />
            {button("quiet", "Erase and start again", erase)}
        </div>
    }
    .into_any()
}
