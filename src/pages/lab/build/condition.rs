//! One condition: its name, its instructions and its items.

use induction::limits::MAX_SENTENCE_CHARS;
use induction::{Argument, Line, Stimulus, capitalise};
use leptos::prelude::*;
use studies::Item;
use studies::design::Design;

use super::card::{Card, keys_of};
use super::editor::{Editor, Field, name_in, paragraph_in};
use super::item_form::{item_form, start_editing};
use crate::components::controls::{live, settle};
use crate::pages::lab::wording::argument_text;

fn sentence_in(text: &str) -> Result<String, String> {
    let is_plain = text.chars().count() <= MAX_SENTENCE_CHARS && !text.contains(char::is_control);
    if is_plain { Ok(text.trim().to_owned()) } else { Err(induction::ArgumentError::BadSentence.to_string()) }
}

fn framed(design: &Design, condition: usize, place: usize) -> Option<Item> {
    design.framed(design.conditions.get(condition)?).into_iter().nth(place)
}

/// A box for one sentence of one of an item's arguments. Emptying it brings our sentence back.
fn sentence_field(card: Card, place: usize, side: usize, line: usize) -> AnyView {
    let argument = move |design: &Design| framed(design, card.at, place)?.stimulus.arguments().nth(side).cloned();
    let get =
        move |design: &Design| argument(design).and_then(|it| it.lines().get(line).map(Line::text)).unwrap_or_default();
    let set = move |design: &mut Design, typed: String| {
        let (Some(shown), Some(mut item)) =
            (argument(design), design.conditions.get(card.at).and_then(|own| own.items.get(place)).cloned())
        else {
            return;
        };
        let ours = shown.our_lines();
        let mut sentences = shown.sentences().to_vec();
        sentences.resize(ours.len().max(line + 1), String::new());
        sentences[line] = if ours.get(line).is_some_and(|ours| ours.text() == typed) { String::new() } else { typed };
        let own = match &mut item.stimulus {
            Stimulus::Pair(pair) if side == 1 => &mut pair.weaker,
            Stimulus::Pair(pair) => &mut pair.stronger,
            Stimulus::Single(argument) => argument,
        };
        if let Ok(reworded) = own.clone().with_sentences(sentences) {
            *own = reworded;
            card.replace(design, place, item);
        }
    };
    let key = Signal::derive(move || {
        let words = card.own.with(|own| own.items.get(place).map(|item| item.stimulus.in_words()));
        card.key(&format!("{} {side} {line}", words.unwrap_or_default()))
    });
    let label = format!("{}entence {}", if side == 0 { "S" } else { "The other argument's s" }, line + 1);
    card.editor.field(Field::new(key, &label, Some(""), get, sentence_in, set))
}

fn row(card: Card, place: usize) -> AnyView {
    let editor = card.editor;
    let item = move || editor.design.with(|design| framed(design, card.at, place));
    let words = Memo::new(move |_| {
        card.own.with(|own| own.items.get(place).map(|item| item.stimulus.in_words())).unwrap_or_default()
    });
    let counts = Memo::new(move |_| {
        item().map(|item| item.stimulus.arguments().map(|one| one.our_lines().len()).collect::<Vec<_>>())
    });
    let is_rewording = RwSignal::new(false);
    let sentences = move || {
        let item = item()?;
        let argument = |(side, one): (usize, &Argument)| view! { <p class="read">{(side > 0).then(|| view! { <i>"or"</i> })}{argument_text(one)}</p> };
        Some((
            item.stimulus.arguments().enumerate().map(argument).collect_view(),
            item.label.map(|label| view! { <small>{label}</small> }),
        ))
    };
    let fields = move || {
        let counts = counts.get().filter(|_| is_rewording.get())?;
        let lines = counts.into_iter().enumerate().flat_map(|(side, count)| (0..count).map(move |line| (side, line)));
        Some(untrack(
            || view! { <div class="rewording">{lines.map(|(side, line)| sentence_field(card, place, side, line)).collect_view()}</div> },
        ))
    };
    let remove = move |_| {
        editor.change(|design| {
            _ = design
                .conditions
                .get_mut(card.at)
                .filter(|own| place < own.items.len())
                .map(|own| own.items.remove(place))
        });
        settle(editor.is_settling);
    };
    let named = move |action: &'static str| move || format!("{action} {}", capitalise(&words.get()));
    view! {
        <li class:edited=move || editor.typed(&card.key("edited")) == Some(words.get())>
            <div class="sentences">{live(sentences)}</div>
            <div class="tools">
                <button type="button" class="quiet" aria-label=named("Edit") on:click=move |_| start_editing(card, place)>"Edit"</button>
                <button type="button" class="quiet" aria-label=named("Reword") aria-expanded=move || is_rewording.get().to_string()
                    on:click=move |_| is_rewording.update(|is_open| *is_open = !*is_open)>"Reword"</button>
                <button type="button" class="quiet" aria-label=named("Remove") on:click=remove>"Remove"</button>
            </div>
            {live(fields)}
        </li>
    }
    .into_any()
}

pub fn condition(editor: Editor, at: usize) -> AnyView {
    let of = move |design: &Design| design.conditions.get(at).cloned().unwrap_or_default();
    let own = Memo::new_with_compare(move |_| editor.design.with(of), |_, _| true);
    let card = Card { editor, at, own, changed: RwSignal::new(None) };
    let count = Memo::new(move |_| own.with(|own| own.items.len()));
    let is_alone = Memo::new(move |_| editor.design.with(|design| design.conditions.len() == 1));
    let rename = move |design: &mut Design, name: String| {
        let Some(own) = design.conditions.get_mut(at) else { return };
        let (old, new) = (keys_of(&own.name), keys_of(&name));
        let moved = |(key, text): (String, String)| {
            (key.strip_prefix(&old).map_or(key.clone(), |field| format!("{new}{field}")), text)
        };
        editor.change_typed(|typed| *typed = std::mem::take(typed).into_iter().map(moved).collect());
        own.name = name;
    };
    let name = Field::new(
        Signal::derive(move || card.key("name")),
        "Condition's name",
        Some(""),
        move |design| of(design).name,
        name_in,
        rename,
    );
    let instructions = Field::new(
        Signal::derive(move || card.key("instructions")),
        "Instructions or cover story (optional)",
        None,
        move |design| of(design).instructions.map(|story| story.to_string()).unwrap_or_default(),
        paragraph_in,
        move |design, story| {
            design.conditions.get_mut(at).into_iter().for_each(|own| own.instructions.clone_from(&story))
        },
    );
    let remove = move |_| {
        settle(editor.is_settling);
        editor.change(|design| _ = (design.conditions.len() > at.max(1)).then(|| design.conditions.remove(at)));
    };
    view! {
        <section class="card condition" class:settling=editor.is_settling aria-label=format!("Condition {}", at + 1)>
            <div class="inline" hidden=is_alone>
                {editor.field(name)}
                <button type="button" class="quiet" aria-label="Remove this condition" on:click=remove>"Remove"</button>
            </div>
            {editor.field(instructions)}
            <ol class="items"><For each=move || 0..count.get() key=|place| *place children=move |place| row(card, place) /></ol>
            {live(move || card.left_behind())}
            {item_form(card)}
        </section>
    }
    .into_any()
}
