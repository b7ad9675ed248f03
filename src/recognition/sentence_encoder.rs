//! A sentence's meaning as a unit vector, after Reimers and Gurevych, "Sentence-BERT".

use anyhow::{Result, anyhow};
use tokenizers::{EncodeOptions, Override, Tokenizer};

use crate::models::ModelFiles;
use crate::transformer::{Attention, FeedForward, LayerNorm, Matrix, Span};
use crate::weights::Weights;

/// Of both MiniLM models.
const HEAD_WIDTH: usize = 32;
const EPSILON: f32 = 1e-12;

struct Layer {
    attention: (Attention, LayerNorm),
    feed_forward: (FeedForward, LayerNorm),
}

pub struct SentenceEncoder {
    words: Matrix,
    positions: Matrix,
    segments: Matrix,
    norm: LayerNorm,
    layers: Vec<Layer>,
    tokenizer: Tokenizer,
}

impl SentenceEncoder {
    pub fn new(files: &ModelFiles) -> Result<Self> {
        let weights = Weights::read(&files.weights)?;
        let layer = |layer: String| {
            let norm = |part: &str| weights.layer_norm(&format!("{layer}.{part}.LayerNorm"), EPSILON);
            let parts = ["self.query", "self.key", "self.value", "output.dense"];
            Ok(Layer {
                attention: (
                    weights.attention(&format!("{layer}.attention"), parts, HEAD_WIDTH)?,
                    norm("attention.output")?,
                ),
                feed_forward: (weights.feed_forward(&layer, ["intermediate.dense", "output.dense"])?, norm("output")?),
            })
        };
        let embeddings = |name: &str| weights.matrix(&format!("embeddings.{name}_embeddings.weight"));
        Ok(Self {
            words: embeddings("word")?,
            positions: embeddings("position")?,
            segments: embeddings("token_type")?,
            norm: weights.layer_norm("embeddings.LayerNorm", EPSILON)?,
            layers: weights.layers("encoder.layer", "output.dense.weight").map(layer).collect::<Result<_>>()?,
            tokenizer: files.tokenizer()?,
        })
    }

    /// Many at once take little longer than one.
    pub fn encode(&self, sentences: &[&str]) -> Result<Vec<Vec<f32>>> {
        let mut options = EncodeOptions::default();
        options.padding = Override::Off;
        let (mut tokens, mut spans) = (Vec::new(), Vec::<Span>::new());
        for encoding in self.tokenizer.encode(sentences, &options).wait().map_err(|error| anyhow!("{error}"))? {
            let start = tokens.len();
            tokens.extend(encoding.ids().iter().take(self.positions.height()).map(|&token| token as usize));
            spans.push((start..tokens.len(), start..tokens.len()));
        }
        let mut state = self.words.rows(tokens.iter().copied());
        state.add(&self.positions.rows(spans.iter().flat_map(|(rows, _)| 0..rows.len())));
        state.add(&self.segments.rows(tokens.iter().map(|_| 0)));
        state = self.norm.of(&state);
        for Layer { attention: (attention, first_norm), feed_forward: (feed_forward, second_norm) } in &self.layers {
            state.add(&attention.of(&state, &attention.memory_of(&state), &spans));
            state = first_norm.of(&state);
            state.add(&feed_forward.of(&state));
            state = second_norm.of(&state);
        }
        let mean_direction = |(rows, _): Span| {
            let sum = Vec::from_iter(
                (0..state.width).map(|column| rows.clone().map(|row| state.row(row)[column]).sum::<f32>()),
            );
            let length = similarity(&sum, &sum).sqrt();
            sum.into_iter().map(|value| value / length).collect()
        };
        Ok(spans.into_iter().map(mean_direction).collect())
    }
}

/// Of two unit vectors, it is their cosine.
pub fn similarity(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
