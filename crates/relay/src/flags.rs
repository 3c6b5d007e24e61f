//! A model's settings on the command line.

use std::time::Duration;

use induction::Rule;
use serde_json::{Map, Value};

use crate::{Api, ModelSpec, Secret, ServiceName};

/// The flags that say how to ask the models named on the same command line.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
pub struct ModelFlags {
    /// Ask a known service: openai, azure, openrouter, gemini, anthropic, mistral, ollama, llama-server or vllm
    #[arg(long, value_name = "NAME")]
    pub service: Option<ServiceName>,
    /// Ask an OpenAI-compatible service at this address, such as http://127.0.0.1:8000/v1 [default: that of --service]
    #[arg(long, value_name = "URL")]
    pub base_url: Option<Secret>,
    /// How to ask: chat, or completions for a base model [default: chat, if the model has a chat form]
    #[arg(long)]
    pub api: Option<Api>,
    /// Which tokens count as Yes and No: exact or pooled [default: exact, or pooled for a service]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The environment variable that holds the service's key [default: a known service's own; none for any other]
    #[arg(long, value_name = "NAME")]
    pub key_variable: Option<String>,
    /// Fields to set in every request to the service, such as '{"reasoning_effort":"none"}'
    #[arg(long, value_name = "JSON", value_parser = json_object)]
    pub extra: Option<Map<String, Value>>,
    /// Your label for what the service now serves under this name; a new label starts afresh in the cache
    #[arg(long, value_name = "LABEL")]
    pub revision: Option<String>,
    /// Requests to the service at a time [default: 4]
    #[arg(long, value_name = "N")]
    pub concurrency: Option<usize>,
    /// Questions in a local model's batch, and words in a request for vectors [default: 64]
    #[arg(long, value_name = "N")]
    pub batch_size: Option<usize>,
    /// Tokens that a written reply may take [default: 256, or 2048 from a chat service]
    #[arg(long, value_name = "N")]
    pub reply_tokens: Option<usize>,
    /// The longest that one request to the service may take [default: 90]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: Option<u64>,
    /// How often a request that failed for a passing reason is sent again [default: 5]
    #[arg(long, value_name = "N")]
    pub retries: Option<usize>,
}

impl ModelFlags {
    pub fn name_a_service(&self) -> bool {
        self.service.is_some() || self.base_url.is_some()
    }

    /// The model of that name with these settings.
    pub fn spec(&self, name: &str) -> ModelSpec {
        let defaults = ModelSpec::new(name);
        ModelSpec {
            service: self.service,
            base_url: self.base_url.clone(),
            api: self.api.unwrap_or_default(),
            chat: self.api.map(|api| api == Api::Chat),
            rule: self.rule,
            key_variable: self.key_variable.clone(),
            extra: self.extra.clone().unwrap_or_default(),
            revision: self.revision.clone(),
            concurrency: self.concurrency.unwrap_or(defaults.concurrency),
            batch_size: self.batch_size.unwrap_or(defaults.batch_size),
            reply_tokens: self.reply_tokens,
            timeout: self.timeout.map_or(defaults.timeout, Duration::from_secs),
            retries: self.retries.unwrap_or(defaults.retries),
            ..defaults
        }
    }
}

fn json_object(text: &str) -> Result<Map<String, Value>, String> {
    serde_json::from_str(text).map_err(|error| format!("it must be a JSON object: {error}"))
}
