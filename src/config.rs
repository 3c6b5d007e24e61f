//! What a site's owner sets in `config.json`. The start-up script fetches it, and applies the title and the logo.

use leptos::prelude::document;
use serde::Deserialize;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Config {
    pub relay: Option<String>,
    /// A folder or mirror that holds each browser model's files under its id.
    pub models: Option<String>,
    /// Where other devices find this site, as `sesamoid serve` tells its own computer's browser.
    pub addresses: Vec<String>,
}

impl Config {
    pub fn read() -> Self {
        let settings = document().document_element().and_then(|root| root.get_attribute("data-config"));
        settings.and_then(|json| crate::json::parse(&json)).unwrap_or_default()
    }
}
