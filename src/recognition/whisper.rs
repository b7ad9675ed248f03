//! Speech to words by OpenAI's Whisper.

use anyhow::{Context, Result, anyhow};
use tokenizers::{DecodeOptions, EncodeOptions, Tokenizer};

use crate::echo::{is_quoted, words};
use crate::models::ModelFiles;
use crate::transformer::{Attention, FeedForward, LayerNorm, Linear, Matrix, Memory};
use crate::weights::Weights;
use crate::{RATE_HZ, mel};

const HEAD_WIDTH: usize = 64;
const EPSILON: f32 = 1e-5;
/// The model was trained on 30 s at a time. It is given less, which is several times quicker, but not under this.
const LEAST_CONTEXT_S: usize = 10;
const SILENCE_AFTER_S: usize = 3;
const MOST_HINT_TOKENS: usize = 180;
/// Nobody speaks faster, so the model has begun to repeat itself.
const MOST_TOKENS_PER_S: usize = 8;
/// Whisper's usual bound on the mean log-probability of a transcript that is right.
const LEAST_LOG_PROBABILITY: f32 = -1.0;

struct Layer {
    attention: (LayerNorm, Attention),
    /// In the decoder, to the sound.
    cross_attention: Option<(LayerNorm, Attention)>,
    feed_forward: (LayerNorm, FeedForward),
}

struct Stack {
    positions: Matrix,
    layers: Vec<Layer>,
    norm: LayerNorm,
}

impl Stack {
    fn read(weights: &Weights, name: &str) -> Result<Self> {
        let layer = |layer: String| {
            let norm = |part: &str| weights.layer_norm(&format!("{layer}.{part}_layer_norm"), EPSILON);
            let attention = |part: &str| {
                let parts = ["q_proj", "k_proj", "v_proj", "out_proj"];
                anyhow::Ok((norm(part)?, weights.attention(&format!("{layer}.{part}"), parts, HEAD_WIDTH)?))
            };
            let is_decoder = weights.has(&format!("{layer}.encoder_attn.q_proj.weight"));
            Ok(Layer {
                attention: attention("self_attn")?,
                cross_attention: is_decoder.then(|| attention("encoder_attn")).transpose()?,
                feed_forward: (norm("final")?, weights.feed_forward(&layer, ["fc1", "fc2"])?),
            })
        };
        Ok(Self {
            positions: weights.matrix(&format!("{name}.embed_positions.weight"))?,
            layers: weights.layers(&format!("{name}.layers"), "fc1.weight").map(layer).collect::<Result<_>>()?,
            norm: weights.layer_norm(&format!("{name}.layer_norm"), EPSILON)?,
        })
    }
}

impl Layer {
    /// The steps of `state` join the `past`, and attend to it. A token attends to none that comes after it.
    fn apply(&self, state: &mut Matrix, past: &mut Memory, sound: Option<&Memory>) {
        let (rows, (norm, attention)) = (0..state.height(), &self.attention);
        let input = norm.of(state);
        let earlier = past.len();
        past.extend(attention.memory_of(&input));
        let spans = match sound {
            None => vec![(rows.clone(), 0..past.len())],
            Some(_) => rows.clone().map(|row| (row..row + 1, 0..earlier + row + 1)).collect(),
        };
        state.add(&attention.of(&input, past, &spans));
        if let Some(((norm, attention), sound)) = self.cross_attention.as_ref().zip(sound) {
            state.add(&attention.of(&norm.of(state), sound, &[(rows, 0..sound.len())]));
        }
        let (norm, feed_forward) = &self.feed_forward;
        state.add(&feed_forward.of(&norm.of(state)));
    }
}

/// Over three steps at a time, from every `stride`-th step.
fn convolve(kernel: &Linear, input: &Matrix, stride: usize) -> Matrix {
    let at = |step: usize, channel: usize| input.values.get(step.checked_sub(1)? * input.width + channel).copied();
    let mut values = Vec::new();
    for step in (0..input.height()).step_by(stride) {
        values.extend((0..3 * input.width).map(|index| at(step + index % 3, index / 3).unwrap_or(0.0)));
    }
    kernel.of(&Matrix { values, width: 3 * input.width }).gelu()
}

pub struct Whisper {
    convolutions: [Linear; 2],
    encoder: Stack,
    decoder: Stack,
    /// It turns tokens into states, and states back into the tokens' scores.
    vocabulary: Linear,
    tokenizer: Tokenizer,
}

impl Whisper {
    pub const LONGEST_S: usize = 20;

    pub fn new(files: &ModelFiles) -> Result<Self> {
        let weights = Weights::read(&files.weights)?;
        Ok(Self {
            convolutions: [weights.linear("model.encoder.conv1")?, weights.linear("model.encoder.conv2")?],
            encoder: Stack::read(&weights, "model.encoder")?,
            decoder: Stack::read(&weights, "model.decoder")?,
            vocabulary: weights.linear("model.decoder.embed_tokens")?,
            tokenizer: files.tokenizer()?,
        })
    }

    fn token(&self, name: &str) -> Result<usize> {
        let token = self.tokenizer.token_to_id(&format!("<|{name}|>"));
        Ok(token.with_context(|| format!("Whisper does not know `{name}`. Check `language` under [dialogue]"))?
            as usize)
    }

