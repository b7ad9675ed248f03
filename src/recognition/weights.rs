//! A model's tensors, by name.

use anyhow::{Context, Result, ensure};
use safetensors::{Dtype, SafeTensors};

use crate::transformer::{Attention, FeedForward, LayerNorm, Linear, Matrix};

pub struct Weights<'a>(SafeTensors<'a>);

impl<'a> Weights<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self> {
        Ok(Self(SafeTensors::deserialize(file)?))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.tensor(name).is_ok()
    }

    /// All dimensions but the first make up a row.
    pub fn matrix(&self, name: &str) -> Result<Matrix> {
        let tensor = self.0.tensor(name).with_context(|| format!("it has no `{name}`"))?;
        ensure!(tensor.dtype() == Dtype::F32, "`{name}` is not of 32-bit numbers");
        let values = tensor.data().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect();
        Ok(Matrix { values, width: tensor.shape()[1..].iter().product() })
    }

    pub fn linear(&self, name: &str) -> Result<Linear> {
        let bias = format!("{name}.bias");
        let bias = self.has(&bias).then(|| self.matrix(&bias)).transpose()?.map(|bias| bias.values);
        Ok(Linear { weights: self.matrix(&format!("{name}.weight"))?, bias })
    }

    pub fn layer_norm(&self, name: &str, epsilon: f32) -> Result<LayerNorm> {
        let [scale, bias] = ["weight", "bias"].map(|part| self.matrix(&format!("{name}.{part}")));
        Ok(LayerNorm { scale: scale?.values, bias: bias?.values, epsilon })
    }

    /// `parts` name the query, key, value and output.
    pub fn attention(&self, name: &str, parts: [&str; 4], head_width: usize) -> Result<Attention> {
        let [query, key, value, output] = parts.map(|part| self.linear(&format!("{name}.{part}")));
        Ok(Attention { query: query?, key: key?, value: value?, output: output?, head_width })
    }

    pub fn feed_forward(&self, name: &str, parts: [&str; 2]) -> Result<FeedForward> {
        let [up, down] = parts.map(|part| self.linear(&format!("{name}.{part}")));
        Ok(FeedForward { up: up?, down: down? })
    }

    /// The names of the layers `name.0`, `name.1` and so on, as far as they have the tensor `part`.
    pub fn layers(&self, name: &str, part: &str) -> impl Iterator<Item = String> {
        (0..).map(move |index| format!("{name}.{index}")).take_while(move |layer| self.has(&format!("{layer}.{part}")))
    }
}
