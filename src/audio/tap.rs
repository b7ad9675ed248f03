//! Collects a device's samples, and hands them on at the rate of speech recognition.

use std::sync::Mutex;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};

use super::connection::lock;
use assets::voice::Waveform;

/// If nobody takes them, no more are kept.
const MOST_S: usize = 20;

#[derive(Default)]
pub struct Tap {
    /// One channel, and its rate. None while nothing is collected.
    collected: Mutex<Option<(Vec<f32>, u32)>>,
    converter: Mutex<Option<RateConverter>>,
}

impl Tap {
    /// On the device's thread.
    pub fn push(&self, samples: impl IntoIterator<Item = f32>, rate_hz: u32) {
        if let Some((collected, its_rate_hz)) = &mut *lock(&self.collected) {
            if *its_rate_hz != rate_hz || collected.len() > MOST_S * rate_hz as usize {
                collected.clear();
            }
            *its_rate_hz = rate_hz;
            collected.extend(samples.into_iter().map(|sample| if sample.is_finite() { sample } else { 0.0 }));
        }
    }

    /// All since the last call. The first call begins to collect.
    pub fn take(&self) -> Vec<f32> {
        let (samples, rate_hz) = {
            let mut collected = lock(&self.collected);
            let (samples, rate_hz) = collected.get_or_insert_default();
            (samples.split_off(0), *rate_hz)
        };
        if samples.is_empty() {
            return samples;
        }
        let mut converter = lock(&self.converter);
        converter.take_if(|converter| converter.from_hz != rate_hz);
        converter.get_or_insert_with(|| RateConverter::new(rate_hz)).convert(&samples)
    }

    pub fn close(&self) {
        *lock(&self.collected) = None;
        *lock(&self.converter) = None;
    }
}

struct RateConverter {
    from_hz: u32,
    resampler: Fft<f32>,
    waiting: Vec<f32>,
}

impl RateConverter {
    fn new(from_hz: u32) -> Self {
        let (from, to) = (from_hz as usize, Waveform::MICROPHONE_HZ as usize);
        let resampler = Fft::new(from, to, from / 100, 1, FixedSync::Both).expect("no device has a rate of 0");
        Self { from_hz, resampler, waiting: Vec::new() }
    }

    fn convert(&mut self, samples: &[f32]) -> Vec<f32> {
        self.waiting.extend(samples);
        let (length, mut converted) = (self.resampler.input_frames_next(), Vec::new());
        for chunk in self.waiting.chunks_exact(length) {
            let chunk = InterleavedSlice::new(chunk, 1, length).expect("it has that length");
            converted.extend(self.resampler.process(&chunk, None).expect("it has that length").take_data());
        }
        self.waiting.drain(..self.waiting.len() / length * length);
        converted
    }
}

/// A whole sound, as a microphone would give it.
pub fn at_microphone_rate(sound: &Waveform) -> Vec<f32> {
    let mut converter = RateConverter::new(sound.rate_hz);
    [converter.convert(&sound.samples), converter.convert(&vec![0.0; sound.rate_hz as usize / 20])].concat()
}
