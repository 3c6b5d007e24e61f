use figures::{Cell, Row, Table, Target};
use leptos::prelude::*;

use crate::app::app;
use crate::route::Page;

/// Where a mark or a row leads. From inside an iframe it opens the whole site in a new tab.
pub fn target_link(class: &'static str, label: String, target: &Target) -> AnyView {
    let tab = app().is_embedded().then_some("_blank");
    view! { <a class=class href=Page::from(target).href() target=tab>{label}</a> }.into_any()
}

/// A longer text gets a wide column.
const SHORT_CELL: usize = 48;

/// "shows 0.81 (.38–.63)" as its verdict and the rest.
fn split_verdict(text: &str) -> Option<(&'static str, &str)> {
    ["shows", "reverses", "unclear", "not measurable"].into_iter().find_map(|verdict| {
        let rest = text.strip_prefix(verdict)?;
        (rest.is_empty() || rest.starts_with(" 0.") || rest.starts_with(" 1.")).then_some((verdict, rest))
    })
}

/// "0.55 (0.27 to 0.74)" as its value and the rest.
fn split_estimate(text: &str) -> Option<(&str, &str)> {
    let (value, rest) = text.split_at(text.find(" (")?);
    value.chars().all(|sign| sign.is_ascii_digit() || "−.".contains(sign)).then_some((value, rest))
}

/// A verdict or an estimate leads its cell, with the rest in small type under it.
fn cell_view((cell, is_numeric): (&Cell, &bool)) -> AnyView {
    let text = cell.to_string();
    if let Some((verdict, rest)) = split_verdict(&text) {
        view! { <td class="verdict"><b data-verdict=verdict>{verdict}</b><small>{rest.to_owned()}</small></td> }
            .into_any()
    } else if let Some((value, rest)) = split_estimate(&text) {
        view! { <td class="estimate">{value.to_owned()}<small>{rest.to_owned()}</small></td> }.into_any()
    } else {
        view! { <td class={if *is_numeric { "number" } else { width_class(&text) }}>{text.clone()}</td> }.into_any()
    }
}

fn width_class(text: &str) -> &'static str {
    if text.len() > SHORT_CELL { "long" } else { "" }
}

fn row_view(row: &Row, numeric: &[bool]) -> AnyView {
    let first = match row.cells.first() {
        Some(Cell::Empty) if row.target.is_some() => "Open".to_owned(),
        cell => cell.map(Cell::to_string).unwrap_or_default(),
    };
    let class = width_class(&first);
    let header =
        row.target.as_ref().map_or_else(|| first.clone().into_any(), |target| target_link("", first.clone(), target));
    view! { <tr><th scope="row" class=class>{header}</th>{row.cells.iter().zip(numeric).skip(1).map(cell_view).collect_view()}</tr> }.into_any()
}

/// A table that scrolls by itself when it is wider than the page.
pub fn table_view(table: &Table) -> AnyView {
    let is_numeric = |at: usize| table.rows.iter().all(|row| !matches!(row.cells.get(at), Some(Cell::Text(_))));
    let numeric: Vec<bool> = (0..table.columns.len()).map(is_numeric).collect();
    let column = |(at, name): (usize, &String)| view! { <th scope="col" class={if numeric[at] && at > 0 { "number" } else { "" }}>{name.clone()}</th> };
    let omitted = (table.omitted > 0)
        .then(|| view! { <p class="hint">{format!("The CSV has {} more rows.", table.omitted)}</p> });
    view! {
        <div class="scroll" tabindex="0" role="group" aria-label=table.title.clone()>
            <table>
                <thead><tr>{table.columns.iter().enumerate().map(column).collect_view()}</tr></thead>
                <tbody>{table.rows.iter().map(|row| row_view(row, &numeric)).collect_view()}</tbody>
            </table>
        </div>
        {omitted}
    }
    .into_any()
}
