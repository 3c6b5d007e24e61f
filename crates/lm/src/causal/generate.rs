//! Greedy generation, for many contexts at once.

use serde::Deserialize;

use super::CausalModel;
use crate::files::{CONFIG, GENERATION_CONFIG, read_json};
use crate::network::{Keep, Memory, Slot, TOKENS_PER_PASS};
use crate::{Error, ModelFiles, TextKind};

/// What the keys and values of the replies written together may come to.
const MEMORY_BUDGET_BYTES: usize = 128 << 20;

/// What a model wrote after a context.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Generated {
    pub text: String,
    /// Whether the model ended the text itself, and was not cut off.
    pub finished: bool,
}

struct Reply {
    index: usize,
    context: Vec<u32>,
    /// The most tokens that it may have.
    limit: usize,
    tokens: Vec<u32>,
    finished: Result<bool, Error>,
}

pub(super) fn configured_end_tokens(files: &dyn ModelFiles) -> Result<Vec<u32>, Error> {
    #[derive(Deserialize)]
    struct Config {
        eos_token_id: Option<Ids>,
    }
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Ids {
        One(u32),
        Many(Vec<u32>),
    }
    let mut tokens = Vec::new();
    for file in [CONFIG, GENERATION_CONFIG] {
        match read_json::<Config>(files, file)?.and_then(|config| config.eos_token_id) {
            Some(Ids::One(token)) => tokens.push(token),
            Some(Ids::Many(more)) => tokens.extend(more),
            None => {}
        }
    }
    Ok(tokens)
}

fn likeliest(logits: &[f32]) -> Result<u32, Error> {
    if !logits.iter().all(|logit| logit.is_finite()) {
        return Err(Error::NotFinite);
    }
    let first_highest = (0..).zip(logits).reduce(|best, next| if next.1 > best.1 { next } else { best });
    Ok(first_highest.map_or(0, |(token, _)| token))
}

impl CausalModel {
    /// Continues each context with its likeliest token, again and again, for at most `max_tokens` tokens.
    pub fn generate(&self, contexts: &[String], max_tokens: usize) -> Vec<Result<Generated, Error>> {
        self.generate_until(TextKind::Plain, contexts, max_tokens, &|_| false)
    }

    /// [`Self::generate`] for either kind of text. A text is also cut off as soon as it `is_enough`.
    pub fn generate_until(
        &self,
        kind: TextKind,
        contexts: &[String],
        max_tokens: usize,
        is_enough: &dyn Fn(&str) -> bool,
    ) -> Vec<Result<Generated, Error>> {
        let start = |(index, context): (usize, &String)| {
            let (context, limit, finished) = match self.encode_context(kind, context) {
                Ok(tokens) => {
                    let room = self.network.context - tokens.len();
                    (tokens, max_tokens.min(room), Ok(false))
                }
                Err(error) => (Vec::new(), 0, Err(error)),
            };
            Reply { index, context, limit, tokens: Vec::new(), finished }
        };
        let mut replies: Vec<Reply> = contexts.iter().enumerate().map(start).collect();
        replies.sort_by(|left, right| left.context.cmp(&right.context));

        let mut waiting: Vec<&mut Reply> = replies.iter_mut().filter(|reply| reply.limit > 0).collect();
        while !waiting.is_empty() {
            let mut group: Vec<&mut Reply> = waiting.drain(..self.group_size(&waiting)).collect();
            if let Err(error) = self.write_group(&mut group, is_enough) {
                group.iter_mut().for_each(|reply| reply.finished = Err(error.clone()));
            }
        }

        replies.sort_by_key(|reply| reply.index);
        let finish = |reply: Reply| {
            let finished = reply.finished?;
            Ok(Generated { text: self.tokenizer.decode_after(&reply.context, &reply.tokens)?, finished })
        };
        replies.into_iter().map(finish).collect()
    }

    /// How many of the first replies fit the budget together, and at least one.
    fn group_size(&self, replies: &[&mut Reply]) -> usize {
        let budget = MEMORY_BUDGET_BYTES / self.network.memory_bytes_per_token();
        let mut previous: &[u32] = &[];
        let mut tokens = 0;
        let fitting = replies.iter().take_while(|reply| {
            let shared = previous.iter().zip(&reply.context).take_while(|(left, right)| left == right).count();
            previous = &reply.context;
            tokens += reply.context.len() - shared + reply.limit;
            tokens <= budget
        });
        fitting.count().max(1)
    }

    fn write_group(&self, replies: &mut [&mut Reply], is_enough: &dyn Fn(&str) -> bool) -> Result<(), Error> {
        let mut memory = Memory::default();
        let mut unread = (0..replies.len()).peekable();
        // Each reply under way, and the slot of its latest token.
        let mut active: Vec<(usize, Slot)> = Vec::new();
        while unread.peek().is_some() || !active.is_empty() {
            // Contexts join a few at a time, so that no pass grows large.
            while let Some(index) = unread.next_if(|_| memory.tree.pending().len() < TOKENS_PER_PASS) {
                let context = &replies[index].context;
                let last = context.len() - 1;
                active.push((index, memory.tree.add_causal(context, last)[last]));
            }
            let slots: Vec<Slot> = active.iter().map(|&(_, slot)| slot).collect();
            let states = self.network.forward(&mut memory, &slots, Keep::All)?;
            let choices = self.map_logits(&states, |_, logits| likeliest(logits))?;
            for ((index, slot), choice) in std::mem::take(&mut active).into_iter().zip(choices) {
                let reply = &mut replies[index];
                match choice {
                    Err(error) => reply.finished = Err(error),
                    Ok(token) if self.end_tokens.contains(&token) => reply.finished = Ok(true),
                    Ok(token) => {
                        reply.tokens.push(token);
                        let text = self.tokenizer.decode_after(&reply.context, &reply.tokens)?;
                        if reply.tokens.len() < reply.limit && !is_enough(&text) {
                            active.push((index, memory.tree.add_child(Some(slot), token)));
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
