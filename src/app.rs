//! The state that every page shares.

use leptos::prelude::*;
use serde::Deserialize;
use wasm_bindgen::JsValue;
use workbench::protocol::Card;

use crate::clients::browser_model::BrowserModels;
use crate::clients::relay::Relay;
use crate::clients::{datasets, storage};
use crate::route::{Page, Route};

/// What a site's owner sets in `config.json`. The start-up script applies the logo.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub title: Option<String>,
    pub relay: Option<String>,
    /// A folder or mirror that holds each browser model's files under its id.
    pub models: Option<String>,
}

#[derive(Clone, Copy)]
pub struct App {
    pub route: RwSignal<Route>,
    /// What was wrong with the link.
    pub link_problems: RwSignal<Vec<String>>,
    /// What the browser would not save, and other news for the whole site.
    pub notices: RwSignal<Vec<String>>,
    /// The story waits for a sign of a reader before it loads the workbench.
    pub has_reader: RwSignal<bool>,
    /// A class link hides the buttons that start large downloads.
    pub in_class: RwSignal<bool>,
    /// `None` until the browser's storage has been read.
    pub datasets: RwSignal<Option<Vec<Card>>>,
    pub config: StoredValue<Config>,
    pub relay: Relay,
    pub browser_models: BrowserModels,
}

pub fn app() -> App {
    expect_context()
}

fn current_hash() -> String {
    window().location().hash().unwrap_or_default()
}

impl App {
    /// Reads the link and the settings, and starts listening for changes to the link.
    pub fn start() -> Self {
        let (route, problems) = Route::parse(&current_hash());
        let settings = document().document_element().and_then(|root| root.get_attribute("data-config"));
        let config: Config = settings.and_then(|json| crate::json::parse(&json)).unwrap_or_default();
        let app = Self {
            route: RwSignal::new(route),
            link_problems: RwSignal::new(problems),
            notices: RwSignal::new(Vec::new()),
            has_reader: RwSignal::new(false),
            in_class: RwSignal::new(storage::was_in_class()),
            datasets: RwSignal::new(None),
            relay: Relay::start(config.relay.clone()),
            browser_models: BrowserModels::start(),
            config: StoredValue::new(config),
        };
        provide_context(app);
        datasets::restore(app);
        window_event_listener_untyped("hashchange", move |_| {
            let (route, problems) = Route::parse(&current_hash());
            app.link_problems.set(problems);
            app.route.set(route);
        });
        // The start-up script announces the first scroll, key or touch, or that the workbench is already cached.
        let has_reader = || document().document_element().is_some_and(|root| root.has_attribute("data-reader"));
        app.has_reader.set(has_reader());
        window_event_listener_untyped("sesamoid-reader", move |_| app.has_reader.set(true));
        app
    }

    /// Shows a state without touching the history, as while a slider moves.
    pub fn preview(self, page: Page) {
        self.route.update(|route| route.page = page);
    }

    /// Shows a state, and adds it to the history.
    pub fn go(self, page: Page) {
        self.link_problems.set(Vec::new());
        self.preview(page);
        let link = self.route.with_untracked(Route::to_string);
        if link != current_hash() {
            // A browser refuses only when flooded, and the page is right all the same.
            drop(window().history().and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&link))));
        }
    }

    pub fn notify(self, notice: &str) {
        if !self.notices.with_untracked(|notices| notices.iter().any(|known| known == notice)) {
            self.notices.update(|notices| notices.push(notice.to_owned()));
        }
    }

    /// The user's datasets; none while storage is still being read.
    pub fn cards(self) -> Vec<Card> {
        self.datasets.get().unwrap_or_default()
    }

    pub fn is_embedded(self) -> bool {
        self.route.with_untracked(|route| route.embed)
    }
}

/// A whole address for a link within the site.
pub fn absolute(href: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    web_sys::Url::new_with_base(href, &here).map_or_else(|_| href.to_owned(), |url| url.href())
}

/// The address of a file that belongs to this build of the site.
pub fn asset(name: &str) -> String {
    let folder = document().document_element().and_then(|root| root.get_attribute("data-assets"));
    format!("{}{name}", folder.unwrap_or_default())
}
