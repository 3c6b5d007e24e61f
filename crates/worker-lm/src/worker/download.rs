//! Downloads one file, and lets only the right bytes through.

use induction::protocol::browser_model::ModelFile;
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy, RequestCache, RequestInit, Response,
};

use super::blob_writer::BlobWriter;
use super::failure::Failure;
use super::scope;
use super::verify::Verifier;

/// `on_progress` gets the bytes received so far.
pub async fn download(base_url: &str, file: &ModelFile, on_progress: &mut dyn FnMut(u64)) -> Result<Blob, Failure> {
    let reader = open(base_url, file).await?;
    let writer = BlobWriter::new().map_err(|_| Failure::NoRoom)?;
    let blob = receive(&reader, &writer, file, on_progress).await;
    if blob.is_err() {
        // Stops the rest from coming, which fails only if it has already stopped.
        let _ = JsFuture::from(reader.cancel()).await;
        writer.discard();
    }
    blob
}

async fn open(base_url: &str, file: &ModelFile) -> Result<ReadableStreamDefaultReader, Failure> {
    let request = RequestInit::new();
    // The HTTP cache would hold a second copy, and could give a bad one again on a retry.
    request.set_cache(RequestCache::NoStore);
    request.set_referrer_policy(ReferrerPolicy::NoReferrer);
    let response = JsFuture::from(scope().fetch_with_str_and_init(&format!("{base_url}{}", file.name), &request)).await;
    let response: Response = response.map_err(|_| Failure::Unreachable { file: file.name.clone() })?.unchecked_into();
    if !response.ok() {
        return Err(Failure::Refused { file: file.name.clone(), status: response.status() });
    }
    let body = response.body().ok_or_else(|| Failure::WrongFile { file: file.name.clone() })?;
    Ok(body.get_reader().unchecked_into())
}

async fn receive(
    reader: &ReadableStreamDefaultReader,
    writer: &BlobWriter,
    file: &ModelFile,
    on_progress: &mut dyn FnMut(u64),
) -> Result<Blob, Failure> {
    let name = || file.name.clone();
    let mut verifier = Verifier::default();
    let mut starts_like_markup = false;
    while let Some(chunk) = next_chunk(reader).await.map_err(|_| Failure::BrokenOff { file: name() })? {
        let bytes = chunk.to_vec();
        starts_like_markup |= verifier.bytes() == 0 && bytes.trim_ascii_start().starts_with(b"<");
        verifier.update(&bytes);
        if verifier.bytes() > file.bytes {
            return Err(Failure::WrongFile { file: name() });
        }
        writer.write(&chunk).await.map_err(|_| Failure::NoRoom)?;
        on_progress(verifier.bytes());
    }
    match verifier.matches(file) {
        true => writer.finish().await.map_err(|_| Failure::NoRoom),
        false if starts_like_markup => Err(Failure::WrongFile { file: name() }),
        false => Err(Failure::Damaged { file: name() }),
    }
}

async fn next_chunk(reader: &ReadableStreamDefaultReader) -> Result<Option<Uint8Array>, JsValue> {
    let result: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
    Ok((result.get_done() != Some(true)).then(|| result.get_value().unchecked_into()))
}
