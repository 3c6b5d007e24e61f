//! A class's results for the front of a room: one pair at a time where all met the same pairs, and then every item.

use classroom::Experiment;
use classroom::class::{Projector, Slide};

use induction::{Argument, capitalise};
use leptos::html::Dialog;
use leptos::prelude::*;

use studies::analysis::Votes;
use studies::stimuli::{ClassicPair, VOTERS};
use studies::{Item, Task};
use web_sys::KeyboardEvent;
use workbench::protocol::{ClassSummary, ItemSummary};

use super::in_step::InStep;
use super::open_class::OpenClass;
use super::wording::{argument_text, count_of};

use crate::components::controls::{Checkbox, button, focus_soon, live, paragraph, settle};

use crate::table1::table1;

fn bar(share: f64) -> AnyView {
    view! { <span class="bar people" style=format!("--share:{share}")></span> }.into_any()
}

fn out_of(count: usize, of: usize) -> AnyView {
    view! { {bar(count as f64 / of.max(1) as f64)}<span>{format!("{count} of {of}")}</span> }.into_any()
}

/// The item's result in 1990, if it has one.
fn published(experiment: &Experiment, slot: usize) -> Option<&'static ClassicPair> {
    table1().get(slot).filter(|_| experiment.is_classic())
}

fn slide(experiment: &Experiment, item: u16, votes: Votes, is_revealed: bool, is_voting: bool) -> Option<AnyView> {
    let (items, slot) = (&experiment.design().conditions[0].items, usize::from(item));
    let classic = published(experiment, slot);
    let side = |(letter, (argument, answer)): (&'static str, (Argument, u8))| {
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
    let sides = ["A", "B"].into_iter().zip(experiment.as_projected(item)?).map(side).collect_view();
    Some(view! { <h2>{title}</h2><div class="options">{sides}</div><p class="under">{under}</p> }.into_any())
}

fn every_item(experiment: &Experiment, summary: &ClassSummary) -> AnyView {
    let design = experiment.design();
    let row = |(slot, (item, tally)): (usize, (&Item, &ItemSummary))| {
        let classic = published(experiment, slot);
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
    let is_published = published(experiment, 0).is_some();
    let measure = match design.task {
        _ if is_published => "Chose the predicted argument",
        Task::Choice => "Chose the first argument",
        Task::Ranking => "Mean place, from 1 for the strongest",
        _ => "Mean rating, from 1 to 7",
    };
    let tables = design.conditions.iter().zip(&summary.items).map(|(condition, tallies)| {
        let whose = if design.conditions.len() > 1 { capitalise(&condition.name) } else { "This class".to_owned() };
        view! {
            <table class="all-pairs">
                <thead><tr><th>{measure}</th><th>{whose}</th>{is_published.then(|| view! { <th>"In 1990"</th> })}</tr></thead>
                <tbody>{condition.items.iter().zip(tallies).enumerate().map(row).collect_view()}</tbody>
            </table>
        }
    });
    tables.collect_view().into_any()
}

/// `arrivals` says how many have handed in.
pub fn projector(
    open: OpenClass,
    in_step: InStep,
    summary: Memo<Option<ClassSummary>>,
    arrivals: Memo<String>,
) -> AnyView {
    let (dialog, pairs) = (NodeRef::<Dialog>::new(), open.experiment.with_value(Experiment::common_pairs));
    let current = Memo::new(move |_| open.class.with(|class| class.projector.value.slide.among(pairs)));
    let is_voting = Memo::new(move |_| open.is_collected() && open.class.with(|class| class.projector.value.is_voting));
    Effect::new(move || match (dialog.get(), open.is_projecting.get()) {
        (Some(dialog), true) => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        _ => {}
    });
    let show = move |slide: Slide| open.change(|class| class.projector.revise(|projector| projector.slide = slide));
    let back = move || show(current.get_untracked().previous(pairs));
    let forward = move || show(current.get_untracked().next(pairs));
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowRight" | "PageDown" => forward(),
        "ArrowLeft" | "PageUp" => back(),
        _ => {}
    };
    let lead_phones = move |is_on: bool| {
        open.change(|class| class.projector.revise(|projector| projector.is_voting = is_on));
        // Space must go on, and not untick the box.
        focus_soon(".projector .primary");
    };
    let shown = move || {
        let (summary, experiment) = (summary.get().filter(|_| open.is_projecting.get())?, open.experiment.read_value());
        if let Some(item) = current.get().item() {
            let votes = summary.items.first()?.get(usize::from(item))?.votes?;
            return slide(&experiment, item, votes, current.get() == Slide::Revealed(item), is_voting.get());
        }
        let title = if pairs > 0 { "All the pairs".to_owned() } else { experiment.design().title.clone() };
        Some(
            view! { <h2>{title}</h2><p class="under">{arrivals.get()}</p>{every_item(&experiment, &summary)} }
                .into_any(),
        )
    };
    let trouble = move || {
        let (_, trouble) = in_step.troubles.get().into_iter().next().filter(|_| open.is_projecting.get())?;
        let consequence = if trouble.is_final() { trouble.cause.as_str() } else { "It keeps trying." };
        Some(paragraph(
            "note warning",
            format!(
                "This computer has lost touch with the relay, so the phones and the counts may be behind. {consequence}"
            ),
        ))
    };
    let main_label = move || match current.get() {
        Slide::Summary => "Finish",
        Slide::Asking(_) => "Reveal",
        revealed if revealed.next(pairs) == Slide::Summary => "Summary",
        Slide::Revealed(_) => "Next pair",
    };
    let is_settling = RwSignal::new(false);
    let press_main = move |_| {
        settle(is_settling);
        if current.get_untracked() != Slide::Summary {
            return forward();
        }
        open.is_projecting.set(false);
        open.change(|class| class.projector.revise(|projector| *projector = Projector::default()));
    };
    view! {
        <dialog class="full projector" node_ref=dialog aria-label="The class's results" on:keydown=on_key on:close=move |_| _ = open.is_projecting.try_set(false)>
            {button("close", "Close", move || open.is_projecting.set(false))}
            <div class="modes" hidden=pairs == 0>
                {button("quiet", "All pairs", move || show(Slide::Summary))}
                <span hidden=move || !open.is_collected()>
                    <Checkbox label="Phones vote on this pair" checked=is_voting on_change=lead_phones />
                </span>
            </div>
            <div aria-live="polite" tabindex="0">{live(trouble)}{live(shown)}</div>
            <div class="actions">
                {(pairs > 0).then(|| button("", "Back", back))}
                <button type="button" class="primary" class:settling=is_settling autofocus on:click=press_main>{live(main_label)}</button>
            </div>
        </dialog>
    }
    .into_any()
}
