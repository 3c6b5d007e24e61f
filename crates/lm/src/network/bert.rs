//! BERT, and MPNet, which adds a bias for the distance between tokens.

use serde::Deserialize;

use super::block::{Block, NormPlace};
use super::layers::{Size, activation, attention, joined_linear, layer_norm, linear};
use super::{Family, Network, Positions};
use crate::files::{CONFIG, read_config};
use crate::kernels::DistanceBias;
use crate::weights::Weights;
use crate::{Error, ModelFiles};

/// MPNet counts positions from after its padding token.
const MPNET_FIRST_POSITION: usize = 2;
const MPNET_BUCKETS: usize = 32;
/// All greater distances share MPNet's last bucket.
const MPNET_REACH: usize = 128;

#[derive(Deserialize)]
struct Config {
    vocab_size: Size,
    max_position_embeddings: Size,
    hidden_size: Size,
    intermediate_size: Size,
    num_hidden_layers: Size,
    num_attention_heads: Size,
    type_vocab_size: Option<Size>,
    hidden_act: String,
    layer_norm_eps: f32,
    position_embedding_type: Option<String>,
}

pub fn load(files: &dyn ModelFiles, family: Family) -> Result<Network, Error> {
    let config: Config = read_config(files)?;
    if let Some(kind) = config.position_embedding_type.as_deref().filter(|&kind| kind != "absolute") {
        return Err(Error::unsupported(format!("position embeddings of the type \"{kind}\"")));
    }
    let weights = Weights::open(files)?;
    let (width, vocabulary, rows) = (config.hidden_size.0, config.vocab_size.0, config.max_position_embeddings.0);
    let table = weights.tensor("embeddings.position_embeddings.weight", &[rows, width])?;
    let (positions, distance_bias) = if family == Family::MpNet {
        let context = rows.checked_sub(MPNET_FIRST_POSITION).ok_or(Error::malformed(CONFIG, "it has no positions"))?;
        (table.narrow(0, MPNET_FIRST_POSITION, context)?, Some(distance_bias(&weights, &config)?))
    } else {
        // Every token is of the first type, so that type's vector is added once, here.
        let types = config.type_vocab_size.map_or(2, |types| types.0);
        let first_type = weights.tensor("embeddings.token_type_embeddings.weight", &[types, width])?.get(0)?;
        (table.broadcast_add(&first_type)?, None)
    };
    let blocks = (0..config.num_hidden_layers.0).map(|index| block(&weights, &config, family, index));
    Ok(Network {
        vocabulary,
        context: positions.dim(0)?,
        embedding: linear(&weights, "embeddings.word_embeddings", width, vocabulary)?,
        positions: Positions::Learned(positions),
        distance_bias,
        embedding_norm: Some(layer_norm(&weights, "embeddings.LayerNorm", width, config.layer_norm_eps)?),
        blocks: blocks.collect::<Result<_, _>>()?,
        final_norm: None,
        head: None,
    })
}

fn block(weights: &Weights, config: &Config, family: Family, index: usize) -> Result<Block, Error> {
    let (width, inner, heads) = (config.hidden_size.0, config.intermediate_size.0, config.num_attention_heads.0);
    let name = |part: &str| format!("encoder.layer.{index}.{part}");
    let parts = match family {
        Family::MpNet => ["attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm"],
        _ => ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"],
    };
    let [query, key, value, output, norm] = parts.map(|part| name(&format!("attention.{part}")));
    Ok(Block {
        norm_place: NormPlace::After,
        attention_norm: layer_norm(weights, &norm, width, config.layer_norm_eps)?,
        projection: joined_linear(weights, width, &[(&query, width), (&key, width), (&value, width)])?,
        attention: attention(heads, heads, width)?,
        attention_output: linear(weights, &output, width, width)?,
        feed_forward_norm: layer_norm(weights, &name("output.LayerNorm"), width, config.layer_norm_eps)?,
        widen: linear(weights, &name("intermediate.dense"), width, inner)?.followed_by(activation(&config.hidden_act)?),
        gated: None,
        narrow: linear(weights, &name("output.dense"), inner, width)?,
    })
}

fn distance_bias(weights: &Weights, config: &Config) -> Result<DistanceBias, Error> {
    let shape = [MPNET_BUCKETS, config.num_attention_heads.0];
    let buckets: Vec<Vec<f32>> = weights.tensor("encoder.relative_attention_bias.weight", &shape)?.to_vec2()?;
    let behind = (0..=MPNET_REACH).rev().map(bucket);
    let ahead = (1..=MPNET_REACH).map(|distance| MPNET_BUCKETS / 2 + bucket(distance));
    Ok(DistanceBias { table: behind.chain(ahead).map(|bucket| buckets[bucket].clone()).collect(), reach: MPNET_REACH })
}

/// Each direction has 16 buckets: one for each distance under 8, then two for each doubling.
fn bucket(distance: usize) -> usize {
    const EXACT: usize = MPNET_BUCKETS / 4;
    if distance < EXACT {
        return distance;
    }
    (EXACT + (distance.pow(2) / EXACT.pow(2)).ilog2() as usize).min(2 * EXACT - 1)
}
