//! The boxes in which an item is typed, or changed.

use induction::limits::cut;
use induction::{Argument, Category, Line, Stimulus, list_in_words};
use leptos::prelude::*;
use leptos::task::spawn_local;
use studies::design::{Design, MAX_ITEMS};
use studies::{Item, Task};

use super::card::Card;
use super::editor::name_in;
use super::similarities::change_with_classes;
use crate::components::argument_box::{Unread, read_sentence, what_was_meant};
use crate::components::controls::{button, focus_soon, live, problem, sentence};

const BOXES: [&str; 2] = ["first", "second"];

/// Words that read back as this argument.
fn typed_form(argument: &Argument) -> String {
    let name = |word: &Category| {
        if word.name().contains(" and ") { format!("\"{}\"", word.written()) } else { word.written() }
    };
    let list = |words: &[Category]| list_in_words(&words.iter().map(name).collect::<Vec<_>>());
    let lacking = Some(list(argument.lacking())).filter(|lacking| !lacking.is_empty());
    if argument.property().is_none() {
        let but = lacking.map(|lacking| format!(" but not {lacking}")).unwrap_or_default();
        return format!("{}{but}, therefore {}", list(argument.premises()), name(argument.conclusion()));
    }
    let mut lines: Vec<String> = argument.our_lines().iter().map(Line::text).collect();
    if let Some(lacking) = lacking {
        lines[argument.premises().len()] = format!("But not {lacking}.");
    }
    lines.join(" ")
}

/// What was typed over a sentence stays, as long as that sentence would.
fn with_sentences_of(before: Option<&Argument>, argument: Argument) -> Argument {
    let Some(before) = before else { return argument };
    let typed: Vec<(Line, String)> = before.our_lines().into_iter().zip(before.sentences().iter().cloned()).collect();
    let kept =
        |line: &Line| typed.iter().find(|(ours, _)| ours == line).map(|(_, typed)| typed.clone()).unwrap_or_default();
    let sentences = argument.our_lines().iter().map(kept).collect();
    argument.clone().with_sentences(sentences).unwrap_or(argument)
}

fn item_of(mut arguments: Vec<Argument>, label: &str) -> Result<Item, String> {
    // A property that is typed once holds for both.
    let shared = arguments.iter().find_map(Argument::property).cloned();
    for argument in arguments.iter_mut().filter(|argument| argument.property().is_none()) {
        *argument = argument.clone().with_property(shared.clone());
    }
    let label = name_in(label).map_err(|cause| format!("in the label, {cause}"))?;
    let stimulus = Stimulus::of(arguments.remove(0), arguments.pop());
    Ok(Item::new(stimulus, Some(label).filter(|label| !label.is_empty())))
}

fn put(card: Card, design: &mut Design, mut item: Item, place: Option<usize>) -> Result<(), String> {
    let items = &design.conditions.get(card.at).ok_or("that condition is gone")?.items;
    // "Diverse" and "diverse" are one label.
    let before = place.and_then(|place| items.get(place));
    let others = design.conditions.iter().flat_map(|group| &group.items).filter(|other| Some(*other) != before);
    let typed = item.label.as_deref().map(str::to_lowercase);
    item.label =
        others.filter_map(|other| other.label.clone()).find(|label| Some(label.to_lowercase()) == typed).or(item.label);
    let is_same = |(at, known): (usize, &Item)| Some(at) != place && known.stimulus.asks_the_same_as(&item.stimulus);
    match place {
        _ if items.iter().enumerate().any(is_same) => return Err("that item is already here".to_owned()),
        Some(place) => card.replace(design, place, item),
        None if items.len() >= MAX_ITEMS => return Err(format!("a condition may have at most {MAX_ITEMS} items")),
        None => design.conditions[card.at].items.push(item),
    }
    Ok(())
}

/// Fills the boxes with an item. What was half typed in them comes back afterwards.
pub fn start_editing(card: Card, place: usize) {
    let Some(item) = card.own.with_untracked(|own| own.items.get(place).cloned()) else { return };
    let mut texts = item.stimulus.arguments().map(typed_form);
    card.editor.change_typed(|typed| {
        typed.insert(card.key("edited"), item.stimulus.in_words());
        typed.insert(card.key("edited label"), item.label.clone().unwrap_or_default());
        for name in BOXES {
            typed.insert(card.key(&format!("edited {name}")), texts.next().unwrap_or_default());
        }
    });
    focus_soon(
        [
            "[aria-label='Condition 1'] .item-form input",
            "[aria-label='Condition 2'] .item-form input",
            "[aria-label='Condition 3'] .item-form input",
            "[aria-label='Condition 4'] .item-form input",
        ][card.at.min(3)],
    );
}

#[derive(Clone, Copy)]
struct Form {
    card: Card,
    /// The place of the item that is being changed.
    edited: Memo<Option<usize>>,
    is_pair: Memo<bool>,
    refusal: RwSignal<Option<String>>,
    /// The box whose text is in doubt.
    unread: RwSignal<Option<(usize, Unread)>>,
    /// For each box, the reading that the author picked.
    picked: StoredValue<[Option<Argument>; 2]>,
}

