//! One module for each page, and the frame that switches between them.

mod data;
mod figure;
mod lab;
mod models;
mod playground;
mod story;

use figures::{View, ViewName};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::app::{App, app};
use crate::components::controls::{button, focus_soon, live, problem};
use crate::components::report::ViewReport;
use crate::route::Page;

/// Starts the app below the opening prose, which stays as `index.html` has it.
pub fn mount() {
    let root = document().get_element_by_id("app").expect("index.html has the app's element");
    root.set_inner_html("");
    leptos::mount::mount_to(root.unchecked_into(), Site).forget();
}

/// The current page's own state. Once the visitor has left the page, it keeps its last value.
fn state_of<T: Clone + PartialEq + Send + Sync + 'static>(pick: fn(&Page) -> Option<&T>) -> Memo<T> {
    let app = app();
    Memo::new(move |last: Option<&T>| {
        app.route.with(|route| pick(&route.page).or(last).cloned()).expect("a page is first drawn on its own route")
    })
}

#[component]
fn Site() -> impl IntoView {
    let app = App::start();
    let path = Memo::new(move |_| app.route.with(|route| (route.page.path(), route.embed)));
    Effect::new(move |earlier: Option<()>| {
        let (path, embed) = path.get();
        decorate(app, path, embed);
        if !path.is_empty() {
            app.has_reader.set(true);
        }
        if earlier.is_some() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus_soon(if path.is_empty() { "#opening h1" } else { "#app h1" });
        }
    });
    let page = move || {
        path.track();
        match app.route.with_untracked(|route| route.page.clone()) {
            Page::Story(_) => view! { <story::StoryPage /> }.into_any(),
            Page::Playground(_) => view! { <playground::PlaygroundPage /> }.into_any(),
            Page::Lab(_) => view! { <lab::LabPage /> }.into_any(),
            Page::Teacher(_) => view! { <lab::TeacherPage /> }.into_any(),
            Page::Models => view! { <models::ModelsPage /> }.into_any(),
            Page::Data => view! { <data::DataPage /> }.into_any(),
            Page::Methods => view! { <MethodsPage /> }.into_any(),
            Page::Figure(_) => view! { <figure::FigurePage /> }.into_any(),
        }
    };
    let messages = move |list: RwSignal<Vec<String>>| {
        move || {
            (!list.with(Vec::is_empty))
                .then(|| problem(list.get().join(" "), vec![button("", "Dismiss", move || list.set(Vec::new()))]))
        }
    };
    view! {
        <div class="notices">{messages(app.link_problems)}{messages(app.notices)}</div>
        {live(page)}
    }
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
    // A figure's own page has no entry in the navigation.
    mark();
}

#[component]
fn MethodsPage() -> impl IntoView {
    view! {
        <article class="prose">
            <h1 tabindex="-1">"Methods"</h1>
            <div class="rendered" inner_html=include_str!(concat!(env!("OUT_DIR"), "/methods.html"))></div>
            <h2>"Provenance"</h2>
            <div class="wide"><ViewReport view=View::new(ViewName::Provenance) /></div>
            <h2>"The paper's numbers beside ours"</h2>
            <div class="wide"><ViewReport view=View::new(ViewName::Reproduction) height=80 /></div>
        </article>
    }
}
