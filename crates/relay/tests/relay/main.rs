//! The back ends and the relay, against mock services, real models and real servers, all on loopback.
//!
//! The tests that need `llama-server`, `ollama` or `nginx` on `PATH` are ignored; add `-- --include-ignored` to run them.

#![allow(clippy::unwrap_used, reason = "a test's helper fails by panicking, as the test does")]

mod cache;
mod cache_limit;
mod class_file;
mod class_room;
mod classes;
mod connections;
mod continuations;
mod earlier_answers;
mod embeddings;
mod failures;
mod guards;
mod keys;
mod lecture;
mod llama_server;
mod local;
mod nginx;
mod ollama;
mod presets;
mod probabilities;
mod quirks;
mod replies;
mod respondents;
mod routes;
mod settings;
mod soak;
mod support;
