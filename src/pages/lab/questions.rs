//! The screens on which a student answers.

use std::mem::discriminant;

use classroom::Screen;
use classroom::sitting::{LabRun, Paper};
use induction::{Argument, capitalise};
use leptos::prelude::*;
use studies::design::SCALE;

use super::sitting::Sitting;
use super::wording::{argument_text, authors_words};
use crate::components::controls::{button, live};

pub const CHOICE: &str = "Which argument's facts provide a better reason for believing its conclusion?";

/// A screen's place among a student's screens.
#[derive(Clone, PartialEq, Eq)]
pub struct Step {
    /// Among the screens of its kind, from 1.
    number: usize,
    of: usize,
    share: (usize, usize),
    previous: Option<Screen>,
}

impl Step {
    /// Past the end, it is counted with the last screen.
    pub fn at(at: usize, screens: &[Screen]) -> Self {
        let kind = screens.get(at).or(screens.last()).map(discriminant);
        let count = |screens: &[Screen]| screens.iter().filter(|screen| Some(discriminant(*screen)) == kind).count();
        let previous = screens[..at].last().cloned();
        Self { number: count(&screens[..at]) + 1, of: count(screens), share: (at, screens.len()), previous }
    }

    fn heading(&self, place: String, question: &'static str) -> AnyView {
        view! {
            <p class="count"><progress aria-label="Questions answered" max=self.share.1 value=self.share.0></progress></p>
            <h1 tabindex="-1" class="question"><small>{place}</small>{question}</h1>
        }
        .into_any()
    }

    fn numbered(&self, kind: &str, question: &'static str) -> AnyView {
        self.heading(format!("{kind} {} of {}", self.number, self.of), question)
    }
}

fn ways_out(sitting: Sitting, step: Step) -> AnyView {
    let is_open = |previous: &Screen| sitting.run().is_some_and(|run| run.may_take_back(previous));
    let back = step.previous.filter(is_open).map(|previous| {
        let label = if matches!(previous, Screen::Choice { .. }) {
            "Back to the last pair"
        } else {
            "Back to the last question"
        };
        button("quiet", label, move || sitting.change(&|run| run.take_back(&previous)))
    });
    let reminder = sitting.run().and_then(|run| sitting.instructions(run.student)).map(|text| {
        view! { <details class="aside"><summary>"The instructions again"</summary>{authors_words(&text)}</details> }
    });
    let is_midway = step.share.0 < step.share.1 && sitting.run().is_some_and(|run| run.has_answers());
    let stop_early = (is_midway && sitting.previewed.is_none() && sitting.class.with_value(|class| class.id != 0))
        .then(|| {
            view! {
                <details class="aside">
                    <summary>"Out of time?"</summary>
                    <p>"You can stop here. The answers that you have given will count, and cannot then be changed."</p>
                    {button("", "Stop, and hand in what I have", move || sitting.change(&LabRun::finish))}
                </details>
            }
        });
    view! { <div class="ways-out">{back}{sitting.someone_else("quiet")}</div>{reminder}{stop_early} }.into_any()
}

fn scale(sitting: Sitting, slot: usize, [low, high]: [&'static str; 2]) -> AnyView {
    let point = |rating: u8| button("", rating.to_string(), move || sitting.change(&|run| run.answer(slot, rating)));
    view! {
        <div class="scale" role="group" aria-label=format!("From 1, {low}, to {SCALE}, {high}")>
            {(1..=SCALE).map(point).collect_view()}
            <span class="hint">{capitalise(low)}</span><span class="hint">{capitalise(high)}</span>
        </div>
    }
    .into_any()
}

pub fn question(sitting: Sitting, step: Step, screen: Screen) -> AnyView {
    let asked = match screen {
        Screen::Choice { slot, options } => {
            let option = |(letter, (argument, answer)): (&'static str, (Argument, u8))| {
                let choose = move |_| sitting.change(&|run| run.answer(slot, answer));
                view! { <button type="button" class="option" on:click=choose><small>{letter}</small>{argument_text(&argument)}</button> }
            };
            let options = ["A", "B"].into_iter().zip(options).map(option).collect_view();
            view! { {step.numbered("Pair", CHOICE)}<div class="options">{options}</div> }.into_any()
        }
        Screen::Rating { slot, argument } => view! {
            {step.numbered("Argument", "Given these facts, how likely is the conclusion?")}
            <div class="option rated">{argument_text(&argument)}</div>
            {scale(sitting, slot, ["very unlikely", "very likely"])}
        }
        .into_any(),
        Screen::Similarity { slot, words: [one, other] } => view! {
            {step.numbered("Comparison", "How similar are these two?")}
            <p class="option rated compared"><b>{capitalise(&one.plural())}</b>" and "<b>{other.plural()}</b></p>
            {scale(sitting, slot, ["not at all", "very similar"])}
        }
        .into_any(),
        Screen::Ranking(lines) => ranking(sitting, &step, &lines),
    };
    view! { {asked}{ways_out(sitting, step)} }.into_any()
}

fn done_label(sitting: Sitting) -> &'static str {
    if sitting.is_classic() { "Done: see my results" } else { "Done" }
}

