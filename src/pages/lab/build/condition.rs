//! One condition: its name, its instructions and its items.

use induction::capitalise;
use leptos::prelude::*;
use studies::design::Design;
use studies::{Condition, Item};

use super::editor::{Editor, name_in, paragraph_in};
use super::item_form::item_form;
use crate::components::controls::{live, settle};

pub fn condition(editor: Editor, at: usize) -> AnyView {
    let own = move |design: &Design| design.conditions.get(at).cloned().unwrap_or_default();
    let items = Memo::new(move |_| editor.design.with(own).items);
    let is_alone = Memo::new(move |_| editor.design.with(|design| design.conditions.len() == 1));
    let edit = move |design: &mut Design, edit: &dyn Fn(&mut Condition)| {
        design.conditions.get_mut(at).into_iter().for_each(edit)
    };
    let edited = RwSignal::new(None::<Item>);
    let remove = move |item: &Item| {
        editor.change(|design| {
            edit(design, &|group| {
                _ = group.items.iter().position(|known| known == item).map(|place| group.items.remove(place))
            })
        });
        settle(editor.is_settling);
    };
    let row = move |item: Item| {
        let (words, item) = (capitalise(&item.stimulus.in_words()), StoredValue::new(item));
        let [first, second] = item.with_value(|item| {
            [Some(item.stimulus.argument()), item.stimulus.weaker()]
                .map(|argument| Some(capitalise(&argument?.in_words())))
        });
        view! {
            <li class:edited=move || edited.get() == Some(item.get_value())>
                <p>
                    <span>{first}</span>{second.map(|second| view! { <span><i>"or "</i>{second}</span> })}
                    {item.get_value().label.map(|label| view! { <small>{label}</small> })}
                </p>
                <button type="button" class="quiet" aria-label=format!("Edit {words}") on:click=move |_| edited.set(Some(item.get_value()))>"Edit"</button>
                <button type="button" class="quiet" aria-label=format!("Remove {words}") on:click=move |_| remove(&item.get_value())>"Remove"</button>
            </li>
        }
    };
    let remove_condition = move || {
        settle(editor.is_settling);
        editor.change(|design| _ = (design.conditions.len() > at.max(1)).then(|| design.conditions.remove(at)));
    };
    view! {
        <section class="card condition" class:settling=editor.is_settling aria-label=format!("Condition {}", at + 1)>
            <div class="inline" hidden=is_alone>
                {editor.line("Condition's name", "", move |design| own(design).name, move |design, text| name_in(text).map(|name| edit(design, &|group| group.name.clone_from(&name))))}
                <button type="button" class="quiet" aria-label="Remove this condition" on:click=move |_| remove_condition()>"Remove"</button>
            </div>
            {editor.paragraph(
                "Instructions or cover story (optional)",
                move |design| own(design).instructions.map(|story| story.to_string()).unwrap_or_default(),
                move |design, text| paragraph_in(text).map(|story| edit(design, &|group| group.instructions.clone_from(&story))),
            )}
            <ol class="items">{live(move || items.get().into_iter().map(row).collect_view())}</ol>
            {item_form(editor, at, edited)}
        </section>
    }
    .into_any()
}
