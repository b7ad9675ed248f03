//! The log-mel spectrogram that Whisper takes.

use std::f32::consts::TAU;

use realfft::RealFftPlanner;

use crate::RATE_HZ;
use crate::transformer::Matrix;

pub const HOP: usize = 160;
const WINDOW: usize = 400;
const BANDS: usize = 80;

/// Slaney's scale, which is linear up to 1 kHz and 15 mel.
fn hz_of(mel: f32) -> f32 {
    if mel < 15.0 { mel * 200.0 / 3.0 } else { 1000.0 * 6.4f32.powf((mel - 15.0) / 27.0) }
}

/// A triangle of unit area for each band.
fn filters() -> Vec<Vec<f32>> {
    let top_mel = 15.0 + 27.0 * (RATE_HZ as f32 / 2000.0).log(6.4);
    let filter = |band: usize| {
        let [low, middle, high] = [0, 1, 2].map(|edge| hz_of(top_mel * (band + edge) as f32 / (BANDS + 1) as f32));
        let weight = |hz: f32| ((hz - low) / (middle - low)).min((high - hz) / (high - middle)).max(0.0);
        (0..=WINDOW / 2).map(|bin| weight((bin * RATE_HZ / WINDOW) as f32) * 2.0 / (high - low)).collect()
    };
    (0..BANDS).map(filter).collect()
}

/// A row for each of `frames`. Silence follows the samples.
pub fn spectrogram(samples: &[f32], frames: usize) -> Matrix {
    let (fft, filters) = (RealFftPlanner::new().plan_fft_forward(WINDOW), filters());
    let hann = Vec::from_iter((0..WINDOW).map(|index| 0.5 - 0.5 * (TAU * index as f32 / WINDOW as f32).cos()));
    let (mut values, mut spectrum) = (Vec::new(), fft.make_output_vec());
    for frame in 0..frames {
        // The first windows reach back past the start, where the sound is mirrored.
        let sample = |index: usize| samples.get((frame * HOP + index).abs_diff(WINDOW / 2)).unwrap_or(&0.0);
        let mut window = Vec::from_iter(hann.iter().enumerate().map(|(index, weight)| weight * sample(index)));
        fft.process(&mut window, &mut spectrum).expect("both have the plan's lengths");
        let power =
            |filter: &Vec<f32>| filter.iter().zip(&spectrum).map(|(weight, bin)| weight * bin.norm_sqr()).sum::<f32>();
        values.extend(filters.iter().map(|filter| power(filter).max(1e-10).log10()));
    }
    let floor = values.iter().copied().fold(f32::MIN, f32::max) - 8.0;
    Matrix { values: values.into_iter().map(|value| (value.max(floor) + 4.0) / 4.0).collect(), width: BANDS }
}

#[test]
fn the_filters_are_those_that_whisper_was_published_with() {
    let filters = filters();
    for (band, bin, weight) in
        [(0, 1, 0.024_862_595), (20, 20, 0.013_890_394), (50, 63, 0.009_462_302), (79, 192, 0.003_164_712)]
    {
        assert!((filters[band][bin] - weight).abs() < 1e-6, "band {band}: {}", filters[band][bin]);
    }
}
