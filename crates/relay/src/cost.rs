//! What some work will take at a service, before any of it is sent.

use induction::Question;

use crate::service::SAFE_TOKEN_LIMIT;

/// The usual figure for English. Each service has its own tokeniser, so no count could be exact.
const BYTES_PER_TOKEN: usize = 4;
/// A chat template's marks around a message.
const FRAME_TOKENS: usize = 8;

/// Requests and their tokens, apart from any retries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cost {
    pub requests: usize,
    /// An estimate.
    pub prompt_tokens: usize,
    pub most_reply_tokens: usize,
}

impl std::ops::AddAssign for Cost {
    fn add_assign(&mut self, more: Self) {
        self.requests += more.requests;
        self.prompt_tokens += more.prompt_tokens;
        self.most_reply_tokens += more.most_reply_tokens;
    }
}

impl Cost {
    pub(crate) fn of_questions<'a>(questions: impl Iterator<Item = &'a Question>, reply_tokens: usize) -> Self {
        let mut cost = Self::default();
        for question in questions {
            let (bytes, written) = match question {
                Question::YesNo { message, .. } => (message.len(), SAFE_TOKEN_LIMIT),
                Question::Reply { message, .. } => (message.len(), reply_tokens),
                Question::Continuation { context, continuation } => {
                    (context.len() + continuation.len(), SAFE_TOKEN_LIMIT)
                }
            };
            cost.requests += 1;
            cost.prompt_tokens += bytes.div_ceil(BYTES_PER_TOKEN) + FRAME_TOKENS;
            cost.most_reply_tokens += written;
        }
        cost
    }

    pub(crate) fn add_vectors(&mut self, texts: &[&String]) {
        self.requests += usize::from(!texts.is_empty());
        self.prompt_tokens += texts.iter().map(|text| text.len().div_ceil(BYTES_PER_TOKEN)).sum::<usize>();
    }
}
