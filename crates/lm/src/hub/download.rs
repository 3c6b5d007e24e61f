//! Brings a model's files into the Hugging Face cache.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use reqwest::StatusCode;
use serde::de::IgnoredAny;

use super::folder::{Directory, ModelFolder};
use super::remote::{Failure, Remote, is_commit};
use super::settings::Settings;
use super::{OPTIONAL_FILES, Progress, checksums};
use crate::Error;
use crate::files::{
    CHAT_TEMPLATE, CONFIG, GENERATION_CONFIG, MODULES, POOLING_CONFIG, TOKENIZER, WEIGHTS_INDEX, missing, read_json,
};
use crate::network::Family;
use crate::weights::{read_header, weight_files};

type OnProgress = Arc<dyn Fn(Progress) + Send + Sync>;

struct Repository<'a> {
    id: &'a str,
    /// The model's folder in the cache.
    folder: PathBuf,
    remote: Remote<'a>,
    on_progress: OnProgress,
    /// Set by a request that failed, so that a cached model does not wait for another.
    is_out_of_reach: Cell<bool>,
}

/// The cache's folder for one commit.
struct Snapshot {
    directory: Directory,
    commit: String,
}

pub(super) fn fetch(
    variable: impl Fn(&str) -> Option<String>,
    id: &str,
    on_progress: OnProgress,
) -> Result<ModelFolder, Error> {
    if !is_hub_id(id) {
        return Err(Error::ModelNotFound { model: id.to_owned() });
    }
    let settings = Settings::read(variable).map_err(|error| download_error(id, CONFIG, &error))?;
    let remote = Remote::new(id, &settings).map_err(|failure| download_error(id, CONFIG, &failure))?;
    let folder = settings.cache.join(format!("models--{}", id.replace('/', "--")));
    let repository = Repository { id, folder, remote, on_progress, is_out_of_reach: Cell::new(false) };

    let snapshot = repository.snapshot()?;
    repository.require(&snapshot, CONFIG)?;
    // Before the weights, which may be many gigabytes.
    let family = Family::of(&snapshot.directory)?;
    repository.require(&snapshot, TOKENIZER)?;
    // Other tools cache only the files that they use, and load them as they are when the hub cannot be asked.
    let has_weights = snapshot.has_weights();
    let may_do_without = settings.is_offline || has_weights;
    let mut may_lack_pooling = false;
    let matters = |file: &&str| match *file {
        MODULES | POOLING_CONFIG => !family.is_causal(),
        CHAT_TEMPLATE | GENERATION_CONFIG => family.is_causal(),
        WEIGHTS_INDEX => !has_weights,
        _ => true,
    };
    for file in OPTIONAL_FILES.into_iter().filter(matters).filter(|file| !snapshot.absence_marker(file).exists()) {
        let is_dispensable = may_do_without && snapshot.check(file) == Err(missing(file));
        if !(is_dispensable && repository.is_out_of_reach.get()) {
            match repository.require(&snapshot, file) {
                Ok(()) | Err(Error::MissingFile { .. }) => continue,
                Err(Error::Download { .. }) if is_dispensable => {}
                Err(error) => return Err(error),
            }
        }
        may_lack_pooling |= [MODULES, POOLING_CONFIG].contains(&file);
    }
    for file in weight_files(&snapshot.directory)? {
        repository.require(&snapshot, &file)?;
    }
    // Its vectors may differ from those of the whole commit, so they must not be cached as that commit's.
    let mark = if may_lack_pooling { "-default-pooling" } else { "" };
    ModelFolder::at_revision(snapshot.directory, snapshot.commit + mark)
}

fn is_hub_id(id: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || "-_.".contains(character))
    };
    id.split('/').count() <= 2 && id.split('/').all(is_name)
}

fn download_error(id: &str, file: &str, error: &dyn std::error::Error) -> Error {
    let causes = std::iter::successors(Some(error), |error| error.source());
    let reason = causes.last().map(ToString::to_string).unwrap_or_default();
    Error::Download { model: id.to_owned(), file: file.to_owned(), reason }
}

