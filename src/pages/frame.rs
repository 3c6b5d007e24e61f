//! Draws the page that the link names under any notices, or hands over to a download that can.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::clients::storage::device;
use crate::clients::workbench;
use crate::components::controls::{awaited, button, focus_soon, live, problem};
use crate::route::{Page, Parse};

#[derive(Clone, Copy)]
pub struct Download {
    /// Draws a page, if this download holds it.
    pub draw: fn(&Page) -> Option<AnyView>,
    pub parse: Parse,
    pub is_whole_site: bool,
}

pub fn mount(download: Download) {
    console_error_panic_hook::set_once();
    let root = document().get_element_by_id("app").expect("every page has the app's element");
    let has_come_by_a_link = root.has_attribute("data-followed");
    root.set_text_content(None);
    let start = move || {
        let (app, is_in_charge) = (App::start(download.parse), RwSignal::new(true));
        live(move || is_in_charge.get().then(|| untrack(|| site(app, download, has_come_by_a_link, is_in_charge))))
    };
    leptos::mount::mount_to(root.unchecked_into(), start).forget();
}

/// The page's scripts listen for these.
fn announce(event: &str) {
    drop(web_sys::Event::new(event).and_then(|event| window().dispatch_event(&event)));
}

fn hand_over(app: App, is_in_charge: RwSignal<bool>) {
    is_in_charge.set(false);
    workbench::stop();
    app.browser_models.hand_over();
    device::hand_over();
    announce("sesamoid-hand-over");
}

fn site(app: App, download: Download, has_come_by_a_link: bool, is_in_charge: RwSignal<bool>) -> AnyView {
    let path = Memo::new(move |_| app.route.with(|route| (route.page.path(), route.embed)));
    Effect::new(move || {
        let path = app.route.with(|route| route.page.path());
        document().document_element().inspect(|root| drop(root.set_attribute("data-path", path)));
        announce("sesamoid-drawn");
    });
    Effect::new(move |earlier: Option<()>| {
        path.get();
        // `place.js` takes the reader back to a place that they have been, or to a section.
        let is_new_place = window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_null());
        let has_section = app.route.with_untracked(|route| route.section.is_some());
        if (earlier.is_some() || has_come_by_a_link) && is_new_place && !has_section {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus_soon("#app h1");
        }
    });
    // A model must outlast this page, and may not fit in storage, so only the whole site runs one.
    Effect::new(move || {
        if !download.is_whole_site && app.browser_models.asked_for().is_some() {
            announce("sesamoid-hold-place");
            hand_over(app, is_in_charge);
        }
    });
    let page = move || {
        // Reading the memo, unlike tracking it, works it out now, so the page is not drawn twice.
        path.get();
        let page = untrack(|| (download.draw)(&app.route.get().page));
        if page.is_none() {
            hand_over(app, is_in_charge);
        }
        page
    };
    let messages = move || {
        let (list, dismiss) = (app.notices.0.get(), move || app.notices.0.set(Vec::new()));
        (!list.is_empty()).then(|| problem(list.join(" "), vec![button("", "Dismiss", dismiss)]))
    };
    let file_in_the_making =
        move || (app.files_awaited.get() > 0).then(|| awaited("Making your file…", workbench::cancel));
    view! {
        <div class="notices">{live(messages)}</div>
        {live(file_in_the_making)}
        {live(page)}
    }
    .into_any()
}
