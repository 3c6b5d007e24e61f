//! The user's datasets. The page holds each as a blob that it never reads, and keeps it in a browser cache.
//!
//! Every change is made under one lock, after reading what other tabs have saved.

use std::cell::RefCell;
use std::sync::Arc;

use futures::lock::{Mutex, OwnedMutexGuard};
use leptos::prelude::*;
use leptos::task::spawn_local;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, Response};
use workbench::protocol::{Card, SITES_CARDS, sites_dataset};

use super::lock::Lock;
use super::storage::{entries, open_cache, resolved};
use crate::address::asset;
use crate::notices::Notices;
use crate::saved;

const CACHE: &str = "sesamoid-data-v1";
const CARD_HEADER: &str = "x-sesamoid-card";
const NOT_SAVED: &str = "This browser's storage is blocked or full, so your data and runs will be gone after a reload. \
                         Export them from the Data page to keep them.";

struct Held {
    card: Card,
    blob: Blob,
    /// The name that the browser has it under.
    saved_as: Option<String>,
    is_the_sites: bool,
}

thread_local! {
    static HELD: RefCell<Vec<Held>> = RefCell::default();
    static THIS_TAB: Arc<Mutex<()>> = Arc::default();
}

fn key(name: &str) -> String {
    format!("/sesamoid-data?name={}", utf8_percent_encode(name, NON_ALPHANUMERIC))
}

/// Each dataset's card with its own blob, as they are at this instant.
pub fn all() -> Vec<(Card, Blob)> {
    HELD.with_borrow(|held| held.iter().map(|held| (held.card.clone(), held.blob.clone())).collect())
}

async fn read_saved() -> Result<Vec<Held>, JsValue> {
    let (cache, known) = (open_cache(CACHE).await?, all());
    let mut found = Vec::new();
    for request in entries(&cache).await? {
        let response: Response = resolved(cache.match_with_request(&request).unchecked_into()).await?;
        let header = response.headers().get(CARD_HEADER)?.unwrap_or_default();
        let Some(card) = saved::decode::<Card>(&percent_decode_str(&header).decode_utf8_lossy()) else { continue };
        let blob = match known.iter().find(|(held, _)| *held == card) {
            Some((_, blob)) => blob.clone(),
            None => resolved(response.blob()?.unchecked_into()).await?,
        };
        found.push(Held { saved_as: Some(card.name.clone()), card, blob, is_the_sites: false });
    }
    Ok(found)
}

/// The datasets that `sesamoid site` added. They are held as a visitor's own are, so the same links reach them.
async fn read_sites_own() -> Option<Vec<Held>> {
    let fetch = async |path: &str| {
        resolved::<Response>(window().fetch_with_str(&asset(path)).unchecked_into()).await.ok().filter(Response::ok)
    };
    let listed = resolved::<JsValue>(fetch(SITES_CARDS).await?.text().ok()?.unchecked_into()).await.ok()?;
    let mut held = Vec::new();
    for (place, card) in crate::json::parse::<Vec<Card>>(&listed.as_string()?)?.into_iter().enumerate() {
        let blob = resolved(fetch(&sites_dataset(place)).await?.blob().ok()?.unchecked_into()).await.ok()?;
        held.push(Held { card, blob, saved_as: None, is_the_sites: true });
    }
    Some(held)
}

/// Whether a dataset comes with the site, and so cannot be removed.
pub fn is_the_sites(name: &str) -> bool {
    HELD.with_borrow(|held| held.iter().any(|held| held.is_the_sites && held.card.name == name))
}

fn saved_name(name: &str) -> Option<String> {
    HELD.with_borrow(|held| held.iter().find(|held| held.card.name == name)?.saved_as.clone())
}

async fn save(card: &Card, blob: &Blob) -> Result<JsValue, JsValue> {
    let response = Response::new_with_opt_blob(Some(blob))?;
    response.headers().set(CARD_HEADER, &utf8_percent_encode(&saved::encode(card), NON_ALPHANUMERIC).to_string())?;
    resolved(open_cache(CACHE).await?.put_with_str(&key(&card.name), &response).unchecked_into()).await
}

