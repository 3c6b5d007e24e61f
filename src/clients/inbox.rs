//! A class's inbox on a relay. Students need only their link, and the teacher has the key.

use classroom::protocol::{Codes, HandIn, KEY_HEADER, Showing, class_route, codes_route, showing_route};
use gloo_net::http::{Method, RequestBuilder};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::relay::{exchange, read, with_timeout};
use crate::address::absolute;
use crate::route::Inbox;
use crate::saved::classes::Collection;

const TIMEOUT_MS: u32 = 15_000;
/// A bad code, a wrong key, a class that is gone, and one that is full.
const FINAL: [u16; 4] = [400, 403, 404, 409];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Undelivered {
    pub cause: String,
    /// Whether asking again would change nothing.
    pub is_final: bool,
}

/// The relay that the site's owner named, with a slash at its end.
pub fn sites_own_relay() -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Settings {
        relay: Option<String>,
    }
    let settings = leptos::prelude::document().document_element()?.get_attribute("data-config")?;
    let address = crate::json::parse::<Settings>(&settings)?.relay.filter(|address| !address.is_empty())?;
    Some(format!("{}/", absolute(&address).trim_end_matches('/')))
}

fn address_of(inbox: &Inbox) -> Option<String> {
    inbox.relay.clone().or_else(sites_own_relay)
}

/// The relay's host, for telling people where their answers go.
pub fn host_of(inbox: &Inbox) -> String {
    address_of(inbox).and_then(|address| web_sys::Url::new(&address).ok()).map(|url| url.host()).unwrap_or_default()
}

async fn call<T: DeserializeOwned>(
    inbox: &Inbox,
    (method, route): (Method, String),
    key: Option<&str>,
    body: Option<String>,
) -> Result<T, Undelivered> {
    let failed = |cause: String, is_final| Undelivered { cause, is_final };
    let address = address_of(inbox).ok_or_else(|| failed("This site has no relay.".to_owned(), true))?;
    let mut request = with_timeout(RequestBuilder::new(&format!("{address}{route}")).method(method), TIMEOUT_MS);
    if let Some(key) = key {
        request = request.header(KEY_HEADER, key);
    }
    let request = match body {
        Some(json) => request.header("Content-Type", "application/json").body(json),
        None => request.build(),
    };
    match exchange(request).await {
        Ok(text) => read(&text).map_err(|cause| failed(cause, false)),
        Err(failure) => Err(failed(failure.message, failure.status.is_some_and(|status| FINAL.contains(&status)))),
    }
}

pub async fn hand_in(inbox: &Inbox, code: &str) -> Result<(), Undelivered> {
    let body = crate::json::print(&HandIn::new(code.to_owned()));
    call::<IgnoredAny>(inbox, (Method::POST, codes_route(&inbox.id)), None, Some(body)).await.map(drop)
}

/// The pair on the projector, if the class is voting on one.
pub async fn showing(inbox: &Inbox) -> Result<Option<usize>, Undelivered> {
    let showing: Showing = call(inbox, (Method::GET, showing_route(&inbox.id)), None, None).await?;
    Ok(showing.item.map(usize::from))
}

pub async fn show(Collection { inbox, key, .. }: &Collection, item: Option<usize>) -> Result<(), Undelivered> {
    let body = crate::json::print(&Showing::new(item.and_then(|item| item.try_into().ok())));
    call::<IgnoredAny>(inbox, (Method::PUT, showing_route(&inbox.id)), Some(key), Some(body)).await.map(drop)
}

pub async fn new_codes(Collection { inbox, key, fetched, .. }: &Collection) -> Result<Codes, Undelivered> {
    call(inbox, (Method::GET, format!("{}?after={fetched}", codes_route(&inbox.id))), Some(key), None).await
}

pub async fn delete(Collection { inbox, key, .. }: &Collection) -> Result<(), Undelivered> {
    call::<IgnoredAny>(inbox, (Method::DELETE, class_route(&inbox.id)), Some(key), None).await.map(drop)
}
