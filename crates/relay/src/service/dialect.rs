//! Writes requests in the way that one service takes them. Services differ, and say how when they refuse.

use serde_json::{Value, json};

use super::replies::Complaint;
use crate::ModelSpec;
use crate::presets::{CutOffs, ThinkingOff};

const MANY_ALTERNATIVES: usize = 20;
/// The most that OpenAI's completions, its newer chat models and Azure allow.
const FEW_ALTERNATIVES: usize = 5;
/// Some services refuse to write fewer tokens than this.
pub(crate) const SAFE_TOKEN_LIMIT: usize = 16;

/// What to ask for, whatever the service.
pub(super) enum Wish<'a> {
    /// The likeliest first tokens of a chat reply, or after a text.
    NextToken(Text<'a>),
    /// A reply of at most this many tokens.
    Reply(Text<'a>, usize, Draw),
    /// The log-probability of each token of a text.
    Echo(&'a str),
    /// The log-probability of `token` after these tokens.
    Forced { before: &'a [u32], token: u32 },
}

#[derive(Clone, Copy)]
pub(super) enum Text<'a> {
    Chat(&'a str),
    Plain(&'a str),
}

/// How a reply's tokens are chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Draw {
    Likeliest,
    /// By the model's own probabilities.
    Random,
}

impl Wish<'_> {
    pub fn is_chat(&self) -> bool {
        matches!(self, Self::NextToken(Text::Chat(_)) | Self::Reply(Text::Chat(_), ..))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialect {
    turns_prompt_cache_off: bool,
    sets_temperature: bool,
    chat_limit_field: &'static str,
    least_tokens: usize,
    alternatives: usize,
    thinking_off: Option<ThinkingOff>,
    chooses_a_host: bool,
    cut_offs: Option<CutOffs>,
}

impl Dialect {
    pub fn first_try(spec: &ModelSpec) -> Self {
        let preset = spec.preset();
        Self {
            turns_prompt_cache_off: preset.has_prompt_cache_switch,
            sets_temperature: true,
            chat_limit_field: preset.limit_field,
            least_tokens: 1,
            alternatives: MANY_ALTERNATIVES,
            thinking_off: preset.thinking_off,
            chooses_a_host: preset.chooses_a_host,
            cut_offs: spec.owner().cut_offs,
        }
    }

    pub fn request(&self, model: &str, wish: &Wish) -> Value {
        let (mut body, tokens) = match *wish {
            Wish::NextToken(Text::Chat(message)) => {
                (json!({"messages": messages(message), "logprobs": true, "top_logprobs": self.alternatives}), 1)
            }
            Wish::NextToken(Text::Plain(text)) => (json!({"prompt": text, "logprobs": self.alternatives}), 1),
            Wish::Reply(Text::Chat(message), tokens, _) => (json!({"messages": messages(message)}), tokens),
            Wish::Reply(Text::Plain(text), tokens, _) => (json!({"prompt": text}), tokens),
            Wish::Echo(text) => (json!({"prompt": text, "echo": true, "logprobs": 1}), 1),
            // llama-server reports the probability from before the bias.
            Wish::Forced { before, token } => {
                (json!({"prompt": before, "logprobs": 1, "logit_bias": [[token, 100]]}), 1)
            }
        };
        body["model"] = model.into();
        let limit_field = if wish.is_chat() { self.chat_limit_field } else { "max_tokens" };
        body[limit_field] = tokens.max(self.least_tokens).into();
        if self.sets_temperature {
            body["temperature"] = u8::from(matches!(wish, Wish::Reply(.., Draw::Random))).into();
        }
        if let (Wish::Reply(.., Draw::Random), Some(cut_offs)) = (wish, self.cut_offs) {
            for (field, value) in cut_offs.turned_off().as_object().into_iter().flatten() {
                body[field] = value.clone();
            }
        }
        if let Wish::NextToken(text) = wish {
            if let (Text::Chat(_), Some((field, value))) = (text, self.thinking_off.map(ThinkingOff::field)) {
                body[field] = value;
            }
            if self.chooses_a_host {
                body["provider"] = json!({"require_parameters": true});
            }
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
        let names_thinking = complaint.mentions(&["reasoning", "think", "chat_template_kwargs"]);
        if complaint.finds_no_host() {
            self.with_fewer_options()
        } else if !matches!(complaint.status, 400 | 422) || complaint.is_about_length() {
            None
        } else if self.turns_prompt_cache_off && names("cache_prompt") {
            Some(Self { turns_prompt_cache_off: false, ..self })
        } else if self.chat_limit_field == "max_tokens" && names("max_completion_tokens") {
            Some(Self { chat_limit_field: "max_completion_tokens", ..self })
        } else if self.cut_offs.is_some() && complaint.mentions(&CutOffs::FIELDS) {
            Some(Self { cut_offs: None, ..self })
        } else if self.sets_temperature && names("temperature") {
            Some(Self { sets_temperature: false, ..self })
        } else if self.alternatives > FEW_ALTERNATIVES && names("logprobs") {
            Some(Self { alternatives: FEW_ALTERNATIVES, ..self })
        } else if self.least_tokens < SAFE_TOKEN_LIMIT && names("_tokens") && limit_is_low {
            self.with_more_room()
        } else if self.thinking_off.is_some() && names_thinking {
            // A model that never thinks may refuse the switch.
            Some(Self { thinking_off: None, ..self })
        } else {
            None
        }
    }

    /// The dialect that lets the model write more than one token, unless this one does.
    pub fn with_more_room(self) -> Option<Self> {
        (self.least_tokens < SAFE_TOKEN_LIMIT).then_some(Self { least_tokens: SAFE_TOKEN_LIMIT, ..self })
    }

    /// For a refusal that names no field. The switch for thinking goes last, since probabilities may depend on it.
    fn with_fewer_options(self) -> Option<Self> {
        let plain = Self { turns_prompt_cache_off: false, sets_temperature: false, ..self };
        [plain, Self { thinking_off: None, ..plain }].into_iter().find(|fewer| *fewer != self)
    }
}

/// A draw from every token on Ollama's own route, since its OpenAI route drops `top_k` and `min_p`.
pub(super) fn ollama_draw(model: &str, message: &str, tokens: usize) -> Value {
    let mut options = CutOffs::Ollama.turned_off();
    options["temperature"] = 1.into();
    options["num_predict"] = tokens.into();
    json!({"model": model, "messages": messages(message), "stream": false, "options": options})
}

/// Keeps a router to one host. With `order` too, it does so even where the user's own `only` names several.
pub(super) fn pinned(mut body: Value, host: Option<&str>) -> Value {
    if let Some(host) = host {
        body["provider"]["only"] = json!([host]);
        body["provider"]["order"] = json!([host]);
        body["provider"]["allow_fallbacks"] = false.into();
    }
    body
}

fn messages(message: &str) -> Value {
    json!([{"role": "user", "content": message}])
}
