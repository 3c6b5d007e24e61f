//! A model's files on disk.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::OPTIONAL_FILES;
use crate::chat::ChatFormat;
use crate::files::{CONFIG, TOKENIZER};
use crate::network::Family;
use crate::weights::weight_files;
use crate::{Error, ModelFiles};

const DIGEST_READ_BYTES: usize = 1 << 20;

/// A folder that holds a model, ready to be loaded.
#[derive(Debug, Clone)]
pub struct ModelFolder {
    directory: Directory,
    revision: String,
    has_chat_template: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Directory(pub PathBuf);

impl ModelFolder {
    /// Opens a folder of the user's own. Its files are read through once, for the revision.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let directory = Directory(path.into());
        Family::of(&directory)?;
        let revision = directory.digest()?;
        Self::at_revision(directory, revision)
    }

    pub(super) fn at_revision(directory: Directory, revision: String) -> Result<Self, Error> {
        let has_chat_template = ChatFormat::load(&directory)?.has_template();
        Ok(Self { directory, revision, has_chat_template })
    }

    /// The hub's commit, or for a user's folder a digest of its model files.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    pub fn has_chat_template(&self) -> bool {
        self.has_chat_template
    }

    pub fn path(&self) -> &Path {
        &self.directory.0
    }
}

impl Directory {
    fn digest(&self) -> Result<String, Error> {
        let weights = weight_files(self)?;
        let mut digest = Sha256::new();
        let mut buffer = vec![0; DIGEST_READ_BYTES];
        for file in [CONFIG, TOKENIZER].into_iter().chain(OPTIONAL_FILES).chain(weights.iter().map(String::as_str)) {
            let Some(size) = self.size(file) else { continue };
            digest.update(format!("{file} {size}\n"));
            for offset in (0..size).step_by(DIGEST_READ_BYTES) {
                let piece = &mut buffer[..(size - offset).min(DIGEST_READ_BYTES as u64) as usize];
                self.read_at(file, offset, piece)?;
                digest.update(piece);
            }
        }
        Ok(digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl ModelFiles for Directory {
    fn size(&self, file: &str) -> Option<u64> {
        self.0.join(file).metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }

    fn read_at(&self, file: &str, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        let path = self.0.join(file);
        let mut read = || {
            let mut opened = File::open(&path)?;
            opened.seek(SeekFrom::Start(offset))?;
            opened.read_exact(buffer)
        };
        read().map_err(|error| Error::Unreadable { file: path.display().to_string(), reason: error.to_string() })
    }
}

impl ModelFiles for ModelFolder {
    fn size(&self, file: &str) -> Option<u64> {
        self.directory.size(file)
    }

    fn read_at(&self, file: &str, offset: u64, buffer: &mut [u8]) -> Result<(), Error> {
        self.directory.read_at(file, offset, buffer)
    }
}
