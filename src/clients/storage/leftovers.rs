//! What waits in local storage to move to the database: all that releases 0.1.0 and 0.2.0 kept, and changes that a
//! closing tab had no time to save.

use js_sys::Reflect;
use leptos::prelude::window;
use web_sys::Storage;

use crate::json;
use crate::saved::keys::{PREFIX, THEME};
use crate::saved::slot::Slot;

/// Ends the key of the text that a change was made to.
const BASE: &str = "#base";

const HANDED_OVER: &str = "sesamoidUnsaved";

fn local() -> Option<Storage> {
    window().local_storage().ok()?
}

pub(super) fn all() -> Vec<(String, Slot)> {
    let Some(local) = local() else { return Vec::new() };
    let read = |key: &str| local.get_item(key).ok()?;
    let mut found = Vec::new();
    for key in (0..local.length().unwrap_or_default()).filter_map(|at| local.key(at).ok()?) {
        if key.starts_with(PREFIX) && key != THEME && !key.ends_with(BASE) {
            let slot = Slot { stored: read(&format!("{key}{BASE}")), text: read(&key) };
            found.push((key, slot));
        }
    }
    found
}

/// False if there is no room here either.
pub(super) fn leave(key: &str, slot: &Slot) -> bool {
    let (Some(local), Some(text)) = (local(), &slot.text) else { return false };
    let base = format!("{key}{BASE}");
    drop(local.remove_item(&base));
    let is_left = local.set_item(key, text).is_ok();
    // Without its base, the change is merged as if all of it were new.
    drop(slot.stored.as_ref().filter(|_| is_left).map(|stored| local.set_item(&base, stored)));
    is_left
}

/// Unless something else has been left there since.
pub(super) fn remove(key: &str, text: &str) {
    if let Some(local) = local().filter(|local| local.get_item(key).ok().flatten().as_deref() == Some(text)) {
        drop(local.remove_item(key));
        drop(local.remove_item(&format!("{key}{BASE}")));
    }
}

/// The window itself holds these, since every store may be blocked or full.
pub(super) fn hand_over(unsaved: impl Iterator<Item = (Slot, String)>) {
    let rows: Vec<_> = unsaved.map(|(slot, key)| (key, slot.stored, slot.text)).collect();
    drop(Reflect::set(&window(), &HANDED_OVER.into(), &json::print(&rows).into()));
}

pub(super) fn handed_over() -> Vec<(String, Slot)> {
    let text = window().get(HANDED_OVER).and_then(|text| text.as_string());
    let rows: Vec<(String, Option<String>, Option<String>)> =
        text.and_then(|text| json::parse(&text)).unwrap_or_default();
    rows.into_iter().map(|(key, stored, text)| (key, Slot { stored, text })).collect()
}
