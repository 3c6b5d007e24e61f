//! Keeps a model's files in Cache Storage.

use induction::protocol::browser_model::{ModelFile, OfferedModel};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Cache, CacheStorage, Response};

use super::blobs::Blobs;
use super::failure::NotKept;
use super::scope;

/// The same for every mirror, so that a change of mirror costs no download.
fn key(file: &ModelFile) -> String {
    format!("{}/sesamoid-model/{}", scope().origin(), file.name)
}

fn caches() -> Result<CacheStorage, JsValue> {
    // Outside a secure context it is undefined.
    Some(scope().caches()?).filter(|caches| !caches.is_undefined()).ok_or(JsValue::UNDEFINED)
}

async fn open(model: &OfferedModel) -> Result<Cache, JsValue> {
    Ok(JsFuture::from(caches()?.open(&model.cache_name())).await?.unchecked_into())
}

/// The kept copy of a file, not yet verified.
pub async fn find(model: &OfferedModel, file: &ModelFile) -> Option<Blob> {
    // Opening would create the cache, and the page would list it as a kept model.
    JsFuture::from(caches().ok()?.has(&model.cache_name())).await.ok().filter(JsValue::is_truthy)?;
    let found = JsFuture::from(open(model).await.ok()?.match_with_str(&key(file))).await.ok()?;
    JsFuture::from(found.dyn_into::<Response>().ok()?.blob().ok()?).await.ok()?.dyn_into().ok()
}

/// Keeps all of the files, or else none.
pub async fn keep(model: &OfferedModel, blobs: &Blobs) -> Result<(), NotKept> {
    let outcome = put(model, blobs).await;
    if outcome.is_err() {
        remove(model).await;
    }
    Ok(outcome?)
}

async fn put(model: &OfferedModel, blobs: &Blobs) -> Result<(), JsValue> {
    let cache = open(model).await?;
    for file in &model.files {
        let response = Response::new_with_opt_blob(blobs.0.get(&file.name))?;
        JsFuture::from(cache.put_with_str(&key(file), &response)).await?;
    }
    Ok(())
}

pub async fn remove(model: &OfferedModel) {
    if let Ok(caches) = caches() {
        // Whatever stays behind is verified before it is used.
        let _ = JsFuture::from(caches.delete(&model.cache_name())).await;
    }
}
