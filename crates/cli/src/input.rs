//! Users' tables, read by their codebooks.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use import::codebook::{Codebook, Shape, Wanted};
use import::{Findings, Grid, ImportError, Imported, Opened, Waits};
use induction::Category;
use induction::limits::cut;
use studies::dataset::Dataset;

use crate::{aliases, progress, recording};

pub use crate::codebook::READING;
use crate::codebook::{CodebookFlags, OfAnswers, asked};
pub use crate::disk::{open, read_file, was_read};
use crate::{Usage, unused};

/// A longer survey's other questions are counted, and not listed.
const LISTED_QUESTIONS: usize = 40;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = READING)]
pub struct ReadingFlags {
    #[command(flatten)]
    pub entries: CodebookFlags<OfAnswers>,
    /// In a table with a model column, read only this model's rows; in a survey, only its ratings or its choices
    #[arg(long, value_name = "MODEL")]
    rows_of: Option<String>,
}

/// What this file's flags start with, as `similarity-` does for the similarities. A model's scores have no flags.
fn prefix(codebook: &Codebook) -> Option<&'static str> {
    match codebook.wanted {
        Some(Wanted::Similarities) => Some("similarity-"),
        Some(Wanted::Taxonomy) => Some("taxonomy-"),
        Some(Wanted::Scores) => None,
        _ => Some(""),
    }
}

/// The error, with the flag that answers it.
pub fn advise(error: ImportError, codebook: &Codebook) -> anyhow::Error {
    let advice = match (&error, codebook.wanted) {
        (ImportError::NoSuchColumn(..) | ImportError::Unmet(_), _) => return Usage(error.to_string()).into(),
        (_, Some(Wanted::Taxonomy | Wanted::Scores)) => return error.into(),
        (ImportError::UnclearColumns(_) | ImportError::Header(_), Some(Wanted::Similarities)) => {
            "To give a column its role, pass --similarity-column HEADER=ROLE; the usual roles are item, \"other item\" and similarity"
        }
        (ImportError::UnclearColumns(_) | ImportError::Header(_), _) => {
            "To give a column its role, pass --column HEADER=ROLE; the usual roles are premises, conclusion and rating"
        }
        (ImportError::UnmatchedQuestions(_), Some(Wanted::Similarities)) => {
            "Pass --similarity-questions FILE, a table with the columns column, item_1 and item_2"
        }
        (ImportError::UnmatchedQuestions(_), _) => {
            "Pass --questions FILE, a table with the columns column, premises and conclusion"
        }
        _ => return error.into(),
    };
    anyhow::anyhow!("{error}. {advice}")
}

/// Says that the flag for a sheet had none to choose, or else how to choose one.
pub fn report_sheet(grid: Option<&Grid>, codebook: &Codebook) {
    let flag = prefix(codebook).map(|prefix| format!("{prefix}sheet")).filter(|flag| unused::is_offered(flag));
    if let Some(flag) = flag.as_deref().filter(|_| !grid.is_some_and(Grid::is_from_workbook)) {
        unused::report(&[flag], "the file is no workbook");
    }
    if let Some(note) = grid.and_then(Grid::sheet_note).filter(|_| codebook.sheets().is_empty()) {
        say!("{note}{}", flag.map(|flag| format!(" To read another, pass --{flag} NAME.")).unwrap_or_default());
    }
}

pub fn two_words(text: &str) -> anyhow::Result<(Category, Category)> {
    let (left, right) = text.split_once('=').context("expected two words joined by =")?;
    Ok((left.parse()?, right.parse()?))
}

/// The tables in a folder and in its folders, in order.
fn tables_under(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).max_depth(2).sort_by_file_name() {
        let path = entry.with_context(|| format!("cannot list {}", folder.display()))?.into_path();
        // Excel and macOS leave files of their own beside the user's.
        let is_own = !path.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '~']);
        let is_table = path
            .extension()
            .is_some_and(|found| ["csv", "tsv", "xlsx"].iter().any(|known| found.eq_ignore_ascii_case(known)));
        files.extend((is_own && is_table).then_some(path));
    }
    Ok(files)
}

