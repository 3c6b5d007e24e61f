//! Checks a file against its recorded size and SHA-256.

use induction::protocol::browser_model::ModelFile;
use sha2::{Digest, Sha256};
use web_sys::Blob;

use super::blobs;

const READ_BYTES: usize = 4 << 20;

/// Takes a file's bytes as they arrive.
#[derive(Default)]
pub struct Verifier {
    digest: Sha256,
    bytes: u64,
}

impl Verifier {
    pub fn update(&mut self, piece: &[u8]) {
        self.digest.update(piece);
        self.bytes += piece.len() as u64;
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn matches(self, file: &ModelFile) -> bool {
        let digest: String = self.digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        self.bytes == file.bytes && digest.eq_ignore_ascii_case(&file.sha256)
    }
}

/// Whether a kept blob is still the file. `on_progress` gets the bytes checked so far.
pub fn is_intact(blob: &Blob, file: &ModelFile, on_progress: &mut dyn FnMut(u64)) -> bool {
    if blob.size() as u64 != file.bytes {
        return false;
    }
    let mut verifier = Verifier::default();
    let mut buffer = vec![0; READ_BYTES];
    while verifier.bytes < file.bytes {
        let piece = &mut buffer[..(file.bytes - verifier.bytes).min(READ_BYTES as u64) as usize];
        if blobs::read(blob, verifier.bytes, piece).is_err() {
            return false;
        }
        verifier.update(piece);
        on_progress(verifier.bytes);
    }
    verifier.matches(file)
}
