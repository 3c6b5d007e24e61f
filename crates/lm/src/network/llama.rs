//! The Llama family.

use std::f32::consts::TAU;

use serde::Deserialize;

use super::block::{Block, NormPlace};
use super::layers::{Size, activation, attention, joined_linear, linear};
use super::{Extent, Network, Positions};
use crate::files::{CONFIG, read_config};
use crate::kernels::{Attention, Norm};
use crate::weights::Weights;
use crate::{Error, ModelFiles};

const DEFAULT_ROPE_THETA: f32 = 10_000.0;

#[derive(Deserialize)]
struct Config {
    vocab_size: Size,
    max_position_embeddings: Size,
    hidden_size: Size,
    intermediate_size: Size,
    num_hidden_layers: Size,
    num_attention_heads: Size,
    num_key_value_heads: Option<Size>,
    head_dim: Option<Size>,
    hidden_act: String,
    rms_norm_eps: f32,
    rope_theta: Option<f32>,
    rope_scaling: Option<Rope>,
    /// Transformers 5 writes this in place of the two above.
    rope_parameters: Option<Rope>,
    #[serde(default)]
    tie_word_embeddings: bool,
}

#[derive(Default, Clone, Deserialize)]
struct Rope {
    rope_type: Option<String>,
    /// The earlier name of `rope_type`.
    r#type: Option<String>,
    rope_theta: Option<f32>,
    factor: Option<f32>,
    low_freq_factor: Option<f32>,
    high_freq_factor: Option<f32>,
    original_max_position_embeddings: Option<f32>,
}

pub fn load(files: &dyn ModelFiles, extent: Extent) -> Result<Network, Error> {
    let config: Config = read_config(files)?;
    let (width, vocabulary, heads) = (config.hidden_size.0, config.vocab_size.0, config.num_attention_heads.0);
    let key_heads = config.num_key_value_heads.map_or(heads, |key_heads| key_heads.0);
    let attention = attention(heads, key_heads, config.head_dim.map_or(width, |head| heads * head.0))?;
    let frequencies = frequencies(&config, attention.head_width)?;
    let weights = Weights::open(files)?;
    let whole = extent == Extent::Whole;
    let blocks = (0..extent.blocks(config.num_hidden_layers.0)).map(|index| block(&weights, &config, attention, index));
    Ok(Network {
        vocabulary,
        context: config.max_position_embeddings.0,
        embedding: linear(&weights, "embed_tokens", width, vocabulary)?,
        positions: Positions::Rotary { frequencies },
        distance_bias: None,
        embedding_norm: None,
        blocks: blocks.collect::<Result<_, _>>()?,
        final_norm: whole.then(|| norm(&weights, &config, "norm")).transpose()?,
        head: (whole && !config.tie_word_embeddings)
            .then(|| linear(&weights, "lm_head", width, vocabulary))
            .transpose()?,
    })
}

fn norm(weights: &Weights, config: &Config, name: &str) -> Result<Norm, Error> {
    Ok(Norm::root_mean_square(weights.vector(&format!("{name}.weight"), config.hidden_size.0)?, config.rms_norm_eps))
}

fn block(weights: &Weights, config: &Config, attention: Attention, index: usize) -> Result<Block, Error> {
    let (width, inner) = (config.hidden_size.0, config.intermediate_size.0);
    let name = |part: &str| format!("layers.{index}.{part}");
    let projections = [
        (&*name("self_attn.q_proj"), attention.query_width()),
        (&*name("self_attn.k_proj"), attention.key_width()),
        (&*name("self_attn.v_proj"), attention.key_width()),
    ];
    Ok(Block {
        norm_place: NormPlace::Before,
        attention_norm: norm(weights, config, &name("input_layernorm"))?,
        projection: joined_linear(weights, width, &projections)?,
        attention,
        attention_output: linear(weights, &name("self_attn.o_proj"), attention.query_width(), width)?,
        feed_forward_norm: norm(weights, config, &name("post_attention_layernorm"))?,
        widen: linear(weights, &name("mlp.gate_proj"), width, inner)?.followed_by(activation(&config.hidden_act)?),
        gated: Some(linear(weights, &name("mlp.up_proj"), width, inner)?),
        narrow: linear(weights, &name("mlp.down_proj"), inner, width)?,
    })
}

/// How far each pair of a head's dimensions turns from one position to the next, in radians.
fn frequencies(config: &Config, head_width: usize) -> Result<Vec<f32>, Error> {
    if !head_width.is_multiple_of(2) {
        return Err(Error::malformed(CONFIG, "rotary positions need heads of even width"));
    }
    let rope = config.rope_scaling.clone().or(config.rope_parameters.clone()).unwrap_or_default();
    let theta = rope.rope_theta.or(config.rope_theta).unwrap_or(DEFAULT_ROPE_THETA);
    let unscaled = (0..head_width).step_by(2).map(|pair| 1.0 / theta.powf(pair as f32 / head_width as f32));
    let setting = |value: Option<f32>| value.ok_or_else(|| Error::malformed(CONFIG, "its rope scaling is incomplete"));
    match rope.rope_type.or(rope.r#type).as_deref() {
        None | Some("default") => Ok(unscaled.collect()),
        // Waves longer than the original context slow down by `factor`, short ones stay, and those between blend.
        Some("llama3") => {
            let (factor, context) = (setting(rope.factor)?, setting(rope.original_max_position_embeddings)?);
            let (low, high) = (setting(rope.low_freq_factor)?, setting(rope.high_freq_factor)?);
            let scale = |frequency: f32| {
                let unchanged = ((context * frequency / TAU - low) / (high - low)).clamp(0.0, 1.0);
                frequency * (unchanged + (1.0 - unchanged) / factor)
            };
            Ok(unscaled.map(scale).collect())
        }
        Some(other) => Err(Error::unsupported(format!("rope scaling of the type \"{other}\""))),
    }
}
