//! How the states of a text's tokens become one vector.

use std::collections::BTreeMap;

use candle_core::Tensor;
use serde::Deserialize;
use serde_json::Value;

use crate::files::{MODULES, POOLING_CONFIG, missing, read_json};
use crate::{Error, ModelFiles};

#[derive(Clone, Copy)]
enum Mode {
    Mean,
    First,
    Max,
}

#[derive(Clone, Copy)]
pub struct Pooling {
    mode: Mode,
    unit_length: bool,
}

impl Pooling {
    pub const MEAN: Self = Self { mode: Mode::Mean, unit_length: false };

    /// What the model's Sentence Transformers settings ask for, or the mean if it has none.
    pub fn load(files: &dyn ModelFiles) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Module {
            r#type: String,
        }
        let mut pooling = Self::MEAN;
        for module in read_json::<Vec<Module>>(files, MODULES)?.unwrap_or_default() {
            match module.r#type.rsplit('.').next() {
                Some("Transformer") => {}
                Some("Pooling") => pooling.mode = read_mode(files)?,
                Some("Normalize") => pooling.unit_length = true,
                _ => return Err(Error::unsupported(format!("the module {}", module.r#type))),
            }
        }
        Ok(pooling)
    }

    /// Takes a row for each token.
    pub fn apply(self, states: &Tensor) -> Result<Vec<f32>, Error> {
        let mut vector = match self.mode {
            Mode::Mean => states.mean(0)?,
            Mode::First => states.get(0)?,
            Mode::Max => states.max(0)?,
        };
        if self.unit_length {
            vector = vector.broadcast_div(&vector.sqr()?.sum_all()?.sqrt()?)?;
        }
        let vector: Vec<f32> = vector.to_vec1()?;
        if vector.iter().all(|value| value.is_finite()) { Ok(vector) } else { Err(Error::NotFinite) }
    }

    pub fn describe(self) -> String {
        let mode = match self.mode {
            Mode::Mean => "mean of the tokens",
            Mode::First => "first token",
            Mode::Max => "maximum over the tokens",
        };
        format!("{mode}{}", if self.unit_length { ", scaled to unit length" } else { "" })
    }
}

fn read_mode(files: &dyn ModelFiles) -> Result<Mode, Error> {
    let config: BTreeMap<String, Value> = read_json(files, POOLING_CONFIG)?.ok_or_else(|| missing(POOLING_CONFIG))?;
    // The mode is either named, or one of several switches is on.
    let named = config.get("pooling_mode").and_then(Value::as_str);
    let switched_on =
        config.iter().filter(|(_, on)| **on == true).filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    match named.into_iter().chain(switched_on).collect::<Vec<_>>()[..] {
        ["mean" | "mean_tokens"] => Ok(Mode::Mean),
        ["cls" | "cls_token"] => Ok(Mode::First),
        ["max" | "max_tokens"] => Ok(Mode::Max),
        ref modes => Err(Error::unsupported(format!("pooling by {modes:?}"))),
    }
}
