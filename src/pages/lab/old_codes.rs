//! Release 0.1.0 stored whatever a teacher pasted, names and all. Its codes move into the list of classes.

use classroom::FoundCodes;
use classroom::class::{ClassId, Settings, TaughtClasses};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::kept::Kept;
use crate::app::app;
use crate::clients::files;
use crate::clients::storage::{self, Scope, device};
use crate::components::controls::{button, live};
use crate::saved::keys::FIRST_CODES;

thread_local! {
    /// The text that is no longer stored. It outlives the page, so that the teacher has time to save it.
    static REMOVED: ArcRwSignal<Vec<String>> = ArcRwSignal::default();
}

/// Returns a note about the text that is no longer stored, if there was any.
pub fn take_in_old_codes(classes: Kept<TaughtClasses>) -> AnyView {
    for key in device::keys() {
        let Some(number) = key.strip_prefix(FIRST_CODES).and_then(|number| number.parse().ok()) else { continue };
        let Some(text) = storage::load::<String>(&key) else { continue };
        let mut without_room = 0;
        classes.change(|classes| {
            let class = classes.entry(&ClassId { number, study: None }, &Settings::default());
            without_room = class.add(FoundCodes::in_text(&text).answers()).without_room;
        });
        spawn_local(async move {
            if classes.saved().await && without_room == 0 {
                Scope::Device.write(&key, None);
                REMOVED.with(|removed| removed.write().extend((!text.trim().is_empty()).then_some(text)));
            }
        });
    }
    let app = app();
    live(move || {
        let text = Some(REMOVED.with(|removed| removed.read().join("\n\n"))).filter(|text| !text.is_empty())?;
        let download = move || files::download(app, "pasted-text.txt", &files::text_blob(&text, "text/plain"));
        Some(view! {
            <div class="warning">
                <p>"The codes that you pasted earlier are in the classes below. The text around them, such as names and damaged codes, is no longer stored. You can save it until you reload or close this tab."</p>
                {button("", "Download the old text", download)}
            </div>
        })
    })
}
