//! Addresses within the site.

use leptos::prelude::{document, window};

use crate::config::Config;

/// A whole address for a link within the site.
pub fn absolute(href: &str) -> String {
    let top = document().base_uri().ok().flatten().unwrap_or_default();
    web_sys::Url::new_with_base(href, &top).map_or_else(|_| href.to_owned(), |url| url.href())
}

/// The link that the page shows. A real page has one of its own, until a choice in it makes another.
pub fn current_link() -> String {
    let hash = window().location().hash().unwrap_or_default();
    let own = document().document_element().and_then(|root| root.get_attribute("data-link"));
    own.filter(|_| !hash.starts_with("#/")).unwrap_or(hash)
}

/// This very page under another link. A bare link would lead from a real page to the top of the site.
pub fn here_with(link: &str) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}{link}", here.split('#').next().unwrap_or_default())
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
