//! The bytes of a file, or of standard input.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Context;
use import::ImportError;
use induction::limits::MAX_FILE_BYTES;

static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Whether this command has opened that file, under any of its names.
pub fn was_read(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| READ.lock().expect("nothing panics under this lock").contains(&path))
}

/// `-` is standard input.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    anyhow::ensure!(!path.is_dir(), "{} is a folder, and one file is needed here", path.display());
    READ.lock().expect("nothing panics under this lock").extend(path.canonicalize());
    Ok(Box::new(std::fs::File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// A whole file. One past the limit is refused by its size, unread.
pub fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let too_large = || anyhow::Error::from(ImportError::FileTooLarge).context(path.display().to_string());
    let size = std::fs::metadata(path).map_or(0, |file| file.len());
    if size > MAX_FILE_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    open(path)?
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    crate::recording::note_input(path, &bytes);
    Ok(bytes)
}
