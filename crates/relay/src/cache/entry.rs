//! How keys and values are written in the cache. A change here needs a new version of the format.

use induction::Answer;
use serde::Serialize;
use sha2::{Digest, Sha256};

/// The SHA-256 of everything that can change a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Key(pub(super) [u8; 32]);

impl Key {
    pub fn of(parts: &impl Serialize) -> Self {
        Self(Sha256::digest(json(parts)).into())
    }
}

/// A value that the cache can hold.
pub(crate) trait Stored: Clone + Send + Sync + 'static {
    fn encode(&self) -> Vec<u8>;
    fn decode(bytes: &[u8]) -> Option<Self>;
}

impl Stored for Answer {
    fn encode(&self) -> Vec<u8> {
        json(self)
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }
}

impl Stored for Vec<f32> {
    fn encode(&self) -> Vec<u8> {
        self.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (values, rest) = bytes.as_chunks();
        rest.is_empty().then(|| values.iter().copied().map(f32::from_le_bytes).collect())
    }
}

impl Stored for String {
    fn encode(&self) -> Vec<u8> {
        self.as_bytes().to_vec()
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        Self::from_utf8(bytes.to_vec()).ok()
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("keys and answers are plain data")
}
