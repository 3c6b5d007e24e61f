//! Layer normalisation and its root-mean-square variant.

use candle_core::{Result, Tensor};
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::vector::{dot, sum};
use super::{matrix, with_values};

/// Fewer rows are not worth waking another thread for.
const ROWS_PER_TASK: usize = 32;

pub struct Norm {
    scale: Vec<f32>,
    shift: Vec<f32>,
    centred: bool,
    epsilon: f32,
}

impl Norm {
    pub fn layer(scale: Vec<f32>, shift: Vec<f32>, epsilon: f32) -> Self {
        Self { scale, shift, centred: true, epsilon }
    }

    pub fn root_mean_square(scale: Vec<f32>, epsilon: f32) -> Self {
        Self { shift: vec![0.0; scale.len()], scale, centred: false, epsilon }
    }

    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        let (width, level) = (self.scale.len(), Level::new());
        let mut values = with_values(input, <[f32]>::to_vec)?;
        values
            .par_chunks_mut(width)
            .with_min_len(ROWS_PER_TASK)
            .for_each(|row| dispatch!(level, simd => self.normalise(simd, row)));
        matrix(values, width)
    }

    #[inline(always)]
    fn normalise<S: Simd>(&self, simd: S, row: &mut [f32]) {
        let width = row.len() as f32;
        if self.centred {
            let mean = sum(simd, row) / width;
            for value in row.iter_mut() {
                *value -= mean;
            }
        }
        let factor = 1.0 / (dot(simd, row, row) / width + self.epsilon).sqrt();
        for ((value, scale), shift) in row.iter_mut().zip(&self.scale).zip(&self.shift) {
            *value = *value * factor * scale + shift;
        }
    }
}
