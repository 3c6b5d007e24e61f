//! What the workers share.

mod answering;
mod messages;

pub use self::answering::serve_workbench;
pub use self::messages::{blob_of, bytes_of, fetch, post, serve};
