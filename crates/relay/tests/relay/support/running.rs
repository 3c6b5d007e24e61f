//! A relay in the test's own process.

use std::sync::Arc;

use axum::Router;
use axum::routing::get;
use clap::Parser;
use induction::protocol::relay::{AnswersReply, ErrorReply, Listing};
use relay::{ServeOptions, Server};
use reqwest::{Client, RequestBuilder, Response};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::mock::Mock;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    options: ServeOptions,
}

/// The options that these flags give, on a free port.
pub fn options(flags: &str) -> ServeOptions {
    let options = Flags::parse_from(["serve"].into_iter().chain(flags.split_whitespace())).options;
    let class_token = options.class_token.clone().filter(|_| flags.contains("--class-token"));
    ServeOptions { port: options.port.or(Some(0)), class_token, ..options }
}

pub struct Relay {
    pub url: String,
    pub client: Client,
    pub folder: Arc<TempDir>,
    options: ServeOptions,
    stop: oneshot::Sender<()>,
    running: JoinHandle<()>,
}

impl Relay {
    pub async fn start(options: ServeOptions) -> Self {
        Self::start_in(Arc::new(TempDir::new().unwrap()), options).await
    }

    /// Offers the mock as the language model `mock`.
    pub async fn before(mock: &Mock, flags: &str) -> Self {
        Self::start(ServeOptions { language_specs: vec![super::service(&mock.url)], ..options(flags) }).await
    }

    pub async fn start_in(folder: Arc<TempDir>, options: ServeOptions) -> Self {
        let site = Router::new().route("/", get(async || "Mice have sesamoid bones. ".repeat(100)));
        let server =
            Server::bind(ServeOptions { cache: Some(folder.path().into()), ..options.clone() }, site).await.unwrap();
        let (stop, stopped) = oneshot::channel();
        let url = server.url();
        let running = tokio::spawn(server.run(async { stopped.await.unwrap_or_default() }));
        Self { url, client: Client::builder().no_proxy().build().unwrap(), folder, options, stop, running }
    }

    pub async fn stop(self) {
        drop(self.stop);
        self.running.await.unwrap();
    }

    /// Stops, and starts again with the same cache.
    pub async fn restart(self) -> Self {
        let (folder, options) = (self.folder.clone(), self.options.clone());
        self.stop().await;
        Self::start_in(folder, options).await
    }

    /// The same, for a relay that something else holds. The new one starts before the old one has stopped.
    pub async fn restart_in_place(&mut self) {
        let next = Self::start_in(self.folder.clone(), self.options.clone()).await;
        std::mem::replace(self, next).stop().await;
    }

    pub fn get(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url))
    }

    pub fn post(&self, route: &str) -> RequestBuilder {
        self.client.post(format!("{}api/v1/{route}", self.url))
    }

    /// A request about "dogs, therefore this", for each of these.
    pub fn ask(&self, conclusions: &[&str]) -> RequestBuilder {
        self.post("answers").json(&answers_body(conclusions))
    }

    pub async fn status_of(&self, conclusions: &[&str]) -> u16 {
        self.ask(conclusions).send().await.unwrap().status().as_u16()
    }

    pub async fn answers(&self, body: Value) -> AnswersReply {
        let text = self.post("answers").json(&body).send().await.unwrap().text().await.unwrap();
        serde_json::from_str(&text).unwrap_or_else(|_| panic!("{text} holds no answers"))
    }

    pub async fn listing(&self) -> Listing {
        self.get("api/v1/models").send().await.unwrap().json().await.unwrap()
    }
}

pub fn answers_body(conclusions: &[&str]) -> Value {
    let arguments: Vec<Value> =
        conclusions.iter().map(|word| json!({"premises": ["dog"], "conclusion": word})).collect();
    json!({"arguments": arguments})
}

/// The message of a reply that must be an `ErrorReply` with this status.
pub async fn refusal(response: reqwest::Result<Response>, status: u16) -> String {
    let response = response.unwrap();
    let (actual, text) = (response.status(), response.text().await.unwrap());
    assert_eq!(actual, status, "{text}");
    serde_json::from_str::<ErrorReply>(&text).unwrap_or_else(|_| panic!("{text} is no ErrorReply")).error
}
