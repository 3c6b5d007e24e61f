//! The experiment: a student answers before seeing anyone else's answers.

mod projector;
mod results;
mod teacher;

use induction::lab::{LabTrial, PAIRS, RANKED, ranking_block, trials};
use induction::{Argument, capitalise};
use leptos::prelude::*;

pub use self::teacher::TeacherPage;
use super::state_of;
use crate::app::app;
use crate::clients::storage;
use crate::components::controls::{button, focus_soon, link, live};
use crate::route::{Class, Page};
use crate::saved::LabProgress;
use crate::table1::table1;

const HEADING: &str = "#app h1";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Welcome,
    Trial(usize, LabTrial),
    Ranking,
    Finished,
}

/// An argument as Osherson's participants read it.
fn argument_text(argument: &Argument, property: &str) -> AnyView {
    let sentence = |word: &induction::Category| view! { <span><b>{capitalise(&word.phrase())}</b>{format!(" {property}.")}</span> };
    view! {
        {argument.premises().iter().map(sentence).collect_view()}
        <span class="therefore">"Therefore, "<b>{argument.conclusion().phrase()}</b>{format!(" {property}.")}</span>
    }
    .into_any()
}

#[component]
pub fn LabPage() -> impl IntoView {
    let class = state_of(|page| if let Page::Lab(class) = page { Some(class) } else { None });
    view! { <article class="page narrow lab">{live(move || experiment(class.get()))}</article> }
}

fn experiment(class: Class) -> AnyView {
    let (app, key) = (app(), StoredValue::new(format!("sesamoid:lab:{}", class.id)));
    if class.id != 0 {
        app.in_class.set(true);
        storage::remember_class();
    }
    let progress = RwSignal::new(storage::load::<Option<LabProgress>>(&key.get_value()).flatten());
    Effect::watch(
        move || progress.get(),
        move |progress, _, _| {
            if !storage::save(&key.get_value(), progress) {
                app.notify("This browser's storage is blocked or full, so your answers will be lost if you reload. Finish in one go, and copy your code.");
            }
        },
        false,
    );
    let (in_class, must_rank) = (class.id != 0, class.ranking);
    let stage = Memo::new(move |_| {
        let Some(progress) = progress.get() else { return Stage::Welcome };
        let open = trials(progress.student)
            .into_iter()
            .enumerate()
            .find(|(_, trial)| progress.chose_stronger[trial.row].is_none());
        open.map_or(if progress.ranked.is_none() { Stage::Ranking } else { Stage::Finished }, |(at, trial)| {
            Stage::Trial(at, trial)
        })
    });
    Effect::watch(move || stage.get(), |_, _, _| focus_soon(HEADING), false);
    // A class link without the ranking block goes straight from the last pair to the results.
    let start = move || {
        progress.set(Some(LabProgress {
            ranked: (in_class && !must_rank).then_some(false),
            ..LabProgress::new(storage::random_number())
        }))
    };
    let screen = move || {
        match stage.get() {
        Stage::Welcome => view! {
            <h1 tabindex="-1">"Take the experiment"</h1>
            <p class="lede">"You will see eleven pairs of arguments, as 80 people did in 1990. For each pair, choose the argument whose facts give a better reason for believing its conclusion."</p>
            <p>"Take the facts as true. No answer is right or wrong, and you need no biology. It takes about four minutes. Your answers stay on this device."</p>
            <div class="actions">
                {button("primary", "Start", start)}
                {(!in_class).then(|| link("", "I am a teacher: run this with a class", Page::Teacher(Class::default()).href()))}
            </div>
        }
        .into_any(),
        Stage::Trial(at, trial) => pair_screen(progress, at, trial),
        Stage::Ranking => ranking_screen(progress, must_rank),
        Stage::Finished => {
            let result = progress.get_untracked().and_then(|progress| progress.result(class.id));
            result.map(|result| results::results(result, class.form.clone(), move || progress.set(None))).into_any()
        }
    }
    };
    live(screen)
}

fn pair_screen(progress: RwSignal<Option<LabProgress>>, at: usize, trial: LabTrial) -> AnyView {
    let classic = &table1()[trial.row];
    let set = move |row: usize, choice| {
        progress.update(|progress| progress.iter_mut().for_each(|progress| progress.chose_stronger[row] = choice))
    };
    let option = |letter: &'static str, is_stronger: bool| {
        view! {
            <button type="button" class="option" on:click=move |_| set(trial.row, Some(is_stronger))>
                <small>{letter}</small>
                {argument_text(classic.pair.arguments()[usize::from(!is_stronger)], &classic.property)}
            </button>
        }
    };
    let previous =
        at.checked_sub(1).zip(progress.get_untracked()).map(|(before, progress)| trials(progress.student)[before].row);
    view! {
        <p class="count"><progress aria-label="Pairs answered" max=PAIRS value=at></progress></p>
        <h1 tabindex="-1" class="question"><small>{format!("Pair {} of {PAIRS}", at + 1)}</small>"Which argument's facts provide a better reason for believing its conclusion?"</h1>
        <div class="options">{option("A", trial.stronger_first)}{option("B", !trial.stronger_first)}</div>
        {previous.map(|row| button("quiet", "Back to the last pair", move || set(row, None)))}
    }
    .into_any()
}

fn ranking_screen(progress: RwSignal<Option<LabProgress>>, is_required: bool) -> AnyView {
    let change = move |edit: &dyn Fn(&mut LabProgress)| progress.update(|progress| progress.iter_mut().for_each(edit));
    let order = Memo::new(move |_| progress.get().map(|progress| progress.order.to_vec()).unwrap_or_default());
    let (block, last_move) = (ranking_block(), RwSignal::new(String::new()));
    let item = move |number: u8| {
        let name = capitalise(&block[usize::from(number) % RANKED].premise_phrase());
        let mover = |arrow: &'static str, direction: &'static str, step: isize| {
            let name = name.clone();
            let label = format!("Move {name} {direction}");
            let shift = move |event: web_sys::MouseEvent| {
                let from = order.get_untracked().iter().position(|&known| known == number).unwrap_or_default();
                let to = from.saturating_add_signed(step).min(RANKED - 1);
                change(&|progress| progress.order.swap(from, to));
                last_move.set(format!("{name} are now in place {} of {RANKED}.", to + 1));
                // Moving an element in the page takes its focus away.
                let pressed = event_target::<web_sys::HtmlElement>(&event);
                request_animation_frame(move || drop(pressed.focus()));
            };
            view! { <button type="button" aria-label=label on:click=shift>{arrow}</button> }
        };
        view! { <li><span>{name.clone()}</span>{mover("↑", "up", -1)}{mover("↓", "down", 1)}</li> }
    };
    view! {
        <h1 tabindex="-1" class="question"><small>"One last task"</small>"Which animals are the best evidence about horses?"</h1>
        <p>"Each line says that two animals need biotin to make haemoglobin. Put the line that best suggests that horses do too at the top, and the worst at the bottom."</p>
        <ol class="ranking"><For each=move || order.get() key=|number| *number children=item /></ol>
        <p class="hidden" role="status">{last_move}</p>
        <div class="actions">
            {button("primary", "Done: see my results", move || change(&|progress| progress.ranked = Some(true)))}
            {(!is_required).then(|| button("", "Skip this", move || change(&|progress| progress.ranked = Some(false))))}
        </div>
    }
    .into_any()
}
