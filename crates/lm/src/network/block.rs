//! One block of a transformer: attention, then a feed-forward layer.

use candle_core::{Device, Result, Tensor};

use super::Keep;
use super::tree::TokenTree;
use crate::kernels::{Attention, DistanceBias, Linear, Norm, Rotary, add, multiply, with_values};

/// Whether a block normalises what enters each half, or the sum that leaves it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NormPlace {
    Before,
    After,
}

pub struct Block {
    pub norm_place: NormPlace,
    pub attention_norm: Norm,
    /// Queries, keys and values, side by side.
    pub projection: Linear,
    pub attention: Attention,
    pub attention_output: Linear,
    pub feed_forward_norm: Norm,
    /// Includes the activation.
    pub widen: Linear,
    /// In a gated block, what the activations multiply.
    pub gated: Option<Linear>,
    pub narrow: Linear,
}

/// What all blocks share during one pass.
pub struct Pass<'a> {
    pub tree: &'a TokenTree,
    pub rotary: Option<Rotary>,
    pub distance_bias: Option<&'a DistanceBias>,
    pub keep: Keep<'a>,
}

impl Block {
    /// Takes the states of all pending tokens, and returns the new states of those in `rows`.
    pub fn forward(&self, states: &Tensor, rows: &[usize], memory: &mut Vec<f32>, pass: &Pass) -> Result<Tensor> {
        let attended = self.attend(&self.enter(&self.attention_norm, states)?, rows, memory, pass)?;
        let states = self.leave(&self.attention_norm, add(&select_rows(states, rows)?, &attended)?)?;
        let fed = self.feed_forward(&self.enter(&self.feed_forward_norm, &states)?)?;
        self.leave(&self.feed_forward_norm, add(&states, &fed)?)
    }

    fn enter(&self, norm: &Norm, states: &Tensor) -> Result<Tensor> {
        if self.norm_place == NormPlace::Before { norm.forward(states) } else { Ok(states.clone()) }
    }

    fn leave(&self, norm: &Norm, states: Tensor) -> Result<Tensor> {
        if self.norm_place == NormPlace::After { norm.forward(&states) } else { Ok(states) }
    }

    fn attend(&self, input: &Tensor, rows: &[usize], memory: &mut Vec<f32>, pass: &Pass) -> Result<Tensor> {
        let mut projections = self.projection.forward(input)?;
        if let Some(rotary) = &pass.rotary {
            projections = rotary.forward(&projections, self.attention.heads + self.attention.key_heads)?;
        }
        let (query_width, slot_width) = (self.attention.query_width(), 2 * self.attention.key_width());
        memory.reserve(pass.tree.pending().len() * slot_width);
        with_values(&projections, |projections| {
            for row in projections.chunks_exact(query_width + slot_width) {
                memory.extend_from_slice(&row[query_width..]);
            }
        })?;
        let sight = |row, seen: &mut Vec<usize>| pass.tree.sight(pass.tree.pending().start + row, seen);
        let mixed = self.attention.forward(&projections, rows, memory, pass.distance_bias, sight)?;
        if let Keep::Path(path) = pass.keep {
            *memory = path.iter().map(|slot| &memory[slot * slot_width..][..slot_width]).collect::<Vec<_>>().concat();
        }
        self.attention_output.forward(&mixed)
    }

    fn feed_forward(&self, input: &Tensor) -> Result<Tensor> {
        let mut wide = self.widen.forward(input)?;
        if let Some(gated) = &self.gated {
            wide = multiply(&wide, &gated.forward(input)?)?;
        }
        self.narrow.forward(&wide)
    }
}

fn select_rows(states: &Tensor, rows: &[usize]) -> Result<Tensor> {
    if rows.iter().copied().eq(0..states.dim(0)?) {
        return Ok(states.clone());
    }
    states.contiguous()?.index_select(&Tensor::from_iter(rows.iter().map(|&row| row as u32), &Device::Cpu)?, 0)
}
