//! A student's answers as a short code that survives a form, a spreadsheet and being typed by hand.
//!
//! Version 1 is `SES1-` and then, in Crockford's base 32: the class (2 bytes), a random student number (4), the
//! choices (2), the ranking if there is one (4), and a CRC-16 of those. It holds nothing about the student.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{PAIRS, RANKED};

pub(super) const PREFIX: &str = "SES";
const VERSION: char = '1';
const CHECKSUM: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);
/// Symbols in a code with a ranking, and in one without.
pub(super) const LENGTHS: [usize; 2] = [23, 16];

pub(super) static BASE32: LazyLock<data_encoding::Encoding> = LazyLock::new(|| {
    let mut specification = data_encoding::Specification::new();
    specification.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    specification.translate.from.push_str("OIL");
    specification.translate.to.push_str("011");
    specification.encoding().expect("Crockford's alphabet is valid")
});

/// Why some text is not a result code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("no code here (a code starts with SES)")]
    NotACode,
    #[error("the code is damaged: a character is wrong or missing")]
    Damaged,
    #[error("the code comes from a newer version of the site")]
    Newer,
}

/// One student's finished experiment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LabResult {
    /// From the class link; 0 for a student on their own.
    pub class: u16,
    /// Drawn at random, so that two students with the same answers have different codes.
    pub student: u32,
    /// For each row of Table 1, whether the student chose the stronger argument.
    pub chose_stronger: [bool; PAIRS],
    /// Positions in [`studies::bundled::ranking_block`], strongest first.
    pub ranking: Option<[u8; RANKED]>,
}

impl fmt::Display for LabResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices = self.chose_stronger.iter().rev().fold(0_u16, |bits, &chose| bits << 1 | u16::from(chose));
        let mut bytes = [&self.class.to_be_bytes()[..], &self.student.to_be_bytes(), &choices.to_be_bytes()].concat();
        bytes.extend(self.ranking.iter().flat_map(|ranking| ranking.chunks(2)).map(|two| two[0] << 4 | two[1]));
        write_code(f, VERSION, bytes)
    }
}

/// Adds the checksum, and writes the symbols in fours.
pub(super) fn write_code(f: &mut fmt::Formatter<'_>, version: char, mut bytes: Vec<u8>) -> fmt::Result {
    bytes.extend(CHECKSUM.checksum(&bytes).to_be_bytes());
    let symbols = BASE32.encode(&bytes);
    write!(f, "{PREFIX}{version}")?;
    (0..symbols.len()).step_by(4).try_for_each(|at| write!(f, "-{}", &symbols[at..symbols.len().min(at + 4)]))
}

pub(super) fn symbols_in(text: &str, most: usize) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).take(most).map(|c| c.to_ascii_uppercase()).collect()
}

/// The bytes before the checksum, if it is right.
pub(super) fn checked_body(symbols: &str) -> Result<Vec<u8>, CodeError> {
    let bytes = BASE32.decode(symbols.as_bytes()).map_err(|_| CodeError::Damaged)?;
    let is_whole = |(body, sum): &(&[u8], &[u8; 2])| CHECKSUM.checksum(body).to_be_bytes() == **sum;
    Ok(bytes.split_last_chunk().filter(is_whole).ok_or(CodeError::Damaged)?.0.to_vec())
}

impl FromStr for LabResult {
    type Err = CodeError;

    /// Letter case, spaces and dashes do not matter, and O, I and L are read as 0, 1 and 1.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        let compact = symbols_in(text, 64);
        let mut symbols = compact.strip_prefix(PREFIX).ok_or(CodeError::NotACode)?.chars();
        match symbols.next() {
            Some(VERSION | 'I' | 'L') => {}
            Some('2'..='9') => return Err(CodeError::Newer),
            _ => return Err(CodeError::NotACode),
        }
        let body = checked_body(symbols.as_str())?;
        let (&[c0, c1, s0, s1, s2, s3, a0, a1], ranks) = body.split_first_chunk().ok_or(CodeError::Damaged)?;
        let ranks: Vec<u8> = ranks.iter().flat_map(|byte| [byte >> 4, byte & 15]).collect();
        let ranking = <[u8; RANKED]>::try_from(ranks.as_slice())
            .ok()
            .filter(|ranking| (0..RANKED as u8).all(|at| ranking.contains(&at)));
        if ranking.is_none() && !ranks.is_empty() {
            return Err(CodeError::Damaged);
        }
        Ok(Self {
            class: u16::from_be_bytes([c0, c1]),
            student: u32::from_be_bytes([s0, s1, s2, s3]),
            chose_stronger: std::array::from_fn(|row| u16::from_be_bytes([a0, a1]) >> row & 1 == 1),
            ranking,
        })
    }
}
