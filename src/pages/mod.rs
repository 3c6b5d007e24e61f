//! One module for each page that the app draws, and the frame that switches between them.

mod chatbot;
mod data;
pub mod downloads;
mod exercises;
mod figure;
mod frame;
mod islands;
mod lab;
mod models;
mod playground;

use leptos::prelude::*;

use crate::app::app;
use crate::route::Page;

/// The current page's own state. Once the visitor has left the page, it keeps its last value.
fn state_of<T: Clone + PartialEq + Send + Sync + 'static>(pick: fn(&Page) -> Option<&T>) -> Memo<T> {
    let app = app();
    Memo::new(move |last: Option<&T>| {
        app.route.with(|route| pick(&route.page).or(last).cloned()).expect("a page is first drawn on its own route")
    })
}
