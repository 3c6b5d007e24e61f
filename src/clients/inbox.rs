//! A class's place on a relay. Students need only their link, and the teacher has the key.

use classroom::class::{Collection, Showing};
use classroom::protocol::{
    Changes, Described, HandIn, Inbox, KEY_HEADER, News, Progress, Receipt, changes_route, class_route, codes_route,
    progress_route, showing_route,
};
use gloo_net::http::{Method, RequestBuilder};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::relay::{exchange, read, with_timeout};
use crate::address::absolute;
use crate::config::Config;
use crate::json::print;

const TIMEOUT_MS: u32 = 8_000;
/// A phone must soon know that it has lost touch.
const POLL_TIMEOUT_MS: u32 = 4_000;
pub const NOT_FOUND: u16 = 404;
pub const CONFLICT: u16 = 409;
const UPGRADE_REQUIRED: u16 = 426;
/// A bad code, a class that is gone, and a student who was removed. All else may pass.
const FINAL: [u16; 3] = [400, NOT_FOUND, 410];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Undelivered {
    pub cause: String,
    /// The status of the relay's own refusal. A proxy's or a filter's says nothing of the class.
    pub refusal: Option<u16>,
}

impl Undelivered {
    /// Whether asking again would change nothing.
    pub fn is_final(&self) -> bool {
        self.refusal.is_some_and(|status| FINAL.contains(&status))
    }
}

#[derive(Deserialize)]
struct Done {}

/// The relay that the site's owner named, with a slash at its end.
pub fn sites_own_relay() -> Option<String> {
    let address = Config::read().relay.filter(|address| !address.is_empty())?;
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
    let failed = |cause: String| Undelivered { cause, refusal: None };
    let address = address_of(inbox).ok_or_else(|| failed("This site names no relay at present.".to_owned()))?;
    let timeout = if key.is_none() && body.is_none() { POLL_TIMEOUT_MS } else { TIMEOUT_MS };
    let mut request = with_timeout(RequestBuilder::new(&format!("{address}{route}")).method(method), timeout);
    if let Some(key) = key {
        request = request.header(KEY_HEADER, key);
    }
    let request = match body {
        Some(json) => request.header("Content-Type", "application/json").body(json),
        None => request.build(),
    };
    match exchange(request).await {
        Ok(text) => read(&text).map_err(failed),
        Err(failure) => Err(Undelivered { cause: failure.message, refusal: failure.refusal }),
    }
}

pub async fn hand_in(inbox: &Inbox, code: &str) -> Result<(), Undelivered> {
    let body = print(&HandIn { code: code.to_owned() });
    call::<Done>(inbox, (Method::POST, codes_route(&inbox.id)), None, Some(body)).await.map(drop)
}

pub async fn send_progress(inbox: &Inbox, progress: &Progress) -> Result<Receipt, Undelivered> {
    call(inbox, (Method::POST, progress_route(&inbox.id)), None, Some(print(progress))).await
}

pub async fn showing(inbox: &Inbox) -> Result<Showing, Undelivered> {
    call(inbox, (Method::GET, showing_route(&inbox.id)), None, None).await
}

pub async fn describe(inbox: &Inbox, key: &str) -> Result<Described, Undelivered> {
    call(inbox, (Method::GET, class_route(&inbox.id)), Some(key), None).await
}

pub async fn send_changes(inbox: &Inbox, key: &str, changes: &Changes) -> Result<News, Undelivered> {
    let reply = call(inbox, (Method::POST, changes_route(&inbox.id)), Some(key), Some(print(changes))).await;
    // A relay that lacks only the route still has the class, and its key must not be given up.
    if matches!(reply, Err(Undelivered { refusal: Some(NOT_FOUND), .. })) {
        showing(inbox).await?;
        let cause = "The relay is older than this site. The answers wait there until its operator upgrades it.";
        return Err(Undelivered { cause: cause.to_owned(), refusal: Some(UPGRADE_REQUIRED) });
    }
    reply
}

/// The relay refuses if it has anything that this copy has not read.
pub async fn delete(Collection { inbox, key, fetched, .. }: &Collection) -> Result<(), Undelivered> {
    let route = format!("{}?after={fetched}", class_route(&inbox.id));
    call::<Done>(inbox, (Method::DELETE, route), Some(key), None).await.map(drop)
}
