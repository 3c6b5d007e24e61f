//! Where a model's files come from, and what they are called.

use serde::de::DeserializeOwned;

use crate::Error;

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const GENERATION_CONFIG: &str = "generation_config.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const TOKENIZER_CONFIG: &str = "tokenizer_config.json";
pub(crate) const CHAT_TEMPLATE: &str = "chat_template.jinja";
pub(crate) const MODULES: &str = "modules.json";
pub(crate) const POOLING_CONFIG: &str = "1_Pooling/config.json";
pub(crate) const WEIGHTS: &str = "model.safetensors";
pub(crate) const WEIGHTS_INDEX: &str = "model.safetensors.index.json";

/// The largest tokenizers are a tenth of this.
const MAX_TEXT_FILE_BYTES: u64 = 256 << 20;

/// A model's files, by their names in a Hugging Face repository.
///
/// They are read by range, so that loading never holds a second copy of the weights.
pub trait ModelFiles {
    /// The file's length in bytes, or `None` if the model has no such file.
    fn size(&self, file: &str) -> Option<u64>;

    /// Fills `buffer` with the file's bytes from `offset` on.
    fn read_at(&self, file: &str, offset: u64, buffer: &mut [u8]) -> Result<(), Error>;
}

pub(crate) fn missing(file: &str) -> Error {
    Error::MissingFile { file: file.to_owned() }
}

pub(crate) fn read_text(files: &dyn ModelFiles, file: &str) -> Result<Option<String>, Error> {
    let Some(size) = files.size(file) else { return Ok(None) };
    if size > MAX_TEXT_FILE_BYTES {
        return Err(Error::malformed(file, format!("{size} bytes are too many for such a file")));
    }
    let mut bytes = vec![0; size as usize];
    files.read_at(file, 0, &mut bytes)?;
    String::from_utf8(bytes).map(Some).map_err(|error| Error::malformed(file, error))
}

pub(crate) fn read_json<T: DeserializeOwned>(files: &dyn ModelFiles, file: &str) -> Result<Option<T>, Error> {
    let text = read_text(files, file)?;
    text.map(|text| serde_json::from_str(&text).map_err(|error| Error::malformed(file, error))).transpose()
}

pub(crate) fn read_config<T: DeserializeOwned>(files: &dyn ModelFiles) -> Result<T, Error> {
    read_json(files, CONFIG)?.ok_or_else(|| missing(CONFIG))
}