impl Repository<'_> {
    /// The cached commit of the main branch, or else the hub's.
    fn snapshot(&self) -> Result<Snapshot, Error> {
        let reference = self.folder.join("refs").join("main");
        let cached = std::fs::read_to_string(&reference).map(|commit| commit.trim().to_owned());
        let commit = match cached {
            Ok(commit) if is_commit(&commit) => commit,
            _ => self.note_newest_commit(&reference).map_err(|failure| match failure {
                Failure::NoEntry { .. }
                | Failure::Status(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN | StatusCode::NOT_FOUND) => {
                    Error::ModelNotFound { model: self.id.to_owned() }
                }
                other => download_error(self.id, CONFIG, &other),
            })?,
        };
        Ok(Snapshot { directory: Directory(self.folder.join("snapshots").join(&commit)), commit })
    }

    fn note_newest_commit(&self, reference: &Path) -> Result<String, Failure> {
        let commit = self.remote.newest_commit(CONFIG)?;
        reference.parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(reference, &commit)?;
        Ok(commit)
    }

    /// Downloads the file unless a sound copy is cached. A damaged copy is replaced.
    fn require(&self, snapshot: &Snapshot, file: &str) -> Result<(), Error> {
        let check = || snapshot.check(file).and_then(|()| self.check_sum(snapshot, file));
        let Err(fault) = check() else { return Ok(()) };
        let report =
            |done_bytes, total_bytes| (self.on_progress)(Progress { file: file.to_owned(), done_bytes, total_bytes });
        let path = snapshot.directory.0.join(file);
        match self.remote.download((&snapshot.commit, file), &path, || check().is_ok(), report) {
            Ok(()) => check(),
            // Why it was wanted again says more than why it did not come.
            Err(Failure::Offline | Failure::NoEntry { .. }) if fault != missing(file) => Err(fault),
            Err(Failure::NoEntry { is_certain }) => {
                if is_certain && OPTIONAL_FILES.contains(&file) {
                    note(&snapshot.absence_marker(file), "");
                }
                Err(missing(file))
            }
            Err(other) => {
                self.is_out_of_reach.set(true);
                Err(download_error(self.id, file, &other))
            }
        }
    }

    /// Weights are held to the hub's checksum once, and from then on to a quick one that was taken at that time.
    fn check_sum(&self, snapshot: &Snapshot, file: &str) -> Result<(), Error> {
        if !file.ends_with(".safetensors") {
            return Ok(());
        }
        let (path, record) = (snapshot.directory.0.join(file), snapshot.checksum_record(file));
        let unreadable = |error: std::io::Error| Error::Unreadable { file: file.to_owned(), reason: error.to_string() };
        let now = checksums::crc32(&path).map_err(unreadable)?;
        let noted = std::fs::read_to_string(&record).ok().filter(|noted| noted.len() == now.len());
        if noted.as_ref() == Some(&now) {
            return Ok(());
        }
        let stated = checksums::sha256_in_link(&path).map(Some).or_else(|| self.ask_for_sha256(snapshot, file));
        let is_whole = match &stated {
            Some(Some(stated)) => checksums::sha256(&path).map_err(unreadable)? == *stated,
            _ => noted.is_none(),
        };
        if !is_whole {
            return Err(Error::malformed(file, "it is damaged, for its checksum has changed; download it again"));
        }
        // A hub that was out of reach is asked next time.
        if stated.is_some() {
            note(&record, &now);
        }
        Ok(())
    }

    /// None if the hub cannot be asked, and otherwise the checksum if it states one.
    fn ask_for_sha256(&self, snapshot: &Snapshot, file: &str) -> Option<Option<String>> {
        if self.is_out_of_reach.get() {
            return None;
        }
        self.remote.sha256((&snapshot.commit, file)).inspect_err(|_| self.is_out_of_reach.set(true)).ok()
    }
}

impl Snapshot {
    fn check(&self, file: &str) -> Result<(), Error> {
        let found = match Path::new(file).extension().and_then(|extension| extension.to_str()) {
            Some("safetensors") => read_header(&self.directory, file).map(|_| true)?,
            Some("json") => read_json::<IgnoredAny>(&self.directory, file)?.is_some(),
            _ => self.directory.0.join(file).is_file(),
        };
        if found { Ok(()) } else { Err(missing(file)) }
    }

    fn has_weights(&self) -> bool {
        weight_files(&self.directory).is_ok_and(|files| files.iter().all(|file| self.check(file).is_ok()))
    }

    /// Where the cache notes that a commit lacks a file, so that nobody need ask again.
    fn absence_marker(&self, file: &str) -> PathBuf {
        self.beside(".no_exist", file)
    }

    fn checksum_record(&self, file: &str) -> PathBuf {
        self.beside(".crc32", file)
    }

    fn beside(&self, folder: &str, file: &str) -> PathBuf {
        let repository = self.directory.0.ancestors().nth(2).unwrap_or(&self.directory.0);
        repository.join(folder).join(&self.commit).join(file)
    }
}

/// In a read-only cache, the cost of failing is one more request next time.
fn note(path: &Path, text: &str) {
    let _ = path.parent().map(std::fs::create_dir_all);
    let _ = std::fs::write(path, text);
}

#[cfg(test)]
mod tests;