    pub fn check_language(&self, language: &str) -> Result<()> {
        self.token(language).map(drop)
    }

    /// The tokens that come before the transcript.
    fn prompt(&self, language: &str, hint: &str) -> Result<Vec<usize>> {
        let mut tokens = Vec::new();
        if !hint.is_empty() {
            let encoded = self.tokenizer.encode(format!(" {hint}"), &EncodeOptions::no_specials()).wait();
            let encoded = encoded.map_err(|error| anyhow!("{error}"))?;
            tokens.push(self.token("startofprev")?);
            tokens.extend(encoded.iter().flat_map(|it| it.ids()).take(MOST_HINT_TOKENS).map(|&token| token as usize));
        }
        for name in ["startoftranscript", language, "transcribe", "notimestamps"] {
            tokens.push(self.token(name)?);
        }
        Ok(tokens)
    }

    /// Empty if there are no words in the sound, or once they are no longer wanted. The words of `hint` become likelier.
    pub fn transcribe(
        &self,
        samples: &[f32],
        language: &str,
        hint: &str,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<String> {
        let samples = &samples[samples.len().saturating_sub(Self::LONGEST_S * RATE_HZ)..];
        let Some(sound) = self.encode(samples, is_wanted) else { return Ok(String::new()) };
        let seconds = samples.len().div_ceil(RATE_HZ);
        let hinted = self.decode(&sound, seconds, self.prompt(language, hint)?, is_wanted)?;
        if !is_quoted(&hinted, &[hint.into()]) {
            return Ok(hinted);
        }
        // For a cough or a laugh, the model makes up a sentence from the hint. Without one, it hears nothing like it.
        let plain = self.decode(&sound, seconds, self.prompt(language, "")?, is_wanted)?;
        let (hinted_words, plain_words) = (words(&hinted), words(&plain));
        let shared = hinted_words.iter().filter(|word| plain_words.contains(word)).count();
        Ok(if 3 * shared >= hinted_words.len() { hinted } else { plain })
    }

    /// `tokens` are the prompt.
    fn decode(
        &self,
        sound: &[Memory],
        seconds: usize,
        mut tokens: Vec<usize>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<String> {
        let end = self.token("endoftext")?;
        let (prompt, mut pasts) = (tokens.len(), Vec::from_iter(sound.iter().map(|_| Memory::default())));
        let mut log_probability = 0.0;
        for _ in (0..MOST_TOKENS_PER_S * seconds).take_while(|_| is_wanted()) {
            // The tokens after the end's are not words.
            let (token, its_log_probability) = likeliest(&self.next_scores(&tokens, &mut pasts, sound)[..=end]);
            log_probability += its_log_probability;
            if token == end {
                break;
            }
            tokens.push(token);
        }
        let words = Vec::from_iter(tokens[prompt..].iter().map(|&token| token as u32));
        let text = self.tokenizer.decode(&words, &DecodeOptions::default()).map_err(|error| anyhow!("{error}"))?;
        let is_sure = log_probability / (words.len() + 1) as f32 > LEAST_LOG_PROBABILITY;
        // It describes other sounds as subtitles do.
        let is_speech = !text.trim().starts_with(['[', '(', '*', '♪']) && text.contains(char::is_alphanumeric);
        Ok(if is_sure && is_speech && is_wanted() { text.trim().into() } else { String::new() })
    }

    /// What each layer of the decoder attends to.
    fn encode(&self, samples: &[f32], is_wanted: &dyn Fn() -> bool) -> Option<Vec<Memory>> {
        let context_s = (samples.len().div_ceil(RATE_HZ) + SILENCE_AFTER_S).max(LEAST_CONTEXT_S);
        let bands = mel::spectrogram(samples, context_s * RATE_HZ / mel::HOP);
        let mut state = convolve(&self.convolutions[1], &convolve(&self.convolutions[0], &bands, 1), 2);
        state.add(&self.encoder.positions);
        for layer in &self.encoder.layers {
            is_wanted().then(|| layer.apply(&mut state, &mut Memory::default(), None))?;
        }
        let state = self.encoder.norm.of(&state);
        self.decoder.layers.iter().map(|layer| Some(layer.cross_attention.as_ref()?.1.memory_of(&state))).collect()
    }

    /// Of each token, as the next. `pasts` has those of `tokens` that it has seen before.
    fn next_scores(&self, tokens: &[usize], pasts: &mut [Memory], sound: &[Memory]) -> Vec<f32> {
        let seen = pasts[0].len();
        let mut state = self.vocabulary.weights.rows(tokens[seen..].iter().copied());
        state.add(&self.decoder.positions.rows(seen..tokens.len()));
        for ((layer, past), sound) in self.decoder.layers.iter().zip(pasts).zip(sound) {
            layer.apply(&mut state, past, Some(sound));
        }
        self.vocabulary.of(&self.decoder.norm.of(&state.rows([state.height() - 1]))).values
    }
}

/// With its log-probability.
fn likeliest(scores: &[f32]) -> (usize, f32) {
    let best = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    (best, -scores.iter().map(|score| (score - scores[best]).exp()).sum::<f32>().ln())
}
