//! The state that every page shares.

use induction::protocol::relay::Role;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use workbench::protocol::{Card, Use};

use crate::address::{current_link, here_with};
use crate::clients::browser_model::BrowserModels;
use crate::clients::datasets::Datasets;
use crate::clients::relay::Relay;
use crate::clients::storage::Scope;
use crate::config::Config;
use crate::notices::Notices;
use crate::route::{Page, Parse, Route};

const IN_CLASS: &str = "sesamoid:in-class";

#[derive(Clone, Copy)]
pub struct App {
    pub route: RwSignal<Route>,
    /// Whether the newest history entry came from a slider, which then moves it and adds no other.
    is_sliding: StoredValue<bool>,
    pub notices: Notices,
    /// Makes every query ask again, as after a dropped connection.
    pub again: Trigger,

    /// A class link hides the buttons that start large downloads.
    pub in_class: RwSignal<bool>,
    /// How many downloads the workbench is still making.
    pub files_awaited: RwSignal<usize>,
    pub datasets: Datasets,
    pub relay: Relay,
    pub browser_models: BrowserModels,
}

pub fn app() -> App {
    expect_context()
}

impl App {
    /// Reads the link and the settings, and starts listening for changes to the link.
    pub fn start(parse: Parse) -> Self {
        let (route, problems) = parse(&current_link());
        let config = Config::read();
        let notices = Notices(RwSignal::new(problems));
        let app = Self {
            route: RwSignal::new(route),
            is_sliding: StoredValue::new(false),
            notices,
            again: Trigger::new(),

            in_class: RwSignal::new(Scope::Tab.read(IN_CLASS).is_some()),
            files_awaited: RwSignal::new(0),
            datasets: Datasets::start(notices),
            relay: Relay::start(config.relay),
            browser_models: BrowserModels::start(config.models, notices),
        };
        provide_context(app);
        window_event_listener_untyped("online", move |_| app.again.notify());
        window_event_listener_untyped("hashchange", move |_| {
            let (route, problems) = parse(&current_link());
            notices.0.set(problems);
            app.is_sliding.set_value(false);
            app.route.set(route);
        });

        app
    }

    /// Shows a state without touching the history, as while a slider moves.
    pub fn preview(self, page: Page) {
        self.route.update(|route| (route.page, route.section) = (page, None));
    }

    /// Shows a state, and adds it to the history.
    pub fn go(self, page: Page) {
        self.is_sliding.set_value(false);
        self.slide(page);
        self.is_sliding.set_value(false);
    }

    /// As `go`, but any number of these in a row make one entry in the history.
    pub fn slide(self, page: Page) {
        self.notices.0.set(Vec::new());
        self.preview(page);
        let link = self.route.with_untracked(Route::to_string);
        let (Ok(history), true) = (window().history(), link != current_link()) else { return };
        // A browser refuses only when flooded, and the page is right all the same.
        drop(match self.is_sliding.get_value() {
            true => history.replace_state_with_url(&JsValue::NULL, "", Some(&here_with(&link))),
            false => history.push_state_with_url(&JsValue::NULL, "", Some(&here_with(&link))),
        });
        self.is_sliding.set_value(true);
    }

    /// Shows a state in place of the present entry in the history.
    pub fn replace(self, page: Page) {
        self.preview(page);
        let link = self.route.with_untracked(Route::to_string);
        let rewrite =
            |history: web_sys::History| history.replace_state_with_url(&history.state()?, "", Some(&here_with(&link)));
        drop(window().history().and_then(rewrite));
    }

    /// Notes that this tab came in by a class link.
    pub fn join_class(self) {
        self.in_class.set(true);
        Scope::Tab.write(IN_CLASS, Some("1".to_owned()));
    }

    pub fn notify(self, notice: &str) {
        self.notices.add(notice);
    }

    /// The user's datasets; none while storage is still being read.
    pub fn cards(self) -> Vec<Card> {
        self.datasets.cards.get().unwrap_or_default()
    }

    pub fn is_run(self, name: &str) -> bool {
        untrack(|| self.cards()).iter().any(|card| card.name == name && card.used_as == Use::Run)
    }

    /// What the relay and then this browser can run, by name.
    pub fn live_models(self, role: Role) -> Vec<String> {
        let mut names: Vec<String> =
            self.relay.models().into_iter().filter(|model| model.role == role).map(|model| model.name).collect();
        for offered in self.browser_models.all().into_iter().map(|model| model.offered()) {
            if offered.role == role && !names.contains(&offered.id) {
                names.push(offered.id.clone());
            }
        }
        names
    }

    pub fn is_embedded(self) -> bool {
        self.route.with_untracked(|route| route.embed)
    }
}
