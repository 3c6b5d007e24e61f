//! Attention in which each token names the tokens that it sees, so that a batch needs no padding and no mask.

use candle_core::{Result, Tensor};
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::softmax::softmax;
use super::vector::{add_scaled, dot};
use super::{matrix, with_values};

#[derive(Clone, Copy)]
pub struct Attention {
    pub heads: usize,
    /// Fewer than `heads` where groups of queries share their keys and values.
    pub key_heads: usize,
    pub head_width: usize,
    pub scale: f32,
}

/// What each head adds to its score for a key at each distance from the query.
pub struct DistanceBias {
    /// One row of heads for each distance from `-reach` to `reach`.
    pub table: Vec<Vec<f32>>,
    pub reach: usize,
}

impl Attention {
    pub fn query_width(&self) -> usize {
        self.heads * self.head_width
    }

    pub fn key_width(&self) -> usize {
        self.key_heads * self.head_width
    }

    /// Attends from the given `rows` of `projections`, each of which starts with its queries.
    ///
    /// `memory` holds each token's keys and then its values. `sight` lists the tokens of `memory` that a row sees, in
    /// the order of their text, and returns the row's own position among them.
    pub fn forward(
        &self,
        projections: &Tensor,
        rows: &[usize],
        memory: &[f32],
        bias: Option<&DistanceBias>,
        sight: impl Fn(usize, &mut Vec<usize>) -> usize + Sync,
    ) -> Result<Tensor> {
        let (width, stride, level) = (self.query_width(), projections.dim(1)?, Level::new());
        let mut output = vec![0.0; rows.len() * width];
        with_values(projections, |projections| {
            let scratch = || (Vec::new(), Vec::new());
            output.par_chunks_mut(width).zip(rows).for_each_init(scratch, |(seen, scores), (output, &row)| {
                let position = sight(row, seen);
                let queries = &projections[row * stride..][..width];
                scores.resize(self.heads * seen.len(), 0.0);
                dispatch!(level, simd => self.score(simd, queries, memory, seen, scores));
                if let Some(bias) = bias {
                    bias.add(position, seen.len(), scores);
                }
                dispatch!(level, simd => self.mix(simd, scores, memory, seen, output));
            });
        })?;
        matrix(output, width)
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, queries: &[f32], memory: &[f32], seen: &[usize], scores: &mut [f32]) {
        let heads = queries.chunks_exact(self.head_width).zip(scores.chunks_exact_mut(seen.len()));
        for (head, (query, scores)) in heads.enumerate() {
            let keys = &memory[self.key_offset(head)..];
            for (score, token) in scores.iter_mut().zip(seen) {
                *score = self.scale * dot(simd, query, &keys[token * 2 * self.key_width()..][..self.head_width]);
            }
        }
    }

    #[inline(always)]
    fn mix<S: Simd>(&self, simd: S, scores: &mut [f32], memory: &[f32], seen: &[usize], output: &mut [f32]) {
        let heads = output.chunks_exact_mut(self.head_width).zip(scores.chunks_exact_mut(seen.len()));
        for (head, (output, scores)) in heads.enumerate() {
            softmax(simd, scores);
            let values = &memory[self.key_width() + self.key_offset(head)..];
            for (&weight, token) in scores.iter().zip(seen) {
                add_scaled(simd, output, weight, &values[token * 2 * self.key_width()..][..self.head_width]);
            }
        }
    }

    fn key_offset(&self, head: usize) -> usize {
        head / (self.heads / self.key_heads) * self.head_width
    }
}

impl DistanceBias {
    fn add(&self, query_position: usize, keys: usize, scores: &mut [f32]) {
        for (head, scores) in scores.chunks_exact_mut(keys).enumerate() {
            for (key_position, score) in scores.iter_mut().enumerate() {
                let row = (key_position + self.reach).saturating_sub(query_position).min(2 * self.reach);
                *score += self.table[row][head];
            }
        }
    }
}
