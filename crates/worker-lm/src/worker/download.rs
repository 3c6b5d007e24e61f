//! Downloads one file, and lets only the right bytes through.

use induction::protocol::browser_model::ModelFile;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy, RequestCache, RequestInit, Response,
};

use super::failure::Failure;
use super::verify::Verifier;
use super::{blobs, scope};

/// Bytes gathered before they are handed to the browser, which may move them to disk.
const PART_BYTES: usize = 4 << 20;

/// `on_progress` gets the bytes received so far.
pub async fn download(base_url: &str, file: &ModelFile, on_progress: &mut dyn FnMut(u64)) -> Result<Blob, Failure> {
    let reader = open(base_url, file).await?;
    let blob = receive(&reader, file, on_progress).await;
    if matches!(blob, Err(Failure::WrongFile { .. } | Failure::NoRoom)) {
        // Stops the rest from coming. The failure that is already at hand is the one to report.
        let _ = JsFuture::from(reader.cancel()).await;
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
    file: &ModelFile,
    on_progress: &mut dyn FnMut(u64),
) -> Result<Blob, Failure> {
    let name = || file.name.clone();
    let mut verifier = Verifier::default();
    let (parts, mut chunks, mut chunk_bytes) = (Array::new(), Array::new(), 0);
    let mut starts_like_markup = false;
    while let Some(chunk) = next_chunk(reader).await.map_err(|_| Failure::BrokenOff { file: name() })? {
        let bytes = chunk.to_vec();
        starts_like_markup |= verifier.bytes() == 0 && bytes.trim_ascii_start().starts_with(b"<");
        verifier.update(&bytes);
        if verifier.bytes() > file.bytes {
            return Err(Failure::WrongFile { file: name() });
        }
        on_progress(verifier.bytes());
        chunks.push(&chunk);
        chunk_bytes += bytes.len();
        if chunk_bytes >= PART_BYTES {
            parts.push(&join(&chunks)?.into());
            (chunks, chunk_bytes) = (Array::new(), 0);
        }
    }
    match verifier.matches(file) {
        true => join(&parts.concat(&chunks)),
        false if starts_like_markup => Err(Failure::WrongFile { file: name() }),
        false => Err(Failure::Damaged { file: name() }),
    }
}

async fn next_chunk(reader: &ReadableStreamDefaultReader) -> Result<Option<Uint8Array>, JsValue> {
    let result: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
    Ok((result.get_done() != Some(true)).then(|| result.get_value().unchecked_into()))
}

fn join(pieces: &Array) -> Result<Blob, Failure> {
    let blob = Blob::new_with_u8_array_sequence(pieces).map_err(|_| Failure::NoRoom)?;
    // A browser with no room for a blob says so only when it is read.
    blobs::read(&blob, 0, &mut [0][..usize::from(blob.size() > 0.0)]).map_err(|_| Failure::NoRoom)?;
    Ok(blob)
}
