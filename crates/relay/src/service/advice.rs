//! How an error from a service goes on.

pub const ANOTHER_PROMPT: &str = "; use --prompt rating or --prompt choice, or another model";
pub const TURN_THINKING_OFF: &str = ". If the model thinks before it answers, thinking must be off: --service NAME \
    does that, as does --extra '{\"reasoning_effort\":\"none\"}' at most services. Or use --prompt rating";
pub const THINKING_STAYS_ON: &str = ". For those, thinking must be off, and this model thinks even when asked not to; \
    use --prompt rating or --prompt choice, or another model";
pub const NO_CONTINUATIONS: &str = ", neither by echo nor by forced tokens; use --prompt paper or --prompt question, or \
    serve the model with vLLM or llama-server";
pub const STRIPPED_SPACES: &str = ": it strips the leading spaces from the tokens that it echoes, as older servers do \
    with SentencePiece models, so they do not spell the text; update the server, or use --prompt paper";
pub const STILL_THINKS: &str = "the model began by thinking, though this service's preset asks it not to; turn thinking off \
    with --extra, or use --prompt rating with enough --reply-tokens";

pub const NAME_A_KEY: &str = "An address that is no known service's gets a key only from --key-variable NAME";

pub const HOST_IS_GONE: &str = "; a model keeps to the host that first answered, so try later, or give --revision a \
    new label to start afresh at another";
