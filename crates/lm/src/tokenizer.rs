//! Text to tokens and back.

use tokenizers::{Encoding, PostProcessorWrapper};

use crate::files::{TOKENIZER, missing, read_text};
use crate::network::Family;
use crate::{Error, ModelFiles};

pub struct Tokenizer {
    inner: tokenizers::Tokenizer,
    /// The special tokens that go before every text, such as a start token.
    opening: Vec<u32>,
    /// Those that go after it, in an encoder.
    closing: Vec<u32>,
}

/// A text's tokens, and the first of them that reaches past a given point in the text.
pub struct Split {
    pub tokens: Vec<u32>,
    pub boundary: usize,
}

/// Where a text comes from, which decides whether it is given the tokenizer's start token.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    /// It gets the start token, unless it begins with it.
    Plain,
    /// A chat template wrote it, with every special token that it is to have.
    Chat,
}

fn failed(error: tokenizers::Error) -> Error {
    Error::Tokenizer { reason: error.to_string() }
}

impl Tokenizer {
    pub fn load(files: &dyn ModelFiles, family: Family) -> Result<Self, Error> {
        let json = read_text(files, TOKENIZER)?.ok_or_else(|| missing(TOKENIZER))?;
        let mut inner: tokenizers::Tokenizer = json.parse().map_err(|error| Error::malformed(TOKENIZER, error))?;
        inner.with_padding(None).with_truncation(None).map_err(failed)?;
        let (mut opening, mut closing) = special_tokens_around(&inner.encode("a", true).map_err(failed)?);
        if matches!(family, Family::Gpt | Family::Gpt2) {
            opening.clear();
        }
        if family.is_causal() {
            closing.clear();
        }
        // A post-processor may also trim spaces from the offsets, which would hide where a continuation starts.
        inner.with_post_processor(None::<PostProcessorWrapper>);
        Ok(Self { inner, opening, closing })
    }

    pub fn encode(&self, kind: TextKind, text: &str) -> Result<Vec<u32>, Error> {
        Ok(self.encode_joined(kind, text, "")?.tokens)
    }

    /// Tokenises the two texts as one. A token that spans the join belongs to the second.
    pub fn encode_joined(&self, kind: TextKind, first: &str, second: &str) -> Result<Split, Error> {
        let encoding = self.inner.encode([first, second].concat(), false).map_err(failed)?;
        let ids = encoding.get_ids();
        let opening = if kind == TextKind::Chat || ids.starts_with(&self.opening) { &[][..] } else { &self.opening };
        let in_first = encoding.get_offsets().iter().take_while(|&&(_, end)| end <= first.len()).count();
        Ok(Split { tokens: [opening, ids, &self.closing].concat(), boundary: opening.len() + in_first })
    }

    /// How many special tokens surround every text.
    pub fn added_tokens(&self) -> usize {
        self.opening.len() + self.closing.len()
    }

    /// The text that `tokens` add to `context`. Decoded alone, they could lose a leading space.
    pub fn decode_after(&self, context: &[u32], tokens: &[u32]) -> Result<String, Error> {
        /// Enough tokens to hold any one character.
        const LEAD_TOKENS: usize = 4;
        let decode = |tokens: &[u32]| self.inner.decode(tokens, false).map_err(failed);
        let lead = &context[context.len().saturating_sub(LEAD_TOKENS)..];
        match decode(&[lead, tokens].concat())?.strip_prefix(&decode(lead)?) {
            Some(added) => Ok(added.to_owned()),
            None => decode(tokens),
        }
    }

    pub fn token_id(&self, token: &str) -> Option<u32> {
        self.inner.token_to_id(token)
    }
}

fn special_tokens_around(encoding: &Encoding) -> (Vec<u32>, Vec<u32>) {
    let (ids, is_added) = (encoding.get_ids(), encoding.get_special_tokens_mask());
    let opening = is_added.iter().take_while(|&&added| added == 1).count();
    let closing = is_added[opening..].iter().rev().take_while(|&&added| added == 1).count();
    (ids[..opening].to_vec(), ids[ids.len() - closing..].to_vec())
}
