//! How a text's cells are separated, judged from its first rows.

use std::io::Read;

use csv::{ByteRecord, Terminator};

use super::headers::recognised_names;

/// In order of preference: a file with tabs or semicolons often has commas inside its cells too.
const SEPARATORS: [u8; 4] = *b"\t;,|";
const JUDGED_ROWS: usize = 50;

pub(crate) fn csv_reader<R: Read>(text: R, separator: u8, row_end: Terminator) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .terminator(row_end)
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1 << 16)
        .from_reader(text)
}

fn first_rows(head: &[u8], separator: u8) -> Vec<ByteRecord> {
    csv_reader(head, separator, Terminator::CRLF).into_byte_records().map_while(Result::ok).take(JUDGED_ROWS).collect()
}

fn names(row: &ByteRecord) -> usize {
    recognised_names(row.iter().filter_map(|cell| str::from_utf8(cell).ok()))
}

fn is_number(cell: &[u8]) -> bool {
    str::from_utf8(cell).is_ok_and(|cell| cell.parse::<f64>().is_ok())
}

pub(crate) fn separator_of(head: &[u8]) -> u8 {
    let usual = SEPARATORS.into_iter().rev().max_by_key(|&separator| plausibility(head, separator)).unwrap_or(b',');
    let splits_the_first_row = first_rows(head, usual).first().is_some_and(|row| row.len() > 1);
    if !splits_the_first_row && plausibility(head, usual).0 == 0 && is_spaced(head) { b' ' } else { usual }
}

/// How well a separator explains the first rows: by the column names that it reveals, then by rows that it splits.
fn plausibility(head: &[u8], separator: u8) -> (usize, usize) {
    let rows = first_rows(head, separator);
    let split = rows.iter().filter(|row| row.len() > 1);
    // Rounding to halves lets the order of preference decide when only a title differs.
    (
        split.clone().map(names).filter(|&count| count > 1).max().unwrap_or(0),
        (2 * split.count()).div_ceil(rows.len().max(1)),
    )
}

/// Spaces separate cells only under a known header, as R writes, or in rows that end in numbers, as GloVe does.
fn is_spaced(head: &[u8]) -> bool {
    let rows = first_rows(head, b' ');
    let [first, second, ..] = &rows[..] else { return false };
    let is_header = names(first) > 1 && (first.len()..=first.len() + 1).contains(&second.len());
    let ends_in_number =
        |row: &ByteRecord| row.len() > 2 && row.iter().rfind(|cell| !cell.is_empty()).is_some_and(is_number);
    // The head may end in the middle of its last row.
    is_header || rows[1..(rows.len() - 1).max(2)].iter().all(ends_in_number)
}

/// R's `write.table` numbers its rows, and gives that column no cell in the header.
pub(crate) fn lacks_corner(head: &[u8], separator: u8) -> bool {
    let rows = first_rows(head, separator);
    let [header, records @ ..] = &rows[..] else { return false };
    // Without quotes, a cell too many is more likely a list of premises with a comma in it.
    let is_from_r = separator != b',' || head.starts_with(b"\"");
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
