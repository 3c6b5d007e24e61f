//! Users' files, from disk or standard input.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use induction::dataset::Dataset;
use induction::import::{self, Grid, ImportError, Opened};
use induction::layout::{Layout, Options, Role};
use induction::limits::MAX_FILE_BYTES;
use induction::names::squash;

use crate::Usage;
use crate::flags::WordFlags;

/// `-` is standard input.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(std::fs::File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// A whole file. One past the limit is refused by its size, unread.
pub fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let too_large = || anyhow::Error::from(ImportError::FileTooLarge).context(path.display().to_string());
    if std::fs::metadata(path).is_ok_and(|file| file.len() > MAX_FILE_BYTES as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    open(path)?
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

pub fn read_grid(path: &Path) -> anyhow::Result<Grid> {
    Grid::read(&read_file(path)?).with_context(|| path.display().to_string())
}

/// The files in a folder and in its folders, in order, whose names end in `extension` in any case.
pub fn files_under(folder: &Path, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(2).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot list {}", folder.display()))?.into_path();
        files.extend(path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)).then_some(path));
    }
    Ok(files)
}

/// What a file holds, or a folder of Leuven raters' files, with notes on how it was read.
pub fn read_all(path: &Path, options: &Options, roles: &[(String, Role)]) -> anyhow::Result<import::Imported> {
    let file_name = if path == Path::new("-") {
        "input".to_owned()
    } else {
        path.to_string_lossy().trim_end_matches('/').to_owned()
    };
    let (name, context) = (import::title_of(&file_name), || path.display().to_string());
    if path.is_dir() {
        let raters: Vec<Grid> =
            files_under(path, "csv")?.iter().map(|file| read_grid(file)).collect::<Result<_, _>>()?;
        return import::leuven_ratings(&name, &raters.iter().collect::<Vec<_>>()).with_context(context);
    }
    let grid = match Opened::new(&file_name, &read_file(path)?).with_context(context)? {
        Opened::Stored(dataset) => return Ok(import::Imported { datasets: vec![dataset], notes: Vec::new() }),
        Opened::Table(grid) => grid,
    };
    let mut options = options.clone();
    for (header, role) in roles {
        let column =
            grid.rows().iter().take(50).find_map(|row| row.cells().position(|cell| squash(cell) == squash(header)));
        options.roles.push((column.ok_or_else(|| Usage(format!("{} has no column \"{header}\"", context())))?, *role));
    }
    Layout::guess(&grid, &options).read(&name, &grid, &options).with_context(context)
}

/// The one dataset in a file.
pub fn read_dataset(path: &Path, options: &Options) -> anyhow::Result<Dataset> {
    one_of(path, read_all(path, options, &[])?)
}

/// The dataset of arguments or ratings that the flags pick from a file.
pub fn read_rows(path: &Path, flags: &WordFlags) -> anyhow::Result<Dataset> {
    let mut imported = read_all(path, &flags.options(), &flags.column)?;
    if let Some(model) = &flags.rows_of {
        imported.datasets.retain(|dataset| dataset.name.ends_with(&format!("({model})")));
        anyhow::ensure!(!imported.datasets.is_empty(), "{} has no rows of the model {model}", path.display());
    }
    one_of(path, imported)
}

/// What was understood goes to standard error.
fn one_of(path: &Path, import::Imported { mut datasets, notes }: import::Imported) -> anyhow::Result<Dataset> {
    if datasets.len() != 1 {
        let names: Vec<&str> = datasets.iter().take(12).map(|dataset| dataset.name.as_str()).collect();
        bail!(
            "{} holds several models' results: {}. Choose one with --rows-of MODEL",
            path.display(),
            names.join(", ")
        );
    }
    let dataset = datasets.remove(0);
    eprintln!("{}: {}. {}", path.display(), dataset.summary(), notes.join(" "));
    Ok(dataset)
}
