//! Bytes to rows of text, one row at a time.

use std::io::{BufRead, BufReader, Chain, Cursor, Read, Take};

use csv::{StringRecord, Terminator};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use induction::limits::{MAX_COLUMNS, MAX_ROW_BYTES, cut, plain};
use unicode_normalization::UnicodeNormalization;

pub(crate) use super::grid::HEAD_ROWS;
use super::grid::{WIDE_COLUMNS, trimmed};
use super::separator::Dialect;
use super::{Grid, ImportError};

const SNIFFED_BYTES: u64 = 1 << 18;
/// The rows of a wide table go into a grid this many at a time.
const BAND_ROWS: usize = 32;
/// A blank row added after the text. Only a quotation mark that is left open draws it into a cell.
const ENDING: &str = "\n\x0b\n";

/// One row that is not blank.
#[derive(Debug, Clone, Copy)]
pub struct Row<'a> {
    /// As a spreadsheet or an editor numbers it.
    pub number: u64,
    /// How many cells it has, with any empty ones at its end.
    pub(crate) length: usize,
    source: Source<'a>,
}

#[derive(Debug, Clone, Copy)]
enum Source<'a> {
    Streamed(&'a StringRecord),
    Held(&'a Grid, usize),
}

impl<'a> Row<'a> {
    /// The cell without surrounding spaces; empty past the row's end.
    #[inline]
    pub fn cell(&self, column: usize) -> &'a str {
        match self.source {
            Source::Streamed(cells) => cells.get(column).map_or("", trimmed),
            Source::Held(grid, at) => grid.cell(at, column),
        }
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &'a str> + Clone + use<'a> {
        let row = *self;
        (0..row.length).map(move |at| row.cell(at))
    }

    /// Up to the last cell that is not empty.
    pub fn width(&self) -> usize {
        self.length - self.cells().rev().take_while(|cell| cell.is_empty()).count()
    }

    /// Refuses text that was not UTF-8. Two names that differ only in a lost letter would become one.
    pub(crate) fn decoded<'b>(&self, text: &'b str) -> Result<&'b str, ImportError> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.error(induction::ArgumentError::Undecodable(cut(text, 40))));
        }
        Ok(text)
    }

    /// "row 7", or "row 7 of p2.csv" in a table that was joined from several.
    pub(crate) fn place(&self) -> String {
        match self.source {
            Source::Held(grid, at) if let Some(part) = grid.part_of(at) => format!("row {} of {part}", self.number),
            _ => format!("row {}", self.number),
        }
    }

    pub(crate) fn error(&self, cause: impl ToString) -> ImportError {
        ImportError::Row { row: self.number, place: self.place(), cause: cause.to_string() }
    }
}

impl Grid {
    pub(crate) fn from_text(bytes: &[u8]) -> Result<Self, ImportError> {
        let mut stream = RowStream::new(bytes)?;
        let mut grid = Self::default();
        grid.numbers.decimal_comma = stream.separator == b';';
        let mut band = Vec::new();
        while let Some(row) = stream.read()? {
            if row.length < WIDE_COLUMNS && band.is_empty() {
                grid.push(row.number, row.cells())?;
                continue;
            }
            let number = row.number;
            let next = StringRecord::with_capacity(stream.cells.as_slice().len() + 1, stream.cells.len() + 1);
            band.push((number, std::mem::replace(&mut stream.cells, next)));
            if band.len() == BAND_ROWS {
                grid.push_band(&std::mem::take(&mut band))?;
                if grid.len() < 2 * BAND_ROWS {
                    grid.reserve(bytes.len() / stream.reader.position().byte().max(1) as usize + 2);
                }
            }
        }
        grid.push_band(&band)?;
        Ok(grid)
    }

