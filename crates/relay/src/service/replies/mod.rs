//! Reads services' replies. These functions are pure, and no input may make them panic.

mod complaint;
mod continuation;
mod notation;
mod shapes;
mod signature;
mod vectors;

use induction::{Answer, Rule};

pub use complaint::{Complaint, complaint};
pub use continuation::{Split, echoed, forced, tokenised};
use notation::{is_floor, plain};
use shapes::Completion;
pub use signature::{Signature, signature};
pub use vectors::vectors;

/// The first tokens of models that think aloud.
const THINKING_MARKS: [&str; 5] = ["<think", "<|channel|>", "[THINK]", "<reasoning>", "<|begin_of_thought|>"];

/// Why a reply holds no answer. None quotes the reply, which could hold a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the reply {0}")]
    Malformed(&'static str),
    #[error("the reply holds no probabilities")]
    NoProbabilities,
    #[error(
        "the model began by thinking, not by answering; turn thinking off with --service NAME, --extra '{{\"reasoning_effort\":\"none\"}}' \
         or --extra '{{\"chat_template_kwargs\":{{\"enable_thinking\":false}}}}', or use --prompt rating"
    )]
    Thinking,
    #[error("the reply was cut short before its first word, and holds no probabilities")]
    HiddenThinking,
    #[error("the echoed tokens lack their leading spaces")]
    StrippedSpaces,
    #[error("the service sent placeholders, not probabilities; turn its speculative decoding off")]
    Placeholders,
    #[error("the service's content filter withheld the answer")]
    Filtered,
    #[error("the model wrote nothing")]
    Silent,
    #[error("the service gave no probability for one of the continuation's tokens")]
    Unlisted,
    #[error("the service splits a character of the text across tokens, and does not score them")]
    Unaligned,
    #[error("the continuation is empty, so it has no probability")]
    EmptyContinuation,
    #[error("the first token has nothing before it, so the model cannot predict it; give it a context")]
    NoContext,
}

/// Yes and No among the alternatives for the first token.
pub fn yes_no(body: &[u8], rule: Rule, chat: bool) -> Result<Answer, Fault> {
    let completion = Completion::parse(body)?;
    let has_positions = completion.positions.is_some();
    let first = completion.positions.into_iter().flatten().next();
    let opens_thought = |text: &str| THINKING_MARKS.iter().any(|mark| text.trim_start().starts_with(mark));
    let thought = completion.thought || opens_thought(&completion.text);
    let Some(first) = first else {
        return Err(match completion.text.is_empty() {
            is_empty if thought || (is_empty && completion.cut_short) => Fault::HiddenThinking,
            true if has_positions => Fault::Silent,
            _ => Fault::NoProbabilities,
        });
    };
    if thought || opens_thought(&plain(&first.token)) {
        return Err(Fault::Thinking);
    }
    if first.is_placeholder() {
        return Err(Fault::Placeholders);
    }
    let mut alternatives = first.alternatives;
    if !alternatives.iter().any(|(token, _)| *token == first.token) {
        alternatives.extend(first.log_p.map(|log_p| (first.token, log_p)));
    }
    alternatives.retain(|&(_, log_p)| !is_floor(log_p));
    alternatives.iter_mut().for_each(|(token, _)| *token = plain(token));
    if alternatives.is_empty() {
        return Err(Fault::NoProbabilities);
    }
    if alternatives.iter().map(|(_, log_p)| log_p.exp()).sum::<f64>() > 1.01 {
        return Err(Fault::Malformed("has probabilities that add up to more than 1"));
    }
    Ok(Answer::from_alternatives(&alternatives, rule, chat))
}

/// A written reply, if it ended within `max_tokens`.
pub fn written(body: &[u8], chat: bool, max_tokens: usize) -> Result<Answer, Fault> {
    let Completion { text, cut_short, .. } = Completion::parse(body)?;
    // A base model has no turn to end, so its reply is the first line that it writes.
    match text.trim_start().split_once('\n') {
        Some((first_line, _)) if !chat => Ok(Answer::Reply(first_line.to_owned())),
        _ if cut_short => Ok(unfinished(max_tokens)),
        _ if text.trim().is_empty() => Err(Fault::Silent),
        _ => Ok(Answer::Reply(text)),
    }
}

pub(crate) fn unfinished(max_tokens: usize) -> Answer {
    Answer::Missing(format!("the reply did not end within {max_tokens} tokens"))
}
