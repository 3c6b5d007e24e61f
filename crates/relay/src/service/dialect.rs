//! Writes requests in the way that one service takes them. Services differ, and say how when they refuse.

use serde_json::{Value, json};

use super::replies::Complaint;

const MANY_ALTERNATIVES: usize = 20;
/// The most that OpenAI's completions, its newer chat models and Azure allow.
const FEW_ALTERNATIVES: usize = 5;
/// Some services refuse to write fewer tokens than this.
const SAFE_TOKEN_LIMIT: usize = 16;

/// What to ask for, whatever the service.
pub(super) enum Wish<'a> {
    /// The likeliest first tokens of a chat reply, or after a text.
    NextToken(Text<'a>),
    Reply(Text<'a>, usize),
    /// The log-probability of each token of a text.
    Echo(&'a str),
    /// The log-probability of `token` after these tokens.
    Forced {
        before: &'a [u32],
        token: u32,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Text<'a> {
    Chat(&'a str),
    Plain(&'a str),
}

impl Wish<'_> {
    pub fn is_chat(&self) -> bool {
        matches!(self, Self::NextToken(Text::Chat(_)) | Self::Reply(Text::Chat(_), _))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect {
    /// llama-server's prompt cache makes a value depend on the requests before it. Others ignore or refuse the switch.
    turns_prompt_cache_off: bool,
    sets_temperature: bool,
    limit_field: &'static str,
    least_tokens: usize,
    alternatives: usize,
}

impl Dialect {
    pub const FIRST_TRY: Self = Self {
        turns_prompt_cache_off: true,
        sets_temperature: true,
        limit_field: "max_tokens",
        least_tokens: 1,
        alternatives: MANY_ALTERNATIVES,
    };

    pub fn request(&self, model: &str, wish: &Wish) -> Value {
        let (mut body, tokens) = match *wish {
            Wish::NextToken(Text::Chat(message)) => {
                (json!({"messages": messages(message), "logprobs": true, "top_logprobs": self.alternatives}), 1)
            }
            Wish::NextToken(Text::Plain(text)) => (json!({"prompt": text, "logprobs": self.alternatives}), 1),
            Wish::Reply(Text::Chat(message), tokens) => (json!({"messages": messages(message)}), tokens),
            Wish::Reply(Text::Plain(text), tokens) => (json!({"prompt": text}), tokens),
            Wish::Echo(text) => (json!({"prompt": text, "echo": true, "logprobs": 1}), 1),
            // llama-server reports the probability from before the bias.
            Wish::Forced { before, token } => {
                (json!({"prompt": before, "logprobs": 1, "logit_bias": [[token, 100]]}), 1)
            }
        };
        body["model"] = model.into();
        body[self.limit_field] = tokens.max(self.least_tokens).into();
        if self.sets_temperature {
            body["temperature"] = 0.into();
        }
        if self.turns_prompt_cache_off {
            body["cache_prompt"] = false.into();
        }
        body
    }

    /// The dialect that meets the complaint, if there is one. Each step is one-way, so the search ends.
    pub fn adapted_to(self, complaint: &Complaint) -> Option<Self> {
        let names = |part: &str| complaint.mentions(&[part]);
        let limit_is_low = complaint.mentions(&["higher", "at least", "minimum", ">="]);
        if !matches!(complaint.status, 400 | 422) {
            None
        } else if self.turns_prompt_cache_off && names("cache_prompt") {
            Some(Self { turns_prompt_cache_off: false, ..self })
        } else if self.limit_field == "max_tokens" && names("max_completion_tokens") {
            Some(Self { limit_field: "max_completion_tokens", ..self })
        } else if self.sets_temperature && names("temperature") {
            Some(Self { sets_temperature: false, ..self })
        } else if self.alternatives > FEW_ALTERNATIVES && names("logprobs") {
            Some(Self { alternatives: FEW_ALTERNATIVES, ..self })
        } else if self.least_tokens < SAFE_TOKEN_LIMIT && names("_tokens") && limit_is_low {
            Some(Self { least_tokens: SAFE_TOKEN_LIMIT, ..self })
        } else {
            None
        }
    }
}

fn messages(message: &str) -> Value {
    json!([{"role": "user", "content": message}])
}
