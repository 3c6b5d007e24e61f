//! `sesamoid score`: one row out for each row in, with memory that does not grow with the file.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::Context;
use figures::spreadsheet_safe;
use induction::import::{Columns, Grid, ImportError, Row, RowStream, is_xlsx};
use induction::layout::Role;
use induction::limits::{MAX_FILE_BYTES, cut};
use induction::phrases::ArgumentReader;
use induction::{Argument, Category, CognitiveModel, Norms, Reading, Score, Scorer};

use crate::asking::Model;
use crate::flags::{LanguageFlags, Parameters};
use crate::source::{Source, SourceFlags};
use crate::{Usage, input};

/// Rows that the reading thread hands over at a time. It is also a language model's unit of work.
const CHUNK_ROWS: usize = 1_024;
/// An embedding source takes in this many new words at a time.
const WORDS_AT_A_TIME: usize = 1_000;
const ECHOED_CHARS: usize = 200;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A table with the columns premises and conclusion; - is standard input
    file: PathBuf,
    /// scm, maxsim, sumsim, bayes, a Hugging Face id or folder, or a service's model with --base-url
    #[arg(long, value_name = "M")]
    model: String,
    /// Read one word as another, such as zebar=zebra
    #[arg(long, value_name = "WORD=WORD", value_parser = crate::flags::two_words)]
    map: Vec<(Category, Category)>,
    #[command(flatten)]
    parameters: Parameters,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    language: LanguageFlags,
}

/// A row that is no argument: its two cells as given, and why.
struct Unread {
    premises: String,
    conclusion: String,
    reason: String,
}

type Chunk = Vec<Result<Argument, Box<Unread>>>;

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (model, prompt) = (args.parameters.model(&args.model), args.language.prompt()?);
    if model.is_none() && prompt.reading() == Reading::Choice {
        return Err(Usage("the choice prompt compares two arguments; use it with eval --pairs".to_owned()).into());
    }
    let source = model.map(|_| args.source.open(Norms::default(), Some(&args.language.model))).transpose()?;
    let chunks = read_in_background(input::open(&args.file)?, args.map.clone());
    let mut chunks = chunks.into_iter().map(|chunk| chunk.with_context(|| args.file.display().to_string())).peekable();
    if let Some(Err(error)) = chunks.next_if(Result::is_err) {
        return Err(error);
    }
    let mut output = Output::new(model.is_none())?;
    match model.zip(source) {
        Some((model, source @ Source::Embedding(_))) => {
            for chunk in chunks {
                for part in in_parts(&chunk?) {
                    output.score(
                        part,
                        model,
                        &Scorer::new(&*source.table(part.iter().flatten().flat_map(Argument::categories))?),
                    )?;
                }
            }
        }
        Some((model, source)) => {
            let table = source.table([])?;
            let scorer = Scorer::new(&table);
            chunks.try_for_each(|chunk| output.score(&chunk?, model, &scorer))?;
        }
        None => {
            let model = Model::open(args.language.model.spec(&args.model))?;
            for chunk in chunks {
                let chunk = chunk?;
                let mut answers = model
                    .answer(&chunk.iter().flatten().map(|argument| prompt.ask(argument)).collect::<Vec<_>>())?
                    .into_iter();
                output.write(&chunk, |_| {
                    let answer = answers.next().expect("there is one answer for each question");
                    let score = answer.score(prompt.reading());
                    Scored { strength: score.strength(), note: score.note(), raw: Some((answer, score)) }
                })?;
            }
        }
    }
    output.finish()
}

/// Splits rows so that no part names more words than a table of similarities may hold.
fn in_parts<T>(chunk: &[Result<Argument, T>]) -> impl Iterator<Item = &[Result<Argument, T>]> {
    let mut words = 0;
    chunk.split_inclusive(move |row| {
        words += row.as_ref().map_or(0, |argument| argument.premises().len() + 1);
        (words >= WORDS_AT_A_TIME).then(|| words = 0).is_some()
    })
}

/// Parses on one thread while the caller scores on another. The first chunk comes once the header has been found.
fn read_in_background(
    file: Box<dyn Read + Send>,
    map: Vec<(Category, Category)>,
) -> mpsc::Receiver<Result<Chunk, ImportError>> {
    let (sender, receiver) = mpsc::sync_channel(4);
    std::thread::spawn(move || {
        let (mut reader, mut chunk) = (ArgumentReader::default(), Chunk::new());
        let replaced = |word: &Category| map.iter().find(|(from, _)| from == word).map_or(word, |(_, to)| to).clone();
        let outcome = for_each_row(file, |columns, row| {
            let argument = columns
                .argument(row, &mut reader)
                .map(|argument| if map.is_empty() { argument } else { argument.map(replaced) });
            chunk.push(argument.map_err(|reason| {
                let premises: Vec<String> = columns
                    .premise_cells(row, Role::Premises)
                    .take(ECHOED_CHARS)
                    .map(|cell| cut(cell, ECHOED_CHARS))
                    .collect();
                Box::new(Unread {
                    premises: cut(&premises.join(" + "), ECHOED_CHARS),
                    conclusion: cut(columns.cell(row, Role::Conclusion), ECHOED_CHARS),
                    reason,
                })
            }));
            chunk.len() < CHUNK_ROWS
                || sender.send(Ok(std::mem::replace(&mut chunk, Chunk::with_capacity(CHUNK_ROWS)))).is_ok()
        });
        let last = (!chunk.is_empty()).then_some(Ok(chunk)).into_iter().chain(outcome.err().map(Err));
        // The receiver is gone only when the program is already ending.
        last.for_each(|message| drop(sender.send(message)));
    });
    receiver
}

