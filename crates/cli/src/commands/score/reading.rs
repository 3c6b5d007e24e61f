//! Turns a file's rows into arguments, on a thread of its own.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::{Arc, mpsc};

use import::corrections::{Purpose, Wanted};
use import::layout::Role;
use import::{Columns, Grid, ImportError, Row, RowStream, is_xlsx, unused_property_note};
use induction::limits::{MAX_FILE_BYTES, cut};
use induction::text::phrases::ArgumentReader;
use induction::{Argument, Category};

use crate::input::Reading;

/// Rows that the reading thread hands over at a time. It is also a language model's unit of work.
const CHUNK_ROWS: usize = 1_024;
/// Chunks that may wait for the scorer.
const CHUNKS_AHEAD: usize = 4;
const ECHOED_CHARS: usize = 200;

#[derive(Debug, Clone, clap::Args)]
pub struct TableFlags {
    /// Give a column a role, by its header: "Given=premises"
    #[arg(long, value_name = "HEADER=ROLE", value_parser = header_and_role)]
    column: Vec<(String, Role)>,
    /// The sheet of a workbook [default: the first with arguments]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

fn header_and_role(text: &str) -> anyhow::Result<(String, Role)> {
    match crate::input::header_and_purpose(text)? {
        (header, Purpose::Role(role @ (Role::Premises | Role::Conclusion | Role::Ignored))) => Ok((header, role)),
        _ => anyhow::bail!("the roles here are premises, conclusion and ignored"),
    }
}

/// A row that is no argument: its two cells as given, and why.
pub struct Unread {
    pub premises: String,
    pub conclusion: String,
    pub reason: String,
}

pub struct Line {
    pub argument: Result<Argument, Box<Unread>>,
    /// Its cells in the other columns, if they are to be kept.
    pub kept: Vec<String>,
}

pub type Chunk = Arc<Vec<Line>>;

impl Unread {
    fn new(columns: &Columns, row: &Row, reason: String) -> Box<Self> {
        let cells = columns.premise_cells(row, Role::Premises).take(ECHOED_CHARS);
        let premises: Vec<String> = cells.map(|cell| cut(cell, ECHOED_CHARS)).collect();
        Box::new(Self {
            premises: cut(&premises.join(" + "), ECHOED_CHARS),
            conclusion: cut(columns.cell(row, Role::Conclusion), ECHOED_CHARS),
            reason,
        })
    }
}

/// Parses on one thread while the caller scores on another. The kept columns' headers come before any chunk.
pub fn in_background(
    file: Box<dyn Read + Send>,
    map: Vec<(Category, Category)>,
    table: TableFlags,
    keep: bool,
) -> (mpsc::Receiver<Vec<String>>, mpsc::Receiver<anyhow::Result<Chunk>>) {
    let ((header_sender, headers), (sender, receiver)) = (mpsc::channel(), mpsc::sync_channel(CHUNKS_AHEAD));
    std::thread::spawn(move || {
        let (mut reader, mut chunk) = (ArgumentReader::default(), Vec::new());
        // Each chunk is held until the scorer is done with it, since freeing it on the other thread slows both.
        let mut held = VecDeque::new();
        let replaced = |word: &Category| map.iter().find(|(from, _)| from == word).map_or(word, |(_, to)| to).clone();
        let (mut unmet, mut is_wanted) = (map.clone(), true);
        let reading = Reading { wanted: Some(Wanted::Arguments), sheet: table.sheet.as_deref(), ..Reading::default() };
        let mut has_met_number = false;
        let send_headers = |columns: &Columns| drop(header_sender.send(kept_cells(columns, columns.header(), keep)));
        let outcome = for_each_row(file, send_headers, &reading, &table.column, |columns, row| {
            if !has_met_number && columns.has_number_as(Role::Premises, row) {
                has_met_number = true;
                say!("A number in place of a premise is read as no premise, first in row {}.", row.number);
            }
            let mut line = columns.argument(row, &mut reader).map_err(|reason| Unread::new(columns, row, reason));
            if let (Ok(argument), false) = (&line, map.is_empty()) {
                unmet.retain(|(from, _)| argument.categories().all(|word| word != from));
                line = argument.map(replaced).checked().map_err(|cause| Unread::new(columns, row, cause.to_string()));
            }
            chunk.push(Line { argument: line, kept: kept_cells(columns, row, keep) });
            if chunk.len() == CHUNK_ROWS {
                let full = Chunk::new(std::mem::replace(&mut chunk, Vec::with_capacity(CHUNK_ROWS)));
                held.push_front(full.clone());
                is_wanted = sender.send(Ok(full)).is_ok();
                held.truncate(CHUNKS_AHEAD + 1);
            }
            is_wanted
        });
        if let Some(property) = reader.unused_property() {
            say!("{}", unused_property_note(property));
        }
        for (from, to) in unmet.iter().filter(|_| is_wanted && outcome.is_ok()) {
            say!("--map {from}={to} had no effect: no argument names \"{from}\".");
        }
        // The receiver is gone only when the program is already ending.
        for message in (!chunk.is_empty())
            .then_some(Ok(Chunk::new(chunk)))
            .into_iter()
            .chain(outcome.err().map(|error| Err(reading.advise(error))))
        {
            drop(sender.send(message));
        }
    });
    (headers, receiver)
}

fn kept_cells(columns: &Columns, row: &Row, keep: bool) -> Vec<String> {
    if keep { columns.beside_the_argument(row).map(str::to_owned).collect() } else { Vec::new() }
}

/// Calls `take` on each row under the header until it returns false. Text is streamed; a workbook is read whole.
fn for_each_row(
    file: impl Read,
    on_header: impl Fn(&Columns),
    reading: &Reading,
    assigned: &[(String, Role)],
    mut take: impl FnMut(&Columns, &Row) -> bool,
) -> Result<(), ImportError> {
    let unreadable = |error: std::io::Error| ImportError::Unreadable(error.to_string());
    let mut file = BufReader::new(file);
    if is_xlsx(file.fill_buf().map_err(unreadable)?) {
        let mut bytes = Vec::new();
        if file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)? > MAX_FILE_BYTES {
            return Err(ImportError::FileTooLarge);
        }
        let grid = Grid::open(&bytes, reading.sheet, reading.wanted)?;
        reading.report_sheet(Some(&grid));
        let (columns, rows) = Columns::of_assigned_arguments_in(&grid, assigned)?;
        on_header(&columns);
        rows.iter().all(|row| columns.is_repeated_header(row) || take(&columns, row));
        return Ok(());
    }
    reading.report_sheet(None);
    let (mut stream, mut row) = (RowStream::new(file)?, Row::default());
    let columns = Columns::of_assigned_arguments(&mut stream, &mut row, assigned)?;
    on_header(&columns);
    while stream.read(&mut row)? && (columns.is_repeated_header(&row) || take(&columns, &row)) {}
    Ok(())
}
