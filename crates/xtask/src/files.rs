//! The sources that are read, and the bundled files that are written.

use std::path::{Path, PathBuf};

use anyhow::Context;
use import::Grid;
use import::codebook::Codebook;
use studies::dataset::Dataset;

pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The files in a folder and in its folders, in order, whose names end in `extension` in any case.
pub fn under(folder: &Path, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(2).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot list {}", folder.display()))?.into_path();
        files.extend(path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)).then_some(path));
    }
    Ok(files)
}

/// One of the authors' files, or their folder of raters' files, through the reader that users' files go through.
pub fn datasets(path: &Path) -> anyhow::Result<Vec<Dataset>> {
    let name = path.display().to_string();
    let imported = if path.is_dir() {
        let mut raters = Vec::new();
        for file in under(path, "csv")? {
            raters.push(Grid::read(&read(&file)?)?);
        }
        import::leuven_ratings(&import::title_of(&name), &raters.iter().collect::<Vec<_>>())
    } else {
        import::read(&name, &read(path)?, &Codebook::default())
    };
    Ok(imported.context(name)?.datasets)
}

pub fn write(path: &Path, text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes the file, or with `check` fails unless it already holds this text.
pub fn write_or_check(path: &Path, text: &str, check: bool) -> anyhow::Result<()> {
    if !check {
        return write(path, text);
    }
    let is_current = read(path)? == text.as_bytes();
    anyhow::ensure!(is_current, "{} is out of date; run the same command without --check", path.display());
    Ok(())
}
