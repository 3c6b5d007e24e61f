//! The message loop that the workers share.
//!
//! A message in either direction is an array: a JSON string, then any blobs or a reply. A worker first posts an empty array to
//! say that it listens, and then handles one call at a time.

use futures_util::StreamExt;
use js_sys::{Array, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Runs `handle` on each call, in order.
pub fn serve<Call: DeserializeOwned>(mut handle: impl AsyncFnMut(Call, Vec<Blob>) + 'static) {
    let (sender, mut calls) = futures_channel::mpsc::unbounded::<Array>();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        drop(sender.unbounded_send(event.data().unchecked_into()))
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    scope().post_message(&Array::new()).expect_throw("an empty array can be posted");
    spawn_local(async move {
        while let Some(message) = calls.next().await {
            let call = serde_json::from_str(&message.get(0).as_string().unwrap_or_default())
                .expect_throw("the page is from the same build");
            handle(call, message.iter().skip(1).map(JsCast::unchecked_into).collect()).await;
        }
    });
}

/// Posts a message, with these beside it.
pub fn post(message: &impl Serialize, beside: &[JsValue]) {
    let parts: Array = beside.iter().collect();
    parts.unshift(&serde_json::to_string(message).expect_throw("messages have only string keys").into());
    scope().post_message(&parts).expect_throw("strings and blobs can be posted");
}

pub fn blob_of(text: &str) -> JsValue {
    Blob::new_with_str_sequence(&Array::of1(&text.into())).expect_throw("a string makes a blob").into()
}

pub async fn bytes_of(blob: &Blob) -> Result<Vec<u8>, String> {
    let buffer = JsFuture::from(blob.array_buffer())
        .await
        .map_err(|_| "the browser could not read it; open the file again".to_owned())?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

/// One of the site's own files.
pub async fn fetch(path: &str) -> Result<Vec<u8>, String> {
    let offline =
        |_| "This needs data that has not been downloaded yet. Connect to the internet and try again.".to_owned();
    let response = gloo_net::http::Request::get(path).send().await.map_err(offline)?;
    if !response.ok() {
        let status = response.status();
        return Err(format!(
            "The site did not send {path} (status {status}). It may have been updated: reload the page."
        ));
    }
    response.binary().await.map_err(offline)
}
