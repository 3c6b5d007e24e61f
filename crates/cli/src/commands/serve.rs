//! `sesamoid serve`: the embedded site in front of the relay.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use axum::Router;
use axum::extract::State;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use relay::{ServeOptions, Server};
use serde_json::Value;

use crate::embedded::Site;

const NO_SITE: &str = "This program was built without the site, so it serves only the relay. To get the site, run ./run install \
                       in a checkout, or put the static site from ./run package on any host and name this relay in its config.json.";

/// Known once the relay has its port.
type Listening = Arc<OnceLock<SocketAddr>>;

pub fn run(options: ServeOptions) -> anyhow::Result<()> {
    // A log on a full disk must not stop the relay.
    tracing_subscriber::fmt().log_internal_errors(false).json().flatten_event(true).with_writer(std::io::stderr).init();
    crate::asking::block_on(async {
        let stopped = stop_signal().context("cannot listen for Ctrl-C")?;
        let listening = Listening::default();
        let server =
            Server::bind(options, Router::new().fallback(get(site_file)).with_state(listening.clone())).await?;
        let address = *listening.get_or_init(|| server.address());
        if Site::get("index.html").is_none() {
            say!("{NO_SITE}");
        }
        crate::output::print(&format!("Sesamoid is at {}\n", server.url()))?;
        for other in addresses_for_phones(address) {
            say!("Phones on the same network can reach it at {other}");
        }
        server.run(stopped).await;
        Ok(())
    })
}

/// Where other devices find a relay that listens on every network, the likeliest first. A laptop's addresses change.
fn addresses_for_phones(listening: SocketAddr) -> Vec<String> {
    if !listening.ip().is_unspecified() {
        return Vec::new();
    }
    let mut found: Vec<Ipv4Addr> = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        if let IpAddr::V4(address) = interface.ip()
            && !address.is_loopback()
            && !address.is_link_local()
        {
            found.push(address);
        }
    }
    // Containers' own networks are mostly under 172, and those of homes and hotspots under 192.
    found.sort_by_key(|address| (address.octets()[0] == 172, address.octets()[0] != 192));
    found.iter().map(|address| format!("http://{address}:{}/", listening.port())).collect()
}

fn is_from_this_computer(headers: &HeaderMap) -> bool {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
    host.is_some_and(|host| ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"].contains(&host.host()))
}

async fn site_file(State(listening): State<Listening>, uri: Uri, headers: HeaderMap) -> Response {
    let asked = uri.path().trim_start_matches('/');
    let path = &*if asked.is_empty() || asked.ends_with('/') { format!("{asked}index.html") } else { asked.to_owned() };
    let Some(file) = Site::get(path) else {
        return if path == "index.html" {
            Html(format!("<!doctype html><title>Sesamoid</title><p>{NO_SITE}</p>")).into_response()
        } else if Site::get(&format!("{path}/index.html")).is_some() {
            // The address is relative, since a proxy may serve the site under any path.
            Redirect::permanent(&format!("{}/", path.rsplit('/').next().unwrap_or_default())).into_response()
        } else {
            StatusCode::NOT_FOUND.into_response()
        };
    };
    let tag = format!(
        "\"{}\"",
        file.metadata.sha256_hash()[..12].iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    );
    // A build's own folder is named after its content, so nothing in it ever changes.
    let caching = if path.starts_with("app-") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let head = [
        (header::CONTENT_TYPE, file.metadata.mimetype().to_owned()),
        (header::CACHE_CONTROL, caching.to_owned()),
        (header::ETAG, tag.clone()),
    ];
    match path {
        "config.json" => (
            [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-cache")],
            with_own_relay(&file.data, listening.get().copied().filter(|_| is_from_this_computer(&headers))),
        )
            .into_response(),
        _ if headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag) => {
            (StatusCode::NOT_MODIFIED, head).into_response()
        }
        _ => (head, file.data).into_response(),
    }
}

/// The site's settings, pointing at this relay. Its own computer is also told the addresses to put in a QR code.
fn with_own_relay(config: &[u8], listening: Option<SocketAddr>) -> String {
    let mut settings: serde_json::Map<String, Value> = serde_json::from_slice(config).unwrap_or_default();
    settings.insert("relay".to_owned(), "./".into());
    if let Some(addresses) = listening.map(addresses_for_phones).filter(|addresses| !addresses.is_empty()) {
        settings.insert("addresses".to_owned(), addresses.into());
    }
    Value::from(settings).to_string()
}

/// Listens from now on, so that a signal sent as soon as the address is printed still ends the server in good order.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
