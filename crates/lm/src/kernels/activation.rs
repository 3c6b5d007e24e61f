//! The non-linearities of feed-forward layers.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::vector::exp;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Gelu,
    /// GELU by its tanh approximation, with which GPT and GPT-2 were trained.
    GeluTanh,
    Relu,
    Silu,
}

impl Activation {
    #[inline(always)]
    pub(super) fn apply(self, values: &mut [f32]) {
        match self {
            Self::Gelu => map(values, gelu),
            Self::GeluTanh => map(values, gelu_tanh),
            Self::Relu => map(values, |x| if x < 0.0 { 0.0 } else { x }),
            Self::Silu => map(values, silu),
        }
    }
}

#[inline(always)]
fn map(values: &mut [f32], function: impl Fn(f32) -> f32) {
    for value in values {
        *value = function(*value);
    }
}

#[inline(always)]
fn silu(x: f32) -> f32 {
    x / (1.0 + exp(-x))
}

/// Uses (1 + tanh u) / 2 = 1 / (1 + e^(−2u)).
#[inline(always)]
fn gelu_tanh(x: f32) -> f32 {
    let u = FRAC_2_SQRT_PI * FRAC_1_SQRT_2 * x * (1.0 + 0.044715 * x * x);
    x / (1.0 + exp(-2.0 * u))
}

/// Takes erfc from Abramowitz and Stegun's formula 7.1.26.
#[inline(always)]
fn gelu(x: f32) -> f32 {
    let z = x.abs() * FRAC_1_SQRT_2;
    let t = 1.0 / (1.0 + 0.327_591_1 * z);
    let series = t * (0.254_829_6 + t * (-0.284_496_72 + t * (1.421_413_8 + t * (-1.453_152_1 + t * 1.061_405_4))));
    let tail = 0.5 * series * exp(-z * z);
    x * if x < 0.0 { tail } else { 1.0 - tail }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Tensor};

    use super::Activation;

    #[test]
    fn each_agrees_with_candles_own() {
        let inputs: Vec<f32> = (-3000..3000).map(|step| step as f32 / 100.0).collect();
        let tensor = Tensor::new(inputs.as_slice(), &Device::Cpu).unwrap();
        for (activation, expected) in [
            (Activation::Gelu, tensor.gelu_erf()),
            (Activation::GeluTanh, tensor.gelu()),
            (Activation::Relu, tensor.relu()),
            (Activation::Silu, tensor.silu()),
        ] {
            let mut values = inputs.clone();
            activation.apply(&mut values);
            for (value, expected) in values.iter().zip(expected.unwrap().to_vec1::<f32>().unwrap()) {
                assert!((value - expected).abs() < 1e-6 * expected.abs().max(1.0), "{activation:?}: {value}");
            }
        }
    }
}
