//! Folders that are incomplete, damaged or of another kind.

use std::fs;

use serde_json::{Value, json};
use sesamoid_lm::hub::{ModelFolder, fetch};
use sesamoid_lm::{CausalModel, Embedder, Error};
use tempfile::TempDir;

use crate::support::*;

const WEIGHTS: &str = "model.safetensors";

struct Copy(TempDir);

impl Copy {
    fn of(toy: &str) -> Self {
        let folder = TempDir::new().expect("there is a temporary folder");
        for entry in fs::read_dir(files(toy).path()).expect("the toy exists").flatten() {
            if entry.path().is_file() {
                fs::copy(entry.path(), folder.path().join(entry.file_name())).expect("the file copies");
            }
        }
        Self(folder)
    }

    fn edit(self, file: &str, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        let path = self.0.path().join(file);
        let mut bytes = fs::read(&path).unwrap_or_default();
        change(&mut bytes);
        fs::write(path, bytes).expect("the file is written");
        self
    }

    fn write(self, file: &str, text: &str) -> Self {
        self.edit(file, |bytes| *bytes = text.into())
    }

    fn set(self, key: &str, value: Value) -> Self {
        self.edit("config.json", |bytes| {
            let mut config: Value = serde_json::from_slice(bytes).expect("the config is JSON");
            config[key] = value;
            *bytes = config.to_string().into();
        })
    }

    fn open(&self) -> Result<ModelFolder, Error> {
        fetch(&self.0.path().to_string_lossy(), |_| {})
    }

    fn load(&self) -> Result<CausalModel, Error> {
        CausalModel::load(&self.open()?)
    }

    fn error(&self) -> Error {
        self.load().err().expect("loading fails")
    }
}

#[test]
fn an_unsupported_architecture_is_named_with_advice() {
    let message = Copy::of(TOY_GPT2).set("model_type", json!("mamba")).error().to_string();
    assert!(message.contains("\"mamba\"") && message.contains("--base-url"), "{message}");
}

#[test]
fn an_unsupported_setting_is_named() {
    let error = Copy::of(TOY_LLAMA).set("rope_scaling", json!({"type": "yarn"})).error();
    assert!(matches!(&error, Error::UnsupportedFeature { feature } if feature.contains("yarn")), "{error}");
    let dense = Copy::of(TOY_BERT).write("modules.json", r#"[{"type": "sentence_transformers.models.Dense"}]"#);
    let error = Embedder::load(&dense.open().unwrap()).err().unwrap();
    assert!(matches!(&error, Error::UnsupportedFeature { feature } if feature.contains("Dense")), "{error}");
}

#[test]
fn rope_scaling_matters_and_means_the_same_under_its_earlier_keys() {
    let score = |model: &CausalModel| log_prob(model, &"the lazy dog, ".repeat(12), "the end.").unwrap();
    let with_scaling = |scaling| {
        let copy = Copy::of(TOY_LLAMA).set("rope_parameters", Value::Null).set("rope_theta", json!(500));
        score(&copy.set("rope_scaling", scaling).load().unwrap())
    };
    let expected = score(&model(TOY_LLAMA));
    let scaling = json!({"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0,
        "original_max_position_embeddings": 64});
    assert_eq!(with_scaling(scaling), expected);
    assert!((with_scaling(Value::Null) - expected).abs() > 0.01);
}

#[test]
fn an_embedder_is_not_a_language_model() {
    assert_eq!(Copy::of(TOY_BERT).error(), Error::NotCausal { architecture: "bert".to_owned() });
}

#[test]
fn weights_cut_anywhere_are_reported_as_truncated() {
    let whole = fs::metadata(files(TOY_GPT2).path().join(WEIGHTS)).unwrap().len();
    for length in [0, 5, 100, whole / 2, whole - 1] {
        let error = Copy::of(TOY_GPT2).edit(WEIGHTS, |bytes| bytes.truncate(length as usize)).error();
        assert!(matches!(error, Error::Truncated { actual_bytes, .. } if actual_bytes == length), "{error}");
    }
}

#[test]
fn an_error_page_in_place_of_any_file_is_named() {
    for name in [WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json"] {
        let error = Copy::of(TOY_GPT2).write(name, "<!doctype html><h1>Bad gateway</h1>").error();
        assert!(matches!(&error, Error::Malformed { file, .. } if file == name), "{error}");
    }
}

#[test]
fn a_missing_shard_is_named_and_one_outside_the_folder_is_refused() {
    let listing = |shard: &str| {
        let index = json!({"weight_map": {"lm_head.weight": shard}});
        Copy::of(TOY_LLAMA).write("model.safetensors.index.json", &index.to_string()).error()
    };
    assert_eq!(listing("lost.safetensors"), Error::MissingFile { file: "lost.safetensors".to_owned() });
    assert!(matches!(listing("../model.safetensors"), Error::Malformed { .. }));
}

#[test]
fn settings_that_do_not_fit_the_weights_are_refused() {
    for (key, value) in [("n_layer", 3), ("n_embd", 48), ("vocab_size", 1 << 24)] {
        assert!(matches!(Copy::of(TOY_GPT2).set(key, json!(value)).error(), Error::WrongWeights { .. }), "{key}");
    }
    for (key, value) in [("n_head", 0), ("n_head", 5), ("n_layer", 0), ("n_embd", u64::MAX)] {
        assert!(matches!(Copy::of(TOY_GPT2).set(key, json!(value)).error(), Error::Malformed { .. }), "{key}");
    }
}

#[test]
fn weights_that_are_not_numbers_give_an_error_and_no_value() {
    let model =
        Copy::of(TOY_GPT2).edit(WEIGHTS, |bytes| bytes.iter_mut().rev().take(4000).for_each(|byte| *byte = 0xff));
    let model = model.load().unwrap();
    assert_eq!(log_prob(&model, "a", "b"), Err(Error::NotFinite));
    assert_eq!(model.next_tokens("a", 1), Err(Error::NotFinite));
    assert_eq!(model.generate(&strings(&["a"]), 1), [Err(Error::NotFinite)]);
}

#[test]
fn a_template_that_raises_gives_its_message() {
    let model = Copy::of(TOY_LLAMA).write("chat_template.jinja", "{{ raise_exception('needs a system message') }}");
    let error = model.load().unwrap().chat_text("hello").unwrap_err();
    assert!(error.to_string().contains("needs a system message"), "{error}");
}

#[test]
fn a_folders_revision_follows_its_model_files_only() {
    let revision = |copy: Copy| copy.open().unwrap().revision().to_owned();
    let original = files(TOY_GPT2).revision().to_owned();
    assert_eq!(revision(Copy::of(TOY_GPT2).write("README.md", "Notes")), original);
    assert_ne!(revision(Copy::of(TOY_GPT2).edit(WEIGHTS, |bytes| bytes[9000] ^= 1)), original);
    assert_ne!(revision(Copy::of(TOY_GPT2).write("chat_template.jinja", "{{ messages }}")), original);
}

#[test]
fn a_folder_that_does_not_exist_is_not_looked_for_on_the_hub() {
    for name in ["", "./no-such-folder", "/no/such/folder", "a/b/c"] {
        assert_eq!(fetch(name, |_| {}).err(), Some(Error::ModelNotFound { model: name.to_owned() }));
    }
}
