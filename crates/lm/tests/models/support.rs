//! The models under test and the reference values.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use sesamoid_lm::hub::{ModelFolder, fetch};
use sesamoid_lm::{CausalModel, Error, Query};

pub const GPT: &str = "openai-community/openai-gpt";
pub const GPT2: &str = "openai-community/gpt2";
pub const SMOL: &str = "HuggingFaceTB/SmolLM2-135M-Instruct";
pub const MINI_LM: &str = "sentence-transformers/all-MiniLM-L6-v2";
pub const TOY_LLAMA: &str = "llama3-sharded-bf16";
pub const TOY_GPT2: &str = "gpt2-f16";
pub const TOY_BERT: &str = "bert-first-token";

/// A row of `continuations.jsonl`.
#[derive(Deserialize)]
pub struct Continued {
    pub model: String,
    pub message: Option<String>,
    pub context: String,
    pub log_probs: BTreeMap<String, f64>,
    pub text: String,
    pub finished: bool,
}

pub fn test_data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

pub fn reference<T: DeserializeOwned>(file: &str) -> Vec<T> {
    let text = std::fs::read_to_string(test_data("reference").join(file)).expect("the reference file exists");
    let rows: Vec<T> = text.lines().map(|line| serde_json::from_str(line).expect("each line is a row")).collect();
    assert!(!rows.is_empty());
    rows
}

/// A hub model by its id, or a toy by its folder's name.
pub fn files(name: &str) -> ModelFolder {
    let toy = test_data("toy-models").join(name);
    let folder = if toy.is_dir() { ModelFolder::open(toy) } else { fetch(name, |_| {}) };
    folder.expect("the model is available")
}

pub fn model(name: &str) -> Arc<CausalModel> {
    static LOADED: Mutex<BTreeMap<String, Arc<CausalModel>>> = Mutex::new(BTreeMap::new());
    let load = || Arc::new(CausalModel::load(&files(name)).expect("the model loads"));
    LOADED.lock().expect("no model has failed to load").entry(name.to_owned()).or_insert_with(load).clone()
}

pub fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

pub fn query(context: &str, continuations: &[&str]) -> Query {
    Query { context: context.to_owned(), continuations: strings(continuations) }
}

pub fn log_prob(model: &CausalModel, context: &str, continuation: &str) -> Result<f64, Error> {
    model.log_probs(&[query(context, &[continuation])]).remove(0).map(|values| values[0])
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((actual - expected).abs() <= tolerance, "{what}: {actual} in place of {expected}");
}
