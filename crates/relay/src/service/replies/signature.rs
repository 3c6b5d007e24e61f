//! Reads who says that they wrote a reply.

use serde::Deserialize;
use serde_json::Value;

use super::notation::as_strict_json;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub model: Option<String>,
    /// The host to which a router such as OpenRouter passed the request.
    pub host: Option<String>,
}

pub fn signature(body: &[u8]) -> Signature {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Reply {
        model: Value,
        provider: Value,
    }

    let Reply { model, provider } = serde_json::from_slice(&as_strict_json(body)).unwrap_or_default();
    let name = |value: Value| value.as_str().filter(|name| !name.trim().is_empty()).map(str::to_owned);
    Signature { model: name(model), host: name(provider) }
}
