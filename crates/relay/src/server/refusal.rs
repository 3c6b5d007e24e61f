//! Every reply that is not a success, worded for a visitor.

use std::time::Duration;

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use induction::limits::cut;
use induction::protocol::relay::ErrorReply;

use crate::cache::until_budget_renews;
use crate::{CacheError, Error};

pub(super) const MODEL_NOT_LOADED: &str = "The model could not be loaded. The relay's log says why.";
pub(super) const MAX_BODY_BYTES: usize = 262_144;
const MAX_MESSAGE_CHARS: usize = 300;

#[derive(Clone)]
pub(super) struct Refusal {
    status: StatusCode,
    message: String,
    retry_after: Option<Duration>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl AsRef<str>) -> Self {
        Self { status, message: cut(message.as_ref(), MAX_MESSAGE_CHARS), retry_after: None }
    }

    pub fn bad_request(message: impl AsRef<str>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// A fault of the relay's own, whose cause goes to the log only.
    pub fn failure(error: impl std::fmt::Display) -> Self {
        tracing::error!(%error, "a request failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "The relay failed. Its log says why.")
    }

    pub fn too_many(message: &str, wait: Duration) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait)
    }

    pub fn message(self) -> String {
        self.message
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let wait = self.retry_after.map(|wait| [(RETRY_AFTER, wait.as_secs_f64().ceil().max(1.0).to_string())]);
        let scheme = (self.status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        (self.status, wait, scheme, Json(ErrorReply { error: self.message })).into_response()
    }
}

/// The details go to the log only: they name private addresses and paths.
impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        tracing::warn!(%error, "a model gave no answer");
        let (status, message) = match error {
            Error::BudgetSpent { .. } => {
                let message = "This relay has spent today's budget. Answers that it already has still work.";
                return Self::too_many(message, until_budget_renews());
            }
            Error::NoProbabilities { .. } => {
                (StatusCode::UNPROCESSABLE_ENTITY, "This model gives no probabilities. Try the rating prompt.")
            }
            Error::NoContinuations { .. } => {
                (StatusCode::UNPROCESSABLE_ENTITY, "This model cannot score a continuation. Try the paper's prompt.")
            }
            Error::Quota { .. } => (StatusCode::BAD_GATEWAY, "The relay's credit with the model's service is used up."),
            Error::Unavailable { .. } | Error::MixedVectors { .. } => {
                (StatusCode::BAD_GATEWAY, "The model's service is failing. Try again later.")
            }
            Error::OtherRespondent { .. } => (
                StatusCode::BAD_GATEWAY,
                "The service now answers with another model. The relay's log says what to do.",
            ),
            Error::Unauthorised { .. } | Error::Refused { .. } => {
                (StatusCode::BAD_GATEWAY, "The model's service refused the relay. The relay's log says why.")
            }
            Error::Model(_) => (StatusCode::SERVICE_UNAVAILABLE, MODEL_NOT_LOADED),
            Error::Cache(CacheError::AtLimit { .. }) => (
                StatusCode::INSUFFICIENT_STORAGE,
                "This relay has no room for another paid answer. Answers that it already has still work.",
            ),
            Error::Cache(_) | Error::Unsaved { .. } => {
                (StatusCode::SERVICE_UNAVAILABLE, "The relay cannot use its cache. Its log says why.")
            }
            Error::Settings(_) | Error::Listen { .. } | Error::Stopped => {
                (StatusCode::INTERNAL_SERVER_ERROR, "The relay failed. Its log says why.")
            }
        };
        Self::new(status, message)
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Self::new(status, format!("A request may have at most {MAX_BODY_BYTES} bytes."))
            }
            status @ StatusCode::UNSUPPORTED_MEDIA_TYPE => Self::new(status, "Send JSON, as application/json."),
            _ => {
                let reason =
                    std::error::Error::source(&rejection).map_or_else(|| rejection.body_text(), ToString::to_string);
                Self::bad_request(format!("The request cannot be read: {reason}."))
            }
        }
    }
}
