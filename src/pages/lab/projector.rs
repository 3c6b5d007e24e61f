//! A class's results for the front of a room: one pair at a time where all met the same pairs, and then every item.

use classroom::Experiment;
use gloo_timers::future::TimeoutFuture;
use induction::{Argument, capitalise};
use leptos::html::Dialog;
use leptos::prelude::*;
use leptos::task::spawn_local;
use studies::analysis::Votes;
use studies::stimuli::VOTERS;
use studies::{Item, Task};
use web_sys::KeyboardEvent;
use workbench::protocol::{ClassSummary, ItemSummary};

use super::voting::as_projected;
use super::wording::{argument_text, count_of};
use crate::clients::inbox;
use crate::components::controls::{Checkbox, button, live, paragraph, settle};
use crate::saved::classes::SavedClass;
use crate::table1::table1;

const RETRY_MS: u32 = 250;

fn bar(share: f64) -> AnyView {
    view! { <span class="bar people" style=format!("--share:{share}")></span> }.into_any()
}

fn out_of(count: usize, of: usize) -> AnyView {
    view! { {bar(count as f64 / of.max(1) as f64)}<span>{format!("{count} of {of}")}</span> }.into_any()
}

fn slide(experiment: &Experiment, slot: usize, votes: Votes, is_revealed: bool, is_voting: bool) -> Option<AnyView> {
    let (items, classic) =
        (&experiment.design().conditions[0].items, table1().get(slot).filter(|_| experiment.is_classic()));
    let side = |(letter, argument, answer): (&'static str, Argument, u8)| {
        let own = |first: usize, of: usize| out_of(if answer == 1 { first } else { of - first }, of);
        let (low, high) = (votes.interval.low, votes.interval.high);
        let [low, high] = if answer == 1 { [low, high] } else { [1.0 - high, 1.0 - low] }.map(|share| 100.0 * share);
        view! {
            <div class="option">
                <small>{letter}</small>
                {argument_text(&argument)}
                {is_revealed.then(|| view! {
                    <div class="bars">
                        <span>"This class"</span>{own(votes.won, votes.voters)}
                        {classic.map(|classic| view! { <span>"In 1990"</span>{own(classic.votes, VOTERS)} })}
                    </div>
                    <span class="hint">{format!("The class's exact 95% interval: {low:.0}% to {high:.0}%")}</span>
                })}
            </div>
        }
    };
    let place = format!("Pair {} of {}", slot + 1, items.len());
    let title = match (is_revealed, classic, &items.get(slot)?.label) {
        (false, ..) if is_voting => format!("{place}: vote on your phone"),
        (false, ..) => format!("{place}: which did most of you choose?"),
        (_, Some(classic), _) => classic.phenomenon().title().to_owned(),
        (.., label) => label.as_deref().map_or(place, capitalise),
    };
    let under = match classic {
        _ if !is_revealed => format!("{} so far.", count_of(votes.voters, "vote")),
        classic => classic.map(|classic| classic.phenomenon().explanation().to_owned()).unwrap_or_default(),
    };
    let sides = as_projected(experiment, slot)?.map(side).into_iter().collect_view();
    Some(view! { <h2>{title}</h2><div class="options">{sides}</div><p class="under">{under}</p> }.into_any())
}

fn every_item(experiment: &Experiment, summary: &ClassSummary) -> AnyView {
    let design = experiment.design();
    let row = |(slot, (item, tally)): (usize, (&Item, &ItemSummary))| {
        let classic = table1().get(slot).filter(|_| experiment.is_classic());
        let name = classic
            .map_or_else(|| capitalise(&item.stimulus.in_words()), |classic| classic.phenomenon().title().to_owned());
        let result = match (tally.votes, tally.strength.zip(tally.mean)) {
            (Some(votes), _) => out_of(votes.won, votes.voters),
            (_, Some((strength, mean))) => {
                view! { {bar(strength)}<span>{format!("{mean:.1} (n = {})", tally.count)}</span> }.into_any()
            }
            _ => "No answer yet".into_any(),
        };
        view! { <tr><th scope="row">{name}</th><td>{result}</td>{classic.map(|classic| view! { <td>{out_of(classic.votes, VOTERS)}</td> })}</tr> }
    };
    let measure = match design.task {
        _ if experiment.is_classic() => "Chose the predicted argument",
        Task::Choice => "Chose the first argument",
        Task::Ranking => "Mean place, from 1 for the strongest",
        _ => "Mean rating, from 1 to 7",
    };
    let tables = design.conditions.iter().zip(&summary.items).map(|(condition, tallies)| {
        let whose = if design.conditions.len() > 1 { capitalise(&condition.name) } else { "This class".to_owned() };
        view! {
            <table class="all-pairs">
                <thead><tr><th>{measure}</th><th>{whose}</th>{experiment.is_classic().then(|| view! { <th>"In 1990"</th> })}</tr></thead>
                <tbody>{condition.items.iter().zip(tallies).enumerate().map(row).collect_view()}</tbody>
            </table>
        }
    });
    tables.collect_view().into_any()
}

