//! A figure with its tooltips, its description, its data and its downloads.

use std::sync::Arc;

use figures::{Figure, Mark, Target, ViewName};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent, MouseEvent};

use super::controls::{button, live, paragraph, unfolder};
use super::table::{table_view, target_link};
use crate::app::app;
use crate::clients::files;

/// How far from a mark a pointer may be, in pixels.
const REACH: f64 = 22.0;

/// `extras` are further buttons for the row of downloads.
pub fn figure_view(figure: Figure, extras: Vec<AnyView>) -> AnyView {
    changing_figure(Signal::stored(Arc::new(figure)), extras)
}

/// A figure that a slider moves. Its elements stay, and only those of the picture that differ are replaced.
pub fn changing_figure(figure: Signal<Arc<Figure>>, extras: Vec<AnyView>) -> AnyView {
    let (app, name) = (app(), figure.get_untracked().table.name.clone());
    let (shows_data, data_button) = unfolder("Data table".to_owned(), &name);
    let (shows_saving, saving_button) = unfolder("Save or share".to_owned(), &format!("save:{name}"));
    let save_svg = move || {
        let figure = figure.get_untracked();
        files::download(
            app,
            &format!("{}.svg", figure.table.file_stem()),
            &files::text_blob(&figure.file(), "image/svg+xml"),
        )
    };
    let save_png = move || {
        let figure = figure.get_untracked();
        files::download_png(app, format!("{}.png", figure.table.file_stem()), &figure.file(), figure.file_size)
    };
    view! {
        <figure data-name=name>
            <figcaption>{move || figure.get().table.title.clone()}</figcaption>
            {chart(figure)}
            <p class="finding">{move || figure.get().description.clone()}</p>
            <div class="tools">
                {data_button}
                {saving_button}
            </div>
            <div class="tools" hidden=move || !shows_saving()>
                {button("quiet", "SVG", save_svg)}
                {button("quiet", "PNG", save_png)}
                {extras}
            </div>
            {live(move || shows_data().then(|| table_view(&figure.get().table)))}
        </figure>
    }
    .into_any()
}

/// Lays out far less than a whole new picture would. `None` if the two differ in more than their leaves.
fn patch(picture: &Element, svg: &str) -> Option<()> {
    let next = document().create_element("div").ok()?;
    next.set_inner_html(svg);
    let [shown, wanted] = [picture, &next].map(|root| root.query_selector_all("svg > *").ok());
    let (shown, wanted) = (shown?, wanted?);
    let size = |root: &Element| root.first_element_child()?.get_attribute("viewBox");
    if shown.length() != wanted.length() || size(picture) != size(&next) {
        return None;
    }
    for at in 0..shown.length() {
        let (old, new) = (shown.get(at)?, wanted.get(at)?);
        if !old.is_equal_node(Some(&new)) {
            old.parent_node()?.replace_child(&new, &old).ok()?;
        }
    }
    Some(())
}

/// One tab stop for all the marks: arrow keys move between them, and a pointer picks the nearest.
fn chart(figure: Signal<Arc<Figure>>) -> AnyView {
    let (frame, picture) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    let active = RwSignal::new(None::<usize>);
    // A click or a tap pins the tooltip, so that its link can be reached.
    let is_pinned = StoredValue::new(false);
    let first = figure.get_untracked();
    let label = format!("{}. Arrow keys move between marks, and Enter opens one.", first.table.title);
    let drawn = StoredValue::new(first.clone());
    Effect::new(move || {
        let (Some(picture), next) = (picture.get(), figure.get()) else { return };
        if !Arc::ptr_eq(&drawn.get_value(), &next) && patch(&picture, &next.svg).is_none() {
            picture.set_inner_html(&next.svg);
        }
        drawn.set_value(next);
    });
    let nearest = move |event: &MouseEvent| {
        let bounds = frame.get_untracked()?.get_bounding_client_rect();
        let scale = f64::from(figure.get_untracked().width) / bounds.width();
        let (x, y) =
            ((event.client_x() as f64 - bounds.left()) * scale, (event.client_y() as f64 - bounds.top()) * scale);
        let distance = |mark: &Mark| (f64::from(mark.x) - x).hypot(f64::from(mark.y) - y);
        figure.with_untracked(|figure| {
            figure
                .marks
                .iter()
                .map(distance)
                .enumerate()
                .filter(|(_, distance)| *distance <= REACH)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(at, _)| at)
        })
    };
    let in_tooltip = |event: &MouseEvent| {
        event
            .target()
            .is_some_and(|target| matches!(target.unchecked_into::<Element>().closest(".tooltip"), Ok(Some(_))))
    };
    let show = move |mark: Option<usize>| {
        if active.get_untracked() != mark {
            active.set(mark);
        }
    };
    let on_move = move |event: MouseEvent| {
        if !is_pinned.get_value() && !in_tooltip(&event) {
            show(nearest(&event));
        }
    };
    let on_click = move |event: MouseEvent| {
        if !in_tooltip(&event) {
            show(nearest(&event));
            is_pinned.set_value(active.get_untracked().is_some());
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let (last, now) = (figure.get_untracked().marks.len().saturating_sub(1), active.get_untracked());
        let next = match event.key().as_str() {
            "ArrowRight" | "ArrowDown" => Some(now.map_or(0, |at| (at + 1).min(last))),
            "ArrowLeft" | "ArrowUp" => Some(now.map_or(last, |at| at.saturating_sub(1))),
            "Home" => Some(0),
            "End" => Some(last),
            "Escape" => None,
            "Enter" => {
                let link = frame.get_untracked().and_then(|frame| frame.query_selector(".tooltip a").ok()?);
                event.prevent_default();
                return link.into_iter().for_each(|link| link.unchecked_into::<web_sys::HtmlElement>().click());
            }
            _ => return,
        };
        event.prevent_default();
        is_pinned.set_value(next.is_some());
        show(next);
    };
    let tooltip = move || {
        let (at, figure) = (active.get()?, figure.get());
        let mark = figure.marks.get(at)?.clone();
        let (across, down) = (100.0 * mark.x / figure.width as f32, 100.0 * mark.y / figure.height as f32);
        let link = mark.target.as_ref().map(|target| match target {
            Target::Arguments(_, shown) | Target::Classic(_, shown) => {
                let caveat = shown.caveat.clone().map(|caveat| paragraph("caveat", caveat));
                (target_link("", "Open in the playground".to_owned(), target), caveat).into_any()
            }
            Target::View(view) if view.name == ViewName::Explanation => {
                target_link("", "See what explains it".to_owned(), target)
            }
            Target::View(view) if view.name == ViewName::Benchmark => {
                target_link("", "See where it falls short".to_owned(), target)
            }
            Target::View(view) if view.name == ViewName::Study => target_link("", "Open its study".to_owned(), target),
            _ => target_link("", "Open its scatter plot".to_owned(), target),
        });
        let place = format!("--x:{across}%;--y:{down}%");
        Some(view! {
            <span class="ring" style=place.clone()></span>
            <div class={if mark.y > 130.0 { "tooltip above" } else { "tooltip" }} style=place><p>{mark.label}</p>{link}</div>
        })
    };
    view! {
        <div class="chart" node_ref=frame tabindex="0" role="application" aria-roledescription="chart" aria-label=label style=move || format!("max-width:{}px", figure.get().width)
            on:mousemove=on_move on:click=on_click on:keydown=on_key on:mouseleave=move |_| { if !is_pinned.get_value() { show(None); } }>
            <div node_ref=picture inner_html=first.svg.clone()></div>
            <div role="status">{live(tooltip)}</div>
        </div>
    }
    .into_any()
}
