//! A class that votes on one pair at a time, as the projector shows it.

use classroom::{Answers, Experiment};
use gloo_timers::future::TimeoutFuture;
use induction::Argument;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::outbox;
use super::questions::CHOICE;
use super::sitting::Sitting;
use super::wording::argument_text;
use crate::clients::inbox;
use crate::components::controls::live;

const POLL_MS: u32 = 1_000;

/// A pair's letters, arguments and answers on the projector. The first argument changes sides, so that its place tells nothing.
pub fn as_projected(experiment: &Experiment, slot: usize) -> Option<[(&'static str, Argument, u8); 2]> {
    let design = experiment.design();
    let item = design.framed(design.conditions.first()?).into_iter().nth(slot)?;
    let pair = item.stimulus.pair()?.clone();
    let mut sides = [(pair.stronger, 1), (pair.weaker, 2)];
    sides.rotate_left((experiment.id().wrapping_add(slot as u32).wrapping_mul(0x9E37_79B9) >> 31) as usize);
    let [left, right] = sides;
    Some([("A", left.0, left.1), ("B", right.0, right.1)])
}

/// The pair that the teacher is showing, for as long as this page is open.
pub fn follow_projector(sitting: Sitting) -> Memo<Option<usize>> {
    let projected = RwSignal::new(None);
    let is_taking_part = Memo::new(move |_| sitting.run().is_some_and(|run| !run.is_finished));
    let experiment = sitting.experiment.get_value();
    if let Some(inbox) = sitting.class.get_value().inbox.filter(|_| experiment.has_common_pairs()) {
        spawn_local(async move {
            while let Some(is_wanted) = is_taking_part.try_get_untracked() {
                // With no word from the relay, a student goes on at their own pace.
                let slot = if is_wanted { inbox::showing(&inbox).await.ok().flatten() } else { None };
                projected.try_set(slot.filter(|&slot| as_projected(&experiment, slot).is_some()));
                TimeoutFuture::new(POLL_MS).await;
            }
        });
    }
    Memo::new(move |_| projected.get())
}

/// A vote is the run's answer to that pair, and is final. It is sent with the other pairs' so far.
pub fn vote(sitting: Sitting, slot: usize) -> AnyView {
    let experiment = sitting.experiment.get_value();
    let pairs = experiment.design().conditions[0].items.len();
    let chosen = Memo::new(move |_| sitting.run()?.answer_to(slot));
    let option = |(letter, argument, answer): (&'static str, Argument, u8)| {
        let choose = move |_| {
            if chosen.get_untracked().is_none() {
                sitting.change(&|run| {
                    run.answer(slot, answer);
                    run.voted.push(slot);
                });
            }
        };
        view! {
            <button type="button" class="option" aria-pressed=move || (chosen.get() == Some(answer)).to_string() aria-disabled=move || chosen.get().is_some().to_string() on:click=choose>
                <small>{letter}</small>{argument_text(&argument)}
            </button>
        }
    };
    let receipt = move || {
        chosen.get()?;
        let (all, inbox) = (sitting.answers(&untrack(|| sitting.run())?), sitting.class.get_value().inbox?);
        let votes = Answers::new(all.class, all.student, all.study, &all.given[..pairs.min(all.given.len())]);
        Some(untrack(|| outbox::send(inbox, votes.to_string(), "Your vote is in. The next pair will come by itself.")))
    };
    view! {
        <h1 tabindex="-1" class="question"><small>{format!("Vote on pair {} of {pairs}", slot + 1)}</small>{CHOICE}</h1>
        <div class="options">{as_projected(&experiment, slot).into_iter().flatten().map(option).collect_view()}</div>
        {live(receipt)}
        <div class="ways-out">{sitting.someone_else("quiet")}</div>
    }
    .into_any()
}
