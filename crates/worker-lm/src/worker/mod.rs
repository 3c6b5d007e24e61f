//! Takes the page's messages one at a time, and replies to each.

mod blob_writer;
mod blobs;
mod download;
mod failure;
mod gather;
mod models;
mod storage;
mod verify;

use induction::protocol::browser_model::FromWorker;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use failure::Failure;
use models::Models;

pub fn start() {
    report_crashes();
    let (sender, mut inbox) = futures_channel::mpsc::unbounded();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        sender.unbounded_send(event.data().as_string().unwrap_or_default()).expect("the inbox is never closed");
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    wasm_bindgen_futures::spawn_local(async move {
        let mut models = Models::default();
        while let Ok(text) = inbox.recv().await {
            let reply = match serde_json::from_str(&text) {
                Ok(message) => models.handle(message).await,
                Err(error) => Err(Failure::Message(error)),
            };
            post(&reply.unwrap_or_else(|failure| FromWorker::Failed(failure.to_string())));
        }
    });
    post(&FromWorker::Started);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn encode(message: &FromWorker) -> JsValue {
    serde_json::to_string(message).expect("messages are plain data").into()
}

fn post(message: &FromWorker) {
    scope().post_message(&encode(message)).expect("a string can always be posted");
}

/// Running out of memory can halt wasm for good, so the last word is left to a function that needs none of it.
fn report_crashes() {
    let scope = scope();
    let post_message = js_sys::Reflect::get(&scope, &"postMessage".into()).expect("a worker can post messages");
    let message = encode(&FromWorker::Failed(Failure::Crashed.to_string()));
    let report = post_message.unchecked_into::<js_sys::Function>().bind1(&scope, &message);
    for event in ["error", "unhandledrejection"] {
        scope.add_event_listener_with_callback(event, report.unchecked_ref()).expect("a worker takes listeners");
    }
}
