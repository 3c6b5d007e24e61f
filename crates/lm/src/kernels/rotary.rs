//! Rotary position embedding.

use candle_core::{Result, Tensor};

use super::{matrix, with_values};

/// The turns for one batch of tokens, worked out once for all layers.
pub struct Rotary {
    /// For each row, the sine and cosine of each frequency's angle.
    turns: Vec<(f32, f32)>,
    half_head: usize,
}

impl Rotary {
    pub fn new(frequencies: &[f32], positions: &[u32]) -> Self {
        let turns_at =
            |&position: &u32| frequencies.iter().map(move |frequency| (position as f32 * frequency).sin_cos());
        Self { turns: positions.iter().flat_map(turns_at).collect(), half_head: frequencies.len() }
    }

    /// Turns the first `heads` heads of each row, pairing each head's first half with its second.
    pub fn forward(&self, input: &Tensor, heads: usize) -> Result<Tensor> {
        let width = input.dim(1)?;
        let mut values = with_values(input, <[f32]>::to_vec)?;
        for (row, turns) in values.chunks_mut(width).zip(self.turns.chunks(self.half_head)) {
            for head in row.chunks_mut(2 * self.half_head).take(heads) {
                let (first, second) = head.split_at_mut(self.half_head);
                for ((x, y), (sin, cos)) in first.iter_mut().zip(second).zip(turns) {
                    (*x, *y) = (*x * cos - *y * sin, *y * cos + *x * sin);
                }
            }
        }
        matrix(values, width)
    }
}
