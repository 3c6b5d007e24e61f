//! GPT and the GPT-2 family, which differ in where they normalise.

use serde::Deserialize;

use super::block::{Block, NormPlace};
use super::layers::{Size, activation, attention, layer_norm, linear, transposed_linear};
use super::{Extent, Family, Network, Positions};
use crate::files::read_config;
use crate::kernels::Activation;
use crate::weights::Weights;
use crate::{Error, ModelFiles};

#[derive(Deserialize)]
struct Config {
    vocab_size: Size,
    n_positions: Size,
    n_embd: Size,
    n_head: Size,
    n_layer: Size,
    n_inner: Option<Size>,
    layer_norm_epsilon: f32,
    #[serde(alias = "afn")]
    activation_function: Option<String>,
    scale_attn_weights: Option<bool>,
    scale_attn_by_inverse_layer_idx: Option<bool>,
    tie_word_embeddings: Option<bool>,
}

pub fn load(files: &dyn ModelFiles, family: Family, extent: Extent) -> Result<Network, Error> {
    let config: Config = read_config(files)?;
    let weights = Weights::open(files)?;
    let (width, vocabulary, context) = (config.n_embd.0, config.vocab_size.0, config.n_positions.0);
    let (embedding, positions) = match family {
        Family::Gpt => ("tokens_embed", "positions_embed.weight"),
        _ => ("wte", "wpe.weight"),
    };
    let has_final_norm = extent == Extent::Whole && family == Family::Gpt2;
    let has_head = extent == Extent::Whole && config.tie_word_embeddings == Some(false);
    let blocks = (0..extent.blocks(config.n_layer.0)).map(|index| block(&weights, &config, family, index));
    Ok(Network {
        vocabulary,
        context,
        embedding: linear(&weights, embedding, width, vocabulary)?,
        positions: Positions::Learned(weights.tensor(positions, &[context, width])?),
        distance_bias: None,
        embedding_norm: None,
        blocks: blocks.collect::<Result<_, _>>()?,
        final_norm: has_final_norm
            .then(|| layer_norm(&weights, "ln_f", width, config.layer_norm_epsilon))
            .transpose()?,
        head: has_head.then(|| linear(&weights, "lm_head", width, vocabulary)).transpose()?,
    })
}

fn block(weights: &Weights, config: &Config, family: Family, index: usize) -> Result<Block, Error> {
    let width = config.n_embd.0;
    let inner = config.n_inner.map_or(4 * width, |inner| inner.0);
    let linear = |name, inputs, outputs| transposed_linear(weights, &format!("h.{index}.{name}"), inputs, outputs);
    let norm = |name| layer_norm(weights, &format!("h.{index}.{name}"), width, config.layer_norm_epsilon);
    let activation = match (family, config.activation_function.as_deref()) {
        // The original GPT calls the approximation plain "gelu".
        (_, None) | (Family::Gpt, Some("gelu")) => Activation::GeluTanh,
        (_, Some(name)) => activation(name)?,
    };
    let mut attention = attention(config.n_head.0, config.n_head.0, width)?;
    if config.scale_attn_weights == Some(false) {
        attention.scale = 1.0;
    }
    if config.scale_attn_by_inverse_layer_idx == Some(true) {
        attention.scale /= (index + 1) as f32;
    }
    Ok(Block {
        norm_place: if family == Family::Gpt { NormPlace::After } else { NormPlace::Before },
        attention_norm: norm("ln_1")?,
        projection: linear("attn.c_attn", width, 3 * width)?,
        attention,
        attention_output: linear("attn.c_proj", width, width)?,
        feed_forward_norm: norm("ln_2")?,
        widen: linear("mlp.c_fc", width, inner)?.followed_by(activation),
        gated: None,
        narrow: linear("mlp.c_proj", inner, width)?,
    })
}
