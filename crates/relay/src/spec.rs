//! Which model to ask, and how.

use std::time::Duration;

use induction::{PromptName, Rule, named_choices};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use url::Url;

use crate::presets::{Host, Preset};
use crate::{Error, Secret, ServiceName};

const MAX_CONCURRENCY: usize = 1_000;
const MAX_BATCH_SIZE: usize = 10_000;
const MAX_REPLY_TOKENS: usize = 1_000_000;
const MAX_TIMEOUT: Duration = Duration::from_secs(86_400);
/// A chat service may think before it replies.
const CHAT_SERVICE_REPLY_TOKENS: usize = 2_048;

named_choices! {
    /// The route at which a service is asked.
    #[derive(Default)]
    Api, "an API" {
        #[default]
        Chat = "chat",
        /// For base models.
        Completions = "completions",
    }
}

/// One model's settings. The relay's settings file spells the same fields with hyphens.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ModelSpec {
    /// A Hugging Face id or a folder, or a service's name for the model.
    pub name: String,
    /// A known service. Without this or an address, the model runs in this process.
    pub service: Option<ServiceName>,
    /// A service's address, such as `http://127.0.0.1:8000/v1`, in place of a known service's own.
    pub base_url: Option<Secret>,
    pub api: Api,
    /// Whether a local model is asked in chat form; by default, if it has a template.
    pub chat: Option<bool>,
    /// By default `exact` for a local model and `pooled` for a service.
    pub rule: Option<Rule>,
    /// The user's label for what a service now serves under this name. A new label starts afresh in the cache.
    pub revision: Option<String>,
    /// Requests to a service at a time.
    pub concurrency: usize,
    /// Questions in one batch of a local model, and words in one request for vectors.
    pub batch_size: usize,
    /// Tokens that a written reply may take; by default 256, or 2,048 from a chat service.
    pub reply_tokens: Option<usize>,
    /// The longest that one request to a service may take.
    #[serde(deserialize_with = "seconds")]
    pub timeout: Duration,
    /// How often a request that failed for a passing reason is sent again.
    pub retries: usize,
    /// The environment variable that holds the service's key, if not the usual one.
    pub key_variable: Option<String>,
    /// The key itself, in place of any variable.
    #[serde(skip)]
    pub key: Option<Secret>,
    /// Fields set in every request to a service. A null removes the field.
    pub extra: Map<String, Value>,
    /// Whether a service costs nothing, so that it needs no budget.
    pub free: bool,
    /// The prompt that a relay uses when a request names none.
    pub prompt: Option<PromptName>,
    /// The most requests that a day may bring to paid services, counted in the cache.
    #[serde(skip)]
    pub daily_budget: Option<u32>,
}

impl Default for ModelSpec {
    fn default() -> Self {
        Self::new("")
    }
}

impl ModelSpec {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            service: None,
            base_url: None,
            api: Api::Chat,
            chat: None,
            rule: None,
            revision: None,
            concurrency: 4,
            batch_size: 64,
            reply_tokens: None,
            timeout: Duration::from_secs(90),
            retries: 5,
            key_variable: None,
            key: None,
            extra: Map::new(),
            free: false,
            prompt: None,
            daily_budget: None,
        }
    }

    pub fn is_service(&self) -> bool {
        self.service.is_some() || self.base_url.is_some()
    }

    /// The prompt to use by default, if the service cannot answer the paper's.
    pub fn prompt_of_service(&self) -> Option<PromptName> {
        (!self.preset().gives_probabilities).then_some(PromptName::Rating)
    }

    pub(crate) fn preset(&self) -> Preset {
        self.service.map_or(Preset::UNKNOWN, ServiceName::preset)
    }

    /// The service that was named, or else the one whose own address was given.
    pub(crate) fn owner(&self) -> Preset {
        let service = self.service.or_else(|| ServiceName::hosted_at(&self.url().ok()?));
        service.map_or(Preset::UNKNOWN, ServiceName::preset)
    }

    /// Where the service is. It may hold credentials.
    pub(crate) fn url(&self) -> Result<Url, Error> {
        let refuse = |problem: &str| Error::Settings(problem.to_owned());
        let text = match (&self.base_url, self.preset().host) {
            (Some(given), _) => given.expose().to_owned(),
            (None, Host::Fixed(host)) => host.to_owned(),
            (None, Host::InVariable(variable)) => std::env::var(variable)
                .map_err(|_| refuse(&format!("give your resource's address in {variable}, or as --base-url")))?,
            (None, Host::Unknown) => return Err(refuse("a service needs a base URL")),
        };
        let parsed = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = parsed
            .ok_or_else(|| refuse("the base URL is not an http or https address, such as http://127.0.0.1:8000/v1"))?;
        if self.service.is_some() && url.path() == "/" {
            url.set_path(self.preset().path);
        }
        Ok(url)
    }

    pub fn is_paid(&self) -> bool {
        self.is_service() && !self.free
    }

    pub(crate) fn chosen_rule(&self) -> Rule {
        self.rule.unwrap_or(if self.is_service() { Rule::Pooled } else { Rule::Exact })
    }

    pub(crate) fn chosen_reply_tokens(&self) -> usize {
        self.reply_tokens.unwrap_or(self.default_reply_tokens())
    }

    pub(crate) fn default_reply_tokens(&self) -> usize {
        let may_think = self.is_service() && self.api == Api::Chat;
        if may_think { CHAT_SERVICE_REPLY_TOKENS } else { ask::DEFAULT_REPLY_TOKENS }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let refuse = |problem: String| Err(Error::Settings(problem));
        if self.name.trim().is_empty() {
            return refuse("a model needs a name".to_owned());
        }
        for (setting, value, most) in [
            ("concurrency", self.concurrency, MAX_CONCURRENCY),
            ("batch-size", self.batch_size, MAX_BATCH_SIZE),
            ("reply-tokens", self.chosen_reply_tokens(), MAX_REPLY_TOKENS),
        ] {
            if !(1..=most).contains(&value) {
                return refuse(format!("{setting} must be from 1 to {most}"));
            }
        }
        if self.timeout.is_zero() || self.timeout > MAX_TIMEOUT {
            return refuse(format!("timeout must be from 1 to {} seconds", MAX_TIMEOUT.as_secs()));
        }
        if self.is_service() && self.chat.is_some_and(|chat| chat != (self.api == Api::Chat)) {
            return refuse("for a service, choose the form with --api chat or --api completions".to_owned());
        }
        if !self.is_service() && (self.revision.is_some() || !self.extra.is_empty()) {
            return refuse(format!("revision and extra are for services, and \"{}\" names none", self.name));
        }
        Ok(())
    }
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    u64::deserialize(deserializer).map(Duration::from_secs)
}
