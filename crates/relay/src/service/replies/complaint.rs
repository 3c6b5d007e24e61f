//! Reads a service's error, in any of its shapes.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

/// What a service said in place of an answer. Its words may hold a key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Complaint {
    pub status: u16,
    pub message: String,
    /// How long the service asks to be left alone, if it says so in the body.
    pub wait: Option<Duration>,
    /// The message, type, code and parameter, in lower case.
    searchable: String,
}

impl Complaint {
    pub(crate) fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.searchable.contains(phrase))
    }

    /// A cap on spending can come with the status and the type of a rate limit, but no pause lifts it.
    pub(crate) fn is_out_of_credit(&self) -> bool {
        let words: Vec<&str> = self.searchable.split(|c: char| !c.is_alphabetic()).collect();
        let is_cap = |two: &[&str]| {
            matches!(two, ["spend" | "spending" | "billing" | "budget", "limit" | "limits" | "cap" | "hard"])
        };
        self.status == 402
            || words.windows(2).any(is_cap)
            || self.mentions(&["insufficient_quota", "credit balance is too low", "api usage limits"])
    }

    pub(crate) fn may_pass(&self) -> bool {
        matches!(self.status, 408 | 409 | 425 | 429 | 500 | 502..=599)
    }

    pub(crate) fn is_about_length(&self) -> bool {
        self.mentions(&["context length", "context_length", "context size", "context window"])
    }

    /// OpenAI refuses, where others send the reply cut short.
    pub(crate) fn is_about_an_unfinished_reply(&self) -> bool {
        self.mentions(&["could not finish the message", "output limit was reached"])
    }

    /// No host behind OpenRouter takes every field of the request.
    pub(crate) fn finds_no_host(&self) -> bool {
        self.mentions(&["no endpoints found"]) && self.mentions(&["parameters"])
    }

    pub(crate) fn refuses_probabilities(&self) -> bool {
        self.mentions(&["logprobs", "log probabilities"]) || self.finds_no_host()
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
    Some(describe(status, unwrapped(&whole)))
}

/// Gemini wraps its error in an array, and vLLM has sent one with no wrapper at all.
fn unwrapped(whole: &Value) -> &Value {
    let outer = whole.get(0).unwrap_or(whole);
    outer.get("error").unwrap_or(outer)
}

fn describe(status: u16, error: &Value) -> Complaint {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut message = text(error.get("message").or_else(|| error.get("detail")).unwrap_or(error));
    if message.trim().is_empty() {
        "no reason was given".clone_into(&mut message);
    }
    let fields = ["/type", "/code", "/param", "/details/error_code"];
    let labels = fields.map(|field| error.pointer(field).and_then(Value::as_str).unwrap_or_default());
    let searchable = format!("{message} {}", labels.join(" ")).to_lowercase();
    let Some(inner) = passed_on(status, error) else {
        return Complaint { status, message, wait: retry_delay(error), searchable };
    };
    Complaint {
        message: format!("{message}: {}", inner.message),
        searchable: format!("{searchable} {}", inner.searchable),
        ..inner
    }
}

/// The complaint of the host behind OpenRouter, which usually comes as JSON inside a string.
fn passed_on(status: u16, error: &Value) -> Option<Complaint> {
    let raw = error.pointer("/metadata/raw").filter(|raw| !raw.is_null())?;
    let parsed: Option<Value> = raw.as_str().and_then(|text| serde_json::from_str(text).ok());
    Some(describe(status, unwrapped(parsed.as_ref().unwrap_or(raw))))
}

/// Google's `"retryDelay": "55s"`.
fn retry_delay(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}
