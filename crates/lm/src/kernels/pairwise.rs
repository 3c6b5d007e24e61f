//! Sums and products of two matrices of one shape.
//!
//! Candle's own would wake its second pool of threads, which spin while they wait and take the cores from the first.

use candle_core::{Result, Tensor};

use super::{matrix, with_values};

pub fn add(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    combine(left, right, |left, right| left + right)
}

pub fn multiply(left: &Tensor, right: &Tensor) -> Result<Tensor> {
    combine(left, right, |left, right| left * right)
}

fn combine(left: &Tensor, right: &Tensor, operation: impl Fn(f32, f32) -> f32) -> Result<Tensor> {
    debug_assert_eq!(left.dims(), right.dims());
    let values = with_values(left, |left| {
        with_values(right, |right| left.iter().zip(right).map(|(&left, &right)| operation(left, right)).collect())
    })??;
    matrix(values, left.dim(1)?)
}
