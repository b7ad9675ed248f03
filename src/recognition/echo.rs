//! Keeps the program's own voices out of what it hears. An Index has open speakers beside its microphone.

use std::collections::VecDeque;

use sonora::{AudioProcessing, Config, StreamConfig, config};

use crate::RATE_HZ;

/// The canceller takes 10 ms at a time.
const BLOCK: usize = RATE_HZ / 100;

pub struct EchoCanceller {
    processing: AudioProcessing,
    captured: VecDeque<f32>,
    played: VecDeque<f32>,
}

impl Default for EchoCanceller {
    fn default() -> Self {
        let config = Config { echo_canceller: Some(config::EchoCanceller::default()), ..Config::default() };
        let stream = StreamConfig::new(RATE_HZ as u32, 1);
        let processing = AudioProcessing::builder().config(config).capture_config(stream).render_config(stream).build();
        Self { processing, captured: VecDeque::new(), played: VecDeque::new() }
    }
}

fn take_block(samples: &mut VecDeque<f32>) -> Option<Vec<f32>> {
    (samples.len() >= BLOCK).then(|| samples.drain(..BLOCK).collect())
}

impl EchoCanceller {
    /// `captured` without the echo of `played`, up to its last whole block.
    pub fn clean(&mut self, captured: &[f32], played: &[f32]) -> Vec<f32> {
        self.captured.extend(captured);
        self.played.extend(played);
        let (mut cleaned, mut out) = (Vec::new(), [0.0; BLOCK]);
        // In turns, as they would have come if no frame had been late.
        while self.captured.len().max(self.played.len()) >= BLOCK {
            if let Some(block) = take_block(&mut self.played) {
                self.processing.process_render_f32(&[&block], &mut [&mut out]).expect("it is one block");
            }
            if let Some(block) = take_block(&mut self.captured) {
                self.processing.process_capture_f32(&[&block], &mut [&mut out]).expect("it is one block");
                cleaned.extend(out);
            }
        }
        cleaned
    }
}

pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether most of a transcript is a run of the words of one of these sentences.
pub fn is_quoted(transcript: &str, sentences: &[String]) -> bool {
    let (heard, said) = (words(transcript), words(&sentences.join(" ")));
    let length = heard.len().clamp(1, 2);
    let runs = heard.windows(length);
    let quoted = runs.clone().filter(|run| said.windows(length).any(|other| other == *run)).count();
    3 * quoted > 2 * runs.len()
}
