//! A linear layer whose weights are laid out for the processor once, as they load.
//!
//! A general matrix product rearranges the weights on every call, which costs more than the arithmetic when there are
//! as few rows as one prompt has.

use candle_core::{Result, Tensor};
use fearless_simd::{Level, dispatch, prelude::*};
use rayon::prelude::*;

use super::{Activation, matrix, with_values};
use crate::Error;

/// The outputs that one task computes: a whole number of panels on every processor.
const TASK_WIDTH: usize = 64;
/// The inputs taken at a time, so that a task's weights stay in the second-level cache.
const DEPTH: usize = 1024;
const CACHE_LINE_BYTES: usize = 64;

pub struct Linear {
    inputs: usize,
    outputs: usize,
    /// Panels of `panel_width` outputs from `start` on. A panel holds its weights input by input.
    storage: Vec<f32>,
    start: usize,
    panel_width: usize,
    bias: Vec<f32>,
    activation: Option<Activation>,
    level: Level,
}

/// How many rows, by how many vectors of outputs, can be summed in the processor's registers.
const fn tile_shape(lanes: usize) -> (usize, usize) {
    match lanes {
        16 => (6, 4),
        8 => (6, 2),
        _ if cfg!(target_arch = "aarch64") => (5, 4),
        _ => (4, 2),
    }
}

fn panel_width<S: Simd>(_: S) -> usize {
    tile_shape(S::f32s::LEN).1 * S::f32s::LEN
}

impl Linear {
    pub fn zeros(inputs: usize, outputs: usize) -> std::result::Result<Self, Error> {
        Self::zeros_for(Level::new(), inputs, outputs)
    }

    fn zeros_for(level: Level, inputs: usize, outputs: usize) -> std::result::Result<Self, Error> {
        let padded_outputs = outputs.next_multiple_of(TASK_WIDTH);
        let length = inputs * padded_outputs + CACHE_LINE_BYTES / size_of::<f32>();
        let mut storage: Vec<f32> = Vec::new();
        storage.try_reserve_exact(length).map_err(|_| Error::OutOfMemory)?;
        storage.resize(length, 0.0);
        let start = storage.as_ptr().addr().wrapping_neg() % CACHE_LINE_BYTES / size_of::<f32>();
        let panel_width = dispatch!(level, simd => panel_width(simd));
        let bias = vec![0.0; padded_outputs];
        Ok(Self { inputs, outputs, storage, start, panel_width, bias, activation: None, level })
    }

    pub fn followed_by(self, activation: Activation) -> Self {
        Self { activation: Some(activation), ..self }
    }

    /// Writes a block of weights that has a row for each input and a column for each output.
    pub fn set_weights(&mut self, first_input: usize, first_output: usize, block: &Tensor) -> Result<()> {
        let (inputs, outputs) = block.dims2()?;
        with_values(block, |block| {
            let mut done = 0;
            while done < outputs {
                let output = first_output + done;
                let run = (self.panel_width - output % self.panel_width).min(outputs - done);
                let first = self.index(first_input, output);
                for input in 0..inputs {
                    self.storage[first + input * self.panel_width..][..run]
                        .copy_from_slice(&block[input * outputs + done..][..run]);
                }
                done += run;
            }
        })
    }

    pub fn set_bias(&mut self, first_output: usize, bias: &[f32]) {
        self.bias[first_output..][..bias.len()].copy_from_slice(bias);
    }

    /// The weights of the given outputs, a row each. This lets one table serve as both embedding and head.
    pub fn weights_of(&self, outputs: &[u32]) -> Result<Tensor> {
        let mut values = Vec::with_capacity(outputs.len() * self.inputs);
        for &output in outputs {
            let column = self.storage[self.index(0, output as usize)..].iter().step_by(self.panel_width);
            values.extend(column.take(self.inputs));
        }
        matrix(values, self.inputs)
    }

    fn index(&self, input: usize, output: usize) -> usize {
        self.start + (output / self.panel_width * self.inputs + input) * self.panel_width + output % self.panel_width
    }

    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        let (rows, padded_outputs) = (input.dim(0)?, self.bias.len());
        let mut output = vec![0.0; rows * padded_outputs];
        let mut tasks: Vec<Vec<&mut [f32]>> =
            (0..padded_outputs / TASK_WIDTH).map(|_| Vec::with_capacity(rows)).collect();
        for row in output.chunks_exact_mut(padded_outputs) {
            for (task, piece) in tasks.iter_mut().zip(row.chunks_exact_mut(TASK_WIDTH)) {
                task.push(piece);
            }
        }
        with_values(input, |input| {
            tasks.into_par_iter().enumerate().for_each(|(task, mut rows)| {
                dispatch!(self.level, simd => self.run_task(simd, input, task * TASK_WIDTH, &mut rows));
            });
        })?;
        matrix(output, padded_outputs)?.narrow(1, 0, self.outputs)
    }

    #[inline(always)]
    fn run_task<S: Simd>(&self, simd: S, input: &[f32], first_output: usize, rows: &mut [&mut [f32]]) {
        for row in rows.iter_mut() {
            row.copy_from_slice(&self.bias[first_output..][..TASK_WIDTH]);
        }
        let (tile_rows, tile_vectors) = const { tile_shape(S::f32s::LEN) };
        // Tiles of nearly equal height, since a last tile of one row would leave most registers idle.
        let tiles = rows.len().div_ceil(tile_rows);
        for first_input in (0..self.inputs).step_by(DEPTH) {
            let depth = DEPTH.min(self.inputs - first_input);
            for tile in 0..tiles {
                let (top, bottom) = (tile * rows.len() / tiles, (tile + 1) * rows.len() / tiles);
                for column in (0..TASK_WIDTH).step_by(self.panel_width) {
                    let panel = &self.storage[self.index(first_input, first_output + column)..];
                    let tile = Tile {
                        input: &input[top * self.inputs + first_input..],
                        input_stride: self.inputs,
                        panel: &panel[..depth * self.panel_width],
                        output: &mut rows[top..bottom],
                        column,
                    };
                    match tile_vectors {
                        4 => tile.add_product::<S, 4>(simd),
                        _ => tile.add_product::<S, 2>(simd),
                    }
                }
            }
        }
        if let Some(activation) = self.activation {
            for row in rows {
                activation.apply(row);
            }
        }
    }
}

