//! Release 0.1.0 stored whatever a teacher pasted, names and all. Its codes move into the list of classes.

use std::cell::RefCell;

use classroom::FoundCodes;
use leptos::prelude::*;

use super::kept::Kept;
use crate::app::app;
use crate::clients::{files, storage};
use crate::components::controls::button;
use crate::saved::classes::SavedClasses;

thread_local! {
    /// The text that is no longer stored. It outlives the page, so that the teacher has time to save it.
    static REMOVED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Returns a note about the text that is no longer stored, if there was any.
pub fn take_in_old_codes(classes: Kept<SavedClasses>) -> Option<AnyView> {
    for key in storage::keys() {
        let Some(id) = key.strip_prefix("sesamoid:codes:").and_then(|id| id.parse().ok()) else { continue };
        let Some(text) = storage::load::<String>(&key) else { continue };
        let mut without_room = 0;
        classes.change(|classes| without_room = classes.entry(id).add(&FoundCodes::in_text(&text)).without_room);
        if classes.is_saved() && without_room == 0 {
            storage::remove(&key);
            REMOVED.with_borrow_mut(|removed| removed.extend((!text.trim().is_empty()).then_some(text)));
        }
    }
    let (app, text) = (app(), REMOVED.with_borrow(|removed| removed.join("\n\n")));
    let has_text = !text.is_empty();
    let download = move || files::download(app, "pasted-text.txt", &files::text_blob(&text, "text/plain"));
    has_text.then(|| {
        view! {
            <div class="warning">
                <p>"The codes that you pasted earlier are in the classes below. The text around them, such as names and damaged codes, is no longer stored. You can save it until you reload or close this tab."</p>
                {button("", "Download the old text", download)}
            </div>
        }
        .into_any()
    })
}
