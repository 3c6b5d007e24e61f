//! Why a model gave no answers, or the relay did not start.

use crate::CacheError;

const RESUME: &str = "Every answer so far is saved; run the same command again to resume";

/// Every failure of this crate, worded for the operator. None holds a key.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    /// The flags, the settings file or the environment are wrong.
    #[error("{0}")]
    Settings(String),
    #[error(transparent)]
    Cache(#[from] CacheError),
    #[error("{cause}. {count} answer(s) arrived but could not be saved, and a new run will ask for them again")]
    Unsaved { count: usize, cause: CacheError },
    #[error(transparent)]
    Model(#[from] lm::Error),
    #[error("the service at {address} {reason}. {RESUME}")]
    Unavailable { address: String, reason: String },
    #[error("the quota or credit at {address} is used up: {message}. {RESUME} once there is more")]
    Quota { address: String, message: String },
    #[error("the service at {address} denied access (status {status}): {message}. {advice}")]
    Unauthorised { address: String, status: u16, message: String, advice: String },
    #[error("the service at {address} refused the request (status {status}): {message}. {RESUME}")]
    Refused { address: String, status: u16, message: String },
    #[error("the model \"{model}\" or its service gives no probabilities (logprobs){advice}")]
    NoProbabilities { model: String, advice: &'static str },
    #[error("the service gives no probabilities for a given continuation with \"{model}\"{advice}")]
    NoContinuations { model: String, advice: &'static str },
    #[error("the vectors of \"{model}\" differ in length; if the model has changed, name a new --revision")]
    MixedVectors { model: String },
    #[error(
        "\"{model}\" at {address} now answers as {now}, but its saved answers came from {before}. They are kept, \
         and two models' answers are never mixed: to start afresh with the new one, give --revision a new label"
    )]
    OtherRespondent { model: String, address: String, before: String, now: String },
    #[error("today's budget of {limit} requests is spent; it renews at midnight UTC")]
    BudgetSpent { limit: u32 },
    #[error("cannot listen on {address}: {reason}; choose another --port or --host")]
    Listen { address: String, reason: String },
    #[error("the work on the model stopped unexpectedly. {RESUME}")]
    Stopped,
}

impl Error {
    /// The message for work that keeps nothing, and so cannot be resumed.
    pub fn without_resuming(&self) -> String {
        let message = self.to_string();
        message.split(RESUME).next().unwrap_or(&message).trim_end_matches([' ', '.']).to_owned()
    }
}
