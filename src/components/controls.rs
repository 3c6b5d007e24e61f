//! Small controls and notices.

use std::time::Duration;

use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::ResizeObserver;
use workbench::protocol::Options;

use crate::clients::{files, storage};

/// What has just appeared takes no tap for this long. Nobody reads so fast, so such a tap was meant for what it replaced.
const DOUBLE_TAP: Duration = Duration::from_millis(450);

/// Turns on a signal for `class:settling`, which lets no tap through, for as long as a double tap takes.
pub fn settle(is_settling: RwSignal<bool>) {
    is_settling.set(true);
    set_timeout(move || _ = is_settling.try_set(false), DOUBLE_TAP);
}

/// A part of the page that is redrawn when what it reads changes. Sharing one type keeps the download small.
pub fn live<V: IntoView + 'static>(draw: impl Fn() -> V + Send + Sync + 'static) -> AnyView {
    #[inline(never)]
    fn erased(draw: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        draw.into_any()
    }
    erased(Box::new(move || draw().into_any()))
}

/// A page's title and its first sentence.
pub fn heading(title: &'static str, lede: &'static str) -> AnyView {
    view! { <header><h1 tabindex="-1">{title}</h1><p class="lede">{lede}</p></header> }.into_any()
}

pub fn button(class: &'static str, label: impl Into<String>, on_click: impl Fn() + 'static) -> AnyView {
    fn erased(class: &'static str, label: String, on_click: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=class on:click=move |_| on_click()>{label}</button> }.into_any()
    }
    erased(class, label.into(), Box::new(on_click))
}

pub fn link(class: &'static str, label: impl Into<String>, href: String) -> AnyView {
    view! { <a class=class href=href>{label.into()}</a> }.into_any()
}

pub fn paragraph(class: &'static str, text: impl Into<String>) -> AnyView {
    view! { <p class=class>{text.into()}</p> }.into_any()
}

/// Something went wrong, with the ways out.
pub fn problem(message: String, actions: Vec<AnyView>) -> AnyView {
    view! { <div class="problem" role="alert"><p>{message}</p><div class="actions">{actions}</div></div> }.into_any()
}

/// Work under way. With no `share` done, the bar only shows that something is happening.
pub fn progress(label: String, share: Option<f64>) -> AnyView {
    view! { <div class="progress"><progress aria-label=label.clone() value=share></progress><span>{label}</span></div> }
        .into_any()
}

/// Floats over the page once a wait has gone on for a moment.
pub fn awaited(label: &str, cancel: fn()) -> AnyView {
    view! { <div class="card working awaited">{progress(label.to_owned(), None)}{button("", "Cancel", cancel)}</div> }
        .into_any()
}

/// A button that opens and closes something, and whether it is open. The tab remembers that under `key`.
pub fn unfolder(label: String, key: &str) -> (impl Fn() -> bool + Copy + Send + Sync + use<>, AnyView) {
    unfolder_of(label, storage::remembered(&format!("open:{key}")))
}

/// As [`unfolder`], for a state that is empty when closed.
pub fn unfolder_of(
    label: String,
    state: RwSignal<String>,
) -> (impl Fn() -> bool + Copy + Send + Sync + use<>, AnyView) {
    let is_open = move || !state.get().is_empty();
    let toggle = move |_| state.set(if is_open() { "" } else { "open" }.to_owned());
    let button = view! { <button type="button" class="quiet" aria-expanded=move || is_open().to_string() on:click=toggle>{label}</button> };
    (is_open, button.into_any())
}

/// An error's text as a sentence.
pub fn sentence(clause: &str) -> String {
    format!("{}{}", induction::capitalise(clause), if clause.ends_with(['.', '?']) { "" } else { "." })
}

pub fn options<const N: usize>(pairs: [(&str, &str); N]) -> Options {
    pairs.map(|(id, label)| (id.to_owned(), label.to_owned())).into()
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

#[component]
pub fn Select(
    #[prop(into)] label: String,
    #[prop(into)] options: Signal<Options>,
    /// The chosen id. One that is not among the options is listed too, so that the control never lies.
    #[prop(into)]
    value: Signal<String>,
    #[prop(into)] on_change: Callback<(String,)>,
) -> impl IntoView {
    let listed = Memo::new(move |_| {
        let (mut options, value) = (options.get(), value.get());
        if options.iter().all(|(id, _)| *id != value) {
            options.push((value.clone(), value));
        }
        options
    });
    let option = move |(id, label): (String, String)| view! { <option value=id.clone() prop:selected=move || value.get() == id>{label}</option> };
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=move |event| on_change.run((event_target_value(&event),))>
                <For each=move || listed.get() key=Clone::clone children=option />
            </select>
        </label>
    }
}

#[component]
pub fn Checkbox(
    #[prop(into)] label: String,
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] on_change: Callback<(bool,)>,
) -> impl IntoView {
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=checked on:change=move |event| on_change.run((event_target_checked(&event),)) />
            {label}
        </label>
    }
}

/// Copies some text, and shows it for copying by hand if the browser refuses.
#[component]
pub fn CopyButton(
    label: &'static str,
    #[prop(into)] text: Signal<String>,
    #[prop(default = "quiet")] class: &'static str,
) -> impl IntoView {
    let copied = RwSignal::new(None::<bool>);
    let copy = move || {
        let copying = files::copy(&text.get_untracked());
        spawn_local(async move {
            let worked = copying.await;
            copied.try_set(Some(worked));
            worked.then(|| {
                set_timeout(
                    move || {
                        copied.try_set(None);
                    },
                    Duration::from_secs(3),
                )
            });
        });
    };
    view! {
        {button(class, label, copy)}
        <span class="copied" role="status">
            {live(move || copied.get().map(|worked| if worked { "Copied".to_owned() } else { format!("Copy this by hand: {}", text.get()) }))}
        </span>
    }
}

/// An element's width in pixels, once it is on the page.
pub fn width_of(element: NodeRef<Div>) -> Memo<Option<u32>> {
    let width = RwSignal::new(None);
    element.on_load(move |element| {
        let measured = element.clone();
        // A hidden element has no width, and keeps its last one.
        let measure = Closure::<dyn Fn()>::new(move || {
            if measured.client_width() > 0 {
                width.try_set(Some(measured.client_width() as u32));
            }
        });
        if let Ok(observer) = ResizeObserver::new(measure.into_js_value().unchecked_ref()) {
            observer.observe(&element);
        }
    });
    Memo::new(move |_| width.get())
}

/// Moves the keyboard's focus once the page has been redrawn, as when the focused button has gone.
pub fn focus_soon(selector: &'static str) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(selector) {
            drop(element.unchecked_into::<web_sys::HtmlElement>().focus());
        }
    });
}
