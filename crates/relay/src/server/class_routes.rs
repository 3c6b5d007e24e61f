//! The routes by which a class hands in its codes, and its teacher reads them.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequestParts, Path, RawQuery, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::routing::{delete, get, post};
use axum::{Extension, Json, Router};
use classroom::protocol::{
    CLASSES_ROUTE, Codes, HandIn, KEY_HEADER, Opened, Showing, class_route, codes_route, showing_route,
};
use serde_json::{Value, json};

use super::Relay;
use super::classes::{Classes, KeyHash};
use super::clients::Client;
use super::listener::Peer;
use super::refusal::Refusal;

pub(super) fn routes() -> Router<Arc<Relay>> {
    Router::new()
        .route(&format!("/{CLASSES_ROUTE}"), post(open))
        .route(&format!("/{}", class_route("{id}")), delete(remove))
        .route(&format!("/{}", codes_route("{id}")), get(codes).post(hand_in))
        .route(&format!("/{}", showing_route("{id}")), get(showing).put(show))
}

/// A request about one class, which has been let in.
struct Visit {
    classes: Arc<Classes>,
    id: String,
    key: KeyHash,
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
        Ok(Self { classes, id, key: key.unwrap_or_else(|| KeyHash::of(b"")) })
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
    visit.classes.hand_in(visit.id, &body?.code).await?;
    Ok(Json(json!({})))
}

async fn codes(visit: Visit, RawQuery(query): RawQuery) -> Result<Json<Codes>, Refusal> {
    let query = query.unwrap_or_default();
    let after = url::form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "after");
    let after = after.map_or(Ok(0), |(_, value)| value.parse());
    let after = after.map_err(|_| Refusal::bad_request("\"after\" must be a whole number of codes."))?;
    Ok(Json(visit.classes.store.codes(visit.id, visit.key, after).await?))
}

async fn showing(visit: Visit) -> Result<Json<Showing>, Refusal> {
    Ok(Json(visit.classes.store.showing(&visit.id)?))
}

async fn show(visit: Visit, body: Result<Json<Showing>, JsonRejection>) -> Result<Json<Showing>, Refusal> {
    let Json(showing) = body?;
    visit.classes.store.show(visit.id, visit.key, showing.item).await?;
    Ok(Json(showing))
}

async fn remove(visit: Visit) -> Result<Json<Value>, Refusal> {
    visit.classes.store.delete(visit.id, visit.key).await?;
    Ok(Json(json!({})))
}
