//! Asks language models, here or at a service, and never asks twice.
//!
//! A [`Backend`] joins a [`ModelSpec`] to a [`Cache`]. A [`Server`] offers back ends to visitors over HTTP.

mod backend;
mod cache;
mod clock;
mod cost;
mod error;
mod flags;
mod local;
mod memo;
mod method;
mod presets;
mod secret;
mod server;
mod service;
mod spec;

pub use backend::{Backend, Embeddings};
pub use cache::{Cache, CacheError};
pub use cost::Cost;
pub use error::Error;
pub use flags::ModelFlags;
pub use lm::hub::Progress;
pub use presets::ServiceName;
pub use secret::Secret;
pub use server::{ServeOptions, Server};
/// The parsers of services' replies, for fuzzing.
#[doc(hidden)]
pub use service::replies;
pub use spec::{Api, ModelSpec};
