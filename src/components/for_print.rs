//! Takes a figure or a table into the visitor's own paper.

use figures::{Columns, Figure, Style, Table};
use leptos::prelude::*;
use leptos::task::spawn_local;
use workbench::requests::{Draw, Topic};

use super::controls::{CopyButton, Select, button, live, options, unfolder};
use super::report::failure_of;
use crate::app::app;
use crate::clients::files;
use crate::clients::workbench::{Meanwhile, Query};

pub fn table_tools(table: &Table) -> AnyView {
    let (app, (is_open, fold)) = (app(), unfolder("Copy".to_owned(), &format!("copy:{}", table.name)));
    let table = StoredValue::new(table.clone());
    let for_word = move || {
        let copying = table.with_value(|table| files::copy_html(&table.to_html()));
        spawn_local(async move {
            app.notify(if copying.await {
                "The table is copied."
            } else {
                "The browser refused. Open the CSV instead."
            })
        });
    };
    let tools = move || {
        is_open().then(|| {
            let latex = table.with_value(Table::to_latex);
            view! { {button("quiet", "For Word", for_word)}<CopyButton label="For LaTeX" text=latex /> }
        })
    };
    (fold, live(tools)).into_any()
}

pub fn figure_tools(topic: Topic, figure: &Figure) -> AnyView {
    let name = figure.table.name.clone();
    let (is_open, fold) = unfolder("For a paper".to_owned(), &format!("paper:{name}"));
    (fold, live(move || is_open().then(|| untrack(|| styler(topic.clone(), name.clone()))))).into_any()
}

fn text_field(label: String, value: String, on_input: impl Fn(String) + 'static) -> AnyView {
    view! { <label>{label}<input type="text" value=value on:input=move |event| on_input(event_target_value(&event)) /></label> }
        .into_any()
}

fn styler(topic: Topic, name: String) -> AnyView {
    let (app, columns) = (app(), RwSignal::new(Columns::One));
    let style = StoredValue::new(Style::default());
    let query = Query::new(Meanwhile::Clear, move || {
        Some(Draw { topic: topic.clone(), width: columns.get().pixels(), max_rows: Some(0) })
    });
    let fields = move || {
        let figure = query.reply()?.figures().find(|figure| figure.table.name == name)?.clone();
        style.set_value(Style { columns: Some(columns.get_untracked()), ..Style::default() });
        let retitle = move |title| style.update_value(|style| style.title = Some(title));
        let title = text_field("Title (empty for none)".to_owned(), figure.table.title.clone(), retitle);
        let label_field = |label: String| {
            text_field(format!("In place of “{label}”"), label.clone(), move |own| {
                style.update_value(|style| style.labels.insert(0, (label.clone(), own)))
            })
        };
        let labels = figure.labels().into_iter().map(label_field).collect_view();
        let save = move || {
            let svg = figure.file_in(&style.get_value());
            files::download(app, &format!("{}.svg", figure.table.file_stem()), &files::text_blob(&svg, "image/svg+xml"))
        };
        Some(
            view! { {title}<details><summary>"Your own labels"</summary>{labels}</details>{button("", "Download the SVG", save)} },
        )
    };
    let widths = options([(Columns::One.name(), "One column, 85 mm"), (Columns::Two.name(), "Two columns, 175 mm")]);
    view! {
        <div class="for-print">
            <Select label="Width" options=Signal::stored(widths) value=Signal::derive(move || columns.get().to_string())
                on_change=move |name: String| columns.set(name.parse().unwrap_or(Columns::One)) />
            {live(fields)}
            {live(move || failure_of(*query))}
        </div>
    }
    .into_any()
}
