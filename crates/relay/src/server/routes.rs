//! The routes of the API.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, Uri};
use axum::middleware::from_fn_with_state;
use axum::routing::{any, get, post};
use axum::{Extension, Json, Router};
use induction::protocol::relay::{
    ANSWERS_ROUTE, AnsweredArgument, AnswersReply, AnswersRequest, BATCH_QUERY, Listing, MODELS_ROUTE, Role,
    TOKEN_ROUTE, VECTORS_ROUTE, VectorsReply, VectorsRequest,
};
use induction::{Answer, Prompt, Question, Setup};
use serde_json::{Value, json};

use super::clients::Client;
use super::offer::{Offer, Place, is_offered};
use super::refusal::Refusal;
use super::{Relay, admission, class_routes, layers};

use crate::cache::Key;
use crate::{Embeddings, Error};

const HEALTH_ROUTE: &str = "api/v1/health";

pub(super) fn api(relay: &Arc<Relay>) -> Router {
    Router::new()
        .route(&format!("/{ANSWERS_ROUTE}"), post(answers))
        .route(&format!("/{VECTORS_ROUTE}"), post(vectors))
        .route(&format!("/{TOKEN_ROUTE}"), post(async || Json(json!({}))))
        .route_layer(from_fn_with_state(relay.clone(), layers::admit))
        .merge(class_routes::routes())
        .route(&format!("/{MODELS_ROUTE}"), get(models))
        .route(&format!("/{HEALTH_ROUTE}"), get(health))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "This route takes another method.")
        })
        .route("/api/{*unknown}", any(async || Refusal::new(StatusCode::NOT_FOUND, "This relay has no such route.")))
        .layer(DefaultBodyLimit::max(super::refusal::MAX_BODY_BYTES))
        .layer(from_fn_with_state(relay.clone(), layers::keep_deadline))
        .layer(relay.access.cors())
        .with_state(relay.clone())
}

async fn health() -> Json<Value> {
    Json(json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}))
}

async fn models(State(relay): State<Arc<Relay>>) -> Json<Value> {
    let models = relay.offers.iter().map(|offer| offer.listed()).collect();
    let mut listing = json!(Listing { models, needs_token: relay.access.needs_token(), max_batch: relay.max_batch });
    // A `Permissions`, beside the fields that `Listing` was released with.
    listing["own_data"] = relay.takes_own_data.into();
    listing["classes"] = relay.classes.is_some().into();
    Json(listing)
}

async fn answers(
    State(relay): State<Arc<Relay>>,
    Extension(client): Extension<Client>,
    uri: Uri,
    request: Result<Json<AnswersRequest>, JsonRejection>,
) -> Result<Json<AnswersReply>, Refusal> {
    let Json(AnswersRequest { model, prompt, arguments }) = request?;
    admission::check_batch(arguments.len(), relay.max_batch, "arguments")?;
    let verdicts: Vec<Result<(), Refusal>> = arguments.iter().map(|argument| relay.texts.check(argument)).collect();
    if let [Err(refusal)] = &verdicts[..]
        && uri.query() != Some(BATCH_QUERY)
    {
        return Err(refusal.clone());
    }
    let offer = find(&relay, Role::Language, model.as_deref())?;
    let prompt = prompt.or(offer.spec.prompt).unwrap_or_default();
    if !is_offered(prompt) {
        return Err(Refusal::bad_request("The choice prompt needs two arguments, and the relay does not offer it."));
    }
    let prompt = Prompt::named(prompt);
    let admitted = arguments.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_ok());
    let questions: Vec<Question> = admitted.map(|(argument, _)| prompt.ask(argument)).collect();

    let work = answer(relay.clone(), offer.clone(), client, questions.clone());
    let answers = offer.answers.join(Key::of(&questions), work).await?;
    let backend = offer.backend().await?;
    // A service's address is the operator's own business.
    let setup = Setup { address: None, ..backend.setup(&prompt).await? };
    let (mut asked, mut answered) = (questions.iter().zip(answers), Vec::new());
    for (argument, verdict) in arguments.into_iter().zip(verdicts) {
        let (seen, answer) = match verdict {
            Ok(()) => {
                let (question, answer) = asked.next().ok_or(Error::Stopped)?;
                (setup.exact_prompt(question), admission::verdict_only(answer, prompt.reading()))
            }
            Err(refusal) => (String::new(), Answer::Missing(refusal.message())),
        };
        answered.push(AnsweredArgument { argument, prompt: seen, answer });
    }
    Ok(Json(AnswersReply { setup, answers: answered }))
}

async fn vectors(
    State(relay): State<Arc<Relay>>,
    Extension(client): Extension<Client>,
    request: Result<Json<VectorsRequest>, JsonRejection>,
) -> Result<Json<VectorsReply>, Refusal> {
    let Json(VectorsRequest { model, words }) = request?;
    admission::check_batch(words.len(), relay.max_batch, "words")?;
    words.iter().try_for_each(|word| relay.texts.check_name(word))?;
    let offer = find(&relay, Role::Embedding, Some(&model))?;
    let names: Vec<String> = words.iter().map(|word| word.name().to_owned()).collect();

    let embeddings = offer.vectors.join(Key::of(&names), embed(relay.clone(), offer.clone(), client, names)).await?;
    Ok(Json(VectorsReply { model, revision: embeddings.revision, vectors: embeddings.vectors }))
}

async fn answer(
    relay: Arc<Relay>,
    offer: Arc<Offer>,
    client: Client,
    questions: Vec<Question>,
) -> Result<Vec<Answer>, Refusal> {
    let backend = offer.backend().await?;
    let cached = backend.cached(&questions).await?;
    match queue_for(&relay, &offer, client, &cached)? {
        Some(_place) => Ok(backend.answer(&questions, |_| {}).await?),
        None => Ok(cached.into_iter().flatten().collect()),
    }
}

async fn embed(
    relay: Arc<Relay>,
    offer: Arc<Offer>,
    client: Client,
    names: Vec<String>,
) -> Result<Embeddings, Refusal> {
    let backend = offer.backend().await?;
    let _place = queue_for(&relay, &offer, client, &backend.cached_vectors(&names).await?)?;
    Ok(backend.embed(&names).await?)
}

/// The model of that name, or the first one.
fn find<'a>(relay: &'a Relay, role: Role, name: Option<&str>) -> Result<&'a Arc<Offer>, Refusal> {
    let matches = |offer: &&Arc<Offer>| offer.role == role && name.is_none_or(|name| offer.spec.name == name);
    let kind = if role == Role::Language { "language" } else { "embedding" };
    let absent = || Refusal::new(StatusCode::NOT_FOUND, format!("This relay offers no such {kind} model."));
    relay.offers.iter().find(matches).ok_or_else(absent)
}

/// Queues and charges for what is not cached. A fully cached request needs no place, however busy the model is.
fn queue_for<'a, V>(
    relay: &Relay,
    offer: &'a Offer,
    client: Client,
    cached: &[Option<V>],
) -> Result<Option<Place<'a>>, Refusal> {
    let uncached = cached.iter().filter(|value| value.is_none()).count();
    if uncached == 0 {
        return Ok(None);
    }
    let place = offer.take_place(uncached)?;
    // The request itself has paid for the first.
    relay.questions.charge(client, uncached - 1)?;
    Ok(Some(place))
}