/// What one file or several are called in messages.
pub fn name_of(paths: &[PathBuf]) -> String {
    match paths {
        [path] if path == Path::new("-") => "input".to_owned(),
        [path] => path.to_string_lossy().trim_end_matches('/').to_owned(),
        _ => format!("{} files", paths.len()),
    }
}

/// What was made of a file, or of a folder or several files as one. One of our own files has no findings.
pub fn interpret(
    paths: &[PathBuf],
    codebook: &Codebook,
) -> anyhow::Result<(Option<Findings>, Result<Imported, ImportError>)> {
    let name = name_of(paths);
    if paths == [Path::new("-")] && std::io::stdin().is_terminal() {
        return interpret_as(name, paths, codebook);
    }
    progress::during(&format!("Reading {name}"), || interpret_as(name, paths, codebook))
}

fn interpret_as(
    name: String,
    paths: &[PathBuf],
    codebook: &Codebook,
) -> anyhow::Result<(Option<Findings>, Result<Imported, ImportError>)> {
    let title = import::title_of(&name);
    let grid = match paths {
        [path] if !path.is_dir() => {
            match Opened::new(&name, &read_file(path)?, codebook).with_context(|| name.clone())? {
                Opened::Stored(dataset) => {
                    return Ok((None, Ok(Imported { datasets: vec![dataset], ..Imported::default() })));
                }
                Opened::Table(grid) => grid,
            }
        }
        _ => {
            let mut tables = Vec::new();
            for path in paths {
                for file in if path.is_dir() { tables_under(path)? } else { vec![path.clone()] } {
                    let grid = Grid::open_among_others(&read_file(&file)?, &codebook.sheets(), codebook.wanted)
                        .with_context(|| file.display().to_string())?;
                    let within = file.strip_prefix(path).ok().filter(|_| path.is_dir() && paths.len() == 1);
                    tables.push((within.unwrap_or(&file).display().to_string(), grid));
                }
            }
            let (_, first) = tables.first().with_context(|| format!("{name} holds no CSV, TSV or xlsx file"))?;
            if first.is_from_leuven() {
                return Ok((
                    None,
                    import::leuven_ratings(&title, &tables.iter().map(|(_, grid)| grid).collect::<Vec<_>>()),
                ));
            }
            Grid::join_files(&tables, &codebook.sheets()).with_context(|| name.clone())?
        }
    };
    report_sheet(Some(&grid), codebook);
    let codebook = &aliases::resolved(codebook, &grid);
    let (findings, outcome) = import::interpret(&title, &grid, codebook);
    recording::describe_input(paths, &findings, outcome.as_ref().map_or(&[], |imported| &imported.notes));
    recording::note_aliases(aliases::of_participants(codebook, &findings, &grid));
    Ok((Some(findings), outcome))
}

/// What the files hold. Fails while there is a doubt that holds up such `results`, and tells of any other.
pub fn read_all(
    paths: &[PathBuf],
    codebook: &Codebook,
    results: Waits,
) -> anyhow::Result<(Imported, Option<Findings>)> {
    let (findings, outcome) = interpret(paths, codebook)?;
    let name = name_of(paths);
    let Some(findings) = findings else { return Ok((outcome.context(name)?, None)) };
    let questions: Vec<String> = findings.holding_up(results).map(|doubt| asked(doubt, prefix(codebook))).collect();
    if !questions.is_empty() {
        let how = if prefix(codebook).is_some() { "Answer with the flags" } else { "Correct the file" };
        bail!("{name} can be read in more than one way. {how}.\n{}", questions.join("\n"));
    }
    let imported = outcome.map_err(|error| advise(error, codebook)).context(name)?;
    list_questions(&findings, codebook);
    for doubt in &findings.doubts {
        say!(
            "{}{}",
            if doubt.waits == Waits::Tests { "Cells and tests wait for this: " } else { "" },
            asked(doubt, prefix(codebook))
        );
    }
    Ok((imported, Some(findings)))
}

