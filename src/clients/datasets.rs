//! The user's datasets. The page holds each as a blob that it never reads, and keeps it in a browser cache.

use std::cell::RefCell;
use std::collections::BTreeMap;

use leptos::prelude::*;
use leptos::task::spawn_local;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, Response};
use workbench::protocol::Card;

use super::storage::{entries, open_cache, resolved};
use crate::app::App;
use crate::saved;

const CACHE: &str = "sesamoid-data-v1";
const CARD_HEADER: &str = "x-sesamoid-card";

thread_local! {
    static BLOBS: RefCell<BTreeMap<String, Blob>> = RefCell::default();
}

fn key(name: &str) -> String {
    format!("/sesamoid-data?name={}", utf8_percent_encode(name, NON_ALPHANUMERIC))
}

/// `undefined` for a dataset that is gone.
pub fn blob(name: &str) -> JsValue {
    BLOBS.with_borrow(|blobs| blobs.get(name).cloned().into())
}

pub fn restore(app: App) {
    async fn read_all() -> Result<Vec<Card>, JsValue> {
        let cache = open_cache(CACHE).await?;
        let mut cards = Vec::new();
        for request in entries(&cache).await? {
            let response: Response = resolved(cache.match_with_request(&request).unchecked_into()).await?;
            let header = response.headers().get(CARD_HEADER)?.unwrap_or_default();
            if let Some(card) = saved::decode::<Card>(&percent_decode_str(&header).decode_utf8_lossy()) {
                let blob = resolved(response.blob()?.unchecked_into()).await?;
                BLOBS.with_borrow_mut(|blobs| blobs.insert(card.name.clone(), blob));
                cards.push(card);
            }
        }
        Ok(cards)
    }
    // Where storage is blocked there is nothing to restore, and `keep` says so when it matters.
    spawn_local(async move { app.datasets.set(Some(read_all().await.unwrap_or_default())) });
}

/// Makes a dataset usable at once, in place of any of the same name, and saves it if the browser allows.
pub async fn keep(app: App, card: Card, blob: Blob) {
    let card = Card { stamp: js_sys::Date::now(), ..card };
    BLOBS.with_borrow_mut(|blobs| blobs.insert(card.name.clone(), blob.clone()));
    app.datasets.update(|cards| {
        let cards = cards.get_or_insert_default();
        match cards.iter_mut().find(|known| known.name == card.name) {
            Some(known) => *known = card.clone(),
            None => cards.push(card.clone()),
        }
    });
    let save = async {
        let response = Response::new_with_opt_blob(Some(&blob))?;
        response
            .headers()
            .set(CARD_HEADER, &utf8_percent_encode(&saved::encode(&card), NON_ALPHANUMERIC).to_string())?;
        resolved::<JsValue>(open_cache(CACHE).await?.put_with_str(&key(&card.name), &response).unchecked_into()).await
    };
    if save.await.is_err() {
        app.notify("This browser's storage is blocked or full, so your data and runs will be gone after a reload. Export them from the Data page to keep them.");
    }
}

pub fn remove(app: App, name: String) {
    BLOBS.with_borrow_mut(|blobs| blobs.remove(&name));
    app.datasets.update(|cards| cards.iter_mut().for_each(|cards| cards.retain(|card| card.name != name)));
    spawn_local(async move {
        if let Ok(cache) = open_cache(CACHE).await {
            drop(resolved::<JsValue>(cache.delete_with_str(&key(&name)).unchecked_into()).await);
        }
    });
}

/// A name that no dataset has yet, so that opening a file never replaces another.
pub fn free_name(app: App, wanted: &str) -> String {
    let cards = app.datasets.get_untracked().unwrap_or_default();
    let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
    names.find(|name| cards.iter().all(|card| card.name != *name)).unwrap_or_default()
}
