//! Where a word that nobody rated was placed, and the student's own say on that.

use induction::everyday::{Estimate, MAX_NEIGHBOURS, Placement, Senses};
use induction::text::phrases::Premises;
use induction::{Category, capitalise};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::ids::TableId;
use workbench::protocol::Setting;
use workbench::requests::UnknownWords;

use super::{Play, Side};
use crate::clients::workbench::ask;
use crate::components::controls::{Select, button, live, options, paragraph, problem, unfolder};
use crate::components::word_picker::WordPicker;

fn in_words(estimate: &Estimate, chosen: &Placement) -> String {
    let them = estimate.word.pronoun();
    let who = match (estimate.is_chosen, chosen.near.is_empty() && !estimate.near.is_empty()) {
        (true, true) => format!("You count {them} as {}, and we", estimate.class.plural()),
        (true, false) => "You".to_owned(),
        (false, _) => "We".to_owned(),
    };
    format!("Nobody rated {}. {who} placed {them} {}.", estimate.name(), estimate.place())
}

/// Each word that is estimated or unknown. Its controls stay while it is moved, so that they keep the focus.
pub fn placements(play: Play, side: Side) -> AnyView {
    let words = Memo::new(move |last: Option<&Vec<Category>>| match side.examined() {
        Some(examined) => examined.placeable.clone(),
        None if side.argument.get().is_none() => Vec::new(),
        None => last.cloned().unwrap_or_default(),
    });
    let senses = move || Some(side.examined()?.senses.iter().map(|senses| other_senses(play, senses)).collect_view());
    (
        live(senses),
        live(move || words.get().into_iter().map(|word| untrack(|| placer(play, side, word))).collect_view()),
    )
        .into_any()
}

fn other_senses(play: Play, Senses { word, taken, others }: &Senses) -> AnyView {
    let other = |class: &Category| {
        let picked = Placement::new(word.clone(), Some(class.clone()), Vec::new());
        button("quiet", format!("I meant the {}", class.name()), move || {
            play.edit(|sandbox| sandbox.place(picked.clone()))
        })
    };
    let words = format!("We took “{}” to mean the {}.", word.plural(), taken.name());
    view! { <div class="note actions senses">{words}{others.iter().map(other).collect_view()}</div> }.into_any()
}

fn placer(play: Play, side: Side, word: Category) -> AnyView {
    let word = StoredValue::new(word);
    let estimate =
        move || side.examined()?.estimates.iter().find(|estimate| estimate.word == word.get_value()).cloned();
    let chosen = move || play.sandbox.with(|sandbox| sandbox.placement(&word.get_value()));
    let refusal = RwSignal::new(None::<String>);
    let edited = move |edit: &dyn Fn(&mut Placement)| {
        refusal.set(None);
        let mut placement = untrack(chosen);
        // The class tells which sense of the word is meant.
        placement.class = placement.class.or_else(|| Some(untrack(estimate)?.class));
        edit(&mut placement);
        placement
    };
    let change = move |edit: &dyn Fn(&mut Placement)| play.edit(|sandbox| sandbox.place(edited(edit)));
    // Our neighbours are the starting point for the student's.
    let near = move || {
        Some(chosen().near).filter(|near| !near.is_empty()).or_else(|| Some(estimate()?.near)).unwrap_or_default()
    };
    let chip = move |neighbour: Category| {
        let name = neighbour.plural();
        let remove = move |tap: web_sys::MouseEvent| {
            // The next neighbour moves under the finger.
            if tap.detail() > 1 {
                return;
            }
            let others: Vec<Category> = untrack(near).into_iter().filter(|other| *other != neighbour).collect();
            change(&|placement| placement.near.clone_from(&others));
        };
        view! {
            <li>
                <button type="button" class="chip neighbour" aria-label=format!("Not near {name}") on:click=remove>
                    {name.clone()}<span aria-hidden="true">"×"</span>
                </button>
            </li>
        }
    };
    let add = move |(Premises { having: words, lacking, property, .. },): (Premises,)| {
        if !lacking.is_empty() || property.is_some() {
            return Err("a neighbour is just a name".to_owned());
        }
        let mut all = untrack(near);
        all.retain(|known| !words.contains(known));
        all.extend(words);
        if all.len() > MAX_NEIGHBOURS {
            return Err(format!("a word may have at most {MAX_NEIGHBOURS} neighbours"));
        }
        // A neighbour that cannot be used must not reach the link, where it would stop every argument.
        let placement = edited(&|placement| placement.near.clone_from(&all));
        let setting = Setting { placements: vec![placement.clone()], ..play.setting.get_untracked() };
        spawn_local(async move {
            match ask(UnknownWords { setting, words: vec![placement.word.clone()] }).await {
                Ok(_) => play.edit(|sandbox| sandbox.place(placement)),
                Err(cause) => drop(refusal.try_set(Some(cause))),
            }
        });
        Ok(())
    };
    let classes = Signal::derive(move || {
        let classes = side.examined().map(|examined| examined.classes.clone()).unwrap_or_default();
        let named = classes.iter().map(|class| (class.name().to_owned(), capitalise(class.name())));
        options([("", "Choose…")]).into_iter().chain(named).collect()
    });
    let class = Signal::derive(move || {
        chosen().class.or_else(|| Some(estimate()?.class)).map(|class| class.name().to_owned()).unwrap_or_default()
    });
    let set_class = move |name: String| change(&|placement| placement.class = name.parse().ok());
    let is_chosen = Memo::new(move |_| chosen().class.is_some() || !chosen().near.is_empty());
    let forget = move || change(&|placement| (placement.class, placement.near) = (None, Vec::new()));
    let (is_open, opener) =
        unfolder(format!("Place {} yourself", word.get_value().plural()), &format!("place:{}", word.get_value()));
    let takes_neighbours = move || play.setting.get().source.table == TableId::Everyday;
    view! {
        <div class="placer">
            {live(move || estimate().map(|estimate| paragraph("", in_words(&estimate, &chosen()))))}
            {opener}
            <div hidden=move || !is_open()>
                <Select label=format!("What kind of thing is a {}?", word.get_value()) options=classes value=class on_change=set_class />
                <div hidden=move || !takes_neighbours()>
                    <p class="step">"What is it most like?"</p>
                    <div class="words">
                        <ul class="chips">{live(move || near().into_iter().map(chip).collect_view())}</ul>
                        <WordPicker id=format!("near-{}-{}", side.index, word.get_value().name().replace(' ', "-"))
                            label="Add a neighbour" placeholder="Add…" source=play.source() on_pick=Callback::new(add) />
                    </div>
                </div>
                {live(move || refusal.get().map(|cause| problem(cause, Vec::new())))}
                {live(move || is_chosen.get().then(|| button("quiet", "Forget my choice", forget)))}
            </div>
        </div>
    }
    .into_any()
}
