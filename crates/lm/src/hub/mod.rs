//! Models from a folder or from the Hugging Face hub.
//!
//! The client is our own because `hf-hub` waits for ever on a download that stalls, and cannot resume one.

mod checksums;
mod download;
mod folder;
mod remote;
mod settings;

use std::path::Path;
use std::sync::Arc;

use crate::Error;
use crate::files::{CHAT_TEMPLATE, GENERATION_CONFIG, MODULES, POOLING_CONFIG, TOKENIZER_CONFIG, WEIGHTS_INDEX};
pub use folder::ModelFolder;

/// The files that change a model's answers, but that not every model has.
const OPTIONAL_FILES: [&str; 6] =
    [TOKENIZER_CONFIG, CHAT_TEMPLATE, GENERATION_CONFIG, MODULES, POOLING_CONFIG, WEIGHTS_INDEX];

/// How far the download of one file has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Progress {
    pub file: String,
    pub done_bytes: u64,
    pub total_bytes: u64,
}

/// Opens the folder of that name if there is one, and otherwise the model of that id on the hub.
///
/// Downloads go to the standard Hugging Face cache. A model that is already there is used as it is, without the network.
/// A download that was cut off is resumed.
pub fn fetch(id_or_folder: &str, on_progress: impl Fn(Progress) + Send + Sync + 'static) -> Result<ModelFolder, Error> {
    if Path::new(id_or_folder).is_dir() {
        return ModelFolder::open(id_or_folder);
    }
    let variable = |name: &str| std::env::var(name).ok();
    let download = || download::fetch(variable, id_or_folder, Arc::new(on_progress));
    // On a thread of its own, since the caller's may be running another async runtime.
    std::thread::scope(|scope| scope.spawn(download).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
