//! Turns scores into probabilities.

use fearless_simd::{Level, Simd, dispatch};

use super::vector::{exp, max, sum};

#[inline(always)]
pub(super) fn softmax<S: Simd>(simd: S, scores: &mut [f32]) {
    let highest = max(simd, scores);
    for score in scores.iter_mut() {
        *score = exp(*score - highest);
    }
    let scale = 1.0 / sum(simd, scores);
    for score in scores {
        *score *= scale;
    }
}

/// What to take from a logit to make it a log-probability.
pub fn log_sum_exp(logits: &[f32]) -> f64 {
    dispatch!(Level::new(), simd => log_sum_exp_with(simd, logits))
}

#[inline(always)]
fn log_sum_exp_with<S: Simd>(simd: S, logits: &[f32]) -> f64 {
    // Short sums, added in 64 bits, keep the many unlikely tokens from being rounded away.
    const RUN: usize = 256;
    let highest = max(simd, logits);
    let mut terms = [0.0; RUN];
    let mut total = 0.0;
    for run in logits.chunks(RUN) {
        for (term, logit) in terms.iter_mut().zip(run) {
            *term = exp(logit - highest);
        }
        total += f64::from(sum(simd, &terms[..run.len()]));
    }
    f64::from(highest) + total.ln()
}