/// Calls `take` on each row under the header until it returns false. Text is streamed; a workbook is read whole.
fn for_each_row(file: impl Read, mut take: impl FnMut(&Columns, &Row) -> bool) -> Result<(), ImportError> {
    let unreadable = |error: std::io::Error| ImportError::Unreadable(error.to_string());
    let mut file = BufReader::new(file);
    if is_xlsx(file.fill_buf().map_err(unreadable)?) {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        let grid = Grid::read(&bytes)?;
        let (columns, rows) = Columns::of_arguments_in(&grid)?;
        rows.iter().all(|row| columns.is_repeated_header(row) || take(&columns, row));
        return Ok(());
    }
    let (mut stream, mut row) = (RowStream::new(file)?, Row::default());
    let columns = Columns::of_arguments(&mut stream, &mut row)?;
    while stream.read(&mut row)? && (columns.is_repeated_header(&row) || take(&columns, &row)) {}
    Ok(())
}

struct Scored {
    strength: Option<f64>,
    note: Option<String>,
    /// A language model's answer.
    raw: Option<(induction::Answer, Score)>,
}

struct Output {
    writer: csv::Writer<std::io::StdoutLock<'static>>,
    has_raw_columns: bool,
    unscored: usize,
    /// Reused for each cell.
    text: String,
}

impl Output {
    fn new(has_raw_columns: bool) -> anyhow::Result<Self> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(std::io::stdout().lock());
        let header = ["premises", "conclusion", "strength", "note", "log_p_yes", "log_p_no", "log_odds", "answer_mass"];
        writer.write_record(&header[..if has_raw_columns { 8 } else { 4 }])?;
        Ok(Self { writer, has_raw_columns, unscored: 0, text: String::new() })
    }

    fn score(
        &mut self,
        rows: &[Result<Argument, Box<Unread>>],
        model: CognitiveModel,
        scorer: &Scorer,
    ) -> anyhow::Result<()> {
        self.write(rows, |argument| match scorer.score(model, argument) {
            Score::Strength(strength) => {
                Scored { strength: Some(strength), note: scorer.ambiguity(argument), raw: None }
            }
            other => Scored { strength: None, note: other.note(), raw: None },
        })
    }

    fn write(
        &mut self,
        rows: &[Result<Argument, Box<Unread>>],
        mut score: impl FnMut(&Argument) -> Scored,
    ) -> anyhow::Result<()> {
        let written = rows.iter().try_for_each(|row| {
            let scored = match row {
                Ok(argument) => {
                    self.names(argument.premises())?;
                    self.names(std::slice::from_ref(argument.conclusion()))?;
                    score(argument)
                }
                Err(unread) => {
                    [&unread.premises, &unread.conclusion]
                        .into_iter()
                        .try_for_each(|cell| self.writer.write_field(&*spreadsheet_safe(cell)))?;
                    Scored { strength: None, note: Some(unread.reason.clone()), raw: None }
                }
            };
            self.results(&scored)
        });
        // Keeping the cause as an I/O error lets a closed pipe end the program quietly.
        written.map_err(|error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause.into(),
            other => anyhow::anyhow!("cannot write a row: {other:?}"),
        })
    }

    fn names(&mut self, categories: &[Category]) -> csv::Result<()> {
        self.text.clear();
        for (at, category) in categories.iter().enumerate() {
            self.text.push_str(if at == 0 { "" } else { " + " });
            write!(self.text, "{category}").expect("writing to a string cannot fail");
        }
        self.writer.write_field(&*spreadsheet_safe(&self.text))
    }

    fn number(&mut self, value: Option<f64>) -> csv::Result<()> {
        self.text.clear();
        value.into_iter().for_each(|value| write!(self.text, "{value:.6}").expect("writing to a string cannot fail"));
        self.writer.write_field(&self.text)
    }

    fn results(&mut self, Scored { strength, note, raw }: &Scored) -> csv::Result<()> {
        use induction::Answer::{OnlyNo, OnlyYes, YesNo};
        self.unscored += usize::from(strength.is_none());
        self.number(*strength)?;
        self.writer.write_field(&*spreadsheet_safe(note.as_deref().unwrap_or_default()))?;
        if self.has_raw_columns {
            let (yes, no) = match raw.as_ref().map(|(answer, _)| answer) {
                Some(&YesNo { log_p_yes, log_p_no }) => (Some(log_p_yes), Some(log_p_no)),
                Some(&OnlyYes { log_p_yes, .. }) => (Some(log_p_yes), None),
                Some(&OnlyNo { log_p_no, .. }) => (None, Some(log_p_no)),
                _ => (None, None),
            };
            let score = raw.as_ref().map(|(_, score)| score);
            [yes, no, score.and_then(Score::log_odds), score.and_then(Score::answer_mass)]
                .into_iter()
                .try_for_each(|value| self.number(value))?;
        }
        self.writer.write_record(None::<&[u8]>)
    }

    fn finish(mut self) -> anyhow::Result<ExitCode> {
        self.writer.flush()?;
        std::io::stdout().flush()?;
        if self.unscored == 0 {
            return Ok(ExitCode::SUCCESS);
        }
        eprintln!("{} row(s) could not be scored; the note column says why.", self.unscored);
        Ok(ExitCode::FAILURE)
    }
}
