//! The worker that reads users' files. The files go no further than that.

use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::JsCast;
use web_sys::Blob;
use workbench::protocol::{ImportCall, ImportPosted};

use super::worker::{Worker, json, parsed};

thread_local! {
    static IMPORTER: Rc<Worker> = Worker::new("worker-import");
}

/// The worker's last message, with the blobs beside it.
pub async fn call(
    call: &ImportCall,
    blobs: &[Blob],
    on_progress: &dyn Fn(usize, usize),
) -> Result<(ImportPosted, Vec<Blob>), String> {
    let worker = IMPORTER.with(Rc::clone);
    let mut turn = worker.turn().await;
    let message: Array = blobs.iter().collect();
    message.unshift(&json(call));
    turn.send(&message).await?;
    loop {
        let parts: Array = turn.receive().await?.unchecked_into();
        match parsed(&parts.get(0).as_string().unwrap_or_default())? {
            ImportPosted::Progress { done, total } => on_progress(done, total),
            last => return Ok((last, parts.iter().skip(1).map(JsCast::unchecked_into).collect())),
        }
    }
}

/// Stops the reading under way, and gives back the memory that large files took.
pub fn cancel() {
    IMPORTER.with(|worker| worker.stop());
}
