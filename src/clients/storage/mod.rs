//! The page's one door to what the browser stores. It may be blocked or full, and the site works all the same.
//!
//! Datasets and models are large blobs, and go in the browser's caches.

mod database;
pub mod device;
mod leftovers;

use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Cache, CacheStorage, Request};

use crate::saved;

/// How long something is kept, and who sees it.
#[derive(Clone, Copy)]
pub enum Scope {
    /// This tab, through Back and a reload.
    Tab,
    /// Every tab, until the browser clears the site's data.
    Device,
}

impl Scope {
    // Inlined, so that the figures' download leaves the database out.
    #[inline(always)]
    pub fn read(self, key: &str) -> Option<String> {
        match self {
            Self::Tab => window().session_storage().ok()??.get_item(key).ok()?,
            Self::Device => device::read(key),
        }
    }

    /// `None` removes the key.
    #[inline(always)]
    pub fn write(self, key: &str, text: Option<String>) {
        match (self, window().session_storage()) {
            (Self::Device, _) => device::write(key, text),
            (Self::Tab, Ok(Some(tab))) => {
                drop(text.map_or_else(|| tab.remove_item(key), |text| tab.set_item(key, &text)))
            }
            // Without storage, a note lasts only as long as the page.
            (Self::Tab, _) => {}
        }
    }
}

pub fn load<T: DeserializeOwned>(key: &str) -> Option<T> {
    saved::decode(&Scope::Device.read(key)?)
}

/// False if the browser is known not to keep it. It is tried again until it is kept.
#[must_use]
pub fn save<T: Serialize>(key: &str, value: &T) -> bool {
    Scope::Device.write(key, Some(saved::encode(value)));
    !untrack(|| device::is_unsaved(key))
}

/// Whether something is stored that this release cannot read, and so must not replace.
pub fn is_unreadable<T: DeserializeOwned>(key: &str) -> bool {
    Scope::Device.read(key).is_some_and(|text| saved::decode::<T>(&text).is_none())
}

pub async fn resolved<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    Ok(JsFuture::from(promise).await?.unchecked_into())
}

/// Absent on a page that is served by plain HTTP from another machine.
pub fn caches() -> Result<CacheStorage, JsValue> {
    window().caches().and_then(|caches| if caches.is_undefined() { Err(JsValue::UNDEFINED) } else { Ok(caches) })
}

pub async fn open_cache(name: &str) -> Result<Cache, JsValue> {
    resolved(caches()?.open(name).unchecked_into()).await
}

pub async fn entries(cache: &Cache) -> Result<Vec<Request>, JsValue> {
    Ok(resolved::<Array>(cache.keys().unchecked_into()).await?.iter().map(JsCast::unchecked_into).collect())
}

pub fn random_number() -> u32 {
    let mut bytes = [0; 4];
    let filled = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    filled.map_or_else(|_| (js_sys::Math::random() * f64::from(u32::MAX)) as u32, |_| u32::from_le_bytes(bytes))
}

/// Text that this tab keeps through Back and a reload, such as a reader's guess. It starts empty.
pub fn remembered(key: &str) -> RwSignal<String> {
    let key = format!("sesamoid:reader:{key}");
    let text = RwSignal::new(Scope::Tab.read(&key).unwrap_or_default());
    Effect::watch(move || text.get(), move |text, _, _| Scope::Tab.write(&key, Some(text.clone())), false);
    text
}

/// Asks the browser not to clear this site's storage by itself. It may refuse, or not know how.
pub fn ask_to_persist() {
    let ask = || {
        let manager = Reflect::get(&window().navigator(), &"storage".into())?;
        Reflect::get(&manager, &"persist".into())?.dyn_into::<Function>()?.call0(&manager)
    };
    drop(ask());
}
