//! Finds the answer to each numbered question in a chatbot's reply.
//!
//! Every statement about a question is collected, and only the plainest count. If those disagree, the answer is missing.

use induction::limits::cut;

use super::tables::{Entries, Table, listed, unnumbered};
use super::verdict::{Format, Plainness, Verdict};
use super::words::{is_any, numbered, starts_with_any, without, words_in};

/// Characters in a pasted reply.
pub const MAX_REPLY_CHARS: usize = 100_000;
const QUOTED_CHARS: usize = 100;
/// In a JSON list, each object is about one question.
const END_OF_OBJECT: &str = "},";

/// Why nothing of a reply was read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    #[error("a reply may have at most {MAX_REPLY_CHARS} characters; paste only its last part, with the answers")]
    TooLong,
    #[error("that is the prompt; send it to the chatbot, and paste what it replies")]
    OnlyThePrompt,
}

/// What a reply says to one question.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Read {
    /// From 1, so A is 1. `None` if the reply gives none, hedges, or contradicts itself.
    pub answer: Option<u8>,
    /// The start of each line that this rests on.
    pub lines: Vec<String>,
}

struct Statement<'a> {
    /// How many headings such as "Final answers" it follows, and then how plain it is.
    weight: (usize, Plainness),
    answer: Option<u8>,
    line: &'a str,
}

struct Reader<'a> {
    format: Format,
    /// By question.
    statements: Vec<Vec<Statement<'a>>>,
    /// The question under discussion, and whether nothing has been said of it yet.
    section: Option<(usize, bool)>,
    /// The headings so far that overrule what came before them.
    revisions: usize,
    table: Table,
}

impl<'a> Reader<'a> {
    /// Only an entry in a list can overrule an earlier one. A closing remark cannot.
    fn note(&mut self, question: usize, (plainness, answer): Verdict, is_numbered: bool, line: &'a str) {
        let weight = (if is_numbered || plainness == Plainness::Bare { self.revisions } else { 0 }, plainness);
        self.statements.get_mut(question).into_iter().for_each(|all| all.push(Statement { weight, answer, line }));
    }

    fn note_all(&mut self, entries: Entries, line: &'a str) {
        entries.into_iter().for_each(|(question, answer)| self.note(question, (Plainness::Bare, answer), true, line));
    }

    fn read_line(&mut self, line: &'a str, words: &[String]) {
        let (format, count) = (self.format, self.statements.len());
        let row = self.table.row(line, format).filter(|entries| !entries.is_empty() || line.contains('|'));
        if let Some(entries) = row.or_else(|| listed(words, format)).or_else(|| unnumbered(words, format, count)) {
            self.section = None;
            return self.note_all(entries, line);
        }
        let is_alone = count == 1;
        let is_awaited = is_alone || self.section.is_some_and(|(_, is_new)| is_new);
        // A number by itself is a rating if one is awaited, and else the next question's number.
        let is_rating = is_awaited && words.len() == 1 && format.bare(words).is_some();
        let heading = numbered(after_correction(words).unwrap_or(words))
            .filter(|(question, _)| !is_rating && (!is_alone || *question == 0));
        let (question, is_new, said) = match (heading, self.section) {
            (Some((question, rest)), _) => (question, true, without(rest, &["should", "be"])),
            (None, Some((question, is_new))) => (question, is_new, words),
            (None, None) if is_alone => (0, true, words),
            (None, None) => return,
        };
        let verdicts = format.verdicts(said, is_new);
        // What follows a plain answer, such as a closing remark, is no longer about that question.
        let is_plain = verdicts.iter().any(|(plainness, _)| *plainness == Plainness::Bare);
        let is_settled = !is_alone && ((is_plain && heading.is_some()) || line.ends_with(END_OF_OBJECT));
        self.section = (!is_settled).then_some((question, is_new && said.is_empty()));
        verdicts.into_iter().for_each(|verdict| self.note(question, verdict, heading.is_some(), line));
    }
}

/// What follows "Correction:" or the like.
fn after_correction(words: &[String]) -> Option<&[String]> {
    const OPENINGS: [&str; 5] = ["correction", "edit", "update", "actually", "wait"];
    starts_with_any(words, &OPENINGS).then(|| without(without(&words[1..], &[":", ",", "-"]), &["actually", "for"]))
}

fn overrules(words: &[String]) -> bool {
    let has = |choices: &[&str]| words.iter().any(|word| is_any(word, choices));
    let is_heading = words.len() <= 12 && has(&["final"]) && !has(&["thoughts", "notes", "note", "remarks"]);
    is_heading || after_correction(words).and_then(numbered).is_some()
}

fn without_thinking(reply: &str) -> &str {
    let after = ["</think>", "</thinking>"].iter().fold(reply, |text, end| text.rsplit(end).next().unwrap_or(text));
    ["<think>", "<thinking>"].iter().fold(after, |text, start| text.split(start).next().unwrap_or(text))
}

fn settle(statements: &[Statement]) -> Read {
    let plainest = statements.iter().map(|statement| statement.weight).max();
    let counted: Vec<&Statement> = statements.iter().filter(|statement| Some(statement.weight) == plainest).collect();
    let Some(last) = counted.last() else { return Read::default() };
    let dissent = counted.iter().find(|statement| statement.answer != last.answer);
    let mut lines: Vec<String> =
        dissent.into_iter().chain([last]).map(|one| cut(one.line.trim(), QUOTED_CHARS)).collect();
    lines.dedup();
    Read { answer: last.answer.filter(|_| dissent.is_none()), lines }
}

/// One [`Read`] for each of `count` questions, which the prompt numbered from 1.
pub fn read_reply(reply: &str, format: Format, count: usize) -> Result<Vec<Read>, ReplyError> {
    if reply.chars().nth(MAX_REPLY_CHARS).is_some() {
        return Err(ReplyError::TooLong);
    }
    let lines = without_thinking(reply).split(['\n', '\r']).flat_map(|line| line.split_inclusive(END_OF_OBJECT));
    let lines = lines.filter(|line| !line.trim().is_empty());
    let lines: Vec<(&str, Vec<String>)> = lines.map(|line| (line, words_in(line))).collect();
    let statements = (0..count).map(|_| Vec::new()).collect();
    let mut reader = Reader { format, statements, section: None, revisions: 0, table: Table::default() };
    // Copying a numbered list from a screen often leaves the numbers behind.
    let bare = |(line, words): &(&str, Vec<String>)| {
        format.bare(words).filter(|_| (words.len() == 1 || numbered(words).is_none()) && !line.contains(['|', '\t']))
    };
    for run in lines.chunk_by(|one, next| bare(one).is_some() && bare(next).is_some()) {
        for (at, entry @ (line, words)) in run.iter().enumerate() {
            reader.revisions += usize::from(overrules(words));
            match bare(entry) {
                Some(answer) if run.len() == count && count > 1 => {
                    reader.note(at, (Plainness::Bare, answer), true, line)
                }
                // With too few or too many, nobody can tell which belongs to which question.
                Some(_) if run.len() > 1 => reader.section = None,
                _ => reader.read_line(line, words),
            }
        }
    }
    Ok(reader.statements.iter().map(|statements| settle(statements)).collect())
}