    #[inline]
    pub(crate) fn row(&self, at: usize) -> Row<'_> {
        let (number, length) = self.lines[at];
        Row { number: number.into(), length: length as usize, source: Source::Held(self, at) }
    }

    pub(crate) fn rows_from(&self, first: usize) -> impl Iterator<Item = Row<'_>> + Clone {
        (first..self.len()).map(|at| self.row(at))
    }

    /// The rows in which a header may be.
    pub(crate) fn head(&self) -> Vec<Row<'_>> {
        self.rows_from(0).take(HEAD_ROWS).collect()
    }

    /// The table as tab-separated lines, each on the line of its row's number.
    pub(crate) fn to_text(&self) -> String {
        let mut text = String::new();
        let mut line = 1;
        for row in self.rows_from(0) {
            text.extend((line..row.number).map(|_| '\n'));
            line = line.max(row.number);
            text.push_str(&row.cells().collect::<Vec<_>>().join("\t").replace(['\n', '\r'], " "));
        }
        text
    }
}

/// Some systems save é as two characters, and some keyboards type wide digits and letters. A name must not depend on which.
pub(crate) fn tidied(cell: &str) -> String {
    let narrow = |c: char| match c {
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '（' | '）' | '．' => c.nfkc().next().unwrap_or(c),
        _ => c,
    };
    plain(cell).nfc().map(narrow).collect()
}

/// The decoded text: its head, which was read to find the separator, the rest, and [`ENDING`].
type Text<R> = Chain<Chain<Cursor<Vec<u8>>, BufReader<DecodeReaderBytes<R, Vec<u8>>>>, &'static [u8]>;

/// The rows of delimited text, with memory that does not grow with their number.
pub(crate) struct RowStream<R> {
    reader: csv::Reader<Take<Text<R>>>,
    cells: StringRecord,
    number: u64,
    pub separator: u8,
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
        let dialect = Dialect::of(&head);
        if dialect.lacks_corner(&head) {
            head.insert(0, dialect.separator);
        }
        let count = |mark: u8| head.iter().filter(|&&byte| byte == mark).count();
        // Rows are numbered by line feeds, so each must end with its own. A carriage return before it is trimmed.
        let row_end = if count(b'\n') * 2 >= count(b'\r') { Terminator::Any(b'\n') } else { Terminator::CRLF };
        let text = Cursor::new(head).chain(text).chain(ENDING.as_bytes());
        let mut reader = dialect.reader(text.take(0), row_end);
        // Otherwise the reader keeps two copies of the first row, however wide. It gives these headers back as a first row.
        reader.set_byte_headers(csv::ByteRecord::new());
        reader
            .read_byte_record(&mut csv::ByteRecord::new())
            .map_err(|error| ImportError::Unreadable(error.to_string()))?;
        Ok(Self { reader, cells: StringRecord::new(), number: 0, separator: dialect.separator })
    }

    /// The next row that is not blank.
    pub fn read(&mut self) -> Result<Option<Row<'_>>, ImportError> {
        loop {
            self.reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
            let found = self.reader.read_record(&mut self.cells);
            let found = found.map_err(|error| ImportError::Unreadable(error.to_string()))?;
            let text = self.cells.as_slice();
            let is_ordinary =
                text.bytes().fold(true, |all, byte| all & (matches!(byte, b' '..=b'~') | (byte == b'\r')));
            // Counted back from the row's end, because blank lines before it are passed over in silence.
            let inner_breaks = if is_ordinary { 0 } else { text.matches('\n').count() as u64 };
            let start = self.cells.position().map_or(1, csv::Position::line);
            self.number =
                start.max(self.reader.position().line().saturating_sub(inner_breaks + 1)).max(self.number + 1);
            if self.reader.get_ref().limit() == 0 {
                return Err(ImportError::RowTooLong(self.number));
            }
            if self.cells.len() > MAX_COLUMNS {
                return Err(ImportError::RowTooWide(self.number));
            }
            if text.ends_with(ENDING) {
                return Err(ImportError::OpenQuote(self.number));
            }
            if !found {
                return Ok(None);
            }
            if self.cells.iter().any(|cell| !trimmed(cell).is_empty()) {
                if !is_ordinary {
                    self.cells = self.cells.iter().map(tidied).collect();
                }
                return Ok(Some(Row {
                    number: self.number,
                    length: self.cells.len(),
                    source: Source::Streamed(&self.cells),
                }));
            }
        }
    }
}
