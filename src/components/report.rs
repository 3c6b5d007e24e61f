//! Shows what the workbench makes of a topic, laid out for the room that there is.

use figures::{Block, Report, View};
use leptos::html::Div;
use leptos::prelude::*;
use workbench::requests::{Csv, Draw, Topic};

use super::controls::{CopyButton, button, live, paragraph, problem, progress, unfolder, width_of};
use super::figure::figure_view;
use super::for_print;
use super::table::{table_view, target_link};
use crate::address::absolute;
use crate::app::app;
use crate::clients::datasets::is_the_sites;
use crate::clients::files;
use crate::clients::workbench::{Meanwhile, Pending, Query, cancel};
use crate::route::{Page, Route};

/// A table with more rows than this starts folded.
const OPEN_ROWS: usize = 36;
/// A page shows this many rows of a table. Its CSV has them all.
const SHOWN_ROWS: usize = 120;
/// Pixels for an embedded figure's choices, title, description and tools.
const AROUND_A_FIGURE: u32 = 400;

/// The HTML that puts a page of this site into another. `height` serves where the script is not allowed.
pub fn embed_code(page: Page, title: &str, height: u32) -> String {
    let title = title.replace('&', "&amp;").replace('"', "&quot;");
    let address = absolute(&Route { embed: true, ..Route::to(page) }.to_string()).replace('&', "&amp;");
    format!(
        "<iframe src=\"{address}\" title=\"{title}\" width=\"100%\" height=\"{height}\" style=\"border:0\" \
         loading=\"lazy\"></iframe><script src=\"{}\" async></script>",
        absolute("embed.js")
    )
}

/// A report's blocks. `topic` is what gave it, and is asked again for a whole table as CSV.
pub fn blocks(report: &Report, topic: Option<Topic>) -> AnyView {
    let app = app();
    let csv = |table: &figures::Table| {
        let csv = Csv { topic: topic.clone()?, table: table.name.clone() };
        Some(button("quiet", "CSV", move || files::download_reply(app, csv.clone())))
    };
    let embed = |figure: &figures::Figure| {
        let Some(Topic::View(view)) = topic.clone().filter(|_| !app.is_embedded()) else { return None };
        // No other browser has the visitor's own data.
        if !view.own_data().into_iter().all(is_the_sites) {
            return None;
        }
        let code = embed_code(Page::Figure(view), &figure.table.title, figure.height + AROUND_A_FIGURE);
        Some(view! { <CopyButton label="Copy embed code" text=code /> }.into_any())
    };
    let block = |block: &Block| {
        match block {
        Block::Heading(text) => view! { <h2>{text.clone()}</h2> }.into_any(),
        Block::Text(text) => paragraph("", text),
        Block::Sentence(text) => {
            view! { <div class="sentence">{paragraph("", text)}<CopyButton label="Copy this sentence" text=text.clone() /></div> }
                .into_any()
        }
        Block::Note(text) => paragraph("note", text),
        Block::Warning(text) => paragraph("note warning", text),
        Block::Unused(key, why) => problem(format!("The link's \"{key}\" had no effect: {why}."), Vec::new()),
        Block::Link(label, target) => view! { <p>{target_link("button", label.clone(), target)}</p> }.into_any(),
        Block::Figure(figure) => {
            let for_paper = topic.clone().filter(|_| !app.is_embedded()).map(|topic| for_print::figure_tools(topic, figure));
            figure_view((**figure).clone(), [csv(&figure.table), embed(figure), for_paper].into_iter().flatten().collect())
        }
        Block::Table(table) => {
            let (is_short, rows) = (table.rows.len() <= OPEN_ROWS && !table.is_detail, table.rows.len() + table.omitted);
            let (is_open, fold) = unfolder(format!("Show {rows} {}", if rows == 1 { "row" } else { "rows" }), &table.name);
            let copy = (is_short && topic.is_some()).then(|| for_print::table_tools(table));
            let (name, title, download, table) = (table.name.clone(), table.title.clone(), csv(table), table.clone());
            view! {
                <figure data-name=name>
                    <figcaption>{title}</figcaption>
                    {live(move || (is_short || is_open()).then(|| table_view(&table)))}
                    <div class="tools">{(!is_short).then_some(fold)}{download}{copy}</div>
                </figure>
            }
            .into_any()
        }
    }
    };
    report.blocks.iter().map(block).collect_view().into_any()
}

/// What went wrong with a query, with a way to try it and every other again.
pub fn failure_of(query: Pending) -> Option<AnyView> {
    let again = app().again;
    query.failure().map(|failure| problem(failure.to_string(), vec![button("", "Try again", move || again.notify())]))
}

/// The report on a topic. `height` is the room to hold while it loads.
pub fn report_on(topic: Signal<Option<Topic>>, height: u32) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let width = width_of(frame);
    let query = Query::new(Meanwhile::Keep, move || {
        Some(Draw { topic: topic.get()?, width: width.get()?, max_rows: Some(SHOWN_ROWS) })
    });

    let content = move || match (query.reply(), failure_of(*query)) {
        (Some(report), _) => blocks(&report, topic.get_untracked()),
        (_, Some(failure)) => failure,
        _ => view! { <div class="placeholder" hidden={height == 0} style=format!("min-height:{height}px")></div> }
            .into_any(),
    };
    let bar = move || {
        progress("Working…".to_owned(), query.progress.get().map(|(done, total)| done as f64 / total.max(1) as f64))
    };
    let long_work = move || {
        query.can_cancel().then(|| view! { <div class="working">{live(bar)}{button("", "Cancel", cancel)}</div> })
    };
    view! {
        <div class="report" node_ref=frame aria-busy=move || query.is_loading.get().to_string()>
            {live(long_work)}{live(content)}
        </div>
    }
    .into_any()
}

#[component]
pub fn ViewReport(#[prop(into)] view: Signal<View>, #[prop(default = 420)] height: u32) -> impl IntoView {
    report_on(Signal::derive(move || Some(Topic::View(view.get()))), height)
}
