//! Version 1 of the relay's HTTP API, as JSON bodies. Routes are relative to the relay's address.

use serde::{Deserialize, Serialize};

use crate::{Answer, Argument, Category, PromptName, Setup};

/// `GET`: [`Listing`].
pub const MODELS_ROUTE: &str = "api/v1/models";
/// `POST`: [`AnswersRequest`] in, [`AnswersReply`] out.
pub const ANSWERS_ROUTE: &str = "api/v1/answers";
/// Among several arguments, one that is refused gets the reason as a missing answer. With this query, so does a lone one.
pub const BATCH_QUERY: &str = "batch";
/// `POST`: [`VectorsRequest`] in, [`VectorsReply`] out.
pub const VECTORS_ROUTE: &str = "api/v1/vectors";
/// `POST`, with no body: succeeds if the class token is right.
pub const TOKEN_ROUTE: &str = "api/v1/token";

/// What a relay offers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The first language model is the default.
    pub models: Vec<ListedModel>,
    /// Whether asking a model or opening a class needs the class token, as `Authorization: Bearer`.
    pub needs_token: bool,
    /// The most arguments, or words, that one request may hold.
    pub max_batch: usize,
}

/// What a relay's operator allows, in the same body as its [`Listing`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub struct Permissions {
    /// Whether a page may offer to send it arguments from a visitor's own file.
    #[serde(default)]
    pub own_data: bool,
    /// Whether it collects result codes for [classes](super::classes).
    #[serde(default)]
    pub classes: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ListedModel {
    pub name: String,
    pub role: Role,
    /// Whether asking costs the operator nothing, so that a page may ask without a click.
    pub free: bool,
    pub state: ModelState,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Answers arguments.
    Language,
    /// Gives vectors for words.
    Embedding,
}

/// A model loads on first use. A page polls this while its request waits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ModelState {
    Idle,
    Downloading {
        done_bytes: u64,
        total_bytes: u64,
    },
    Loading,
    Ready,
    /// The next request tries again.
    Failed(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswersRequest {
    /// A listed model; the default one if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Any prompt but `choice`; the operator's choice for the model if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt: Option<PromptName>,
    pub arguments: Vec<Argument>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnswersReply {
    pub setup: Setup,
    /// One for each argument, in order.
    pub answers: Vec<AnsweredArgument>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AnsweredArgument {
    pub argument: Argument,
    /// The exact text that the model saw: none, if the relay refused the argument.
    pub prompt: String,
    pub answer: Answer,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VectorsRequest {
    pub model: String,
    pub words: Vec<Category>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VectorsReply {
    pub model: String,
    pub revision: Option<String>,
    /// One for each word's singular name, in order.
    pub vectors: Vec<Vec<f32>>,
}

/// The body of every reply whose status is not 200.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ErrorReply {
    /// A sentence for the visitor.
    pub error: String,
}
