//! What a language model said, kept raw, and how it was asked.

use serde::{Deserialize, Serialize};

use crate::limits::cut;
use crate::{Prompt, Question, Reading, Score, named_choices};

named_choices! {
    /// Which next tokens count as Yes and as No.
    Rule, "a scoring rule" {
        /// Only " Yes" and " No", or "Yes" and "No" in chat form.
        Exact = "exact",
        /// Every token that equals "yes" or "no" once trimmed and lower-cased.
        Pooled = "pooled",
    }
}

/// Stands for the user's message in [`Setup::chat_frame`].
pub const MESSAGE_SLOT: &str = "{message}";

/// Everything besides the argument that decides a model's answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub model: String,
    /// The hub commit or folder digest of a local model, or the user's label for a service's.
    pub revision: Option<String>,
    /// A service's base URL, without credentials or query.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// The model, and a router's host, that the service's replies named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answered_by: Option<String>,
    pub prompt: Prompt,
    pub rule: Rule,
    /// Whether the model is asked in chat form.
    pub chat: bool,
    /// A local model's chat template, rendered around [`MESSAGE_SLOT`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat_frame: Option<String>,
}

impl Setup {
    /// Without a service's address, or the folder above a model's.
    #[must_use]
    pub fn for_publication(&self) -> Self {
        let address = self.address.as_ref().map(|_| "a service".to_owned());
        Self { model: public_name(&self.model).to_owned(), address, ..self.clone() }
    }

    /// The text that the model saw. A scored continuation is shown in brackets.
    pub fn exact_prompt(&self, question: &Question) -> String {
        match (question, question.chat_message().filter(|_| self.chat), &self.chat_frame) {
            (Question::Continuation { context, continuation }, ..) => format!("{context}[{continuation}]"),
            (_, Some(message), Some(frame)) => frame.replacen(MESSAGE_SLOT, message, 1),
            (_, Some(message), None) => message.to_owned(),
            (_, None, _) => question.completion_text(),
        }
    }

    /// A name for figures: "GPT-2", "GPT-2, list prompt".
    pub fn label(&self) -> String {
        let mut label = model_label(&self.model);
        // A service may serve anything under a known name.
        if self.address.is_some() && KNOWN_MODELS.iter().any(|known| known.2 == label) {
            label = format!("{label} on a service");
        }
        if self.prompt.name() != Prompt::default().name() {
            label = format!("{label}, {} prompt", self.prompt.name());
        }
        if let Some(property) = self.prompt.real_property() {
            label = format!("{label}, {property}");
        }
        label
    }
}

/// Models that the site or the paper names: the publisher, the model's name there, and its label.
const KNOWN_MODELS: [(&str, &str, &str); 9] = [
    ("openai-community", "openai-gpt", "GPT"),
    ("distilbert", "distilgpt2", "DistilGPT2"),
    ("openai-community", "gpt2", "GPT-2"),
    ("openai-community", "gpt2-medium", "GPT-2 Medium"),
    ("openai-community", "gpt2-large", "GPT-2 Large"),
    ("openai-community", "gpt2-xl", "GPT-2 XL"),
    ("openai", "text-davinci-001", "GPT-3"),
    ("HuggingFaceTB", "SmolLM2-135M-Instruct", "SmolLM2-135M-Instruct"),
    ("sentence-transformers", "all-MiniLM-L6-v2", "all-MiniLM-L6-v2"),
];

/// The name that people use for a model: "GPT-2" for `openai-community/gpt2`. Someone else's `gpt2` keeps its id.
pub fn model_label(model: &str) -> String {
    let model = model.trim_end_matches('/');
    let (owner, name) = model.rsplit_once('/').unwrap_or(("", model));
    let label = match KNOWN_MODELS.iter().find(|known| known.1 == name) {
        Some((publisher, _, label)) if owner.is_empty() || owner == *publisher => label,
        Some(_) => model,
        None => name,
    };
    label.to_owned()
}

/// A model's raw answer to one [`Question`]. Strengths are derived from it, never stored in its place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// Natural logarithms of the probabilities of Yes and No.
    YesNo { log_p_yes: f64, log_p_no: f64 },
    /// A service listed Yes, but No was below its cut-off.
    OnlyYes { log_p_yes: f64, log_p_no_at_most: f64 },
    /// A service listed No, but Yes was below its cut-off.
    OnlyNo { log_p_no: f64, log_p_yes_at_most: f64 },
    /// The summed log-probability of a continuation.
    LogProbability(f64),
    /// A finished reply.
    Reply(String),
    /// Why there is no answer.
    Missing(String),
}

