//! Writes a blob as a stream, which browsers send to disk. One made from arrays would stay in memory.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response, TransformStream, WritableStreamDefaultWriter};

pub struct BlobWriter {
    writer: WritableStreamDefaultWriter,
    blob: Promise,
}

impl BlobWriter {
    pub fn new() -> Result<Self, JsValue> {
        let pipe = TransformStream::new()?;
        let blob = Response::new_with_opt_readable_stream(Some(&pipe.readable()))?.blob()?;
        Ok(Self { writer: pipe.writable().get_writer()?, blob })
    }

    pub async fn write(&self, chunk: &Uint8Array) -> Result<(), JsValue> {
        self.unless_failed(self.writer.write_with_chunk(chunk)).await
    }

    pub async fn finish(&self) -> Result<Blob, JsValue> {
        self.unless_failed(self.writer.close()).await?;
        JsFuture::from(self.blob.clone()).await?.dyn_into()
    }

    /// Frees what has been written.
    pub fn discard(self) {
        // Either may fail now, and a failure that nothing handles would be reported as a crash.
        let _ = Promise::all_settled(&Array::of2(&self.writer.abort(), &self.blob));
    }

    /// A blob that has run out of room takes no more bytes, so a step alone might never end.
    async fn unless_failed(&self, step: Promise) -> Result<(), JsValue> {
        JsFuture::from(Promise::race(&Array::of2(&step, &self.blob))).await.map(drop)
    }
}
