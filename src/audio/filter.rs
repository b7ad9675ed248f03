//! Noise and filters. Each is told the sample rate, so that it sounds the same at any.

use std::f32::consts::PI;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::BLOCK;

pub fn seeded_rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// The share of the way that a lag of `lag_s` covers in one of `per_s` steps a second.
pub fn approach(lag_s: f32, per_s: f32) -> f32 {
    1.0 - (-1.0 / (lag_s * per_s)).exp()
}

/// A value for each sample of a block, from just after `from` to `to`.
pub fn ramp(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (1..=BLOCK).map(move |step| from + (to - from) * step as f32 / BLOCK as f32)
}

/// From 0 to 1 without a corner at either end.
pub fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Arithmetic on the tiny numbers that a dying echo reaches is many times slower.
pub fn flush(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

/// A state-variable filter by the trapezoidal rule, which stays stable while it is retuned.
#[derive(Clone, Copy, Default)]
pub struct Filter {
    damping: f32,
    weights: [f32; 3],
    state: [f32; 2],
}

impl Filter {
    pub fn new(hz: f32, q: f32, rate_hz: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(hz, q, rate_hz);
        filter
    }

    pub fn tune(&mut self, hz: f32, q: f32, rate_hz: f32) {
        let warped = (PI * (hz / rate_hz).min(0.45)).tan();
        self.damping = q.recip();
        let first = 1.0 / (1.0 + warped * (warped + self.damping));
        self.weights = [first, warped * first, warped * warped * first];
    }

    fn step(&mut self, input: f32) -> (f32, f32) {
        let [a, b, c] = self.weights;
        let [band, low] = self.state;
        let next_band = a * band + b * (input - low);
        let next_low = low + b * band + c * (input - low);
        self.state = [flush(2.0 * next_band - band), flush(2.0 * next_low - low)];
        (next_band, next_low)
    }

    pub fn low(&mut self, input: f32) -> f32 {
        self.step(input).1
    }

    /// With a gain of 1 at its middle.
    pub fn band(&mut self, input: f32) -> f32 {
        self.step(input).0 * self.damping
    }
}

/// A band of noise whose RMS is about 1. Its generator repeats after millions of years.
#[derive(Clone, Copy)]
pub struct BandNoise {
    state: u64,
    filters: [Filter; 2],
    scale: f32,
}

impl BandNoise {
    pub fn new(hz: f32, q: f32, rate_hz: f32, seed: u64) -> Self {
        // Uniform noise has a power of a third, of which two such filters pass a band of pi/4 of hz/q.
        let scale = (3.0 * 0.5 * rate_hz / (0.25 * PI * hz / q)).sqrt();
        Self { state: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1, filters: [Filter::new(hz, q, rate_hz); 2], scale }
    }

    /// From -1 to 1, by Marsaglia's xorshift.
    pub fn white(&mut self) -> f32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        (self.state >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    pub fn sample(&mut self) -> f32 {
        let white = self.white() * self.scale;
        let once = self.filters[0].band(white);
        self.filters[1].band(once)
    }
}

/// Drifts smoothly between random values from -1 to 1, a block at a time.
#[derive(Clone, Copy, Default)]
pub struct Drift {
    from: f32,
    to: f32,
    phase: f32,
    step: f32,
}

impl Drift {
    pub fn advance(&mut self, turns_per_s: f32, rate_hz: f32, rng: &mut ChaCha8Rng) -> f32 {
        self.phase += self.step;
        if self.phase >= 1.0 || self.step == 0.0 {
            let step = turns_per_s * rng.random_range(0.6..1.6) * BLOCK as f32 / rate_hz;
            *self = Self { from: self.to, to: rng.random_range(-1.0..1.0), phase: 0.0, step };
        }
        self.from + (self.to - self.from) * ease(self.phase)
    }
}
