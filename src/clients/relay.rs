//! The relay, if the site's owner or the visitor has named one.

use gloo_net::http::{Request, RequestBuilder};
use gloo_timers::future::TimeoutFuture;
use induction::protocol::relay::{
    ErrorReply, ListedModel, Listing, MODELS_ROUTE, ModelState, Permissions, TOKEN_ROUTE,
};
use js_sys::{Date, Math};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use web_sys::AbortSignal;

use super::storage;
use crate::address::absolute;
use crate::saved::RelayChoice;
use crate::signals::change;

const STORAGE_KEY: &str = "sesamoid:relay";
const LISTING_TIMEOUT_MS: u32 = 8_000;
/// A little longer than the relay's own deadline, so that its message comes first.
const ANSWER_TIMEOUT_MS: u32 = 130_000;
const POLL_MS: u32 = 600;
const LOST_POLL_MS: u32 = 5_000;
/// A relay that asks for a longer wait is not waited for.
const MAX_WAIT_SECONDS: u32 = 90;
/// How long after its first try a request may still be sent again.
const PATIENCE_MS: f64 = 180_000.0;
const COUNTDOWN_MS: u32 = 250;
const UNAUTHORISED: u16 = 401;

#[derive(Debug, Clone, PartialEq)]
pub enum Connection {
    Absent,
    Connecting,
    Ready(Listing, Permissions),
    Failed(String),
}

/// What the relay last made of the visitor's class token.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Untried,
    Accepted,
    Refused,
}

#[derive(Clone, Copy)]
pub struct Relay {
    pub connection: RwSignal<Connection>,
    pub choice: RwSignal<RelayChoice>,
    pub token: RwSignal<Token>,
    /// It has stopped answering since it was reached. Its models stay listed, so that they can be tried again.
    pub is_lost: RwSignal<bool>,
    /// Seconds until the requests that a busy relay put off are sent again; 0 if there are none.
    pub retry_in: RwSignal<u32>,
    retry_at: StoredValue<f64>,
    /// The site's own, from `config.json`.
    configured: StoredValue<Option<String>>,
    waiting: StoredValue<usize>,
    is_polling: StoredValue<bool>,
    /// Counts the calls to `connect`, of which only the latest goes on.
    attempt: StoredValue<u32>,
}

pub(super) struct Failure {
    pub message: String,
    /// The status, if the reply was the relay's own and not a proxy's or a filter's.
    pub refusal: Option<u16>,
    retry_after_seconds: Option<u32>,
}

/// The address with a slash at its end, if a page may call it: by HTTPS, or on this computer.
pub fn checked_address(text: &str) -> Result<String, String> {
    let url = web_sys::Url::new(text.trim())
        .map_err(|_| "Enter the whole address, such as https://relay.example.edu/".to_owned())?;
    let is_loopback = matches!(url.hostname().as_str(), "localhost" | "127.0.0.1");
    if url.protocol() != "https:" && !(url.protocol() == "http:" && is_loopback) {
        return Err("A relay needs an https:// address, unless it runs on this computer.".to_owned());
    }
    Ok(format!("{}{}/", url.origin(), url.pathname().trim_end_matches('/')))
}

impl Relay {
    pub fn start(configured: Option<String>) -> Self {
        let configured = configured
            .filter(|address| !address.is_empty())
            .map(|address| format!("{}/", absolute(&address).trim_end_matches('/')));
        let relay = Self {
            connection: RwSignal::new(Connection::Absent),
            choice: RwSignal::new(storage::load(STORAGE_KEY).unwrap_or_default()),
            token: RwSignal::new(Token::Untried),
            is_lost: RwSignal::new(false),
            retry_in: RwSignal::new(0),
            retry_at: StoredValue::new(0.0),
            configured: StoredValue::new(configured),
            waiting: StoredValue::new(0),
            is_polling: StoredValue::new(false),
            attempt: StoredValue::new(0),
        };
        relay.connect();
        relay
    }

    pub fn address(self) -> Option<String> {
        self.choice.with_untracked(|choice| choice.address.clone()).or_else(|| self.configured.get_value())
    }

    /// False if the browser would not remember it.
    #[must_use]
    pub fn choose(self, choice: RelayChoice) -> bool {
        let (is_saved, before) = (storage::save(STORAGE_KEY, &choice), self.address());
        self.choice.set(choice);
        self.token.set(Token::Untried);
        if self.address() == before && self.connection.with_untracked(|known| matches!(known, Connection::Ready(..))) {
            spawn_local(self.try_token());
        } else {
            self.connect();
        }
        is_saved
    }