impl Answer {
    /// Reads Yes and No from a list of next tokens with their log-probabilities, which may be cut off.
    pub fn from_alternatives(alternatives: &[(String, f64)], rule: Rule, chat: bool) -> Self {
        // Services write −9999 or the lowest float for "not listed" and "impossible".
        let listed: Vec<(&str, f64)> = alternatives
            .iter()
            .filter(|(_, log_p)| *log_p > -9000.0)
            .map(|(token, log_p)| (&**token, *log_p))
            .collect();
        let total: f64 = listed.iter().map(|(_, log_p)| log_p.exp()).sum();
        if total > 1.01 {
            return Self::Missing("the service's probabilities add up to more than 1".to_owned());
        }
        let log_p_of = |word: &str| {
            let counts = |token: &str| match rule {
                Rule::Pooled => token.trim().eq_ignore_ascii_case(word),
                Rule::Exact if chat => token == word,
                Rule::Exact => token.strip_prefix(' ') == Some(word),
            };
            listed.iter().filter(|(token, _)| counts(token)).map(|&(_, log_p)| log_p).reduce(log_add)
        };
        // Unlisted spellings may share all that is left; one exact token is also below the last one listed.
        let left_over = (1.0 - total).max(f64::from(f32::EPSILON)).ln();
        let at_most = match rule {
            Rule::Pooled => left_over,
            Rule::Exact => listed.iter().map(|&(_, log_p)| log_p).fold(left_over, f64::min),
        };
        match (log_p_of("Yes"), log_p_of("No")) {
            (Some(log_p_yes), Some(log_p_no)) => Self::YesNo { log_p_yes, log_p_no },
            (Some(log_p_yes), None) => Self::OnlyYes { log_p_yes, log_p_no_at_most: at_most },
            (None, Some(log_p_no)) => Self::OnlyNo { log_p_no, log_p_yes_at_most: at_most },
            (None, None) => Self::Missing("neither Yes nor No was among the model's likeliest next tokens".to_owned()),
        }
    }

    /// The strength that the answer gives under `reading`, or why it gives none.
    pub fn score(&self, reading: Reading) -> Score {
        match *self {
            Self::YesNo { log_p_yes, log_p_no } => {
                Score::YesNo { log_odds: log_p_yes - log_p_no, answer_mass: log_p_yes.exp() + log_p_no.exp() }
            }
            Self::OnlyYes { log_p_yes, log_p_no_at_most } => Score::LogOddsAtLeast(log_p_yes - log_p_no_at_most),
            Self::OnlyNo { log_p_no, log_p_yes_at_most } => Score::LogOddsAtMost(log_p_yes_at_most - log_p_no),
            Self::LogProbability(log_p) => Score::LogProbability(log_p),
            Self::Missing(ref reason) => Score::Missing(reason.clone()),
            Self::Reply(_) if reading == Reading::Choice => {
                Score::Missing("the choice prompt compares two arguments and gives no strength for one".to_owned())
            }
            Self::Reply(ref text) => match read_rating(text) {
                Ok(rating) => Score::Strength(rating / 100.0),
                Err(doubt) => {
                    Score::Missing(format!("the reply's last line {doubt}: \"{}\"", cut(last_line(text), 80)))
                }
            },
        }
    }

    /// Whether a reply to the `choice` prompt picks argument A, if it can be read.
    pub fn chose_first(&self) -> Option<bool> {
        let Self::Reply(text) = self else { return None };
        let verdict = final_verdict(text);
        match verdict.strip_prefix("argument").unwrap_or(&verdict).trim() {
            "a" => Some(true),
            "b" => Some(false),
            _ => None,
        }
    }
}

fn log_add(a: f64, b: f64) -> f64 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

fn last_line(reply: &str) -> &str {
    let after_thinking = reply.rsplit("</think>").next().unwrap_or(reply);
    if after_thinking.contains("<think>") {
        return "<think>";
    }
    after_thinking.lines().map(str::trim).rfind(|line| !line.is_empty()).unwrap_or_default()
}

/// The last line in lower case, without emphasis, a label such as "Answer:" or a full stop.
fn final_verdict(reply: &str) -> String {
    let plain = last_line(reply).to_lowercase().replace(['*', '`', '"', '(', ')'], "");
    let labels = ["final answer:", "answer:", "rating:", "score:"];
    let unlabelled = labels.iter().find_map(|label| plain.strip_prefix(label)).unwrap_or(&plain);
    unlabelled.trim().trim_end_matches('.').to_owned()
}

/// The rating from 0 to 100, or what is wrong with it.
fn read_rating(reply: &str) -> Result<f64, &'static str> {
    let verdict = final_verdict(reply);
    let before_unit = ["/100", "out of 100", "%"].iter().find_map(|unit| verdict.strip_suffix(unit));
    let number = before_unit.unwrap_or(&verdict).trim();
    let is_plain = number.chars().all(|c| c.is_ascii_digit() || c == '.');
    let rating: Option<f64> = number.parse().ok().filter(|rating| is_plain && (0.0..=100.0).contains(rating));
    match rating {
        None => Err("is not a number from 0 to 100"),
        Some(rating) if before_unit.is_none() && number.contains('.') && rating > 0.0 && rating <= 1.0 => {
            Err("may be on a scale of 0 to 1, and not of 0 to 100")
        }
        Some(rating) => Ok(rating),
    }
}

/// A model's id on the hub or at a service. Of a path, only the model's own folder.
pub fn public_name(model: &str) -> &str {
    let is_path = model.starts_with(['/', '.', '~']) || model.contains('\\') || model.matches('/').count() > 1;
    if is_path { model.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(model) } else { model }
}
