//! Brings the several shapes of a completion into one.

use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Fault;
use super::notation::{LogP, as_strict_json};

/// A reply's first choice.
pub(super) struct Completion {
    pub text: String,
    /// The service says that the model thought before it wrote.
    pub thought: bool,
    pub cut_short: bool,
    /// The tokens of an echoed prompt, and then of the text. Absent if the service dropped `logprobs`.
    pub positions: Option<Vec<Position>>,
}

pub(super) struct Position {
    pub token: String,
    pub id: Option<u32>,
    pub log_p: Option<f64>,
    pub alternatives: Vec<(String, f64)>,
}

impl Position {
    /// A real value comes with alternatives, even when it rounds to certainty.
    pub fn is_placeholder(&self) -> bool {
        self.log_p == Some(0.0) && self.alternatives.is_empty()
    }
}

impl Completion {
    pub fn parse(body: &[u8]) -> Result<Self, Fault> {
        let reply: Reply = serde_json::from_slice(&as_strict_json(body))
            .map_err(|_| Fault::Malformed("is not a completion in JSON"))?;
        let bare = reply.message.map(|message| Choice {
            text: None,
            message: Some(message),
            finish_reason: reply.done_reason,
            logprobs: None,
        });
        let choice = reply.choices.into_iter().next().or(bare).ok_or(Fault::Malformed("has no choices"))?;
        let message = choice.message.unwrap_or_default();
        let has_text = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.trim().is_empty());
        let finish = choice.finish_reason.unwrap_or_default();
        if finish == "error" {
            return Err(Fault::Malformed("ends in an error"));
        }
        if finish == "content_filter" || has_text(&message.refusal) {
            return Err(Fault::Filtered);
        }
        // Together puts an echoed prompt's scores beside the choices.
        let echoed = reply.prompt.and_then(Echo::into_log_probs);
        let lists = echoed.into_iter().chain(choice.logprobs).filter_map(LogProbs::into_positions);
        let has_thinking_part = message.content.as_ref().is_some_and(Content::has_thinking);
        Ok(Self {
            thought: has_thinking_part || has_text(&message.reasoning) || has_text(&message.reasoning_content),
            text: message.content.map(Content::into_text).or(choice.text).unwrap_or_default(),
            cut_short: matches!(finish.as_str(), "length" | "model_length"),
            positions: lists.reduce(|echoed, written| echoed.into_iter().chain(written).collect()),
        })
    }
}

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    choices: Vec<Choice>,
    prompt: Option<Echo>,
    /// With `done_reason`, what Ollama's own route has in place of choices.
    message: Option<Message>,
    done_reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Echo {
    Scored(Vec<Choice>),
    Other(serde::de::IgnoredAny),
}

impl Echo {
    fn into_log_probs(self) -> Option<LogProbs> {
        if let Self::Scored(prompts) = self { prompts.into_iter().next()?.logprobs } else { None }
    }
}

#[derive(Deserialize)]
struct Choice {
    text: Option<String>,
    message: Option<Message>,
    finish_reason: Option<String>,
    logprobs: Option<LogProbs>,
}

#[derive(Default, Deserialize)]
struct Message {
    content: Option<Content>,
    refusal: Option<String>,
    reasoning: Option<String>,
    reasoning_content: Option<String>,
}

/// Mistral's models that think send a list of parts.
#[derive(Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Parts(Vec<Part>),
}

#[derive(Deserialize)]
struct Part {
    #[serde(rename = "type")]
    kind: String,
    text: Option<String>,
}

impl Content {
    fn has_thinking(&self) -> bool {
        matches!(self, Self::Parts(parts) if parts.iter().any(|part| matches!(&*part.kind, "thinking" | "reasoning")))
    }

    fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Parts(parts) => {
                parts.into_iter().filter(|part| part.kind == "text").filter_map(|part| part.text).collect()
            }
        }
    }
}

/// Either a list of objects in `content`, or parallel arrays.
#[derive(Deserialize)]
struct LogProbs {
    content: Option<Vec<Scored>>,
    tokens: Option<Vec<String>>,
    token_logprobs: Option<Vec<Option<LogP>>>,
    top_logprobs: Option<TopLogProbs>,
}

#[derive(Deserialize)]
struct Scored {
    token: String,
    id: Option<u32>,
    logprob: Option<LogP>,
    top_logprobs: Option<Alternatives>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum TopLogProbs {
    ForEachToken(Vec<Option<Alternatives>>),
    ForTheFirst(Alternatives),
}

impl LogProbs {
    fn into_positions(self) -> Option<Vec<Position>> {
        let listed = |alternatives: Option<Alternatives>| alternatives.map(|listed| listed.0).unwrap_or_default();
        if let Some(content) = self.content {
            let position = |Scored { token, id, logprob, top_logprobs }| Position {
                token,
                id,
                log_p: logprob.map(|LogP(log_p)| log_p),
                alternatives: listed(top_logprobs),
            };
            return Some(content.into_iter().map(position).collect());
        }
        let mut log_ps = self.token_logprobs.into_iter().flatten();
        let mut tops = match self.top_logprobs {
            Some(TopLogProbs::ForEachToken(tops)) => tops.into_iter(),
            Some(TopLogProbs::ForTheFirst(top)) => vec![Some(top)].into_iter(),
            None => Vec::new().into_iter(),
        };
        let position = |token| Position {
            token,
            id: None,
            log_p: log_ps.next().flatten().map(|LogP(log_p)| log_p),
            alternatives: listed(tops.next().flatten()),
        };
        Some(self.tokens?.into_iter().map(position).collect())
    }
}

/// Tokens with their log-probabilities, from a list of objects or from a map. A map's repeated keys are all kept,
/// since two tokens can print alike.
struct Alternatives(Vec<(String, f64)>);

impl<'de> Deserialize<'de> for Alternatives {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Alternatives {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tokens with their log-probabilities")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Scored { token, logprob, .. }) = list.next_element()? {
            self.0.extend(logprob.map(|LogP(log_p)| (token, log_p)));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((token, logprob)) = map.next_entry::<String, Option<LogP>>()? {
            self.0.extend(logprob.map(|LogP(log_p)| (token, log_p)));
        }
        Ok(self)
    }
}
