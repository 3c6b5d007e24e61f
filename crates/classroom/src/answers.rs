//! One respondent's answers to any study, and their code.
//!
//! Version 2 is `SES2-` and then, in the base 32 of version 1: how many bytes it has in all (1 byte), the class (2), the
//! student (4), the study (4), the length of a chatbot's name (1) and that name, four bits for each answer, and a CRC-16.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::code::{BASE32, CodeError, LENGTHS, LabResult, PREFIX, checked_body, symbols_in, write_code};
use super::{PAIRS, RANKED};

/// Bytes in a chatbot's name.
pub const MAX_CHATBOT_BYTES: usize = 40;
/// More than any study asks of one respondent.
const MAX_ANSWERS: usize = 200;
/// The length, the checksum and the fields of fixed size.
const FRAME_BYTES: usize = 14;
/// The longest code has fewer symbols than this.
pub(super) const MAX_SYMBOLS: usize = 420;

/// What one student, or one chatbot that a student asked, said in one study.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    /// From the class link; 0 for a student on their own.
    pub class: u16,
    /// Drawn at random. It also decides the condition, and which similarities are asked.
    pub student: u32,
    /// [`super::Experiment::id`].
    pub study: u32,
    /// The name that the student gave it, if these are a chatbot's answers.
    pub chatbot: Option<String>,
    /// For each of the condition's items, and then each similarity: a rating from 1, a place from 1 for the strongest, or
    /// in a choice 1 for the item's first argument and 2 for its second. 0 is missing, as is all after the end.
    pub given: Vec<u8>,
}

impl Answers {
    /// The number of the classic lab, whose ranking block follows its pairs.
    pub const CLASSIC: u32 = 0;

    pub fn new(class: u16, student: u32, study: u32, given: &[u8]) -> Self {
        let given = &given[..given.len().min(MAX_ANSWERS)];
        let length = given.iter().rposition(|&answer| answer != 0).map_or(0, |last| last + 1);
        Self { class, student, study, chatbot: None, given: given[..length].to_vec() }
    }

    /// The same answers as a chatbot's. A name of over [`MAX_CHATBOT_BYTES`] is cut short.
    #[must_use]
    pub fn by_chatbot(self, name: &str) -> Self {
        let words: Vec<&str> =
            name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
        let name = if words.is_empty() { "A chatbot".to_owned() } else { words.join(" ") };
        Self { chatbot: Some(name[..name.floor_char_boundary(MAX_CHATBOT_BYTES)].trim_end().to_owned()), ..self }
    }

    pub fn get(&self, slot: usize) -> Option<u8> {
        self.given.get(slot).copied().filter(|&answer| answer != 0)
    }

    /// The result, if this is a student who finished the classic lab.
    pub fn lab_result(&self) -> Option<LabResult> {
        if self.study != Self::CLASSIC || self.chatbot.is_some() {
            return None;
        }
        let (choices, places) = self.given.split_first_chunk::<PAIRS>()?;
        let at_place = |place| Some(places.iter().position(|&given| given == place)? as u8);
        let ranking = match places.len() {
            0 => None,
            RANKED => Some((1..=RANKED as u8).map(at_place).collect::<Option<Vec<_>>>()?.try_into().ok()?),
            _ => return None,
        };
        let chose_stronger = choices.map(|choice| choice == 1);
        let result = LabResult { class: self.class, student: self.student, chose_stronger, ranking };
        choices.iter().all(|choice| matches!(choice, 1 | 2)).then_some(result)
    }

    /// How many symbols a code may have that starts with these, which begin with its version.
    pub(super) fn lengths(symbols: &str) -> [usize; 2] {
        let Some(rest) = symbols.strip_prefix('2') else { return LENGTHS };
        let first_bytes = rest.get(..8).and_then(|start| BASE32.decode(start.as_bytes()).ok());
        [BASE32.encode_len(first_bytes.map_or(FRAME_BYTES, |bytes| bytes[0].into())); 2]
    }

    fn from_body(body: &[u8]) -> Option<Self> {
        let (&[length, c0, c1, s0, s1, s2, s3, d0, d1, d2, d3, name_length], rest) = body.split_first_chunk()?;
        let (name, packed) = rest.split_at_checked(name_length.into())?;
        let given: Vec<u8> = packed.iter().flat_map(|byte| [byte >> 4, byte & 15]).collect();
        let (student, study) = (u32::from_be_bytes([s0, s1, s2, s3]), u32::from_be_bytes([d0, d1, d2, d3]));
        let answers = Self::new(u16::from_be_bytes([c0, c1]), student, study, &given);
        let answers = if name.is_empty() { answers } else { answers.by_chatbot(str::from_utf8(name).ok()?) };
        (usize::from(length) == FRAME_BYTES + rest.len() && given.len() <= MAX_ANSWERS).then_some(answers)
    }
}

impl From<LabResult> for Answers {
    fn from(result: LabResult) -> Self {
        let mut given = result.chose_stronger.map(|chose| if chose { 1 } else { 2 }).to_vec();
        for (ranking, argument) in
            result.ranking.iter().flat_map(|ranking| (0..RANKED as u8).map(move |at| (ranking, at)))
        {
            given.push(ranking.iter().position(|&ranked| ranked == argument).map_or(0, |place| place as u8 + 1));
        }
        Self::new(result.class, result.student, Self::CLASSIC, &given)
    }
}

/// A finished classic lab keeps its code of version 1.
impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(result) = self.lab_result() {
            return result.fmt(f);
        }
        let name = self.chatbot.as_deref().unwrap_or_default();
        let name = &name.as_bytes()[..name.floor_char_boundary(MAX_CHATBOT_BYTES)];
        let pairs = self.given.chunks(2).take(MAX_ANSWERS / 2);
        let packed: Vec<u8> = pairs.map(|two| two[0] << 4 | two.get(1).map_or(0, |second| second & 15)).collect();
        let length = [(FRAME_BYTES + name.len() + packed.len()) as u8];
        let ids = [&self.class.to_be_bytes()[..], &self.student.to_be_bytes(), &self.study.to_be_bytes()].concat();
        write_code(f, '2', [&length[..], &ids, &[name.len() as u8], name, &packed].concat())
    }
}

/// Reads either version, as leniently as [`LabResult`] does.
impl FromStr for Answers {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let compact = symbols_in(text, MAX_SYMBOLS);
        match compact.strip_prefix(PREFIX).and_then(|rest| rest.strip_prefix('2')) {
            Some(symbols) => Self::from_body(&checked_body(symbols)?).ok_or(CodeError::Damaged),
            None => text.parse::<LabResult>().map(Self::from),
        }
    }
}
