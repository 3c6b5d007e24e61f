//! The classes that this browser holds.

use classroom::Experiment;
use classroom::class::{Census, ClassId, Settings, TaughtClass, TaughtClasses};
use leptos::prelude::*;

use super::collecting::expiry;
use super::kept::Kept;
use super::wording::count_of;
use crate::app::app;
use crate::clients::files;
use crate::components::controls::{button, focus_soon, live};
use crate::route::{Class, Page};
use crate::table1::table1;

#[derive(Clone, Copy)]
enum Mode {
    Resting,
    Renaming,
    Deleting,
}

pub fn name_field(label: &'static str, class: Memo<TaughtClass>, rename: impl Fn(String) + 'static) -> AnyView {
    let name = Memo::new(move |_| class.with(|class| class.settings.value.name.clone()));
    view! {
        <label class="field"><span>{label}</span>
            <input type="text" maxlength=Settings::MAX_NAME_CHARS placeholder="Such as Tuesday's seminar" prop:value=name on:input=move |event| rename(event_target_value(&event)) />
        </label>
    }
    .into_any()
}

pub fn class_list(classes: Kept<TaughtClasses>, open: Memo<ClassId>) -> AnyView {
    let ids = Memo::new(move |_| {
        let is_listed = |class: &&TaughtClass| class.id.number != 0 || class.roll().size() > 0;
        classes
            .value
            .with(|all| all.classes.iter().rev().filter(is_listed).map(|class| class.id.clone()).collect::<Vec<_>>())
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

fn row(classes: Kept<TaughtClasses>, id: ClassId, open: Memo<ClassId>) -> AnyView {
    let (app, mode) = (app(), RwSignal::new(Mode::Resting));
    let experiment = Experiment::linked(id.study.as_deref(), table1()).ok();
    let study = experiment.as_ref().filter(|_| id.number == 0).map(|one| format!(" in “{}”", one.design().title));
    let id = StoredValue::new(id);
    let is_open = move || open.with(|open| *open == *id.read_value());
    let class = Memo::new(move |_| classes.value.with(|all| all.get(&id.read_value()).cloned().unwrap_or_default()));
    let census = Memo::new(move |_| {
        class.with(|class| experiment.as_ref().map(|one| Census::of(class, one)).unwrap_or_default())
    });
    let href = move || Page::Teacher(Class { is_checked: false, ..class.with(Class::of) }).href();
    let count = move || count_of(census.with(Census::students), "student");
    let export = move || {
        let table = files::text_blob(&census.with_untracked(Census::export), "text/csv");
        files::download(app, &format!("{}.csv", class.with_untracked(TaughtClass::title)), &table);
    };
    let rename = move |name: String| {
        classes.change(|all| all.entry(&id.read_value(), &Settings::default()).settings.revise(|own| own.name = name));
    };
    let delete = move || {
        if untrack(is_open) {
            app.go(Page::Teacher(Class::default()));
        }
        classes.change(|all| all.delete(&id.read_value()));
        focus_soon("#app h1");
    };
    let switch = move |class, label: &'static str, to| {
        button(class, label, move || {
            mode.set(to);
            focus_soon(".classes .editing :is(input, .keep)");
        })
    };
    let on_the_relay = move || {
        let collection = class.with(|class| class.collections().first().cloned())?;
        let lacking = if collection.has_unsent() { " It still lacks some that are only here." } else { "" };
        Some(format!(
            " The relay keeps its own copy until {}, for your private link and your other computers.{lacking}",
            expiry(&collection)
        ))
    };
    let tools = move || {
        match mode.get() {
        Mode::Resting => view! {
            <div class="tools">{switch("quiet", "Rename", Mode::Renaming)}{button("quiet", "Export", export)}{switch("quiet", "Delete", Mode::Deleting)}</div>
        }
        .into_any(),
        Mode::Renaming => view! {
            <div class="inline editing">{name_field("New name", class, rename)}{switch("", "Done", Mode::Resting)}</div>
        }
        .into_any(),
        Mode::Deleting => view! {
            <div class="actions editing">
                <p>{live(move || format!("Delete this class, with its {}, from this browser?{}", count(), on_the_relay().unwrap_or_default()))}</p>
                {switch("keep", "Keep it", Mode::Resting)}{button("", "Delete it", delete)}
            </div>
        }
        .into_any(),
    }
    };
    let summary = move || {
        format!("{}{}{}", count(), study.as_deref().unwrap_or_default(), if is_open() { ", shown below" } else { "" })
    };
    view! {
        <li>
            <p>
                <a href=href aria-current=move || is_open().then_some("true")>{live(move || class.with(TaughtClass::title))}</a>
                <span class="hint">{live(summary)}</span>
            </p>
            {live(tools)}
        </li>
    }
    .into_any()
}
