//! Shows what the workbench makes of a request, laid out for the room that there is.

use figures::{Block, Report, View};
use leptos::html::Div;
use leptos::prelude::*;
use workbench::protocol::{Reply, Request};

use super::controls::{CopyButton, button, live, paragraph, problem, progress, width_of};
use super::figure::figure_view;
use super::table::table_view;
use crate::app::{absolute, app};
use crate::clients::files;
use crate::clients::workbench::{Meanwhile, Query, message};
use crate::route::{Page, Route};

/// A table with more rows than this starts folded.
const OPEN_ROWS: usize = 36;

/// Pixels for an embedded figure's choices, title, description and tools.
const AROUND_A_FIGURE: u32 = 400;

/// The HTML that puts a page of this site into another.
pub fn embed_code(page: Page, title: &str, height: u32) -> String {
    let title = title.replace('&', "&amp;").replace('"', "&quot;");
    let address = absolute(&Route { page, embed: true }.to_string()).replace('&', "&amp;");
    format!(
        "<iframe src=\"{address}\" title=\"{title}\" width=\"100%\" height=\"{height}\" style=\"border:0\" loading=\"lazy\"></iframe>"
    )
}

/// A report's blocks. `request` is what gave it, and is asked again for a whole table as CSV.
pub fn blocks(report: &Report, request: Option<Request>) -> AnyView {
    let app = app();
    let csv = |table: &figures::Table| {
        let csv = Request::Csv { of: Box::new(request.clone()?), table: table.name.clone() };
        Some(button("quiet", "CSV", move || files::download_reply(app, csv.clone())))
    };
    let embed = |figure: &figures::Figure| {
        let Some(Request::View { view, .. }) = request.clone().filter(|_| !app.is_embedded()) else { return None };
        Some(
            view! { <CopyButton label="Copy embed code" text=embed_code(Page::Figure(view), &figure.table.title, figure.height + AROUND_A_FIGURE) /> }
                .into_any(),
        )
    };
    let block = |block: &Block| match block {
        Block::Heading(text) => view! { <h2>{text.clone()}</h2> }.into_any(),
        Block::Text(text) => paragraph("", text),
        Block::Note(text) => paragraph("note", text),
        Block::Figure(figure) => {
            figure_view((**figure).clone(), csv(&figure.table).into_iter().chain(embed(figure)).collect())
        }
        Block::Table(table) => {
            let (is_open, rows) = (RwSignal::new(table.rows.len() <= OPEN_ROWS), table.rows.len() + table.omitted);
            let fold = (!is_open.get_untracked()).then(|| {
                view! { <button type="button" class="quiet" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.update(|open| *open = !*open)>{format!("Show {rows} rows")}</button> }
            });
            let (name, title, download, table) = (table.name.clone(), table.title.clone(), csv(table), table.clone());
            view! {
                <figure data-name=name>
                    <figcaption>{title}</figcaption>
                    {live(move || is_open.get().then(|| table_view(&table)))}
                    <div class="tools">{fold}{download}</div>
                </figure>
            }
            .into_any()
        }
    };
    report.blocks.iter().map(block).collect_view().into_any()
}

/// What went wrong with a query, with a way to try again.
pub fn failure_of(query: Query) -> Option<AnyView> {
    query.failure().map(|failure| problem(message(&failure), vec![button("", "Try again", move || query.retry())]))
}

/// The report that `request` gives for a width. `height` is the room to hold while it loads.
pub fn report_for(height: u32, request: impl Fn(u32) -> Option<Request> + Send + Sync + 'static) -> (Query, AnyView) {
    let frame = NodeRef::<Div>::new();
    let width = width_of(frame);
    let query = Query::new(Meanwhile::Keep, move || request(width.get()?));
    (query, framed(frame, height, query))
}

fn framed(frame: NodeRef<Div>, height: u32, query: Query) -> AnyView {
    let app = app();
    let content = move || match query.reply().as_deref() {
        Some(Reply::Report(report) | Reply::Class(workbench::protocol::ClassSummary { report, .. })) => {
            blocks(report, query.request.get_untracked())
        }
        _ => failure_of(query).unwrap_or_else(|| {
            let wake = move || {
                (!app.has_reader.get()).then(|| button("", "Draw the figure", move || app.has_reader.set(true)))
            };
            (height > 0)
                .then(|| view! { <div class="placeholder" style=format!("min-height:{height}px")>{live(wake)}</div> })
                .into_any()
        }),
    };
    let long_work = move || {
        query.can_cancel().then(|| {
            let share = move || query.progress.get().map(|(done, total)| done as f64 / total.max(1) as f64);
            view! { <div class="working">{live(move || progress("Working…".to_owned(), share()))}{button("", "Cancel", move || query.cancel())}</div> }
        })
    };
    view! { <div class="report" node_ref=frame aria-busy=move || query.is_loading.get().to_string()>{live(long_work)}{live(content)}</div> }.into_any()
}

#[component]
pub fn ViewReport(#[prop(into)] view: Signal<View>, #[prop(default = 420)] height: u32) -> impl IntoView {
    report_for(height, move |width| Some(Request::View { view: view.get(), width })).1
}
