//! The Sesamoid site. It computes no science: it keeps the page's state in the URL, and asks workers for results.

pub mod attempt;
pub mod chat;
mod json;
pub mod prefill;
pub mod route;
pub mod saved;
mod table1;

#[cfg(target_arch = "wasm32")]
mod address;
#[cfg(target_arch = "wasm32")]
mod app;
#[cfg(target_arch = "wasm32")]
mod clients;
#[cfg(target_arch = "wasm32")]
mod components;
#[cfg(target_arch = "wasm32")]
mod config;
#[cfg(target_arch = "wasm32")]
mod notices;
#[cfg(target_arch = "wasm32")]
mod pages;
#[cfg(target_arch = "wasm32")]
mod signals;

#[cfg(target_arch = "wasm32")]
pub use pages::downloads::{mount_every_page, mount_figures, mount_lab, mount_playground};