/// The classic lab's results give the answers away, so an answer can be taken back only before them.
pub fn last_chance(sitting: Sitting, step: Step) -> AnyView {
    let is_pair = matches!(step.previous, Some(Screen::Choice { .. }));
    view! {
        {step.heading("All answered".to_owned(), if is_pair { "That was the last pair" } else { "That was the last question" })}
        <p>"Your code comes next. After that, your answers are final."</p>
        <div class="actions">{button("primary", done_label(sitting), move || sitting.change(&LabRun::finish))}</div>
        {ways_out(sitting, step)}
    }
    .into_any()
}

/// The lines stay where they are, and each tap gives one the next place.
fn ranking(sitting: Sitting, step: &Step, lines: &[(usize, Argument)]) -> AnyView {
    let (slots, count) = (StoredValue::new(lines.iter().map(|(slot, _)| *slot).collect::<Vec<_>>()), lines.len());
    let placed = Memo::new(move |_| sitting.run().map_or(0, |run| run.placed(&slots.get_value())));
    let line = |(slot, argument): &(usize, Argument)| {
        let slot = *slot;
        let place = Memo::new(move |_| sitting.run()?.answer_to(slot));
        let words = if sitting.is_classic() {
            capitalise(&argument.premise_phrase()).into_any()
        } else {
            argument_text(argument)
        };
        view! {
            <li>
                <button type="button" aria-pressed=move || place.get().is_some().to_string() on:click=move |_| sitting.change(&|run| run.place(slot, &slots.get_value()))>
                    <b>{live(move || place.get().map(|place| place.to_string()))}</b>
                    <span>{words}</span>
                </button>
            </li>
        }
    };
    let keep = move |places: usize| sitting.change(&|run| run.keep_places(places, &slots.get_value()));
    let is_last = step.share.0 + 1 == step.share.1;
    let pass = move || {
        sitting.change(&|run| {
            run.pass_ranking();
            if is_last {
                run.finish();
            }
        });
    };
    let skip = move || {
        keep(0);
        pass();
    };
    let (heading, how) = match sitting.is_classic() {
        true => (
            step.heading("One last task".to_owned(), "Which animals are the best evidence about horses?"),
            "Each line says that two animals need biotin to make haemoglobin. Tap the line that best suggests that horses do too, then the next best, down to the worst.",
        ),
        false => (
            step.heading("A ranking".to_owned(), "Which arguments are the strongest?"),
            "Tap the one whose facts give the best reason for believing its conclusion, then the next best, down to the worst.",
        ),
    };
    let is_optional = sitting.paper.with_value(Paper::is_ranking_optional);
    let is_empty = move || placed.get() == 0;
    view! {
        {heading}
        <p>{how}</p>
        <ul class="ranking">{lines.iter().map(line).collect_view()}</ul>
        <div class="tools ranked">
            <span class="hint" role="status">{live(move || format!("{} of {count} placed", placed.get()))}</span>
            <button type="button" class="quiet" disabled=is_empty on:click=move |_| keep(placed.get().saturating_sub(1))>"Undo"</button>
            <button type="button" class="quiet" disabled=is_empty on:click=move |_| keep(0)>"Clear all"</button>
        </div>
        <div class="actions">
            <button type="button" class="primary" disabled=move || placed.get() != count on:click=move |_| pass()>{if is_last { done_label(sitting) } else { "Next" }}</button>
            {is_optional.then(|| button("", "Skip this", skip))}
        </div>
    }
    .into_any()
}
