//! Messages between a page and the worker that runs a model in the browser, as JSON strings.
//!
//! The worker posts [`FromWorker::Started`] once it listens. It then handles one message at a time, and ends each
//! with exactly one message that is not [`FromWorker::Progress`].

use serde::{Deserialize, Serialize};

use super::relay::Role;
use crate::{Answer, Question};

/// A model's files are kept in a browser cache named this, then `<id>@<revision>`.
pub const CACHE_PREFIX: &str = "sesamoid-model-v1:";

/// The models that the site offers to run in the browser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub models: Vec<OfferedModel>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OfferedModel {
    /// The id on the Hugging Face hub.
    pub id: String,
    pub revision: String,
    pub role: Role,
    pub files: Vec<ModelFile>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ModelFile {
    pub name: String,
    pub bytes: u64,
    pub sha256: String,
}

impl OfferedModel {
    pub fn download_bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    pub fn cache_name(&self) -> String {
        format!("{CACHE_PREFIX}{}@{}", self.id, self.revision)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ToWorker {
    /// Each file is fetched from `base_url` followed by its name, unless it is already kept.
    Load {
        model: OfferedModel,
        base_url: String,
    },
    /// In chat form if the model has a template, under the exact rule.
    Answer(Vec<Question>),
    /// The likeliest tokens after the text that the model would see for this question.
    NextTokens {
        question: Question,
        count: usize,
    },
    Embed(Vec<String>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum FromWorker {
    Started,
    Progress {
        done_bytes: u64,
        total_bytes: u64,
    },
    /// `not_kept` says why the files could not be stored, if the model runs all the same.
    Loaded {
        chat_frame: Option<String>,
        not_kept: Option<String>,
    },
    Answers(Vec<Answer>),
    /// Tokens with their log-probabilities, likeliest first.
    NextTokens(Vec<(String, f64)>),
    Vectors(Vec<Vec<f32>>),
    /// A sentence for the visitor.
    Failed(String),
}
