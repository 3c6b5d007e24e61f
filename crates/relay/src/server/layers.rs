//! What happens around every request.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Router};
use classroom::protocol::CLASSES_ROUTE;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, DefaultPredicate, Predicate};

use super::Relay;
use super::listener::Peer;
use super::refusal::Refusal;

const WAIT_AFTER_DEADLINE: Duration = Duration::from_secs(5);
/// Higher levels save little more, and a whole class loads the page at once.
const GZIP_LEVEL: i32 = 3;
/// A reply that fits in one packet, as a single answer does, arrives no sooner compressed.
const PACKET_BYTES: u16 = 1_400;

/// The layers that the API and the site share.
pub(super) fn around_everything(router: Router, relay: &Arc<Relay>) -> Router {
    let failed =
        |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "The relay failed. Its log says why.").into_response();
    let worthwhile = DefaultPredicate::new().and(SizeAbove::new(PACKET_BYTES));
    router
        .layer(CatchPanicLayer::custom(failed))
        .layer(from_fn_with_state(relay.clone(), check_host))
        .layer(from_fn(log))
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(GZIP_LEVEL)).compress_when(worthwhile))
}

/// Lets a request for a model in, before its body is read.
pub(super) async fn admit(
    State(relay): State<Arc<Relay>>,
    Extension(Peer(peer)): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    relay.access.check_origin(request.headers())?;
    let client = relay.clients.identify(peer, request.headers());
    // Charged first, so that the token cannot be guessed at speed.
    relay.questions.charge(client, 1)?;
    relay.access.check_token(request.headers())?;
    request.extensions_mut().insert(client);
    Ok(next.run(request).await)
}

/// Answers every request in time, whatever a model or a slow sender does.
pub(super) async fn keep_deadline(State(relay): State<Arc<Relay>>, request: Request, next: Next) -> Response {
    let late = |status, message| Refusal::new(status, message).retry_after(WAIT_AFTER_DEADLINE).into_response();
    let mut response = tokio::select! {
        response = next.run(request) => response,
        () = tokio::time::sleep(relay.deadline) => {
            late(StatusCode::GATEWAY_TIMEOUT, "The model took too long. What it has answered is saved, so try again.")
        }
        () = relay.out_of_time.cancelled() => late(StatusCode::SERVICE_UNAVAILABLE, "The relay is shutting down."),
    };
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

async fn check_host(State(relay): State<Arc<Relay>>, request: Request, next: Next) -> Result<Response, Refusal> {
    relay.access.check_host(request.headers())?;
    Ok(next.run(request).await)
}

/// Logs the route's pattern and never the URL, the headers or the address, so that nothing a visitor sent is kept.
async fn log(request: Request, next: Next) -> Response {
    let (route, started) = (request.extensions().get::<MatchedPath>().cloned(), Instant::now());
    let response = next.run(request).await;
    let (route, status) = (route.as_ref().map_or("site", MatchedPath::as_str), response.status().as_u16());
    // The time of a line, beside the order of the codes, would tell who handed in which.
    if route.trim_start_matches('/').starts_with(CLASSES_ROUTE) {
        return response;
    }
    let milliseconds = started.elapsed().as_micros() as f64 / 1000.0;
    tracing::info!(route, status, milliseconds, "request");
    response
}
