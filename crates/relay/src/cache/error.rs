//! What can be wrong with the cache, and what to do about it.

use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

const ELSEWHERE: &str = "set SESAMOID_CACHE to another folder";

/// Why the cache could not be read or written. Nothing in it is ever deleted in response.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CacheError {
    #[error("the disk that holds the cache {0} is full; earlier answers are intact, so free some space and resume")]
    Full(PathBuf),
    #[error(
        "the cache {path} has reached its limit of {megabytes} MB with answers that may have been paid for; \
         raise --cache-limit, or pass --drop-paid-answers"
    )]
    AtLimit { path: PathBuf, megabytes: u32 },
    #[error("the cache {0} is read-only or cannot be created; make it writable, or {ELSEWHERE}")]
    ReadOnly(PathBuf),
    #[error("the cache {0} is corrupt, or is not a cache; it was left as it is, so move it away, or {ELSEWHERE}")]
    Corrupt(PathBuf),
    #[error("the cache {path} has format {version}, from a newer Sesamoid; upgrade, or {ELSEWHERE}")]
    Newer { path: PathBuf, version: i32 },
    #[error("another program keeps the cache {0} locked; close it, or {ELSEWHERE}")]
    Locked(PathBuf),
    #[error("the cache {path} cannot be used ({reason}); check that its disk is not full, or {ELSEWHERE}")]
    Unusable { path: PathBuf, reason: String },
}

impl CacheError {
    /// A full disk also shows as a failure to write, or to make a file.
    pub(crate) fn may_be_full(&self) -> bool {
        match self {
            Self::Full(_) | Self::Unusable { .. } => true,
            Self::ReadOnly(path) => path.exists(),
            _ => false,
        }
    }

    pub(crate) fn from_sqlite(path: &Path, error: &rusqlite::Error) -> Self {
        let path = path.to_owned();
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full(path),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => Self::ReadOnly(path),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Corrupt(path),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked(path),
            _ => Self::Unusable { path, reason: error.to_string() },
        }
    }
}
