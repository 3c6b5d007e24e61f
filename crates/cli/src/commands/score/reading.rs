//! Turns a file's rows into arguments, on a thread of its own.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, mpsc};

use import::codebook::{Codebook, Role};
use import::{Columns, Grid, MissingCodes, Row, for_each_argument};
use induction::limits::cut;
use induction::text::phrases::ArgumentReader;
use induction::{Argument, Category};

use crate::input;

/// Rows that the reading thread hands over at a time. It is also a language model's unit of work.
const CHUNK_ROWS: usize = 1_024;
/// Chunks that may wait for the scorer.
const CHUNKS_AHEAD: usize = 4;
const ECHOED_CHARS: usize = 200;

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
        let cells = columns.premise_cells(row, Role::Premises).chain(columns.premise_cells(row, Role::Argument));
        let premises: Vec<String> = cells.take(ECHOED_CHARS).map(|cell| cut(cell, ECHOED_CHARS)).collect();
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
    codebook: Codebook,
    keep: bool,
) -> (mpsc::Receiver<Vec<String>>, mpsc::Receiver<anyhow::Result<Chunk>>) {
    let ((header_sender, headers), (sender, receiver)) = (mpsc::channel(), mpsc::sync_channel(CHUNKS_AHEAD));
    std::thread::spawn(move || {
        let (mut reader, mut chunk) = (ArgumentReader::default(), Vec::new());
        // Each chunk is held until the scorer is done with it, since freeing it on the other thread slows both.
        let mut held = VecDeque::new();
        let replaced = |word: &Category| map.iter().find(|(from, _)| from == word).map_or(word, |(_, to)| to).clone();
        let (mut unmet, mut is_wanted) = (map.clone(), true);

        let mut has_met_number = false;
        let kept = std::cell::OnceCell::new();
        let send_headers = |columns: &Columns, grid: &Grid| {
            input::report_sheet(Some(grid), &codebook);
            let (places, headers): (Vec<usize>, _) =
                columns.beside_the_argument().filter(|_| keep).map(|(at, header)| (at, header.to_owned())).unzip();
            kept.get_or_init(|| places);
            drop(header_sender.send(headers));
        };
        let missing = MissingCodes::of(&codebook);
        let outcome = for_each_argument(file, &codebook, send_headers, |columns, row| {
            if !has_met_number && columns.has_number_as(Role::Premises, row) {
                has_met_number = true;
                say!("A number in place of a premise is read as no premise, first in row {}.", row.number);
            }
            let mut line = columns.argument(row, &mut reader).map_err(|reason| Unread::new(columns, row, reason));
            if let (Ok(argument), false) = (&line, map.is_empty()) {
                unmet.retain(|(from, _)| argument.categories().all(|word| word != from));
                line = argument.map(replaced).checked().map_err(|cause| Unread::new(columns, row, cause.to_string()));
            }
            chunk.push(Line {
                argument: line,
                kept: kept.get().into_iter().flatten().map(|&at| missing.cell(columns, row, at).to_owned()).collect(),
            });
            if chunk.len() == CHUNK_ROWS {
                let full = Chunk::new(std::mem::replace(&mut chunk, Vec::with_capacity(CHUNK_ROWS)));
                held.push_front(full.clone());
                is_wanted = sender.send(Ok(full)).is_ok();
                held.truncate(CHUNKS_AHEAD + 1);
            }
            is_wanted
        });
        for (from, to) in unmet.iter().filter(|_| is_wanted && outcome.is_ok()) {
            say!("--map {from}={to} had no effect: no argument names \"{from}\".");
        }
        // The receiver is gone only when the program is already ending.
        for message in (!chunk.is_empty())
            .then_some(Ok(Chunk::new(chunk)))
            .into_iter()
            .chain(outcome.err().map(|error| Err(input::advise(error, &codebook))))
        {
            drop(sender.send(message));
        }
    });
    (headers, receiver)
}
