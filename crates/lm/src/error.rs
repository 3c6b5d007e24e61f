//! Why a model could not be loaded, or a text could not be read by it.

/// Every failure of this crate, worded for the person who chose the model or wrote the text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(
        "the architecture \"{architecture}\" cannot run in this process, which runs GPT, GPT-2 and Llama language \
         models and BERT and MPNet embedders; serve the model (with llama-server, vLLM or Ollama) and use --base-url"
    )]
    UnsupportedArchitecture { architecture: String },
    #[error("the model uses {feature}, which cannot run in this process; serve the model and use --base-url")]
    UnsupportedFeature { feature: String },
    #[error("a \"{architecture}\" model gives vectors and predicts no text; use it as a similarity source")]
    NotCausal { architecture: String },
    #[error("the model has no {file}")]
    MissingFile { file: String },
    #[error("{file} is truncated: it has {actual_bytes} of {expected_bytes} bytes; download it again")]
    Truncated { file: String, expected_bytes: u64, actual_bytes: u64 },
    #[error("{file} is not valid: {reason}")]
    Malformed { file: String, reason: String },
    #[error("{file} could not be read: {reason}")]
    Unreadable { file: String, reason: String },
    #[error("the weights do not fit config.json: {tensor} {problem}")]
    WrongWeights { tensor: String, problem: String },
    #[error("there is too little memory to load the model")]
    OutOfMemory,
    #[error(
        "\"{model}\" is neither a folder nor a model that the Hugging Face hub offers (a gated one needs HF_TOKEN)"
    )]
    ModelNotFound { model: String },
    #[error("{file} of {model} could not be downloaded: {reason}")]
    Download { model: String, file: String, reason: String },
    #[error("the model has no chat template")]
    NoChatTemplate,
    #[error("the model's chat template failed: {reason}")]
    ChatTemplate { reason: String },
    #[error("the text could not be tokenised: {reason}")]
    Tokenizer { reason: String },
    #[error("the text has {tokens} tokens, which is longer than the model's context of {limit}")]
    TooLong { tokens: usize, limit: usize },
    #[error("the continuation is empty, so it has no probability")]
    EmptyContinuation,
    #[error("the first token has nothing before it, so the model cannot predict it; give it a context")]
    NoContext,
    #[error("an empty text has no vector")]
    EmptyText,
    #[error("the model gave a value that is not a number; its weights may be damaged")]
    NotFinite,
    #[error("the computation failed: {reason}")]
    Computation { reason: String },
}

impl Error {
    pub(crate) fn malformed(file: &str, reason: impl ToString) -> Self {
        Self::Malformed { file: file.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn unsupported(feature: impl Into<String>) -> Self {
        Self::UnsupportedFeature { feature: feature.into() }
    }
}

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Computation { reason: error.to_string() }
    }
}
