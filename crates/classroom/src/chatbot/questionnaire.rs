//! One chat's prompt, in the order and with the sides that a participant of the same number would see.

use induction::prompt::template::Filling;
use induction::{Argument, Property};
use studies::Task;
use studies::design::SCALE;

use super::entries::Format;
use super::reply::{MAX_REPLY_CHARS, Read, ReplyError, read_reply};
use crate::{Answers, Experiment, Screen};

const SENTENCES: &str = "{Premises} have {property}. Therefore {conclusion} have {property}.";

/// An item's slot, and its arguments as they are shown, with the answer that choosing each gives.
type Asked = (usize, Vec<(Argument, u8)>);

/// A study as one message to a chatbot. Similarity ratings and the classic lab's ranking are not asked.
#[derive(Debug, Clone, PartialEq)]
pub struct Questionnaire {
    task: Task,
    instructions: Option<String>,
    items: Vec<Asked>,
    number: u32,
    study: u32,
}

fn sentences(argument: &Argument) -> String {
    let plain = argument.clone().with_context(None);
    Filling { default_property: &Property::blank(), names_property: true }.fill(SENTENCES, &plain, &plain)
}

impl Questionnaire {
    /// `number` decides the condition, the order and the sides.
    pub fn new(experiment: &Experiment, number: u32) -> Self {
        let (task, mut items) = (experiment.design().task, Vec::new());
        for screen in experiment.screens(number) {
            match screen {
                Screen::Choice { slot, options } => items.push((slot, options.into())),
                Screen::Rating { slot, argument } => items.push((slot, vec![(argument, 0)])),
                Screen::Ranking(lines) if task == Task::Ranking => {
                    items.extend(lines.into_iter().map(|(slot, argument)| (slot, vec![(argument, 0)])));
                }
                _ => {}
            }
        }
        let instructions = experiment.condition(number).instructions.as_ref().map(|story| story.text().to_owned());
        Self { task, instructions, items, number, study: experiment.id() }
    }

    /// What each answer may be.
    pub fn format(&self) -> Format {
        match self.task {
            Task::Choice => Format::Letters(2),
            Task::Rating => Format::Scale(SCALE),
            Task::Ranking => Format::Letters(self.items.len() as u8),
        }
    }

    /// The text to send.
    pub fn prompt(&self) -> String {
        let (format, count) = (self.format(), self.items.len());
        let (request, answer) = match self.task {
            Task::Choice => (
                "In each pair below, which argument's premises provide a better reason for believing its conclusion? \
                 Choose one even if it is close."
                    .to_owned(),
                "each pair: its number, a colon, and its letter",
            ),
            Task::Rating => (
                format!(
                    "Rate how strong each argument below is, as a whole number from 1 (very weak) to {SCALE} (very strong)."
                ),
                "each argument: its number, a colon, and your rating",
            ),
            Task::Ranking => (
                format!("Rank the {count} arguments below from the strongest to the weakest, with no ties."),
                "each place, starting with 1 for the strongest: the place, a colon, and the argument's letter",
            ),
        };
        let mut parts = vec![format!("{request} Take the premises as true.")];
        parts.extend(self.instructions.clone());
        for (number, (_, shown)) in (1_u8..).zip(&self.items) {
            let first = sentences(&shown[0].0);
            parts.push(match self.task {
                Task::Choice => format!("Pair {number}\nA: {first}\nB: {}", sentences(&shown[1].0)),
                Task::Rating => format!("Argument {number}: {first}"),
                Task::Ranking => format!("Argument {}: {first}", format.spell(number)),
            });
        }
        parts.push(format!("Think if you need to. Then end with the heading \"Final answers\", and under it one line for {answer}. Put nothing else on those lines, or after them."));
        parts.join("\n\n")
    }

    /// Each question in brief, with what each of its answers stands for.
    pub fn questions(&self) -> Vec<(String, Vec<String>)> {
        let format = self.format();
        let lettered = |(answer, (argument, _)): (u8, &(Argument, u8))| {
            format!("{}: {}", format.spell(answer), argument.in_words())
        };
        let question = |(number, (_, shown)): (usize, &Asked)| match self.task {
            Task::Choice => (format!("Pair {number}"), (1..).zip(shown).map(lettered).collect()),
            Task::Rating => (
                format!("{number}. {}", shown[0].0.in_words()),
                (1..=SCALE).map(|rating| format!("{rating} of {SCALE}")).collect(),
            ),
            Task::Ranking => (
                format!("Place {number}"),
                (1..).zip(self.items.iter().map(|(_, shown)| &shown[0])).map(lettered).collect(),
            ),
        };
        (1..).zip(&self.items).map(question).collect()
    }

    /// Reads a reply, or a whole chat that starts with the prompt.
    pub fn read(&self, reply: &str) -> Result<Vec<Read>, ReplyError> {
        if reply.chars().nth(MAX_REPLY_CHARS).is_some() {
            return Err(ReplyError::TooLong);
        }
        let prompt = self.prompt();
        let after_prompt = prompt.lines().last().and_then(|last| reply.split_once(last));
        if after_prompt.is_some_and(|(_, rest)| rest.trim().is_empty()) {
            return Err(ReplyError::OnlyThePrompt);
        }
        let mut reads = read_reply(after_prompt.map_or(reply, |(_, rest)| rest), self.format(), self.items.len())?;
        let given = self.without_repeats(&reads.iter().map(|read| read.answer).collect::<Vec<_>>());
        reads.iter_mut().zip(given).for_each(|(read, answer)| read.answer = answer);
        Ok(reads)
    }

    /// In a ranking, an argument that was given two places has neither.
    pub fn without_repeats(&self, given: &[Option<u8>]) -> Vec<Option<u8>> {
        let is_once = |answer: &u8| given.iter().filter(|other| **other == Some(*answer)).count() == 1;
        given.iter().map(|answer| answer.filter(|answer| self.task != Task::Ranking || is_once(answer))).collect()
    }

    /// The answers to its questions, put back in the study's own order, as a result code holds them.
    pub fn answers(&self, class: u16, chatbot: &str, given: &[Option<u8>]) -> Answers {
        let mut slots = vec![0; self.items.len()];
        for (question, answer) in self.without_repeats(given).into_iter().enumerate().take(self.items.len()) {
            let Some(answer) = answer.filter(|answer| (1..=self.format().highest()).contains(answer)) else { continue };
            let ((slot, shown), chosen) = (&self.items[question], usize::from(answer - 1));
            match self.task {
                Task::Choice => slots[*slot] = shown[chosen].1,
                Task::Rating => slots[*slot] = answer,
                Task::Ranking => slots[self.items[chosen].0] = question as u8 + 1,
            }
        }
        Answers::new(class, self.number, self.study, &slots).by_chatbot(chatbot)
    }

    /// For each pair that was answered, whether the argument shown as A was chosen.
    pub fn chose_a(&self, answers: &Answers) -> Vec<bool> {
        let pairs = self.items.iter().filter(|_| self.task == Task::Choice);
        pairs.filter_map(|(slot, shown)| Some(answers.get(*slot)? == shown[0].1)).collect()
    }
}
