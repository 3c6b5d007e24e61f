//! Bytes to rows of text, one row at a time.

use std::io::{BufRead, BufReader, Chain, Cursor, Read, Take};

use csv::{StringRecord, Terminator};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use induction::limits::MAX_ROW_BYTES;
use induction::names::squash;
use unicode_normalization::UnicodeNormalization;

use super::ImportError;
use super::separator::{csv_reader, lacks_corner, separator_of};

const SNIFFED_BYTES: u64 = 1 << 18;
/// A blank row added after the text. Only a quotation mark that is left open draws it into a cell.
const ENDING: &str = "\n\x0b\n";
/// How far down a header may be.
pub(crate) const HEAD_ROWS: usize = 50;

/// One row that is not blank.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// As a spreadsheet or an editor numbers it.
    pub number: u64,
    pub(crate) cells: StringRecord,
}

impl Row {
    /// The cell without surrounding spaces; empty past the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", clean)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.cells.iter().map(clean)
    }

    /// Up to the last cell that is not empty.
    pub fn width(&self) -> usize {
        self.cells.len() - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    /// The cells that are spelt just so, or else those that differ only in capitals, spaces and marks.
    pub(crate) fn columns_headed(&self, header: &str) -> Vec<usize> {
        let (columns, key) = (0..self.width(), squash(header));
        let exact: Vec<usize> = columns.clone().filter(|&at| self.cell(at) == header.trim()).collect();
        if exact.is_empty() && !key.is_empty() {
            columns.filter(|&at| squash(self.cell(at)) == key).collect()
        } else {
            exact
        }
    }

    /// Some systems save é as two characters, and a name must not depend on which.
    fn compose_accents(&mut self) {
        if !self.cells.as_slice().is_ascii() {
            self.cells = self.cells.iter().map(|cell| cell.nfc().collect::<String>()).collect();
        }
    }

    /// Refuses text that was not UTF-8. Two names that differ only in a lost letter would become one.
    pub(crate) fn decoded<'a>(&self, text: &'a str) -> Result<&'a str, ImportError> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.error(induction::ArgumentError::Undecodable(induction::limits::cut(text, 40))));
        }
        Ok(text)
    }

    pub(crate) fn error(&self, cause: impl ToString) -> ImportError {
        ImportError::Row { row: self.number, cause: cause.to_string() }
    }
}

#[inline]
fn clean(cell: &str) -> &str {
    // Most cells need nothing, and trimming them is a tenth of the work of scoring a file.
    if let [first, .., last] = cell.as_bytes()
        && first.is_ascii_alphanumeric()
        && last.is_ascii_alphanumeric()
    {
        return cell;
    }
    let cell = cell.trim();
    // Our own exports put an apostrophe before text that a spreadsheet would run as a formula.
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// The decoded text: its head, which was read to find the separator, the rest, and [`ENDING`].
type Text<R> = Chain<Chain<Cursor<Vec<u8>>, BufReader<DecodeReaderBytes<R, Vec<u8>>>>, &'static [u8]>;

/// The rows of delimited text, with memory that does not grow with their number.
#[derive(Debug)]
pub struct RowStream<R> {
    reader: csv::Reader<Take<Text<R>>>,
    pub(crate) separator: u8,
}

impl<R: Read> RowStream<R> {
    /// Honours a byte-order mark, and otherwise reads UTF-8.
    pub fn new(bytes: R) -> Result<Self, ImportError> {
        let decoder =
            DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        let mut text = BufReader::new(decoder);
        let mut head = Vec::new();
        let sniffed = text.by_ref().take(SNIFFED_BYTES).read_to_end(&mut head).and_then(|_| text.fill_buf().map(drop));
        sniffed.map_err(|error| ImportError::Unreadable(error.to_string()))?;
        if head.contains(&0) {
            return Err(ImportError::Unreadable("it is not text in UTF-8; save it as CSV UTF-8 or as xlsx".to_owned()));
        }
        let separator = separator_of(&head);
        if lacks_corner(&head, separator) {
            head.insert(0, separator);
        }
        let count = |mark: u8| head.iter().filter(|&&byte| byte == mark).count();
        // Rows are numbered by line feeds, so each must end with its own. A carriage return before it is trimmed.
        let row_end = if count(b'\n') * 2 >= count(b'\r') { Terminator::Any(b'\n') } else { Terminator::CRLF };
        let text = Cursor::new(head).chain(text).chain(ENDING.as_bytes());
        Ok(Self { reader: csv_reader(text.take(0), separator, row_end), separator })
    }

    /// Reads the next row that is not blank into `row`. False at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, ImportError> {
        loop {
            self.reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
            let found =
                self.reader.read_record(&mut row.cells).map_err(|error| ImportError::Unreadable(error.to_string()))?;
            // Counted back from the row's end, because blank lines before it are passed over in silence.
            let inner_breaks = row.cells.as_slice().bytes().filter(|&byte| byte == b'\n').count() as u64;
            let start = row.cells.position().map_or(1, csv::Position::line);
            row.number = start.max(self.reader.position().line().saturating_sub(inner_breaks + 1)).max(row.number + 1);
            if self.reader.get_ref().limit() == 0 {
                return Err(ImportError::RowTooLong(row.number));
            }
            if row.cells.as_slice().ends_with(ENDING) {
                return Err(ImportError::OpenQuote(row.number));
            }
            if !found || row.cells().any(|cell| !cell.is_empty()) {
                row.compose_accents();
                return Ok(found);
            }
        }
    }
}