async fn delete(name: &str) -> Result<JsValue, JsValue> {
    resolved(open_cache(CACHE).await?.delete_with_str(&key(name)).unchecked_into()).await
}

#[derive(Clone, Copy)]
pub struct Datasets {
    /// `None` until the browser's storage has been read.
    pub cards: RwSignal<Option<Vec<Card>>>,
    notices: Notices,
}

/// The sole right to change the datasets, in any tab.
pub struct Writer {
    datasets: Datasets,
    _locks: (OwnedMutexGuard<()>, Lock),
}

impl Datasets {
    pub fn start(notices: Notices) -> Self {
        let datasets = Self { cards: RwSignal::new(None), notices };
        let refresh = move || spawn_local(async move { drop(datasets.writer().await) });
        spawn_local(async move {
            if document().document_element().is_some_and(|root| root.has_attribute("data-own-data")) {
                let _turn = THIS_TAB.with(Arc::clone).lock_owned().await;
                match read_sites_own().await {
                    Some(sites) => HELD.set(sites),
                    None => notices.add("This site's own data could not be loaded. Check your connection, and reload."),
                }
            }
            refresh();
        });
        window_event_listener_untyped("focus", move |_| refresh());
        datasets
    }

    pub async fn writer(self) -> Writer {
        let locks = (THIS_TAB.with(Arc::clone).lock_owned().await, Lock::on("data").await);
        // Where storage is blocked there is nothing to read, and `keep` says so when it matters.
        if let Ok(mut found) = read_saved().await {
            HELD.with_borrow_mut(|held| {
                held.retain(|held| held.saved_as.is_none());
                // The site's links mean the site's data, so a visitor's own of the same name is shown under another.
                let mut taken: Vec<Card> = held.iter().chain(&found).map(|held| held.card.clone()).collect();
                for saved in &mut found {
                    if held.iter().any(|held| held.is_the_sites && held.card.name == saved.card.name) {
                        saved.card.name = Card::free_name(&taken, &saved.card.name);
                        taken.push(saved.card.clone());
                    }
                }
                found.retain(|saved| held.iter().all(|unsaved| unsaved.card.name != saved.card.name));
                held.splice(..0, found);
            });
        }
        self.publish();
        Writer { datasets: self, _locks: locks }
    }

    fn publish(self) {
        let cards = Some(all().into_iter().map(|(card, _)| card).collect());
        if self.cards.get_untracked() != cards {
            self.cards.set(cards);
        }
    }
}

impl Writer {
    /// Keeps a dataset in place of any of the same name, and saves it if the browser allows.
    pub async fn keep(&self, card: Card, blob: Blob) {
        let latest = all().iter().map(|(card, _)| card.stamp).fold(0.0, f64::max);
        let card = Card { stamp: js_sys::Date::now().max(latest + 1.0), ..card };
        let stored = Card { name: saved_name(&card.name).unwrap_or(card.name.clone()), ..card.clone() };
        let is_saved = save(&stored, &blob).await.is_ok();
        if !is_saved {
            self.datasets.notices.add(NOT_SAVED);
        }
        HELD.with_borrow_mut(|held| {
            held.retain(|held| held.card.name != card.name);
            held.push(Held { card, blob, saved_as: is_saved.then_some(stored.name), is_the_sites: false });
        });
        self.datasets.publish();
    }

    /// Keeps a dataset under a name that no other has, unless the very same is here already.
    pub async fn add(&self, card: Card, blob: Blob) {
        let cards = self.datasets.cards.get_untracked().unwrap_or_default();
        if card.digest.is_some() && cards.iter().any(|held| held.digest == card.digest) {
            return;
        }
        let name = Card::free_name(&cards, &card.name);
        self.keep(Card { name, ..card }, blob).await;
    }

    /// A dataset stays on the page for as long as the browser has it.
    pub async fn remove(&self, name: &str) {
        if let Some(saved_as) = saved_name(name)
            && delete(&saved_as).await.is_err()
        {
            return self
                .datasets
                .notices
                .add(&format!("This browser would not remove “{name}”. Reload, and try again."));
        }
        HELD.with_borrow_mut(|held| held.retain(|held| held.card.name != name));
        self.datasets.publish();
    }
}