/// Shows what was read from each question's text, so that the user can check it.
fn list_questions(findings: &Findings, codebook: &Codebook) {
    let is_listed = codebook.entries.iter().any(|entry| matches!(entry, import::codebook::Entry::Questions(..)));
    let mut questions = findings.columns.iter().filter(|column| !is_listed && !column.asks.is_empty()).peekable();
    if questions.peek().is_some() {
        say!(
            "The questions were read as follows. To correct them, pass --{}questions FILE.",
            prefix(codebook).unwrap_or_default()
        );
    }
    for column in questions.by_ref().take(LISTED_QUESTIONS) {
        say!("  column {}: {}", column.number, cut(&column.asks, 200));
    }
    if questions.peek().is_some() {
        say!("  and {} more", questions.count());
    }
}

/// Every model in a run or a table of scores. The flags for reading were for the command's own file.
pub fn read_scores(path: &Path) -> anyhow::Result<Imported> {
    unused::forget(READING);
    let codebook = Codebook { wanted: Some(Wanted::Scores), ..Codebook::default() };
    Ok(read_all(&[path.to_owned()], &codebook, Waits::Everything)?.0)
}

/// The one dataset in a file of similarities or classes.
pub fn read_dataset(path: &Path, codebook: &Codebook) -> anyhow::Result<(Dataset, Option<Findings>)> {
    let paths = [path.to_owned()];
    let (imported, findings) = read_all(&paths, codebook, Waits::Everything)?;
    Ok((one_of(&paths, imported, "It should hold similarities or classes")?, findings))
}

impl ReadingFlags {
    /// The one dataset of ratings or pairs in a file, with nothing in doubt.
    pub fn read(&self, path: &Path, wanted: Wanted) -> anyhow::Result<Dataset> {
        Ok(self.read_with(&[path.to_owned()], &self.entries.codebook(Some(wanted))?, Waits::Tests)?.0)
    }

    /// The dataset that the flags pick, and its rivals.
    pub fn read_with(
        &self,
        paths: &[PathBuf],
        codebook: &Codebook,
        results: Waits,
    ) -> anyhow::Result<(Dataset, Vec<Dataset>)> {
        let name = name_of(paths);
        let (mut imported, findings) = read_all(paths, codebook, results)?;
        match &findings {
            Some(Findings { shape: Some(Shape::Records | Shape::Survey), scale, .. }) => {
                unused::report(if scale.is_none() { &["scale"] } else { &[] }, &format!("{name} has no ratings"));
            }
            _ => report_unused(&CodebookFlags::<OfAnswers>::names(), &format!("{name} is not a table of rows")),
        }
        if let Some(model) = &self.rows_of {
            imported.keep_model(&import::title_of(&name), model);
            anyhow::ensure!(!imported.datasets.is_empty(), "{name} has no rows of the model {model}");
        }
        let rivals = std::mem::take(&mut imported.rivals);
        Ok((one_of(paths, imported, "Choose one with --rows-of MODEL, giving the name in brackets")?, rivals))
    }
}

pub fn report_unused(flags: &[String], why: &str) {
    unused::report(&flags.iter().map(String::as_str).collect::<Vec<_>>(), why);
}

/// What was understood goes to standard error.
fn one_of(paths: &[PathBuf], Imported { mut datasets, notes, .. }: Imported, advice: &str) -> anyhow::Result<Dataset> {
    if datasets.len() != 1 {
        let names: Vec<&str> = datasets.iter().take(12).map(|dataset| dataset.name.as_str()).collect();
        bail!("{} holds several models' results: {}. {advice}", name_of(paths), names.join(", "));
    }
    let dataset = datasets.remove(0);
    say!("{}: {}. {}", name_of(paths), dataset.summary(), notes.join(" "));
    Ok(dataset)
}
