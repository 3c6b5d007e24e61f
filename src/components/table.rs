use figures::{Cell, Row, Table, Target};
use leptos::prelude::*;

use crate::app::app;
use crate::route::Page;

/// Where a mark or a row leads. From inside an iframe it opens the whole site in a new tab.
pub fn target_link(class: &'static str, label: String, target: &Target) -> AnyView {
    let tab = app().is_embedded().then_some("_blank");
    view! { <a class=class href=Page::from(target).href() target=tab>{label}</a> }.into_any()
}

/// A verdict leads its cell as a badge, with the numbers under it.
fn cell_view((cell, is_numeric): (&Cell, &bool)) -> AnyView {
    let text = cell.to_string();
    let verdict = ["shows", "reverses", "unclear", "not measurable"].into_iter().find(|verdict| {
        text.strip_prefix(verdict)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(" 0.") || rest.starts_with(" 1."))
    });
    match (cell, verdict) {
        (Cell::Text(_), Some(verdict)) => {
            let rest = text[verdict.len()..].to_owned();
            view! { <td class="verdict"><b data-verdict=verdict>{verdict}</b><small>{rest}</small></td> }.into_any()
        }
        _ => {
            let class = if *is_numeric {
                "number"
            } else if text.len() > 48 {
                "long"
            } else {
                ""
            };
            view! { <td class=class>{text}</td> }.into_any()
        }
    }
}

fn row_view(row: &Row, numeric: &[bool]) -> AnyView {
    let first = row.cells.first().map(Cell::to_string).unwrap_or_default();
    let class = if first.len() > 48 { "long" } else { "" };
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
