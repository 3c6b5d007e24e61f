//! Reads a reply from `/embeddings`.

use serde::Deserialize;

use super::Fault;

#[derive(Deserialize)]
struct Reply {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    /// Gemini leaves this out when it is 0.
    index: Option<usize>,
    embedding: Vec<f32>,
}

/// One vector for each of `count` inputs, in the inputs' order.
pub fn vectors(body: &[u8], count: usize) -> Result<Vec<Vec<f32>>, Fault> {
    let Reply { mut data } =
        serde_json::from_slice(body).map_err(|_| Fault::Malformed("is not a list of embeddings in JSON"))?;
    let is_numbered = data.iter().any(|item| item.index.is_some());
    data.sort_by_key(|item| item.index.unwrap_or(0));
    if data.len() != count || (is_numbered && !data.iter().map(|item| item.index.unwrap_or(0)).eq(0..count)) {
        return Err(Fault::Malformed("does not have one vector for each input"));
    }
    let is_sound = |vector: &[f32]| {
        vector.len() == data[0].embedding.len()
            && vector.iter().all(|value| value.is_finite())
            && vector.iter().any(|&value| value != 0.0)
    };
    if !data.iter().all(|item| is_sound(&item.embedding)) {
        return Err(Fault::Malformed("has vectors that are empty, zero, infinite or of different lengths"));
    }
    Ok(data.into_iter().map(|item| item.embedding).collect())
}
