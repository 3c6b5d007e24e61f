//! The projector's pair, on a phone.

use classroom::sitting::{Ballot, Room};
use induction::Argument;
use leptos::prelude::*;

use super::following::Following;
use super::questions::CHOICE;
use super::sitting::Sitting;
use super::wording::argument_text;
use crate::components::controls::{button, live, paragraph};

pub fn vote(sitting: Sitting, following: Following, item: u16) -> AnyView {
    let experiment = sitting.paper.get_value().experiment;
    let ballot = Memo::new(move |_| sitting.run().map_or(Ballot::Closed, |run| run.ballot(item, following.room.get())));
    let option = |(letter, (argument, answer)): (&'static str, (Argument, u8))| {
        let choose = move |_| {
            if let Ballot::Open(vote) = ballot.get_untracked() {
                sitting.change(&|run| run.vote(vote, answer, &sitting.paper.read_value()));
            }
        };
        let is_chosen = move || [Ballot::Sending(answer), Ballot::Counted(answer)].contains(&ballot.get()).to_string();
        let is_closed = move || (!matches!(ballot.get(), Ballot::Open(_))).to_string();
        view! {
            <button type="button" class="option" aria-pressed=is_chosen aria-disabled=is_closed on:click=choose>
                <small>{letter}</small>{argument_text(&argument)}
            </button>
        }
    };
    let late_pair = Memo::new(move |_| sitting.run()?.late_pair());
    let too_late = |item: u16| {
        format!("Your vote on pair {} came too late, and did not count. You can answer it afterwards.", item + 1)
    };
    let receipt = move || match (ballot.get(), late_pair.get()) {
        (Ballot::Sending(_), _) => paragraph("", "Sending your vote…"),
        (Ballot::Counted(_), _) => paragraph("arrived", "Your vote is in. The next pair will come by itself."),
        (_, Some(late)) if late == item || late + 1 == item => paragraph("note warning", too_late(late)),
        (Ballot::Open(_), _) => ().into_any(),
        _ => paragraph("", "Voting on this pair has closed. The next will come by itself."),
    };
    let is_lost = Memo::new(move |_| following.trouble().is_some());
    let go_on = move || button("quiet", "Go on by myself", move || following.room.update(Room::go_on_alone));
    let sides = ["A", "B"].into_iter().zip(experiment.as_projected(item).into_iter().flatten());
    view! {
        <h1 tabindex="-1" class="question"><small>{format!("Vote on pair {} of {}", item + 1, experiment.common_pairs())}</small>{CHOICE}</h1>
        <div class="options">{sides.map(option).collect_view()}</div>
        <div class="delivery ballot" role="status">{live(receipt)}</div>
        <div class="ways-out">{live(move || is_lost.get().then(go_on))}{sitting.someone_else("quiet")}</div>
    }
    .into_any()
}
