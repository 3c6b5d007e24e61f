//! Why a request about a class fails.

use std::time::Duration;

use axum::http::StatusCode;
use classroom::CodeError;
use classroom::class::{MAX_CODES, PersonRecord};

use crate::server::refusal::Refusal;

pub(in crate::server) enum Fault {
    NoSuchClass,
    WrongKey,
    BadCode(CodeError),
    Removed,
    TooManyClasses(u16),
    TooManyCodes,
    TooManyTries,
    TooManyRemoved,
    Flooded,
    Changed,
    Disk(rusqlite::Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Disk(error)
    }
}

impl From<CodeError> for Fault {
    fn from(error: CodeError) -> Self {
        Self::BadCode(error)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        let conflict = |message: String| Self::new(StatusCode::CONFLICT, message);
        match fault {
            Fault::NoSuchClass => Self::new(
                StatusCode::NOT_FOUND,
                "This relay has no such class. It may have expired, or its teacher may have deleted it.",
            ),
            Fault::WrongKey => Self::new(StatusCode::FORBIDDEN, "Only the teacher's key to this class can do that."),
            Fault::BadCode(error) => Self::bad_request(format!("The code was not taken: {error}.")),
            Fault::Removed => Self::new(StatusCode::GONE, "The teacher has removed these answers from the class."),
            Fault::TooManyClasses(most) => conflict(format!(
                "This relay holds as many classes as it may ({most}). Delete one, or ask its operator to raise \
                 --max-classes."
            )),
            Fault::TooManyCodes => conflict(format!("This class is full: it has {MAX_CODES} codes.")),
            Fault::TooManyTries => Self::bad_request(format!(
                "The code was not taken: one person may hand in {}.",
                PersonRecord::MAX_CODES
            )),
            Fault::TooManyRemoved => conflict("This class has listed as many people as it may.".to_owned()),
            Fault::Flooded => {
                Self::too_many("Too many people handed in at once from your address.", Duration::from_secs(5))
            }
            Fault::Changed => conflict("More has been handed in since you read this class.".to_owned()),
            Fault::Disk(error) => {
                tracing::warn!(%error, "the classes' file cannot be used");
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "The relay cannot use its disk. Its log says why.")
            }
        }
    }
}
