//! Puts the engine's questions to a language model in this process. The relay and the browser's worker share it.

use induction::{Answer, MESSAGE_SLOT, Question, Rule};
use lm::{CausalModel, Error, Query, TextKind};

/// Tokens that a reply may take, unless told otherwise.
pub const DEFAULT_REPLY_TOKENS: usize = 256;

/// A loaded model and the way to ask it.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub model: &'a CausalModel,
    /// Whether to use the model's chat template.
    pub chat: bool,
    pub rule: Rule,
    pub reply_tokens: usize,
}

impl<'a> Asker<'a> {
    /// Asks in chat form if the model has a template, under the exact rule.
    pub fn new(model: &'a CausalModel) -> Self {
        Self { model, chat: model.has_chat_template(), rule: Rule::Exact, reply_tokens: DEFAULT_REPLY_TOKENS }
    }

    /// The chat template around [`MESSAGE_SLOT`], from which a run's exact prompts are recovered.
    pub fn chat_frame(&self) -> Result<Option<String>, Error> {
        self.chat.then(|| self.model.chat_text(MESSAGE_SLOT)).transpose()
    }

    /// The text that the model continues.
    pub fn context(&self, question: &Question) -> Result<String, Error> {
        match question.chat_message() {
            Some(message) if self.chat => self.model.chat_text(message),
            _ => Ok(question.completion_text()),
        }
    }

    /// Whether the chat template writes this question's [`Self::context`].
    pub fn kind(&self, question: &Question) -> TextKind {
        if self.chat && question.chat_message().is_some() { TextKind::Chat } else { TextKind::Plain }
    }

    /// One answer for each question, in order. A question that cannot be put gets the reason as its answer.
    pub fn answer(&self, questions: &[Question]) -> Vec<Answer> {
        let mut answers = vec![Answer::Missing("the model gave no answer".to_owned()); questions.len()];
        for kind in [TextKind::Plain, TextKind::Chat] {
            self.answer_kind(kind, questions, &mut answers);
        }
        answers
    }

    fn answer_kind(&self, kind: TextKind, questions: &[Question], answers: &mut [Answer]) {
        let (mut scored, mut queries, mut written, mut contexts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (index, question) in questions.iter().enumerate().filter(|(_, question)| self.kind(question) == kind) {
            match (self.context(question), self.continuations(question)) {
                (Err(error), _) => answers[index] = Answer::Missing(error.to_string()),
                (Ok(context), Some(continuations)) => {
                    scored.push(index);
                    queries.push(Query { context, continuations });
                }
                (Ok(context), None) => {
                    written.push(index);
                    contexts.push(context);
                }
            }
        }
        for ((index, query), result) in scored.into_iter().zip(&queries).zip(self.model.log_probs_as(kind, &queries)) {
            answers[index] = match (result.as_deref(), &questions[index]) {
                (Err(error), _) => Answer::Missing(error.to_string()),
                (Ok(&[log_p]), Question::Continuation { .. }) => Answer::LogProbability(rounded(log_p)),
                (Ok(log_ps), _) => {
                    let spellings = query.continuations.iter().cloned();
                    let alternatives: Vec<_> = spellings.zip(log_ps.iter().copied().map(rounded)).collect();
                    Answer::from_alternatives(&alternatives, self.rule, self.chat)
                }
            };
        }
        let is_enough = |text: &str| self.base_models_reply(text).is_some();
        let replies = self.model.generate_until(kind, &contexts, self.reply_tokens, &is_enough);
        for (index, result) in written.into_iter().zip(replies) {
            answers[index] = match result {
                Ok(reply) => self.read_reply(&reply.text, reply.finished),
                Err(error) => Answer::Missing(error.to_string()),
            };
        }
    }

    /// What to score after the context, unless the model is to write.
    fn continuations(&self, question: &Question) -> Option<Vec<String>> {
        let spellings: &[&str] = match (question, self.rule) {
            (Question::Reply { .. }, _) => return None,
            (Question::Continuation { continuation, .. }, _) => &[continuation],
            (_, Rule::Exact) if self.chat => &["Yes", "No"],
            (_, Rule::Exact) => &[" Yes", " No"],
            (_, Rule::Pooled) => &["Yes", "No", " Yes", " No", "yes", "no", " yes", " no", "YES", "NO", " YES", " NO"],
        };
        Some(spellings.iter().map(|&spelling| spelling.to_owned()).collect())
    }

    /// A base model has no turn to end, so its reply is the first line that it writes.
    fn base_models_reply<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (first_line, _) = text.trim_start().split_once('\n')?;
        (!self.chat).then_some(first_line)
    }

    fn read_reply(&self, text: &str, finished: bool) -> Answer {
        match self.base_models_reply(text) {
            Some(first_line) => Answer::Reply(first_line.to_owned()),
            None if finished => Answer::Reply(text.to_owned()),
            None => Answer::Missing(format!("the reply did not end within {} tokens", self.reply_tokens)),
        }
    }
}

/// Six decimals are all that 32-bit arithmetic supports, and they keep runs small.
fn rounded(log_p: f64) -> f64 {
    (log_p * 1e6).round() / 1e6
}
