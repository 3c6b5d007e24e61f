//! Which of an experiment's screens a student sees.

use classroom::{Answers, Experiment, Screen};
use leptos::prelude::*;

use super::membership::Membership;
use super::questions::Step;
use super::sitting::{Sitting, Who};
use super::wording::unusable;
use super::{arrival, outbox, questions, results, voting};
use crate::components::controls::{focus_soon, live, settle};
use crate::pages::state_of;
use crate::route::Page;
use crate::table1::table1;

#[derive(Clone, PartialEq, Eq)]
enum Stage {
    Welcome,
    WhoIsThis,
    Instructions(String),
    /// The pair on the projector.
    Vote(usize),
    Question(Step, Screen),
    LastChance(Step),
    Finished(Answers),
}

impl Stage {
    fn of(sitting: Sitting, projected: Option<usize>) -> Self {
        let Some(run) = sitting.run() else {
            let is_unused = sitting.runs.value.with(|runs| runs.0.is_empty());
            return if is_unused || sitting.who.get() == Who::Newcomer { Self::Welcome } else { Self::WhoIsThis };
        };
        if run.is_finished {
            return Self::Finished(sitting.answers(&run));
        }
        if let Some(instructions) = sitting.instructions(run.student).filter(|_| !run.has_read_instructions) {
            return Self::Instructions(instructions);
        }
        if let Some(slot) = projected {
            return Self::Vote(slot);
        }
        let screens = sitting.screens(run.student);
        match screens.iter().position(|screen| !run.has_passed(screen)) {
            Some(at) => Self::Question(Step::at(at, &screens), screens[at].clone()),
            None => Self::LastChance(Step::at(screens.len(), &screens)),
        }
    }
}

#[component]
pub fn LabPage() -> impl IntoView {
    let membership = Membership::follow(state_of(|page| if let Page::Lab(class) = page { Some(class) } else { None }));
    outbox::resume();
    let page = move || {
        let class = membership.class.get();
        untrack(|| match Experiment::linked(class.study.as_deref(), table1()) {
            Ok(experiment) => take(Sitting::open(experiment, class), Some(membership)),
            Err(error) => unusable(&error),
        })
    };
    view! { <article class="page narrow lab">{live(page)}</article> }
}

/// An experiment from its welcome to its code.
pub fn take(sitting: Sitting, membership: Option<Membership>) -> AnyView {
    let projected = voting::follow_projector(sitting);
    let stage = Memo::new(move |_| Stage::of(sitting, projected.get()));
    Effect::watch(move || stage.get(), |_, _, _| focus_soon(".lab h1"), false);
    let note = move || membership.map(Membership::note);
    let draw = move |stage| match stage {
        Stage::Welcome => view! { {arrival::welcome(sitting)}{note()} }.into_any(),
        Stage::WhoIsThis => view! { {arrival::who_is_this(sitting)}{note()} }.into_any(),
        Stage::Instructions(text) => arrival::instructions(sitting, &text),
        Stage::Vote(slot) => voting::vote(sitting, slot),
        Stage::Question(step, screen) => questions::question(sitting, step, screen),
        Stage::LastChance(step) => questions::last_chance(sitting, step),
        Stage::Finished(answers) => results::results(sitting, answers),
    };
    let screen = move || {
        let (stage, is_new) = (stage.get(), RwSignal::new(true));
        settle(is_new);
        view! { <div class:settling=move || is_new.get()>{untrack(|| draw(stage))}</div> }
    };
    let warning =
        sitting.runs.warning("your answers will be lost if you reload. Finish in one go, and copy your code.");
    view! { {warning}{live(screen)} }.into_any()
}