    /// Keeps trying until it is reached, since a permission may yet be given or the relay started.
    pub fn connect(self) {
        self.is_lost.set(false);
        self.attempt.update_value(|number| *number += 1);
        if self.address().is_none() {
            return self.connection.set(Connection::Absent);
        }
        self.connection.set(Connection::Connecting);
        let attempt = self.attempt.get_value();
        spawn_local(async move {
            loop {
                match self.listing().await {
                    _ if self.attempt.try_get_value() != Some(attempt) => return,
                    Ok(connection) => break self.connection.set(connection),
                    Err(cause) => change(self.connection, Connection::Failed(cause)),
                }
                TimeoutFuture::new(LOST_POLL_MS).await;
            }
            if self.is_loading() {
                spawn_local(self.poll());
            }
            self.try_token().await;
        });
    }

    pub fn needs_token(self) -> bool {
        self.connection.with(|connection| matches!(connection, Connection::Ready(listing, _) if listing.needs_token))
    }

    async fn try_token(self) {
        if untrack(|| self.needs_token() && self.choice.with(|choice| !choice.token.is_empty())) {
            // The verdict lands in `token`.
            drop(self.post::<IgnoredAny>(TOKEN_ROUTE, &()).await);
        }
    }

    fn is_loading(self) -> bool {
        let is_loading =
            |model: &ListedModel| matches!(model.state, ModelState::Downloading { .. } | ModelState::Loading);
        untrack(|| self.models()).iter().any(is_loading)
    }

    /// What the relay says of a model, if it offers it.
    pub fn model(self, name: &str) -> Option<ListedModel> {
        self.models().into_iter().find(|model| model.name == name)
    }

    pub fn models(self) -> Vec<ListedModel> {
        self.connection.with(|connection| {
            if let Connection::Ready(listing, _) = connection { listing.models.clone() } else { Vec::new() }
        })
    }

    pub fn max_batch(self) -> usize {
        self.connection.with_untracked(|connection| {
            if let Connection::Ready(listing, _) = connection { listing.max_batch.max(1) } else { 1 }
        })
    }

    pub fn takes_own_data(self) -> bool {
        self.connection.with(|connection| matches!(connection, Connection::Ready(_, allowed) if allowed.own_data))
    }

    async fn listing(self) -> Result<Connection, String> {
        let request = with_timeout(
            Request::get(&format!("{}{MODELS_ROUTE}", self.address().unwrap_or_default())),
            LISTING_TIMEOUT_MS,
        )
        .build();
        let body = send(request).await?;
        Ok(Connection::Ready(read(&body)?, read(&body)?))
    }

    pub async fn post<T: DeserializeOwned>(self, route: &str, body: &impl Serialize) -> Result<T, String> {
        self.post_while(route, body, &|| true).await
    }

