//! One transformer that serves every family. A family's file only says which weights go where.

mod bert;
mod block;
mod gpt;
mod layers;
mod llama;
mod tree;

use candle_core::{Device, Tensor};
use serde::Deserialize;

use crate::files::read_config;
use crate::kernels::{DistanceBias, Linear, Norm, Rotary, add};
use crate::{Error, ModelFiles};
use block::{Block, Pass};
pub use tree::{Memory, Slot};

/// Tokens to a pass: enough to keep the cores busy, few enough for their activations to stay in the cache.
pub const TOKENS_PER_PASS: usize = 384;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Gpt,
    Gpt2,
    Llama,
    Bert,
    MpNet,
}

impl Family {
    pub fn of(files: &dyn ModelFiles) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Config {
            model_type: String,
        }
        let architecture = read_config::<Config>(files)?.model_type;
        [Self::Gpt, Self::Gpt2, Self::Llama, Self::Bert, Self::MpNet]
            .into_iter()
            .find(|family| family.model_type() == architecture)
            .ok_or(Error::UnsupportedArchitecture { architecture })
    }

    pub fn model_type(self) -> &'static str {
        match self {
            Self::Gpt => "openai-gpt",
            Self::Gpt2 => "gpt2",
            Self::Llama => "llama",
            Self::Bert => "bert",
            Self::MpNet => "mpnet",
        }
    }

    pub fn is_causal(self) -> bool {
        !matches!(self, Self::Bert | Self::MpNet)
    }
}

/// How much of a causal model to load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// The first half of the blocks, with no final norm and no head.
    LowerHalf,
}

impl Extent {
    fn blocks(self, all: usize) -> usize {
        if self == Self::Whole { all } else { all.div_ceil(2) }
    }
}

/// Whose keys and values outlive a pass.
#[derive(Clone, Copy)]
pub enum Keep<'a> {
    All,
    /// One path from a root, which then takes the slots from 0 on.
    Path(&'a [Slot]),
}

enum Positions {
    Learned(Tensor),
    Rotary { frequencies: Vec<f32> },
}

pub struct Network {
    pub vocabulary: usize,
    /// The most tokens that one text can have.
    pub context: usize,
    embedding: Linear,
    positions: Positions,
    distance_bias: Option<DistanceBias>,
    embedding_norm: Option<Norm>,
    blocks: Vec<Block>,
    final_norm: Option<Norm>,
    /// Absent when the embedding doubles as the head.
    head: Option<Linear>,
}

impl Network {
    pub fn load(files: &dyn ModelFiles, family: Family, extent: Extent) -> Result<Self, Error> {
        match family {
            Family::Gpt | Family::Gpt2 => gpt::load(files, family, extent),
            Family::Llama => llama::load(files, extent),
            Family::Bert | Family::MpNet => bert::load(files, family),
        }
    }

    pub fn depth(&self) -> usize {
        self.blocks.len()
    }

    /// Refuses a text that the network cannot read.
    pub fn check(&self, tokens: &[u32]) -> Result<(), Error> {
        if tokens.len() > self.context {
            return Err(Error::TooLong { tokens: tokens.len(), limit: self.context });
        }
        match tokens.iter().find(|&&token| token as usize >= self.vocabulary) {
            Some(token) => Err(Error::Tokenizer { reason: format!("the weights know no token {token}") }),
            None => Ok(()),
        }
    }

    /// What remembering one token costs.
    pub fn memory_bytes_per_token(&self) -> usize {
        self.blocks.iter().map(|block| 2 * block.attention.key_width() * size_of::<f32>()).sum()
    }

    /// Computes the tree's pending tokens, and returns the last hidden state of those in `outputs`, a row each.
    pub fn forward(&self, memory: &mut Memory, outputs: &[Slot], keep: Keep) -> Result<Tensor, Error> {
        let (tokens, positions) = memory.tree.pending_tokens_and_positions();
        let mut states = self.embedding.weights_of(&tokens)?;
        let mut rotary = None;
        match &self.positions {
            Positions::Learned(table) => {
                states = add(&states, &table.index_select(&Tensor::new(positions, &Device::Cpu)?, 0)?)?;
            }
            Positions::Rotary { frequencies } => rotary = Some(Rotary::new(frequencies, &positions)),
        }
        if let Some(norm) = &self.embedding_norm {
            states = norm.forward(&states)?;
        }

        let every_row: Vec<usize> = (0..tokens.len()).collect();
        let output_rows: Vec<usize> = outputs.iter().map(|slot| slot - memory.tree.pending().start).collect();
        let pass = Pass { tree: &memory.tree, rotary, distance_bias: self.distance_bias.as_ref(), keep };
        memory.layers.resize(self.depth(), Vec::new());
        for (index, (block, layer)) in self.blocks.iter().zip(&mut memory.layers).enumerate() {
            // Of the last block, the other tokens need only their keys and values.
            let rows = if index + 1 == self.depth() { &output_rows } else { &every_row };
            states = block.forward(&states, rows, layer, &pass)?;
        }
        if let Keep::Path(path) = keep {
            memory.tree.keep_path(path);
        }
        memory.tree.mark_computed();
        Ok(match &self.final_norm {
            Some(norm) => norm.forward(&states)?,
            None => states,
        })
    }

    pub fn logits(&self, states: &Tensor) -> Result<Tensor, Error> {
        Ok(self.head.as_ref().unwrap_or(&self.embedding).forward(states)?)
    }
}
