//! Draws the screen that a student has come to.

use classroom::Experiment;
use classroom::sitting::Stage;
use leptos::prelude::*;

use super::following::Following;
use super::membership::Membership;
use super::questions::Step;
use super::sitting::{Sitting, Who};
use super::wording::unusable;
use super::{arrival, questions, results, voting};
use crate::components::controls::{focus_soon, link, live, settle};
use crate::pages::state_of;
use crate::route::{Class, Page};
use crate::table1::table1;

#[derive(Clone, PartialEq, Eq)]
enum Shown {
    Welcome,
    WhoIsThis,
    Student(u32, Stage),
}

#[component]
pub fn LabPage() -> impl IntoView {
    let membership = Membership::follow(state_of(|page| if let Page::Lab(class) = page { Some(class) } else { None }));
    let page = move || {
        let class = membership.class.get();
        untrack(|| match Experiment::linked(class.study.as_deref(), table1()) {
            Ok(experiment) if class.is_trial => trial(experiment, class),
            Ok(experiment) => take(Sitting::open(experiment, class), Some(membership)),
            Err(error) => unusable(&error),
        })
    };
    view! { <article class="page narrow lab">{live(page)}</article> }
}

fn trial(experiment: Experiment, class: Class) -> AnyView {
    let back = Page::Teacher(Class { is_trial: false, is_checked: false, ..class.clone() }).href();
    view! {
        <div class="previewing"><span>"A trial run. Nothing is saved or counted."</span>{link("button", "Back to your class", back)}</div>
        {take(Sitting::trial(experiment, class), None)}
    }
    .into_any()
}

/// An experiment from its welcome to its code.
pub fn take(sitting: Sitting, membership: Option<Membership>) -> AnyView {
    let following = Following::start(sitting);
    let shown = Memo::new(move |_| match sitting.run() {
        Some(run) => Shown::Student(run.student, run.stage(&sitting.paper.read_value(), following.room.get())),
        None if sitting.who.get() == Who::Newcomer || sitting.runs.value.with(|runs| runs.0.is_empty()) => {
            Shown::Welcome
        }
        None => Shown::WhoIsThis,
    });
    Effect::watch(move || shown.get(), |_, _, _| focus_soon(".lab h1"), false);
    let note = move || membership.map(Membership::note);
    let draw = move |shown| match shown {
        Shown::Welcome => view! { {arrival::welcome(sitting)}{note()} }.into_any(),
        Shown::WhoIsThis => view! { {arrival::who_is_this(sitting)}{note()} }.into_any(),
        Shown::Student(_, Stage::Instructions(text)) => arrival::instructions(sitting, &text),
        Shown::Student(_, Stage::Vote(item)) => voting::vote(sitting, following, item),
        Shown::Student(student, Stage::Question(at)) => {
            let screens = sitting.screens(student);
            questions::question(sitting, Step::at(at, &screens), screens[at].clone())
        }
        Shown::Student(student, Stage::LastChance) => {
            let screens = sitting.screens(student);
            questions::last_chance(sitting, Step::at(screens.len(), &screens))
        }
        Shown::Student(_, Stage::Finished(answers)) => results::results(sitting, answers),
    };
    let screen = move || {
        let (shown, is_new) = (shown.get(), RwSignal::new(true));
        settle(is_new);
        view! { <div class:settling=move || is_new.get()>{untrack(|| draw(shown))}</div> }
    };
    let warning =
        sitting.runs.warning("your answers will be lost if you reload. Finish in one go, and copy your code.");
    view! { {warning}{live(screen)}{following.warning()} }.into_any()
}
