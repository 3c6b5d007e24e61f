//! How a text's cells are separated, judged from its first rows.

use std::io::Read;

use csv::{ByteRecord, Terminator};

use super::headers::recognised_names;

/// In order of preference: a file with tabs or semicolons often has commas inside its cells too.
const SEPARATORS: [u8; 4] = *b"\t;,|";
const JUDGED_ROWS: usize = 50;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: u8,
    /// Some programs put a backslash before a quotation mark in a cell, and do not double it.
    escape: Option<u8>,
}

fn names(row: &ByteRecord) -> usize {
    recognised_names(row.iter().filter_map(|cell| str::from_utf8(cell).ok()))
}

fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok())
}

impl Dialect {
    pub fn of(head: &[u8]) -> Self {
        let with = |separator| Self { separator, escape: None };
        let usual = SEPARATORS.map(with).into_iter().rev().max_by_key(|dialect| dialect.plausibility(head));
        let usual = usual.unwrap_or(with(b','));
        let splits_the_first_row = usual.first_rows(head).first().is_some_and(|row| row.len() > 1);
        if !splits_the_first_row && usual.plausibility(head).0 == 0 && with(b' ').is_spaced(head) {
            return with(b' ');
        }
        let escaped = Self { escape: Some(b'\\'), ..usual };
        let changes_of_width = |dialect: Self| dialect.first_rows(head).chunk_by(|a, b| a.len() == b.len()).count();
        if changes_of_width(escaped) < changes_of_width(usual) { escaped } else { usual }
    }

    pub fn reader<R: Read>(self, text: R, row_end: Terminator) -> csv::Reader<R> {
        csv::ReaderBuilder::new()
            .terminator(row_end)
            .delimiter(self.separator)
            .escape(self.escape)
            .has_headers(false)
            .flexible(true)
            .buffer_capacity(1 << 16)
            .from_reader(text)
    }

    fn first_rows(self, head: &[u8]) -> Vec<ByteRecord> {
        self.reader(head, Terminator::CRLF).into_byte_records().map_while(Result::ok).take(JUDGED_ROWS).collect()
    }

    /// How well it explains the first rows: by the column names that it reveals, by the rows that it splits,
    /// and then by how many of those are equally wide.
    fn plausibility(self, head: &[u8]) -> (usize, usize, usize) {
        let rows = self.first_rows(head);
        let split = rows.iter().filter(|row| row.len() > 1);
        // Rounding to halves lets the order of preference decide when only a title differs.
        (
            split.clone().map(names).filter(|&count| count > 1).max().unwrap_or(0),
            (2 * split.clone().count()).div_ceil(rows.len().max(1)),
            split.clone().map(|row| split.clone().filter(|other| other.len() == row.len()).count()).max().unwrap_or(0),
        )
    }

    /// Spaces separate cells only under a known header, as R writes, or in rows that end in numbers, as GloVe does.
    fn is_spaced(self, head: &[u8]) -> bool {
        let rows = self.first_rows(head);
        let [first, second, ..] = &rows[..] else { return false };
        let is_header = names(first) > 1 && (first.len()..=first.len() + 1).contains(&second.len());
        let ends_in_number =
            |row: &ByteRecord| row.len() > 2 && row.iter().rfind(|cell| !cell.is_empty()).is_some_and(is_number);
        // The head may end in the middle of its last row.
        is_header || rows[1..(rows.len() - 1).max(2)].iter().all(ends_in_number)
    }

    /// R's `write.table` numbers its rows, and gives that column no cell in the header.
    pub fn lacks_corner(self, head: &[u8]) -> bool {
        let rows = self.first_rows(head);
        let [header, records @ ..] = &rows[..] else { return false };
        // Without quotes, a cell too many is more likely a list of premises with a comma in it.
        let is_from_r = self.separator != b',' || head.starts_with(b"\"");
        let is_numbered = |row: &ByteRecord| {
            row.len() == header.len() + 1
                && !row[0].is_empty()
                && row[0].iter().all(u8::is_ascii_digit)
                && !row[header.len()].is_empty()
        };
        is_from_r
            && header.len() > 1
            && !header.iter().any(is_number)
            && !records.is_empty()
            && records.iter().all(is_numbered)
    }
}
