//! The app's four downloads. A first visit gets the smallest that holds its page, and `start.js` fetches the whole site
//! when the visitor leaves that.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::frame::{Download, mount};
use super::{chatbot, data, exercises, figure, islands, lab, models, playground};
use crate::clients::storage::device;
use crate::clients::workbench::use_playgrounds_worker;
use crate::route::{Page, Route};

/// The front page and the real pages are in the HTML, and the app only brings their islands to life.
fn figures(page: &Page) -> Option<AnyView> {
    match page {
        Page::Figure(_) if !islands::are_here() => Some(view! { <figure::FigurePage /> }.into_any()),
        Page::Figure(_) | Page::Story(_) | Page::Methods | Page::Teach => Some(islands::enliven()),
        _ => None,
    }
}

fn only_the_lab(page: &Page) -> Option<AnyView> {
    matches!(page, Page::Lab(_)).then(|| view! { <lab::LabPage /> }.into_any())
}

fn only_the_playground(page: &Page) -> Option<AnyView> {
    matches!(page, Page::Playground(_)).then(|| view! { <playground::PlaygroundPage /> }.into_any())
}

fn every_page(page: &Page) -> Option<AnyView> {
    Some(match page {
        Page::Figure(_) | Page::Story(_) | Page::Methods | Page::Teach => return figures(page),
        Page::Playground(_) => return only_the_playground(page),
        Page::Lab(_) => return only_the_lab(page),
        Page::Teacher(_) => view! { <lab::TeacherPage /> }.into_any(),
        Page::Private(_) => view! { <lab::PrivatePage /> }.into_any(),
        Page::Build(_) => view! { <lab::BuildPage /> }.into_any(),
        Page::Results(_) => view! { <lab::ResultsPage /> }.into_any(),
        Page::Models(_) => view! { <models::ModelsPage /> }.into_any(),
        Page::Chatbot(..) => view! { <chatbot::ChatbotPage /> }.into_any(),
        Page::Data => view! { <data::DataPage /> }.into_any(),
        Page::Exercises(_) => view! { <exercises::ExercisesPage /> }.into_any(),
    })
}

pub fn mount_figures() {
    mount(Download { draw: figures, parse: Route::parse_but_playground, is_whole_site: false });
}

pub fn mount_playground() {
    use_playgrounds_worker();
    spawn_local(async {
        device::open().await;
        mount(Download { draw: only_the_playground, parse: Route::parse, is_whole_site: false });
    });
}

pub fn mount_lab() {
    spawn_local(async {
        device::open().await;
        mount(Download { draw: only_the_lab, parse: Route::parse_but_playground, is_whole_site: false });
        lab::send_waiting_codes();
    });
}

pub fn mount_every_page() {
    spawn_local(async {
        device::open().await;
        mount(Download { draw: every_page, parse: Route::parse, is_whole_site: true });
        lab::send_waiting_codes();
    });
}
