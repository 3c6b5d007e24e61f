//! Addresses within the site.

use leptos::prelude::{document, window};

use crate::config::Config;

/// A whole address for a link within the site.
pub fn absolute(href: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    web_sys::Url::new_with_base(href, &here).map_or_else(|_| href.to_owned(), |url| url.href())
}

/// The address of a file that belongs to this build of the site.
pub fn asset(name: &str) -> String {
    let folder = document().document_element().and_then(|root| root.get_attribute("data-assets"));
    format!("{}{name}", folder.unwrap_or_default())
}

fn hostname(address: &str) -> String {
    web_sys::Url::new(address).map(|url| url.hostname()).unwrap_or_default()
}

/// Whether only this computer can reach it.
pub fn is_loopback(address: &str) -> bool {
    matches!(hostname(address).as_str(), "localhost" | "127.0.0.1" | "0.0.0.0" | "[::1]")
}

/// Where other devices find this site, the likeliest first.
pub fn site_addresses() -> Vec<String> {
    let (here, told) = (absolute("#").trim_end_matches('#').to_owned(), Config::read().addresses);
    if is_loopback(&here) && !told.is_empty() { told } else { vec![here] }
}

/// A whole address for a link within the site, to be opened on another device.
pub fn shareable(href: &str) -> String {
    format!("{}{href}", site_addresses()[0])
}
