//! What is known about each service: where it is, and how it wants to be asked.

use induction::named_choices;
use serde_json::{Value, json};
use url::Url;

named_choices! {
    /// A service whose address, key variable and settings are known.
    ServiceName, "a known service" {
        OpenAi = "openai",
        Azure = "azure",
        OpenRouter = "openrouter",
        Gemini = "gemini",
        Anthropic = "anthropic",
        Mistral = "mistral",
        Ollama = "ollama",
        LlamaServer = "llama-server",
        Vllm = "vllm",
    }
}

/// One row of the table.
#[derive(Clone, Copy)]
pub(crate) struct Preset {
    pub host: Host,
    /// Added to an address that has no path.
    pub path: &'static str,
    pub key_variable: Option<&'static str>,
    pub needs_key: bool,
    /// Only decides the default prompt. Any prompt may be tried, since services change.
    pub gives_probabilities: bool,
    pub thinking_off: Option<ThinkingOff>,
    pub limit_field: &'static str,
    /// llama-server's prompt cache makes a value depend on the requests before it. Others ignore or refuse the switch.
    pub has_prompt_cache_switch: bool,
    /// OpenRouter drops `logprobs` in silence, unless told to choose a host that takes every field.
    pub chooses_a_host: bool,
    /// How to make it draw from every token, if by default it cuts the unlikely ones off.
    pub cut_offs: Option<CutOffs>,
}

#[derive(Clone, Copy)]
pub(crate) enum Host {
    Fixed(&'static str),
    /// Each customer has their own, in this environment variable.
    InVariable(&'static str),
    Unknown,
}

/// How a service is told that its model must answer at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(crate) enum ThinkingOff {
    Effort,
    ReasoningObject,
    Template,
}

impl ThinkingOff {
    pub fn field(self) -> (&'static str, Value) {
        match self {
            Self::Effort => ("reasoning_effort", json!("none")),
            Self::ReasoningObject => ("reasoning", json!({"effort": "none"})),
            Self::Template => ("chat_template_kwargs", json!({"enable_thinking": false})),
        }
    }
}

/// A family of servers that spell "no cut-off" alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CutOffs {
    LlamaServer,
    Vllm,
    /// It takes these only on its own route, as `options`.
    Ollama,
}

impl CutOffs {
    pub const FIELDS: [&str; 5] = ["top_k", "top_p", "min_p", "repeat_penalty", "repetition_penalty"];

    pub fn turned_off(self) -> Value {
        match self {
            Self::LlamaServer | Self::Ollama => json!({"top_k": 0, "top_p": 1, "min_p": 0, "repeat_penalty": 1}),
            Self::Vllm => json!({"top_k": -1, "top_p": 1, "min_p": 0, "repetition_penalty": 1}),
        }
    }
}

const HOSTED: Preset = Preset {
    needs_key: true,
    cut_offs: None,
    thinking_off: Some(ThinkingOff::Effort),
    has_prompt_cache_switch: false,
    ..Preset::UNKNOWN
};
const OWN_SERVER: Preset = Preset { needs_key: false, thinking_off: Some(ThinkingOff::Template), ..HOSTED };

impl Preset {
    /// For a base URL with no service's name.
    pub const UNKNOWN: Self = Self {
        host: Host::Unknown,
        path: "/v1",
        key_variable: None,
        needs_key: false,
        gives_probabilities: true,
        thinking_off: None,
        limit_field: "max_tokens",
        has_prompt_cache_switch: true,
        chooses_a_host: false,
        cut_offs: Some(CutOffs::LlamaServer),
    };
}

impl ServiceName {
    /// The hosted service that has this address. A port on one's own computer may be anyone's.
    pub(crate) fn hosted_at(url: &Url) -> Option<Self> {
        Self::ALL.iter().copied().filter(|service| service.preset().needs_key).find(|service| {
            let address = match service.preset().host {
                Host::Fixed(address) => Some(address.to_owned()),
                Host::InVariable(variable) => std::env::var(variable).ok(),
                Host::Unknown => None,
            };
            address.and_then(|address| Url::parse(&address).ok()).is_some_and(|own| own.origin() == url.origin())
        })
    }

    pub(crate) fn preset(self) -> Preset {
        match self {
            Self::OpenAi => Preset {
                host: Host::Fixed("https://api.openai.com"),
                key_variable: Some("OPENAI_API_KEY"),
                limit_field: "max_completion_tokens",
                ..HOSTED
            },
            Self::Azure => Preset {
                host: Host::InVariable("AZURE_OPENAI_ENDPOINT"),
                path: "/openai/v1",
                key_variable: Some("AZURE_OPENAI_API_KEY"),
                limit_field: "max_completion_tokens",
                ..HOSTED
            },
            Self::OpenRouter => Preset {
                host: Host::Fixed("https://openrouter.ai"),
                path: "/api/v1",
                key_variable: Some("OPENROUTER_API_KEY"),
                thinking_off: Some(ThinkingOff::ReasoningObject),
                chooses_a_host: true,
                ..HOSTED
            },
            Self::Gemini => Preset {
                host: Host::Fixed("https://generativelanguage.googleapis.com"),
                path: "/v1beta/openai",
                key_variable: Some("GEMINI_API_KEY"),
                gives_probabilities: false,
                ..HOSTED
            },
            Self::Anthropic => Preset {
                host: Host::Fixed("https://api.anthropic.com"),
                key_variable: Some("ANTHROPIC_API_KEY"),
                gives_probabilities: false,
                thinking_off: None,
                ..HOSTED
            },
            Self::Mistral => Preset {
                host: Host::Fixed("https://api.mistral.ai"),
                key_variable: Some("MISTRAL_API_KEY"),
                gives_probabilities: false,
                ..HOSTED
            },
            Self::Ollama => Preset {
                host: Host::Fixed("http://127.0.0.1:11434"),
                key_variable: Some("OLLAMA_API_KEY"),
                cut_offs: Some(CutOffs::Ollama),
                thinking_off: Some(ThinkingOff::Effort),
                ..OWN_SERVER
            },
            Self::LlamaServer => Preset {
                host: Host::Fixed("http://127.0.0.1:8080"),
                key_variable: Some("LLAMA_API_KEY"),
                cut_offs: Some(CutOffs::LlamaServer),
                has_prompt_cache_switch: true,
                ..OWN_SERVER
            },
            Self::Vllm => Preset {
                host: Host::Fixed("http://127.0.0.1:8000"),
                key_variable: Some("VLLM_API_KEY"),
                cut_offs: Some(CutOffs::Vllm),
                ..OWN_SERVER
            },
        }
    }
}

#[test]
fn only_a_services_own_address_is_taken_for_it() {
    let owner = |address| ServiceName::hosted_at(&Url::parse(address).expect("it is an address"));
    assert_eq!(owner("https://API.openai.com:443/v1"), Some(ServiceName::OpenAi));
    assert_eq!(owner("https://openrouter.ai/api/v1"), Some(ServiceName::OpenRouter));
    for other in [
        "http://api.openai.com/v1",
        "https://api.openai.com.example/v1",
        "https://api.openai.com@other.example/v1",
        "http://127.0.0.1:8080/v1",
    ] {
        assert_eq!(owner(other), None, "{other}");
    }
}
