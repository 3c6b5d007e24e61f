//! What can go wrong, in sentences for the visitor.

use wasm_bindgen::{JsCast, JsValue};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("The model could not be downloaded ({file}). Check your connection and try again.")]
    Unreachable { file: String },
    #[error("The model could not be downloaded: the server answered {status} for {file}.")]
    Refused { file: String, status: u16 },
    #[error("The download broke off part of the way through {file}. Check your connection and try again.")]
    BrokenOff { file: String },
    #[error("The server sent something other than the model's {file}, perhaps an error page. Nothing was kept.")]
    WrongFile { file: String },
    #[error("The download of {file} is damaged or incomplete: it failed its check. Nothing was kept. Try again.")]
    Damaged { file: String },
    #[error("This browser has too little memory or disk space to hold the download. Free some and try again.")]
    NoRoom,
    #[error("This browser has too little memory for the model. Close other tabs, or choose a smaller model.")]
    OutOfMemory,
    #[error(
        "The model crashed, most likely because this browser has too little memory. Close other tabs and try again."
    )]
    Crashed,
    #[error("The model failed: {0}.")]
    Model(lm::Error),
    #[error("No such model is loaded yet.")]
    NotLoaded,
    #[error("The page and its model are of different versions ({0}). Reload the page.")]
    Message(serde_json::Error),
}

impl From<lm::Error> for Failure {
    fn from(error: lm::Error) -> Self {
        if error == lm::Error::OutOfMemory { Self::OutOfMemory } else { Self::Model(error) }
    }
}

/// Why a model that runs could not be stored.
#[derive(Debug, thiserror::Error)]
pub enum NotKept {
    #[error("This browser's storage is full, so the model was not kept and will be downloaded again next time.")]
    Full,
    #[error("This browser would not store the model, as may happen in a private window. It will be downloaded again.")]
    Blocked,
}

impl From<JsValue> for NotKept {
    fn from(error: JsValue) -> Self {
        if error_name(&error) == "QuotaExceededError" { Self::Full } else { Self::Blocked }
    }
}

pub fn error_name(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| "unknown error".to_owned(), |error| error.name().into())
}
