//! What a study that rates its own similarities must settle: how the ratings are dealt, and each thing's class.

use classroom::DesignLink;
use induction::{Category, capitalise};
use leptos::prelude::*;
use leptos::task::spawn_local;
use studies::design::Design;
use workbench::requests::Outsiders;

use super::editor::{Editor, Field};
use crate::clients::workbench::ask;
use crate::components::controls::{Checkbox, Select, live, options};

const USUAL_PEOPLE: u16 = 20;
const PEOPLE: [&str; 7] = ["5", "10", "15", "20", "30", "40", "60"];

/// Makes `design` the study. A thing that is known to lie outside the class argued for is then given its own.
pub async fn change_with_classes(editor: Editor, design: Design) {
    let (study, is_rated) = (design.to_link(), design.rates_similarities);
    editor.change(|current| *current = design);
    if !is_rated {
        return;
    }
    // Without the everyday words, the classes are still shown and can be put right.
    let outsiders = ask(Outsiders { study: study.clone() }).await.unwrap_or_default();
    if !outsiders.is_empty() && editor.link.try_get_untracked() == Some(study) {
        editor.amend(|design| outsiders.into_iter().for_each(|(thing, class)| design.set_class(&thing, Some(class))));
    }
}

pub fn switch(editor: Editor) -> AnyView {
    let is_on = Signal::derive(move || editor.design.with(|design| design.rates_similarities));
    let turn = move |on: bool| {
        let design =
            Design { rates_similarities: on, people: on.then_some(USUAL_PEOPLE), ..editor.design.get_untracked() };
        spawn_local(change_with_classes(editor, design));
    };
    view! { <Checkbox label="Also rate how similar the things are, so that the SCM works for any words" checked=is_on on_change=turn /> }
        .into_any()
}

fn class_in(text: &str) -> Result<Option<Category>, String> {
    let class = (!text.trim().is_empty()).then(|| text.parse::<Category>()).transpose();
    class.map_err(|cause| cause.to_string())
}

fn class_field(editor: Editor, thing: Category) -> AnyView {
    let (key, label) = (format!("class of {}", thing.key()), capitalise(&thing.plural()));
    let thing = StoredValue::new(thing);
    let get = move |design: &Design| {
        let class = design.classed().into_iter().find(|(word, _)| thing.with_value(|thing| thing == *word));
        class.map(|(_, class)| class.name().to_owned()).unwrap_or_default()
    };
    let set = move |design: &mut Design, class| _ = thing.try_with_value(|thing| design.set_class(thing, class));
    editor.field(Field::new(Signal::stored(key), &label, Some(""), get, class_in, set))
}

pub fn settings(editor: Editor) -> AnyView {
    let things = Memo::new(move |_| {
        editor.design.with(|design| {
            design.species().into_iter().filter(|_| design.rates_similarities).cloned().collect::<Vec<_>>()
        })
    });
    let people = Signal::derive(move || {
        editor.design.with(|design| design.people.map_or("Not set".to_owned(), |people| people.to_string()))
    });
    let set_people = move |count: String| editor.change(|design| design.people = count.parse().ok());
    live(move || {
        let things = Some(things.get()).filter(|things| !things.is_empty())?;
        Some(untrack(|| {
            view! {
                <section class="card" aria-label="Similarity ratings">
                    <h3>"Similarity ratings"</h3>
                    <Select label="Deal them for at least this many people" options=options(PEOPLE.map(|count| (count, count))) value=people on_change=set_people />
                    <p class="hint">"Each thing's class decides what the SCM takes its examples to cover. We guessed these: put right any that is wrong."</p>
                    <div class="thing-classes">{things.into_iter().map(|thing| view! { <div>{class_field(editor, thing)}</div> }).collect_view()}</div>
                </section>
            }
        }))
    })
}