    /// If the relay is busy, this sends again when it says to, for as long as the reply is wanted.
    pub async fn post_while<T: DeserializeOwned>(
        self,
        route: &str,
        body: &impl Serialize,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<T, String> {
        self.waiting.update_value(|count| *count += 1);
        spawn_local(self.poll());
        let reply = self.persist(route, &crate::json::print(body), is_wanted).await;
        self.waiting.update_value(|count| *count -= 1);
        read(&reply?)
    }

    async fn persist(self, route: &str, body: &str, is_wanted: &dyn Fn() -> bool) -> Result<String, String> {
        let (address, started) = (self.address(), Date::now());
        // What was meant for one relay must not go to another.
        let is_wanted = || is_wanted() && self.address() == address;
        loop {
            let failure = match self.post_once(route, body).await {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            let Some(seconds) = failure.retry_after_seconds else { return Err(failure.message) };
            if seconds > MAX_WAIT_SECONDS {
                return Err(format!("{} Try again in about {}.", failure.message, long_wait(seconds)));
            }
            if Date::now() - started > PATIENCE_MS || !self.count_down(seconds, &is_wanted).await {
                return Err(failure.message);
            }
        }
    }

    async fn post_once(self, route: &str, body: &str) -> Result<String, Failure> {
        let choice = self.choice.get_untracked();
        let mut request = Request::post(&format!("{}{route}", self.address().unwrap_or_default()))
            .header("Content-Type", "application/json");
        if !choice.token.is_empty() {
            request = request.header("Authorization", &format!("Bearer {}", choice.token));
        }
        let reply = exchange(with_timeout(request, ANSWER_TIMEOUT_MS).body(body)).await;
        if self.choice.get_untracked() == choice {
            match &reply {
                Ok(_) => {
                    change(self.token, Token::Accepted);
                    change(self.is_lost, false);
                }
                Err(Failure { refusal: Some(UNAUTHORISED), .. }) => change(self.token, Token::Refused),
                Err(_) => {}
            }
        }
        reply
    }

    /// False if the reply stopped being wanted meanwhile.
    async fn count_down(self, seconds: u32, is_wanted: &dyn Fn() -> bool) -> bool {
        // Up to half as long again, so that a class that was put off together does not come back together.
        let wait = f64::from(seconds.max(1)) * 1000.0 * (1.0 + Math::random() / 2.0);
        self.retry_at.update_value(|time| *time = time.max(Date::now() + wait));
        while is_wanted() && Date::now() < self.retry_at.get_value() {
            change(self.retry_in, ((self.retry_at.get_value() - Date::now()) / 1000.0).ceil() as u32);
            TimeoutFuture::new(COUNTDOWN_MS).await;
        }
        change(self.retry_in, 0);
        is_wanted()
    }

    /// Follows the listing while a request waits, a model loads or the relay is lost.
    async fn poll(self) {
        if self.is_polling.get_value() {
            return;
        }
        self.is_polling.set_value(true);
        loop {
            TimeoutFuture::new(if self.is_lost.get_untracked() { LOST_POLL_MS } else { POLL_MS }).await;
            let (address, was_waiting) = (self.address(), self.waiting.get_value() > 0);
            let listed = self.listing().await;
            if self.address() == address
                && self.connection.with_untracked(|known| matches!(known, Connection::Ready(..)))
            {
                change(self.is_lost, listed.is_err());
                listed.into_iter().for_each(|connection| change(self.connection, connection));
            }
            if !was_waiting && self.waiting.get_value() == 0 && !self.is_loading() && !self.is_lost.get_untracked() {
                return self.is_polling.set_value(false);
            }
        }
    }
}

fn long_wait(seconds: u32) -> String {
    match seconds.div_ceil(60) {
        minutes @ ..90 => format!("{minutes} minutes"),
        minutes => format!("{} hours", minutes.div_ceil(60)),
    }
}

pub(super) fn with_timeout(request: RequestBuilder, milliseconds: u32) -> RequestBuilder {
    request.abort_signal(Some(&AbortSignal::timeout_with_u32(milliseconds)))
}

/// Other browsers trust plain HTTP on loopback. WebKit counts it as mixed content.
fn is_blocked_by_safari(address: &str) -> bool {
    let agent = window().navigator().user_agent().unwrap_or_default();
    let is_webkit = agent.contains("AppleWebKit") && !agent.contains("Chrome/");
    is_webkit
        && address.starts_with("http:")
        && window().location().protocol().is_ok_and(|protocol| protocol == "https:")
}

/// A browser does not tell a page why a request failed, so this names each cause that is possible for the address.
fn why_silent(address: &str) -> String {
    if is_blocked_by_safari(address) {
        return "Safari does not let an https:// page reach a relay on this computer. Open the site at the relay's own address, or use another browser.".to_owned();
    }
    let mut causes =
        "The relay did not answer. It may be down or too slow, you may be offline, or a network filter may block it."
            .to_owned();
    let site = window().location().origin().unwrap_or_default();
    if !address.starts_with(&format!("{site}/")) {
        causes += &format!(" It may lack “--allow-origin {site}”.");
        causes += " If it is on this computer or your own network, your browser may need your permission to reach it: look for “local network” in this site's settings.";
    }
    causes
}

async fn send(request: Result<Request, gloo_net::Error>) -> Result<String, String> {
    exchange(request).await.map_err(|failure| failure.message)
}

pub(super) async fn exchange(request: Result<Request, gloo_net::Error>) -> Result<String, Failure> {
    let cause = why_silent(&request.as_ref().map(Request::url).unwrap_or_default());
    let silent = |_| Failure { message: cause.clone(), refusal: None, retry_after_seconds: None };
    let response = request.map_err(silent)?.send().await.map_err(silent)?;
    let text = response.text().await.map_err(silent)?;
    if response.ok() {
        return Ok(text);
    }
    let reply = read::<ErrorReply>(&text).ok();
    let message = match (&reply, response.status()) {
        (Some(reply), _) => format!("The relay says: {}", reply.error),
        (None, status @ 500..) => format!("The relay failed with status {status}."),
        (None, status) => {
            format!(
                "Something other than the relay answered, with status {status}. A network filter or a Wi-Fi sign-in page may be in the way."
            )
        }
    };
    let retry_after_seconds = response.headers().get("Retry-After").and_then(|seconds| seconds.parse().ok());
    Err(Failure { message, refusal: reply.map(|_| response.status()), retry_after_seconds })
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    crate::json::parse(text).ok_or_else(|| "That address answered, but not as a Sesamoid relay does.".to_owned())
}
