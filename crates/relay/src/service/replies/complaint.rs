//! Reads a service's error, in any of its shapes.

use serde::Deserialize;
use serde_json::Value;

/// What a service said in place of an answer. Its words may hold a key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Complaint {
    pub status: u16,
    pub message: String,
    /// The message, type, code and parameter, in lower case.
    searchable: String,
}

impl Complaint {
    pub(crate) fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.searchable.contains(phrase))
    }

    pub(crate) fn is_out_of_credit(&self) -> bool {
        self.status == 402 || self.mentions(&["insufficient_quota"])
    }

    pub(crate) fn may_pass(&self) -> bool {
        matches!(self.status, 408 | 409 | 425 | 429 | 500 | 502..=599)
    }

    pub(crate) fn is_about_length(&self) -> bool {
        self.mentions(&["context length", "context_length", "context size", "context window"])
    }

    pub(crate) fn is_about_content(&self) -> bool {
        self.mentions(&["content_filter", "content_policy"])
    }
}

/// The reply's error, if it is one. OpenRouter sends some with the status 200.
pub fn complaint(status: u16, body: &[u8]) -> Option<Complaint> {
    #[derive(Deserialize)]
    struct Envelope {
        error: Option<Value>,
    }

    if (200..300).contains(&status) {
        let error = serde_json::from_slice::<Envelope>(body).ok()?.error?;
        let code =
            error["code"].as_u64().and_then(|code| u16::try_from(code).ok()).filter(|code| (400..600).contains(code));
        return Some(describe(code.unwrap_or(502), &error));
    }
    let whole = serde_json::from_slice(body).unwrap_or_else(|_| Value::from(String::from_utf8_lossy(body)));
    // Gemini wraps its error in an array, and vLLM has sent one with no wrapper at all.
    let outer = whole.get(0).unwrap_or(&whole);
    Some(describe(status, outer.get("error").unwrap_or(outer)))
}

fn describe(status: u16, error: &Value) -> Complaint {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut message = text(error.get("message").or_else(|| error.get("detail")).unwrap_or(error));
    if message.trim().is_empty() {
        "no reason was given".clone_into(&mut message);
    }
    let labels = ["type", "code", "param"].map(|field| error[field].as_str().unwrap_or_default());
    Complaint { status, searchable: format!("{message} {}", labels.join(" ")).to_lowercase(), message }
}
