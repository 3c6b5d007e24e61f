//! A model's files as blobs, which the browser holds outside the worker's memory.

use std::collections::HashMap;

use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use lm::ModelFiles;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use super::failure::error_name;

#[derive(Default)]
pub struct Blobs(pub HashMap<String, Blob>);

/// Fills `buffer` from `offset` on.
pub fn read(blob: &Blob, offset: u64, buffer: &mut [u8]) -> Result<(), JsValue> {
    let piece = blob.slice_with_f64_and_f64(offset as f64, (offset + buffer.len() as u64) as f64)?;
    let bytes = Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&piece)?.into());
    if bytes.length() as usize != buffer.len() {
        return Err(js_sys::RangeError::new("the file ends early").into());
    }
    bytes.copy_to(buffer);
    release(&bytes.buffer())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = structuredClone, catch)]
    fn structured_clone(value: &JsValue, options: &Object) -> Result<JsValue, JsValue>;
}

/// Frees a buffer by transferring it to nobody. Left to the collector, hundreds of megabytes pile up during a load.
fn release(buffer: &ArrayBuffer) -> Result<(), JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"transfer".into(), &Array::of1(buffer))?;
    structured_clone(&JsValue::NULL, &options).map(drop)
}

impl ModelFiles for Blobs {
    fn size(&self, file: &str) -> Option<u64> {
        self.0.get(file).map(|blob| blob.size() as u64)
    }

    fn read_at(&self, file: &str, offset: u64, buffer: &mut [u8]) -> Result<(), lm::Error> {
        let blob = self.0.get(file).ok_or_else(|| lm::Error::MissingFile { file: file.to_owned() })?;
        read(blob, offset, buffer)
            .map_err(|error| lm::Error::Unreadable { file: file.to_owned(), reason: error_name(&error) })
    }
}