/// A few rows of input against one panel.
struct Tile<'a, 'b> {
    input: &'a [f32],
    input_stride: usize,
    panel: &'a [f32],
    output: &'a mut [&'b mut [f32]],
    column: usize,
}

impl Tile<'_, '_> {
    #[inline(always)]
    fn add_product<S: Simd, const VECTORS: usize>(self, simd: S) {
        match self.output.len() {
            1 => self.add_rows::<S, 1, VECTORS>(simd),
            2 => self.add_rows::<S, 2, VECTORS>(simd),
            3 => self.add_rows::<S, 3, VECTORS>(simd),
            4 => self.add_rows::<S, 4, VECTORS>(simd),
            5 => self.add_rows::<S, 5, VECTORS>(simd),
            _ => self.add_rows::<S, 6, VECTORS>(simd),
        }
    }

    /// A function of its own, so that a browser's compiler gives the loop all of the registers.
    #[inline(never)]
    fn add_rows<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S) {
        simd.vectorize(
            #[inline(always)]
            || self.sum_in_registers::<S, ROWS, VECTORS>(simd),
        );
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "constant bounds unroll, which keeps the sums in registers")]
    fn sum_in_registers<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S) {
        let lanes = S::f32s::LEN;
        let depth = self.panel.len() / (VECTORS * lanes);
        let zeros = [S::f32s::splat(simd, 0.0); VECTORS];
        let mut inputs = [&self.input[..depth]; ROWS];
        for row in 0..ROWS {
            inputs[row] = &self.input[row * self.input_stride..][..depth];
        }
        let mut sums = [zeros; ROWS];
        for (step, stored) in (0..depth).zip(self.panel.chunks_exact(VECTORS * lanes)) {
            let mut weights = zeros;
            for vector in 0..VECTORS {
                weights[vector] = S::f32s::from_slice(simd, &stored[vector * lanes..][..lanes]);
            }
            for row in 0..ROWS {
                let input = S::f32s::splat(simd, inputs[row][step]);
                for vector in 0..VECTORS {
                    sums[row][vector] = input.mul_add(weights[vector], sums[row][vector]);
                }
            }
        }
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                let output = &mut self.output[row][self.column + vector * lanes..][..lanes];
                (S::f32s::from_slice(simd, output) + sums[row][vector]).store_slice(output);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use candle_core::Device;

    use super::*;

    fn varied(rows: usize, columns: usize) -> Tensor {
        matrix((0..rows * columns).map(|index| (index as f32 * 0.37).sin()).collect(), columns).unwrap()
    }

    #[test]
    fn agrees_with_candles_product_for_awkward_shapes_on_each_instruction_set() {
        for level in [Level::new(), Level::baseline()] {
            for (inputs, outputs) in [(1, 1), (7, 65), (DEPTH + 3, 130)] {
                let (weights, bias) = (varied(inputs, outputs), varied(1, outputs));
                let mut linear = Linear::zeros_for(level, inputs, outputs).unwrap();
                for (first, count) in [(0, outputs / 3), (outputs / 3, outputs - outputs / 3)] {
                    linear.set_weights(0, first, &weights.narrow(1, first, count).unwrap()).unwrap();
                }
                linear.set_bias(0, &bias.to_vec2().unwrap()[0]);
                for rows in 1..=14 {
                    let input = varied(rows, inputs);
                    let expected = input.matmul(&weights).unwrap().broadcast_add(&bias).unwrap();
                    let error = (linear.forward(&input).unwrap() - expected).unwrap().abs().unwrap();
                    assert!(error.max_all().unwrap().to_scalar::<f32>().unwrap() < 1e-4, "{rows}×{inputs}×{outputs}");
                }
                let last = [outputs as u32 - 1];
                let expected =
                    weights.index_select(&Tensor::new(&last, &Device::Cpu).unwrap(), 1).unwrap().t().unwrap();
                assert_eq!(
                    linear.weights_of(&last).unwrap().to_vec2::<f32>().unwrap(),
                    expected.to_vec2::<f32>().unwrap()
                );
            }
        }
    }
}
