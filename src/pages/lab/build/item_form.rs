//! The boxes in which an item is typed, or changed.

use induction::limits::cut;
use induction::{Argument, Property, Stimulus};
use leptos::html::Input;
use leptos::prelude::*;
use studies::design::{Design, MAX_ITEMS};
use studies::{Item, Task};

use super::editor::{Editor, name_in};
use crate::components::controls::{button, live, problem, sentence};

/// Words that read back as this argument.
fn typed_form(argument: &Argument) -> String {
    let property = argument.property().map(Property::predicate);
    let lacking = argument
        .lacking_phrase()
        .map(|words| if property.is_some() { format!(" but {words} do not") } else { format!(" but not {words}") });
    let said = property.map(|predicate| format!(" {predicate}")).unwrap_or_default();
    format!(
        "{}{said}{}, therefore {}",
        argument.premise_phrase(),
        lacking.unwrap_or_default(),
        argument.conclusion().phrase()
    )
}

/// An argument whose words were not touched stays exactly as it was.
fn read(text: &str, before: Option<&Argument>) -> Result<Argument, String> {
    match before.filter(|before| typed_form(before) == text) {
        Some(before) => Ok(before.clone()),
        None => Argument::from_sentence(text).map_err(|error| error.to_string()),
    }
}

fn item_in([first, second, label]: [String; 3], is_pair: bool, before: Option<&Item>) -> Result<Item, String> {
    let mut stimulus = Stimulus::Single(read(&first, before.map(|item| item.stimulus.argument()))?);
    if is_pair {
        let against = read(&second, before.and_then(|item| item.stimulus.weaker()))
            .map_err(|cause| format!("in the second box, {cause}"))?;
        // A property that is typed once holds for both.
        let shared = stimulus.argument().property().or(against.property()).cloned();
        let with_one =
            |argument: &Argument| argument.clone().with_property(argument.property().or(shared.as_ref()).cloned());
        stimulus = Stimulus::of(stimulus.argument().clone(), Some(against)).map(with_one);
    }
    let label = name_in(&label).map_err(|cause| format!("in the label, {cause}"))?;
    Ok(Item::new(stimulus, Some(label).filter(|label| !label.is_empty())))
}

fn put(design: &mut Design, condition: usize, mut item: Item, before: Option<&Item>) -> Result<(), String> {
    // "Diverse" and "diverse" are one label.
    let others = design.conditions.iter().flat_map(|group| &group.items).filter(|other| Some(*other) != before);
    let typed = item.label.as_deref().map(str::to_lowercase);
    let mut labels = others.filter_map(|other| other.label.clone());
    item.label = labels.find(|label| Some(label.to_lowercase()) == typed).or(item.label);
    let items = &mut design.conditions.get_mut(condition).ok_or("that condition is gone")?.items;
    let place = items.iter().position(|known| Some(known) == before);
    let is_same = |(at, known): (usize, &Item)| Some(at) != place && known.stimulus.asks_the_same_as(&item.stimulus);
    match place {
        _ if items.iter().enumerate().any(is_same) => return Err("that item is already here".to_owned()),
        Some(place) => items[place] = item,
        None if items.len() >= MAX_ITEMS => return Err(format!("a condition may have at most {MAX_ITEMS} items")),
        None => items.push(item),
    }
    Ok(())
}

/// `edited` is the item to replace, if one is being changed.
pub fn item_form(editor: Editor, condition: usize, edited: RwSignal<Option<Item>>) -> AnyView {
    let [first, second, label] = [(); 3].map(|()| RwSignal::new(String::new()));
    let (refusal, first_box) = (RwSignal::new(None::<String>), NodeRef::<Input>::new());
    let is_pair = Memo::new(move |_| editor.design.with(|design| design.task == Task::Choice));
    let show = move |item: Option<&Item>| {
        first.set(item.map(|item| typed_form(item.stimulus.argument())).unwrap_or_default());
        second.set(item.and_then(|item| item.stimulus.weaker().map(typed_form)).unwrap_or_default());
        item.into_iter().for_each(|item| label.set(item.label.clone().unwrap_or_default()));
        refusal.set(None);
        drop(first_box.get_untracked().map(|field| field.focus()));
    };
    Effect::watch(move || edited.get(), move |item, _, _| show(item.as_ref()), false);
    editor.watch_for_unused(move || {
        let typed = [first.get(), if is_pair.get() { second.get() } else { String::new() }]
            .into_iter()
            .find(|text| !text.trim().is_empty())?;
        let way_out = if edited.with(Option::is_some) { "Save or cancel your change to" } else { "Add or clear" };
        Some(format!("{way_out} “{}”.", cut(&typed, 40)))
    });
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let (mut changed, before) = (editor.design.get_untracked(), edited.get_untracked());
        let item =
            item_in([first, second, label].map(|text| text.get_untracked()), is_pair.get_untracked(), before.as_ref());
        match item.and_then(|item| put(&mut changed, condition, item, before.as_ref())) {
            Ok(()) => {
                editor.change(|design| *design = changed);
                edited.set(None);
                show(None);
            }
            Err(cause) => refusal.set(Some(cause)),
        }
    };
    view! {
        <form class="item-form" on:submit=submit on:input=move |_| refusal.set(None)>
            <label class="field">
                <span>{live(move || if is_pair.get() { "The argument that you expect to be stronger" } else { "An argument" })}</span>
                <input type="text" placeholder="lions, mice -> all mammals" autocomplete="off" autocapitalize="none" node_ref=first_box bind:value=first />
            </label>
            <label class="field" hidden=move || !is_pair.get()>
                <span>"The other argument"</span>
                <input type="text" placeholder="lions, tigers -> all mammals" autocomplete="off" autocapitalize="none" bind:value=second />
            </label>
            <div class="inline">
                <label class="field">
                    <span>"Label, to group items"</span>
                    <input type="text" placeholder="Such as diverse" autocomplete="off" autocapitalize="none" bind:value=label />
                </label>
                <button class="primary">{live(move || if edited.with(Option::is_some) { "Save" } else { "Add" })}</button>
                {live(move || edited.with(Option::is_some).then(|| button("", "Cancel", move || edited.set(None))))}
            </div>
        </form>
        {live(move || refusal.get().map(|cause| problem(sentence(&cause), Vec::new())))}
    }
    .into_any()
}
