//! A service's address and credentials, and the care that keeps the credentials out of every message.

use std::cmp::Reverse;

use data_encoding::BASE64;
use induction::limits::cut;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use reqwest::header::HeaderValue;
use url::{Host, Url};

use crate::{Error, ModelSpec};

/// A query parameter whose name holds one of these is a credential.
const CREDENTIAL_NAMES: [&str; 8] = ["key", "token", "secret", "sig", "code", "pass", "auth", "credential"];
/// Shorter keys are placeholders such as "x", and hiding them would garble replies.
const MIN_SECRET_CHARS: usize = 4;
const MAX_MESSAGE_CHARS: usize = 300;
const HIDDEN: &str = "[hidden]";

pub(super) struct Endpoint {
    /// With its query, and without a user name or password.
    base: Url,
    /// The base URL that is safe to show.
    pub address: String,
    /// The query parameters that can change an answer, such as `api-version`.
    pub plain_query: Vec<(String, String)>,
    pub authorization: Option<HeaderValue>,
    /// None at an unknown address, which gets no key unless the user sends one there.
    pub key_variable: Option<String>,
    /// Every spelling in which a service might echo a credential, the longest first.
    secrets: Vec<String>,
}

impl Endpoint {
    pub fn new(spec: &ModelSpec) -> Result<Self, Error> {
        let mut base = spec.url()?;
        let key_variable = spec.key_variable.clone().or(spec.owner().key_variable.map(str::to_owned));
        let key = find_key(spec, key_variable.as_deref())?;

        let mut secrets: Vec<String> = key.iter().cloned().collect();
        let mut authorization = key.map(|key| format!("Bearer {key}"));
        let (user, password) = (decoded(base.username()), base.password().map(decoded));
        if !user.is_empty() || password.is_some() {
            let basic = BASE64.encode(format!("{user}:{}", password.as_deref().unwrap_or_default()).as_bytes());
            authorization = Some(format!("Basic {basic}"));
            secrets.extend([basic, password.unwrap_or(user)]);
        }
        // These fail only for URLs without a host, which http and https have.
        let _ = (base.set_username(""), base.set_password(None));

        let (credentials, plain_query): (Vec<_>, Vec<_>) =
            base.query_pairs().into_owned().partition(|(name, _)| is_credential(name));
        secrets.extend(credentials.into_iter().map(|(_, value)| value));
        secrets.extend(raw_query_values(&base));

        let secrets = spellings(secrets);
        // The host is left alone, since a placeholder key such as "ollama" may also be its name.
        let address = base.origin().ascii_serialization() + &redact(&secrets, base.path().trim_end_matches('/'));
        let lacks_key = authorization.is_none() && secrets.is_empty() && spec.preset().needs_key;
        if let Some(variable) = key_variable.as_ref().filter(|_| lacks_key) {
            return Err(Error::Settings(format!("this service needs a key; put yours in the variable {variable}")));
        }
        let authorization = authorization.map(|text| sensitive_header(&text, key_variable.as_deref())).transpose()?;
        Ok(Self { base, address, plain_query, authorization, key_variable, secrets })
    }

    /// The URL of a route under the base.
    pub fn url(&self, route: &str) -> Url {
        self.url_under(self.base.path().trim_end_matches('/'), route)
    }

    /// The URL of a route beside `/v1`, where llama-server keeps its own.
    pub fn root_url(&self, route: &str) -> Url {
        let path = self.base.path().trim_end_matches('/');
        self.url_under(path.strip_suffix("/v1").unwrap_or(path), route)
    }

    pub fn is_loopback(&self) -> bool {
        match self.base.host() {
            Some(Host::Ipv4(ip)) => ip.is_loopback(),
            Some(Host::Ipv6(ip)) => ip.is_loopback(),
            host => host == Some(Host::Domain("localhost")),
        }
    }

    /// `text` without credentials.
    pub fn redact(&self, text: &str) -> String {
        redact(&self.secrets, text)
    }

    /// A service's message as one short line that is safe to show. Keys go before the cut, which could halve one.
    pub fn quote(&self, message: &str) -> String {
        let redacted = self.redact(message);
        let words = redacted.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        // OpenAI echoes a key's first and last characters around a row of stars.
        let shown: Vec<&str> = words.map(|word| if word.contains("***") { HIDDEN } else { word }).collect();
        cut(shown.join(" ").trim_end_matches('.'), MAX_MESSAGE_CHARS)
    }

    fn url_under(&self, path: &str, route: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{path}/{route}"));
        url
    }
}

fn find_key(spec: &ModelSpec, variable: Option<&str>) -> Result<Option<String>, Error> {
    let given = spec.key.as_ref().map(|key| key.expose().to_owned()).or_else(|| std::env::var(variable?).ok());
    let key = given.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    if key.is_none() && spec.key_variable.is_some() {
        // The name is not quoted, because people put the key itself there.
        return Err(Error::Settings(format!("the key-variable of \"{}\" names no variable that is set", spec.name)));
    }
    Ok(key)
}

fn sensitive_header(text: &str, variable: Option<&str>) -> Result<HeaderValue, Error> {
    let variable = variable.unwrap_or("the settings");
    let mut value = HeaderValue::from_str(text)
        .map_err(|_| Error::Settings(format!("the key in {variable} holds characters that no key has")))?;
    value.set_sensitive(true);
    Ok(value)
}

fn is_credential(name: &str) -> bool {
    let name = name.to_lowercase();
    CREDENTIAL_NAMES.iter().any(|part| name.contains(part))
}

/// The query's values as they are sent. A long one may be a credential whatever its name.
fn raw_query_values(url: &Url) -> impl Iterator<Item = String> {
    let pairs = url.query().unwrap_or_default().split('&').map(|pair| pair.split_once('=').unwrap_or(("key", pair)));
    pairs.filter(|(name, value)| is_credential(name) || value.len() >= 16).map(|(_, value)| value.to_owned())
}

fn spellings(secrets: Vec<String>) -> Vec<String> {
    let spell = |secret: String| {
        let encoded = utf8_percent_encode(&secret, NON_ALPHANUMERIC).to_string();
        [encoded, decoded(&secret), secret.replace('/', "\\/"), secret]
    };
    let mut all: Vec<String> =
        secrets.into_iter().filter(|secret| secret.len() >= MIN_SECRET_CHARS).flat_map(spell).collect();
    all.sort_by_key(|secret| Reverse(secret.len()));
    all.dedup();
    all
}

fn redact(secrets: &[String], text: &str) -> String {
    secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, HIDDEN))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
