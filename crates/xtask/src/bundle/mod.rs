//! `cargo xtask bundle`: computes the bundled tables from the authors' two repositories.
//!
//! Only statistics and what the papers print are bundled. Individual ratings, feature counts, API replies and the
//! authors' scores for single arguments stay out.

mod follow_up;
mod paper;
mod sheet;

use std::path::{Path, PathBuf};

use anyhow::bail;
use induction::stored::{About, Bundled, Stored};
use serde::Serialize;
use serde::de::DeserializeOwned;
use studies::dataset::Content;

use crate::files;

const PAPER_REPOSITORY: &str = "GPT-3-Property-Induction";
const FOLLOW_UP_REPOSITORY: &str = "InductiveReasoningInLargeLanguageModels";
const DECIMALS: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder with checkouts of S-J-HAN/GPT-3-Property-Induction and S-J-HAN/InductiveReasoningInLargeLanguageModels
    sources: PathBuf,
    /// Write nothing, and fail if a bundled table differs
    #[arg(long)]
    check: bool,
    /// The project's folder
    #[arg(long, default_value = ".", value_name = "DIR")]
    project: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (paper, follow_up) =
        (args.sources.join(PAPER_REPOSITORY), args.sources.join(FOLLOW_UP_REPOSITORY).join("data"));
    let compiled_in = args.project.join("crates/induction/data");
    anyhow::ensure!(compiled_in.is_dir(), "{} is not the project's folder; pass --project", args.project.display());
    let of_the_paper = args.project.join("crates/studies/data");
    let experiments = paper::experiments(&paper)?;
    let tables = [
        (compiled_in.join("leuven.json"), paper::leuven(&paper)?),
        (compiled_in.join("leuven-features.json"), paper::leuven_features(&paper)?),
        (compiled_in.join("osherson.json"), paper::osherson(&follow_up)?),
        (of_the_paper.join("authors-models.json"), paper::authors_models(&paper, &experiments)?),
        (of_the_paper.join("experiments.json"), paper::experiments_table(experiments)),
        (args.project.join("public/data/studies/2024.json"), rounded(&follow_up::study(&follow_up)?.to_json())),
    ];
    for (path, text) in &tables {
        files::write_or_check(path, text, args.check)?;
        eprintln!("{} {}", if args.check { "Up to date:" } else { "Wrote" }, path.display());
    }
    Ok(())
}

fn described<T: Serialize + DeserializeOwned>(table: T, [what, whose, how]: [&str; 3]) -> String {
    rounded(
        &Bundled { about: About { what: what.to_owned(), whose: whose.to_owned(), how: how.to_owned() }, table }
            .to_json(),
    )
}

/// JSON with its long numbers rounded, so that a last bit which differs between platforms changes no file.
pub fn rounded(json: &str) -> String {
    let round = |piece: &str| {
        let number = piece.trim_end_matches([',', ']', '}', ':', '[', '\n']);
        match number.parse::<f64>() {
            Ok(value) if number.len() > DECIMALS + 2 && number.contains('.') => {
                format!("{}{}", (value * 1e10).round() / 1e10, &piece[number.len()..])
            }
            _ => piece.to_owned(),
        }
    };
    json.split_inclusive([',', ']', '}', ':', '[', '\n']).map(round).collect()
}

/// One of the authors' files, through the same reader that users' files go through.
fn content(path: &Path) -> anyhow::Result<Content> {
    match files::datasets(path)?.pop() {
        Some(dataset) => Ok(dataset.content),
        None => bail!("{} is empty", path.display()),
    }
}

/// The content of the kind that a file is known to hold.
macro_rules! expect_content {
    ($path:expr, $kind:ident) => {
        match $crate::bundle::content($path)? {
            studies::dataset::Content::$kind(content) => content,
            _ => anyhow::bail!("{} is not laid out as expected", $path.display()),
        }
    };
}
use expect_content;
