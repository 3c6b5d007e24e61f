//! Users' files, from disk or standard input.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, bail};
use import::corrections::{Corrections, Findings, Purpose, Wanted};
use import::layout::{Layout, Options, Shape};
use import::{Grid, ImportError, Imported, Opened};
use induction::Category;
use induction::limits::{MAX_FILE_BYTES, cut};
use studies::Scale;
use studies::dataset::Dataset;

use crate::{Usage, unused};

pub const READING: &str = "Reading the file";

/// A longer survey's other questions are counted, and not listed.
const LISTED_QUESTIONS: usize = 40;

static READ: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = READING)]
pub struct WordFlags {
    /// Read one word as another, such as zebar=zebra
    #[arg(long, value_name = "WORD=WORD", value_parser = two_words)]
    pub map: Vec<(Category, Category)>,
    /// Leave out the rows that name this word
    #[arg(long, value_name = "WORD")]
    pub skip: Vec<Category>,
    /// The ends of the rating scale, weakest first, such as 1:7 [default: the narrowest usual scale that fits]
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true)]
    pub scale: Option<Scale>,
    /// Give a column a role, by its header: "Q3=rating", "version=condition"
    #[arg(long, value_name = "HEADER=ROLE", value_parser = header_and_purpose)]
    pub column: Vec<(String, Purpose)>,
    /// The sheet of a workbook [default: the first that fits the command]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// For a survey's export, a table that says what its columns ask: column, premises, conclusion and any labels
    #[arg(long, value_name = "FILE")]
    pub questions: Option<PathBuf>,
    /// In a table with a model column, read only this model's rows; in a survey, only its ratings or its choices
    #[arg(long, value_name = "MODEL")]
    pub rows_of: Option<String>,
}

/// What the user said about one file.
#[derive(Default)]
pub struct Reading<'a> {
    pub wanted: Option<Wanted>,
    pub options: Options,
    pub columns: &'a [(String, Purpose)],
    pub sheet: Option<&'a str>,
    pub questions: Option<&'a Path>,
}

impl Reading<'_> {
    /// The flag that says this about this file, as `similarity-sheet` does for the similarities.
    fn flag(&self, name: &str) -> String {
        match self.wanted {
            Some(Wanted::Similarities) => format!("similarity-{name}"),
            Some(Wanted::Taxonomy) => format!("taxonomy-{name}"),
            _ => name.to_owned(),
        }
    }

    /// The error, with the flag that answers it.
    pub fn advise(&self, error: ImportError) -> anyhow::Error {
        let column = self.flag("column");
        let advice = match (&error, self.wanted) {
            (_, Some(Wanted::Taxonomy)) => return error.into(),
            (ImportError::UnclearColumns(_), Some(Wanted::Similarities)) => {
                format!("Pass --{column} HEADER=similarity or HEADER=distance")
            }
            (ImportError::Header(_), Some(Wanted::Similarities)) => {
                format!("To give a column its role, pass --{column} HEADER=ROLE")
            }
            (ImportError::UnclearColumns(_) | ImportError::Header(_), _) => {
                format!(
                    "To give a column its role, pass --{column} HEADER=ROLE; the usual roles are premises, conclusion and rating"
                )
            }
            (ImportError::UnclearShape(_), _) => "Pass --similarity-shape similarities or distances".to_owned(),
            (ImportError::UnmatchedQuestions(_), Some(Wanted::Similarities)) => {
                "Pass --similarity-questions FILE, a table with the columns column, item_1 and item_2".to_owned()
            }
            (ImportError::UnmatchedQuestions(_), _) => {
                "Pass --questions FILE, a table with the columns column, premises and conclusion".to_owned()
            }
            _ => return error.into(),
        };
        anyhow::anyhow!("{error}. {advice}")
    }

    /// Says which sheet of several was read, or that the flag had none to choose.
    pub fn report_sheet(&self, grid: Option<&Grid>) {
        if grid.and_then(Grid::sheet).is_none() {
            unused::report(&[&self.flag("sheet")], "the file is no workbook");
        }
        if let Some(note) = grid.and_then(Grid::sheet_note).filter(|_| self.sheet.is_none()) {
            say!("{note} To read another, pass --{} NAME.", self.flag("sheet"));
        }
    }
}

impl WordFlags {
    fn options(&self) -> Options {
        let mapped = self.map.iter().map(|(from, to)| (from.clone(), Some(to.clone())));
        Options {
            scale: self.scale,
            replacements: mapped.chain(self.skip.iter().map(|word| (word.clone(), None))).collect(),
            ..Options::default()
        }
    }
}

pub fn two_words(text: &str) -> anyhow::Result<(Category, Category)> {
    let (left, right) = text.split_once('=').context("expected two words joined by =")?;
    Ok((left.parse()?, right.parse()?))
}

pub fn header_and_purpose(text: &str) -> anyhow::Result<(String, Purpose)> {
    let (header, role) = text.rsplit_once('=').context("expected a header and a role joined by =")?;
    Ok((header.to_owned(), role.parse()?))
}

/// Whether this command has opened that file, under any of its names.
pub fn was_read(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| READ.lock().expect("nothing panics under this lock").contains(&path))
}

/// `-` is standard input.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    READ.lock().expect("nothing panics under this lock").extend(path.canonicalize());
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
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    crate::recording::note_input(path, &bytes);
    Ok(bytes)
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

fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "input".to_owned() } else { path.to_string_lossy().trim_end_matches('/').to_owned() }
}

/// What a file holds, or a folder of Leuven raters' files, and for a table what it was taken to be.
pub fn read_all(path: &Path, reading: &Reading) -> anyhow::Result<(Imported, Option<Layout>)> {
    let (name, context) = (import::title_of(&file_name(path)), || path.display().to_string());
    let report_no_table = || {
        reading.report_sheet(None);
        unused::report(
            &[&reading.flag("column"), &reading.flag("questions")],
            &format!("{} is not one table", context()),
        );
    };
    if path.is_dir() {
        report_no_table();
        let raters: Vec<Grid> =
            files_under(path, "csv")?.iter().map(|file| read_grid(file)).collect::<Result<_, _>>()?;
        return Ok((import::leuven_ratings(&name, &raters.iter().collect::<Vec<_>>()).with_context(context)?, None));
    }
    let mut corrections = Corrections::from(reading.options.clone());
    corrections.wanted = reading.wanted;
    corrections.sheet = reading.sheet.map(str::to_owned);
    corrections.question_table = reading.questions.map(read_file).transpose()?;
    let grid = match Opened::with(&file_name(path), &read_file(path)?, &corrections).with_context(context)? {
        Opened::Stored(dataset) => {
            report_no_table();
            return Ok((Imported { datasets: vec![dataset], notes: Vec::new() }, None));
        }
        Opened::Table(grid) => grid,
    };
    reading.report_sheet(Some(&grid));
    for (header, purpose) in reading.columns {
        let columns = grid.columns_headed(header);
        let column = columns.first().ok_or_else(|| Usage(format!("{} has no column \"{header}\"", context())))?;
        corrections.assign(*column, *purpose);
    }
    let (findings, imported) = import::interpret(&name, &grid, &corrections);
    let imported = imported.map_err(|error| reading.advise(error)).with_context(context)?;
    if reading.questions.is_none() {
        list_questions(&findings, reading);
    }
    Ok((imported, Some(findings.layout)))
}

/// Shows what was read from each question's text, so that the user can check it.
fn list_questions(findings: &Findings, reading: &Reading) {
    let mut questions = findings.survey.iter().zip(1..).filter(|(column, _)| !column.asks.is_empty()).peekable();
    if questions.peek().is_some() {
        say!("The questions were read as follows. To correct them, pass --{} FILE.", reading.flag("questions"));
    }
    for (column, number) in questions.by_ref().take(LISTED_QUESTIONS) {
        say!("  column {number}: {}", cut(&column.asks, 200));
    }
    if questions.peek().is_some() {
        say!("  and {} more", questions.count());
    }
}

/// Every model in a run or a table of scores. The flags for reading were for the command's own file.
pub fn read_scores(path: &Path) -> anyhow::Result<Imported> {
    unused::forget(READING);
    Ok(read_all(path, &Reading { wanted: Some(Wanted::Ratings), ..Reading::default() })?.0)
}

/// The one dataset in a file of similarities or classes.
pub fn read_dataset(path: &Path, reading: &Reading) -> anyhow::Result<(Dataset, Option<Layout>)> {
    let (imported, layout) = read_all(path, reading)?;
    Ok((one_of(path, imported, "It should hold similarities or classes")?, layout))
}

/// The dataset of ratings that the flags pick from a file.
pub fn read_rows(path: &Path, flags: &WordFlags) -> anyhow::Result<Dataset> {
    read_wanted(path, flags, Wanted::Ratings)
}

pub fn read_wanted(path: &Path, flags: &WordFlags, wanted: Wanted) -> anyhow::Result<Dataset> {
    let reading = Reading {
        wanted: Some(wanted),
        options: flags.options(),
        columns: &flags.column,
        sheet: flags.sheet.as_deref(),
        questions: flags.questions.as_deref(),
    };
    let (mut imported, layout) = read_all(path, &reading)?;
    match layout {
        Some(Layout { shape: Shape::Records, scale: Some(_), .. }) => {}
        Some(Layout { shape: Shape::Records, .. }) => {
            unused::report(&["scale"], &format!("{} has no ratings", path.display()))
        }
        _ => unused::report(&["map", "skip", "scale", "column"], &format!("{} is not a table of rows", path.display())),
    }
    if let Some(model) = &flags.rows_of {
        imported.keep_model(&import::title_of(&file_name(path)), model);
        anyhow::ensure!(!imported.datasets.is_empty(), "{} has no rows of the model {model}", path.display());
    }
    one_of(path, imported, "Choose one with --rows-of MODEL, giving the name in brackets")
}

/// What was understood goes to standard error.
fn one_of(path: &Path, Imported { mut datasets, notes }: Imported, advice: &str) -> anyhow::Result<Dataset> {
    if datasets.len() != 1 {
        let names: Vec<&str> = datasets.iter().take(12).map(|dataset| dataset.name.as_str()).collect();
        bail!("{} holds several models' results: {}. {advice}", path.display(), names.join(", "));
    }
    let dataset = datasets.remove(0);
    crate::recording::describe_input(path, dataset.summary(), None);
    say!("{}: {}. {}", path.display(), dataset.summary(), notes.join(" "));
    Ok(dataset)
}
