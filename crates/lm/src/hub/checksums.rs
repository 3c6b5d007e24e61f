//! Tells whether cached weights are still what the hub sent. Damage to them changes a score and nothing else.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

const READ_BYTES: usize = 1 << 18;

/// The checksum by which the hub knows a large file.
pub(super) fn sha256(path: &Path) -> std::io::Result<String> {
    let mut digest = Sha256::new();
    read_through(path, |piece| digest.update(piece))?;
    Ok(digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

/// One that is quick enough to take at every start.
pub(super) fn crc32(path: &Path) -> std::io::Result<String> {
    let mut hasher = crc32fast::Hasher::new();
    read_through(path, |piece| hasher.update(piece))?;
    Ok(format!("{:08x}", hasher.finalize()))
}

pub(super) fn is_sha256(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Python's client links to a file that is named after its checksum.
pub(super) fn sha256_in_link(path: &Path) -> Option<String> {
    let target = path.read_link().ok()?;
    target.file_name()?.to_str().filter(|name| is_sha256(name)).map(str::to_owned)
}

fn read_through(path: &Path, mut take: impl FnMut(&[u8])) -> std::io::Result<()> {
    let mut file = BufReader::with_capacity(READ_BYTES, File::open(path)?);
    while let piece @ [_, ..] = file.fill_buf()? {
        let length = piece.len();
        take(piece);
        file.consume(length);
    }
    Ok(())
}
