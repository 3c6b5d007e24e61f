//! Reads the block of answers that the prompt asks for. Whatever prose seems to say is only a proposal.

use std::ops::Range;

use induction::limits::cut;

use super::entries::{Format, is_any, numbered, words_in};

/// Characters in a pasted reply.
pub const MAX_REPLY_CHARS: usize = 100_000;
const QUOTED_CHARS: usize = 100;

/// Why nothing of a reply was read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    #[error("a reply may have at most {MAX_REPLY_CHARS} characters; paste only its last part, with the answers")]
    TooLong,
    #[error("that is the prompt; send it to the chatbot, and paste what it replies")]
    OnlyThePrompt,
}

/// What a reply says to one question. Answers are from 1, so A is 1.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Read {
    /// From the block of answers.
    pub answer: Option<u8>,
    /// From elsewhere. It counts only once a person has accepted it.
    pub proposal: Option<u8>,
    /// The start of each line that this rests on.
    pub lines: Vec<String>,
}

struct Line<'a> {
    text: &'a str,
    /// Without any "Final answers" before them.
    words: Vec<String>,
    is_heading: bool,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, format: Format) -> Self {
        let mut words = words_in(text);
        let heading =
            words.windows(2).position(|two| is_any(&two[0], &["final"]) && is_any(&two[1], &["answers", "answer"]));
        let ends_there = |rest: &[String]| rest.is_empty() || format.entries(rest).is_some();
        let end = heading.map(|at| at + 2).filter(|&end| ends_there(&words[end..]));
        words.drain(..end.unwrap_or(0));
        Self { text, words, is_heading: end.is_some() }
    }
}

/// What one line says of one question.
struct Statement<'a> {
    answer: Option<u8>,
    is_in_block: bool,
    is_plain: bool,
    line: &'a str,
}

fn without_thinking(reply: &str) -> &str {
    let after = ["</think>", "</thinking>"].iter().fold(reply, |text, end| text.rsplit(end).next().unwrap_or(text));
    ["<think>", "<thinking>"].iter().fold(after, |text, start| text.split(start).next().unwrap_or(text))
}

/// The numbered lines under the last heading. With no heading, it is the reply's only list of plain answers.
fn block(lines: &[Line], format: Format) -> Range<usize> {
    let (mut lists, mut start) = (Vec::new(), 0);
    let is_listed = |line: &Line| numbered(&line.words).is_some();
    for run in lines.chunk_by(|one, next| is_listed(one) && is_listed(next) && !next.is_heading) {
        if run.iter().any(|line| format.entries(&line.words).is_some()) {
            lists.push(start..start + run.len());
        }
        start += run.len();
    }
    match (lines.iter().rposition(|line| line.is_heading), &lists[..]) {
        (Some(heading), _) => lists.iter().find(|list| list.start >= heading).cloned().unwrap_or_default(),
        (None, [only]) => only.clone(),
        _ => Range::default(),
    }
}

fn statements<'a>(lines: &[Line<'a>], format: Format, count: usize) -> Vec<Vec<Statement<'a>>> {
    let block = block(lines, format);
    let mut statements: Vec<Vec<Statement>> = (0..count).map(|_| Vec::new()).collect();
    // Copying a numbered list from a screen often leaves the numbers behind.
    let unnumbered: Vec<usize> = (0..lines.len()).filter(|&at| format.bare(&lines[at].words).is_some()).collect();
    let mut discussed = (count == 1).then_some(0);
    for (at, line) in lines.iter().enumerate() {
        let mut note = |question: usize, answer, is_plain| {
            let statement = Statement { answer, is_in_block: block.contains(&at), is_plain, line: line.text };
            statements.get_mut(question).into_iter().zip([statement]).for_each(|(all, one)| all.push(one));
        };
        let is_correction =
            line.words.first().is_some_and(|word| is_any(word, &["correction", "edit", "update", "actually", "wait"]));
        let words = &line.words[usize::from(is_correction)..];
        if let Some(entries) = format.entries(words) {
            entries.into_iter().for_each(|(question, answer)| note(question, Some(answer), true));
        } else if let Ok(question) = unnumbered.binary_search(&at) {
            (unnumbered.len() == count).then(|| note(question, format.bare(words), false));
        } else if let Some((question, rest)) = numbered(words) {
            discussed = Some(question);
            // A correction takes an answer back, whatever it then says.
            (!rest.is_empty()).then(|| note(question, format.proposal(rest, true), is_correction));
        } else if let (Some(question), answer @ Some(_)) = (discussed, format.proposal(words, false)) {
            note(question, answer, false);
        }
    }
    statements
}

fn settle(statements: &[Statement]) -> Read {
    // What comes before the block is thinking aloud, and what follows it matters only if it plainly differs.
    let first = statements.iter().position(|statement| statement.is_in_block);
    let counted: Vec<&Statement> = match first {
        Some(first) => statements[first..].iter().filter(|one| one.is_in_block || one.is_plain).collect(),
        None => statements.iter().filter(|one| one.answer.is_some() || one.is_plain).collect(),
    };
    let quoted = |statement: &Statement| cut(statement.line.trim(), QUOTED_CHARS);
    let Some(last) = counted.last() else {
        return Read { lines: statements.last().map(quoted).into_iter().collect(), ..Read::default() };
    };
    if let Some(dissent) = counted.iter().find(|statement| statement.answer != last.answer) {
        return Read { lines: vec![quoted(dissent), quoted(last)], ..Read::default() };
    }
    match counted.iter().find(|statement| statement.is_in_block && statement.is_plain) {
        Some(entry) => Read { answer: entry.answer, proposal: None, lines: vec![quoted(entry)] },
        None => Read { answer: None, proposal: last.answer, lines: vec![quoted(last)] },
    }
}

/// One [`Read`] for each of `count` questions, which the prompt numbered from 1.
pub fn read_reply(reply: &str, format: Format, count: usize) -> Result<Vec<Read>, ReplyError> {
    if reply.chars().nth(MAX_REPLY_CHARS).is_some() {
        return Err(ReplyError::TooLong);
    }
    let lines = without_thinking(reply).split(['\n', '\r']).map(|text| Line::new(text, format));
    let lines: Vec<Line> = lines.filter(|line| line.is_heading || !line.words.is_empty()).collect();
    Ok(statements(&lines, format, count).iter().map(|statements| settle(statements)).collect())
}