/// Keeps the relay told which pair the students' phones should show, and says why if it cannot be.
fn lead_phones(saved: Memo<SavedClass>, wanted: Memo<Option<usize>>) -> RwSignal<Option<String>> {
    let trouble = RwSignal::new(None);
    spawn_local(async move {
        // It starts unknown, which releases any phones that an earlier visit left waiting.
        let (mut told, mut collection) = (None, None);
        loop {
            let is_open = saved.try_with_untracked(|saved| collection.clone_from(&saved.collection)).is_some();
            let item = wanted.try_get_untracked().flatten().filter(|_| is_open);
            if let Some(collection) = collection.as_ref().filter(|_| told != Some(item)) {
                let failure = inbox::show(collection, item).await.err();
                told = failure.as_ref().is_none_or(|failure| failure.is_final).then_some(item);
                trouble.try_set(failure.map(|failure| failure.cause));
            }
            if !is_open {
                return;
            }
            TimeoutFuture::new(RETRY_MS).await;
        }
    });
    trouble
}

/// Each pair has two steps, its arguments and then its votes. `arrivals` says how many have handed in.
pub fn projector(
    experiment: StoredValue<Experiment>,
    summary: Memo<Option<ClassSummary>>,
    arrivals: Memo<String>,
    saved: Memo<SavedClass>,
) -> AnyView {
    let pairs =
        experiment.with_value(|one| if one.has_common_pairs() { one.design().conditions[0].items.len() } else { 0 });
    let (dialog, step, last) = (NodeRef::<Dialog>::new(), RwSignal::new(0_usize), 2 * pairs);
    let (is_open, is_voting) = (RwSignal::new(false), RwSignal::new(false));
    let projected = Memo::new(move |_| (is_open.get() && is_voting.get() && step.get() < last).then(|| step.get() / 2));
    let trouble = (pairs > 0).then(|| lead_phones(saved, projected));
    let open = move || is_open.set(dialog.get_untracked().is_some_and(|dialog| dialog.show_modal().is_ok()));
    let close = move || dialog.get_untracked().into_iter().for_each(|dialog| dialog.close());
    let advance = move |by: isize| step.update(|step| *step = step.saturating_add_signed(by).min(last));
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowRight" | "PageDown" => advance(1),
        "ArrowLeft" | "PageUp" => advance(-1),
        _ => {}
    };
    let shown = move || {
        let (summary, step, experiment) =
            (summary.get().filter(|_| is_open.get())?, step.get(), experiment.read_value());
        if step < last {
            return slide(
                &experiment,
                step / 2,
                summary.items.first()?.get(step / 2)?.votes?,
                step % 2 == 1,
                is_voting.get(),
            );
        }
        let title = if pairs > 0 { "All the pairs".to_owned() } else { experiment.design().title.clone() };
        Some(
            view! { <h2>{title}</h2><p class="under">{arrivals.get()}</p>{every_item(&experiment, &summary)} }
                .into_any(),
        )
    };
    let main_label = move || match step.get() {
        step if step == last => "Finish",
        step if step % 2 == 0 => "Reveal",
        step if step + 1 == last => "Summary",
        _ => "Next pair",
    };
    let is_settling = RwSignal::new(false);
    let press_main = move |_| {
        settle(is_settling);
        if step.get() < last {
            return advance(1);
        }
        close();
        step.set(0);
    };
    view! {
        {button("primary", "Projector view", open)}
        <dialog class="full projector" node_ref=dialog aria-label="The class's results" on:keydown=on_key on:close=move |_| is_open.set(false)>
            {button("close", "Close", close)}
            <div class="modes" hidden=pairs == 0>
                {button("quiet", "All pairs", move || step.set(last))}
                <span hidden=move || saved.with(|saved| saved.collection.is_none())>
                    <Checkbox label="Phones vote on this pair" checked=is_voting on_change=move |on| is_voting.set(on) />
                </span>
            </div>
            <div aria-live="polite" tabindex="0">
                {live(move || Some(paragraph("note warning", trouble?.get().filter(|_| is_voting.get())?)))}
                {live(shown)}
            </div>
            <div class="actions">
                {(pairs > 0).then(|| button("", "Back", move || advance(-1)))}
                <button type="button" class="primary" class:settling=is_settling autofocus on:click=press_main>{live(main_label)}</button>
            </div>
        </dialog>
    }
    .into_any()
}
