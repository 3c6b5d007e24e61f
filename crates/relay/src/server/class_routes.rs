//! The routes by which a class hands in its codes, and its teacher reads them.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequestParts, Path, RawQuery, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use classroom::class::Showing;
use classroom::protocol::{
    CLASSES_ROUTE, Changes, Codes, Described, HandIn, KEY_HEADER, News, Opened, Progress, Receipt, changes_route,
    class_route, codes_route, progress_route, showing_route,
};
use serde_json::{Value, json};

use super::Relay;
use super::classes::{Classes, KeyHash, Visit};
use super::clients::Client;
use super::listener::Peer;
use super::refusal::Refusal;

pub(super) fn routes() -> Router<Arc<Relay>> {
    Router::new()
        .route(&format!("/{CLASSES_ROUTE}"), post(open))
        .route(&format!("/{}", class_route("{id}")), get(describe).delete(remove))
        .route(&format!("/{}", changes_route("{id}")), post(exchange))
        .route(&format!("/{}", progress_route("{id}")), post(take_progress))
        .route(&format!("/{}", codes_route("{id}")), get(codes).post(hand_in))
        .route(&format!("/{}", showing_route("{id}")), get(showing).put(show))
}

impl FromRequestParts<Arc<Relay>> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, relay: &Arc<Relay>) -> Result<Self, Refusal> {
        let Extension(peer) = Extension::from_request_parts(parts, relay).await.map_err(Refusal::failure)?;
        let (classes, client) = admit(relay, peer, &parts.headers)?;
        let key = parts.headers.get(KEY_HEADER).map(|key| KeyHash::of(key.as_bytes()));
        let is_a_poll = parts.method == Method::GET && key.is_none();
        if is_a_poll { &classes.polls } else { &classes.other_requests }.charge(client, 1)?;
        // An id that cannot be read is no class's.
        let id = Path::from_request_parts(parts, relay).await.map(|Path(id)| id).unwrap_or_default();
        Ok(Self { classes, id, client, key: key.unwrap_or_else(|| KeyHash::of(b"")) })
    }
}

fn admit(relay: &Relay, Peer(peer): Peer, headers: &HeaderMap) -> Result<(Arc<Classes>, Client), Refusal> {
    relay.access.check_origin(headers)?;
    let off = "This relay does not collect for classes. Its operator can turn that on with --classes.";
    let classes = relay.classes.clone().ok_or_else(|| Refusal::new(StatusCode::FORBIDDEN, off))?;
    Ok((classes, relay.clients.identify(peer, headers)))
}

async fn open(
    State(relay): State<Arc<Relay>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Result<Json<Opened>, Refusal> {
    let (classes, client) = admit(&relay, peer, &headers)?;
    // Charged first, so that the token cannot be guessed at speed.
    classes.openings.charge(client, 1)?;
    relay.access.check_token(&headers)?;
    Ok(Json(classes.open().await?))
}

async fn hand_in(visit: Visit, body: Result<Json<HandIn>, JsonRejection>) -> Result<Json<Value>, Refusal> {
    visit.hand_in(body?.0.code).await?;
    Ok(Json(json!({})))
}

async fn take_progress(visit: Visit, body: Result<Json<Progress>, JsonRejection>) -> Result<Json<Receipt>, Refusal> {
    visit.take_progress(body?.0).await.map(Json)
}

async fn describe(visit: Visit) -> Result<Json<Described>, Refusal> {
    visit.describe().await.map(Json)
}

async fn exchange(visit: Visit, body: Result<Json<Changes>, JsonRejection>) -> Result<Json<News>, Refusal> {
    visit.exchange(body?.0).await.map(Json)
}

fn after_in(RawQuery(query): RawQuery) -> Result<Option<u64>, Refusal> {
    let query = query.unwrap_or_default();
    let after = url::form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "after");
    let after = after.map(|(_, value)| value.parse()).transpose();
    after.map_err(|_| Refusal::bad_request("\"after\" must be a whole number."))
}

async fn codes(visit: Visit, query: RawQuery) -> Result<Json<Codes>, Refusal> {
    visit.codes(after_in(query)?.unwrap_or(0)).await.map(Json)
}

async fn showing(visit: Visit) -> Result<Json<Showing>, Refusal> {
    visit.showing().await.map(Json)
}

async fn show(visit: Visit, body: Result<Json<Showing>, JsonRejection>) -> Result<Json<Showing>, Refusal> {
    visit.show(body?.item).await.map(Json)
}

async fn remove(visit: Visit, query: RawQuery) -> Result<Json<Value>, Refusal> {
    visit.delete(after_in(query)?).await?;
    Ok(Json(json!({})))
}