impl Form {
    fn key(self, name: &str) -> String {
        self.card.key(&if self.edited.get().is_some() { format!("edited {name}") } else { name.to_owned() })
    }

    fn text(self, name: &str) -> String {
        self.card.editor.typed(&self.key(name)).unwrap_or_default()
    }

    fn forget_doubts(self) {
        self.refusal.set(None);
        self.unread.set(None);
        self.picked.set_value([None, None]);
    }

    /// A new item's label stays for the next one.
    fn clear(self) {
        let keys = [self.key("first"), self.key("second"), self.card.key("edited"), self.card.key("edited label")];
        self.card.editor.change_typed(|typed| typed.retain(|key, _| !keys.contains(key)));
        self.forget_doubts();
    }

    async fn submit(self) {
        let (place, editor) = (self.edited.get_untracked(), self.card.editor);
        let before = place.and_then(|place| self.card.own.with_untracked(|own| own.items.get(place).cloned()));
        let (texts, label) = untrack(|| (BOXES.map(|name| self.text(name)), self.text("label")));
        let mut arguments = Vec::new();
        for (side, text) in texts.clone().into_iter().enumerate().take(1 + usize::from(self.is_pair.get_untracked())) {
            let old = before.as_ref().and_then(|item| item.stimulus.arguments().nth(side));
            // An argument whose words were not touched stays exactly as it was.
            let untouched = old.filter(|old| typed_form(old) == text).cloned();
            let read = match self.picked.try_with_value(|picked| picked[side].clone()).flatten().or(untouched) {
                Some(argument) => Ok(argument),
                None => read_sentence(text).await,
            };
            match read {
                Ok(argument) => arguments.push(with_sentences_of(old, argument)),
                Err(unread) => return drop(self.unread.try_set(Some((side, unread)))),
            }
        }
        let Some(mut design) = editor.design.try_get_untracked() else { return };
        if let Err(cause) = item_of(arguments, &label).and_then(|item| put(self.card, &mut design, item, place)) {
            return self.refusal.set(Some(cause));
        }
        // The author may have begun the next item while this one was read.
        if untrack(|| BOXES.map(|name| self.text(name))) == texts {
            untrack(|| self.clear());
        }
        change_with_classes(editor, design).await;
    }

    fn input(self, name: &'static str, placeholder: &'static str) -> AnyView {
        let on_input = move |event| {
            self.card.editor.set_typed(untrack(|| self.key(name)), Some(event_target_value(&event)));
            self.forget_doubts();
        };
        let value = Memo::new(move |_| self.text(name));
        view! { <input type="text" placeholder=placeholder autocomplete="off" autocapitalize="none" prop:value=value on:input=on_input /> }.into_any()
    }

    fn doubt(self) -> Option<AnyView> {
        let (side, unread) = self.unread.get()?;
        let pick = move |(argument,): (Argument,)| {
            self.picked.update_value(|picked| picked[side] = Some(argument));
            self.unread.set(None);
            spawn_local(self.submit());
        };
        Some(untrack(|| what_was_meant(unread, Callback::new(pick))))
    }
}

pub fn item_form(card: Card) -> AnyView {
    let editor = card.editor;
    let edited = Memo::new(move |_| {
        let words = editor.typed(&card.key("edited"))?;
        card.own.with(|own| own.items.iter().position(|item| item.stimulus.in_words() == words))
    });
    let is_pair = Memo::new(move |_| editor.design.with(|design| design.task == Task::Choice));
    let form = Form {
        card,
        edited,
        is_pair,
        refusal: RwSignal::new(None),
        unread: RwSignal::new(None),
        picked: StoredValue::default(),
    };
    let whose = Memo::new(move |_| (card.key(""), edited.get()));
    Effect::watch(move || whose.track(), move |_, _, _| form.forget_doubts(), false);
    editor.watch_for_unused(move || {
        let typed = BOXES
            .into_iter()
            .take(1 + usize::from(is_pair.get()))
            .map(|name| form.text(name))
            .find(|text| !text.trim().is_empty())?;
        let way_out = if edited.get().is_some() { "Save or cancel your change to" } else { "Add or clear" };
        Some(format!("{way_out} “{}”.", cut(&typed, 40)))
    });
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        spawn_local(form.submit());
    };
    view! {
        <form class="item-form" on:submit=submit>
            <label class="field">
                <span>{live(move || if is_pair.get() { "The argument that you expect to be stronger" } else { "An argument" })}</span>
                {form.input("first", "lions, mice -> all mammals")}
            </label>
            <label class="field" hidden=move || !is_pair.get()>
                <span>"The other argument"</span>
                {form.input("second", "lions, tigers -> all mammals")}
            </label>
            <div class="inline">
                <label class="field"><span>"Label, to group items"</span>{form.input("label", "Such as diverse")}</label>
                <button class="primary">{live(move || if edited.get().is_some() { "Save" } else { "Add" })}</button>
                {live(move || edited.get().map(|_| button("", "Cancel", move || untrack(|| form.clear()))))}
            </div>
        </form>
        {live(move || form.doubt())}
        {live(move || form.refusal.get().map(|cause| problem(sentence(&cause), Vec::new())))}
    }
    .into_any()
}
