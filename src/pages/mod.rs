//! One module for each page, and the frame that switches between them.

mod chatbot;
mod data;
mod exercises;
mod figure;
mod lab;
mod methods;
mod models;
mod playground;
mod story;

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::app::{App, app};
use crate::clients::storage::device;
use crate::clients::workbench;
use crate::components::controls::{button, focus_soon, live, part, problem};
use crate::components::first_draw;
use crate::route::{Page, Parse, Route};

/// How a download draws a page, if it holds that page; and the page's HTML, in which a link's section must be.
type Draw = fn(&Page) -> Option<(AnyView, &'static str)>;

fn only_the_story(page: &Page) -> Option<(AnyView, &'static str)> {
    matches!(page, Page::Story(_)).then(|| (view! { <story::StoryPage /> }.into_any(), story::PROSE))
}

fn every_page(page: &Page) -> Option<(AnyView, &'static str)> {
    Some(match page {
        Page::Story(_) => return only_the_story(page),
        Page::Playground(_) => (view! { <playground::PlaygroundPage /> }.into_any(), ""),
        Page::Lab(_) => (view! { <lab::LabPage /> }.into_any(), ""),
        Page::Teacher(_) => (view! { <lab::TeacherPage /> }.into_any(), ""),
        Page::Private(_) => (view! { <lab::PrivatePage /> }.into_any(), ""),
        Page::Build(_) => (view! { <lab::BuildPage /> }.into_any(), ""),
        Page::Results(_) => (view! { <lab::ResultsPage /> }.into_any(), ""),
        Page::Models(_) => (view! { <models::ModelsPage /> }.into_any(), "id=\"run\""),
        Page::Chatbot(..) => (view! { <chatbot::ChatbotPage /> }.into_any(), ""),
        Page::Data => (view! { <data::DataPage /> }.into_any(), ""),
        Page::Methods => (view! { <methods::MethodsPage /> }.into_any(), methods::PROSE),
        Page::Exercises(_) => (view! { <exercises::ExercisesPage /> }.into_any(), ""),
        Page::Figure(_) => (view! { <figure::FigurePage /> }.into_any(), ""),
    })
}

/// Starts the story. When the reader leaves it, the start-up script is asked for [`mount_every_page`].
pub fn mount_story() {
    mount(only_the_story, Route::parse_for_story);
}

pub fn mount_every_page() {
    wasm_bindgen_futures::spawn_local(async {
        device::open().await;
        mount(every_page, Route::parse);
        lab::send_waiting_codes();
    });
}

/// Starts the app below the opening prose, which stays as `index.html` has it.
fn mount(draw: Draw, parse: Parse) {
    console_error_panic_hook::set_once();
    let root = document().get_element_by_id("app").expect("index.html has the app's element");
    let follows_story = root.has_attribute("data-handed-over");
    first_draw::begin(root.clone());
    let start = move || {
        let (app, is_in_charge) = (App::start(parse), RwSignal::new(true));
        live(move || is_in_charge.get().then(|| untrack(|| site(app, draw, follows_story, is_in_charge))))
    };
    leptos::mount::mount_to(root.unchecked_into(), move || part(start)).forget();
}

fn hand_over(is_in_charge: RwSignal<bool>) {
    is_in_charge.set(false);
    workbench::stop();
    drop(web_sys::Event::new("sesamoid-hand-over").and_then(|event| window().dispatch_event(&event)));
}

/// The current page's own state. Once the visitor has left the page, it keeps its last value.
fn state_of<T: Clone + PartialEq + Send + Sync + 'static>(pick: fn(&Page) -> Option<&T>) -> Memo<T> {
    let app = app();
    Memo::new(move |last: Option<&T>| {
        app.route.with(|route| pick(&route.page).or(last).cloned()).expect("a page is first drawn on its own route")
    })
}

fn site(app: App, draw: Draw, follows_story: bool, is_in_charge: RwSignal<bool>) -> AnyView {
    let headings = RwSignal::new(None::<&str>);
    let path = Memo::new(move |_| app.route.with(|route| (route.page.path(), route.embed)));
    Effect::new(move |earlier: Option<()>| {
        let (path, embed) = path.get();
        decorate(app, path, embed);
        if !path.is_empty() {
            app.meet_reader();
        }
        // The start-up script takes the reader back to a place that they have been.
        let is_new_place = window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_null());
        if (earlier.is_some() || follows_story)
            && is_new_place
            && app.route.with_untracked(|route| route.section.is_none())
        {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus_soon(if path.is_empty() { "#opening h1" } else { "#app h1" });
        }
    });
    Effect::new(move || {
        let Some(section) = app.route.with(|route| route.section.clone()) else { return };
        let Some(headings) = headings.get() else { return };
        if is_in_charge.get_untracked() && !headings.contains(&format!("id=\"{section}\"")) {
            app.notify(&format!("This page has no section called \"{section}\"."));
        }
    });
    let page = move || {
        // Reading the memo, unlike tracking it, works it out now, so the page is not drawn twice.
        path.get();
        let Some((page, html)) = untrack(|| draw(&app.route.get().page)) else {
            hand_over(is_in_charge);
            return None;
        };
        headings.set(Some(html));
        Some(page)
    };
    let messages = move || {
        let (list, dismiss) = (app.notices.0.get(), move || app.notices.0.set(Vec::new()));
        (!list.is_empty()).then(|| problem(list.join(" "), vec![button("", "Dismiss", dismiss)]))
    };
    view! {
        <div class="notices">{live(messages)}</div>
        {live(page)}
    }
    .into_any()
}

/// Keeps what lies outside the app in step: the title, the opening prose and the navigation.
fn decorate(app: App, path: &str, embed: bool) {
    let site = app.config.with_value(|config| config.title.clone()).unwrap_or_else(|| "Sesamoid".to_owned());
    let section = path.split('/').next().unwrap_or_default();
    document().set_title(&match path {
        "" => format!("{site}: mice have sesamoid bones. Do possums?"),
        _ => format!("{} · {site}", induction::capitalise(&path.replace('/', ": "))),
    });
    let mark = || {
        let root = document().document_element()?;
        root.set_attribute("data-page", section).ok()?;
        root.toggle_attribute_with_force("data-embed", embed).ok()?;
        document().query_selector("nav [aria-current]").ok()?.map(|link| link.remove_attribute("aria-current"));
        document()
            .query_selector(&format!("nav a[href='#/{section}']"))
            .ok()??
            .set_attribute("aria-current", "page")
            .ok()
    };
    // Some pages have no entry in the navigation.
    mark();
}
