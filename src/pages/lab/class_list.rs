//! The classes that this browser holds.

use leptos::prelude::*;

use super::collecting::delete_from_relay;
use super::kept::Kept;
use super::wording::count_of;
use crate::app::app;
use crate::clients::files;
use crate::components::controls::{button, focus_soon, live};
use crate::route::{Class, Page};
use crate::saved::classes::{SavedClass, SavedClasses};

#[derive(Clone, Copy)]
enum Mode {
    Resting,
    Renaming,
    Deleting,
}

pub fn name_field(label: &'static str, classes: Kept<SavedClasses>, saved: Memo<SavedClass>) -> AnyView {
    let rename = move |event| {
        let id = saved.with_untracked(|saved| saved.id);
        classes.change(|classes| classes.entry(id).name = event_target_value(&event));
    };
    view! {
        <label class="field"><span>{label}</span>
            <input type="text" placeholder="Such as Tuesday's seminar" prop:value=move || saved.with(|saved| saved.name.clone()) on:input=rename />
        </label>
    }
    .into_any()
}

pub fn class_list(classes: Kept<SavedClasses>, open: Memo<u16>) -> AnyView {
    let ids = Memo::new(move |_| {
        let is_listed = |class: &&SavedClass| class.id != 0 || !class.codes.is_empty();
        classes.value.with(|classes| classes.0.iter().rev().filter(is_listed).map(|class| class.id).collect::<Vec<_>>())
    });
    let rows = move || ids.get().into_iter().map(|id| row(classes, id, open)).collect_view();
    view! {
        <section class="classes" hidden=move || ids.with(Vec::is_empty)>
            <h2>"Your classes"</h2>
            <ul class="stored">{live(rows)}</ul>
        </section>
    }
    .into_any()
}

fn row(classes: Kept<SavedClasses>, id: u16, open: Memo<u16>) -> AnyView {
    let (app, mode) = (app(), RwSignal::new(Mode::Resting));
    let saved = Memo::new(move |_| classes.value.with(|classes| classes.get(id).cloned().unwrap_or_default()));
    let href = move || saved.with(|saved| Page::Teacher(Class { inbox: None, ..saved.link() }).href());
    let count = move || saved.with(|saved| count_of(saved.codes.len(), "code"));
    let export = move || {
        let saved = saved.get_untracked();
        let table = format!("code\n{}\n", saved.codes.join("\n"));
        files::download(app, &format!("{}.csv", saved.title()), &files::text_blob(&table, "text/csv"));
    };
    let delete = move || {
        let gone = saved.get_untracked();

        gone.collection.into_iter().for_each(|collection| delete_from_relay(app, collection));
        if open.get_untracked() == id {
            app.go(Page::Teacher(Class::default()));
        }
        classes.change(|classes| classes.0.retain(|class| class.id != id));
        focus_soon("#app h1");
    };
    let switch = move |class, label: &'static str, to| {
        button(class, label, move || {
            mode.set(to);
            focus_soon(".classes .editing :is(input, .keep)");
        })
    };
    let tools = move || {
        match mode.get() {
            Mode::Resting => view! {
                <div class="tools">{switch("quiet", "Rename", Mode::Renaming)}{button("quiet", "Export", export)}{switch("quiet", "Delete", Mode::Deleting)}</div>
            }
            .into_any(),
            Mode::Renaming => view! {
                <div class="inline editing">{name_field("New name", classes, saved)}{switch("", "Done", Mode::Resting)}</div>
            }
            .into_any(),
            Mode::Deleting => view! {
                <div class="actions editing">
                    <p>
                        {format!("Delete this class and its {}?", count())}
                        {saved.with(|saved| saved.collection.is_some()).then_some(" Any that still wait on the relay go too.")}
                    </p>
                    {switch("keep", "Keep it", Mode::Resting)}{button("", "Delete it", delete)}
                </div>
            }
            .into_any(),
        }
    };
    view! {
        <li>
            <p>
                <a href=href aria-current=move || (open.get() == id).then_some("true")>{live(move || saved.with(SavedClass::title))}</a>
                <span class="hint">{live(move || format!("{}{}", count(), if open.get() == id { ", shown below" } else { "" }))}</span>
            </p>
            {live(tools)}
        </li>
    }
    .into_any()
}
