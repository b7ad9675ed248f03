//! A soft voice without words: a buzz and a breath, through the resonances of the mouth's shape.

use rand_chacha::ChaCha8Rng;

use super::filter::{BandNoise, Drift, Filter, approach, ramp, seeded_rng};
use super::{BLOCK, Mono};
use animation::Viseme;

const LEVEL: f32 = 0.16;
/// The mouth is quicker than the lag by which a whole voice fades.
const GLIDE_S: f32 = 0.025;
/// Above the second resonance little is left, which is what keeps it from sounding like words.
const MUFFLE_HZ: f32 = 1700.0;

/// A man's first two formants, how much voice there is, and how much breath.
fn shape(viseme: Viseme) -> [f32; 4] {
    match viseme {
        Viseme::Sil => [450.0, 1400.0, 0.0, 0.0],
        Viseme::Pp => [250.0, 900.0, 0.1, 0.0],
        Viseme::Ff | Viseme::Th => [320.0, 1300.0, 0.1, 0.4],
        Viseme::Dd => [300.0, 1700.0, 0.2, 0.2],
        Viseme::Kk => [300.0, 1900.0, 0.1, 0.3],
        Viseme::Ch | Viseme::Ss => [300.0, 1800.0, 0.05, 1.0],
        Viseme::Nn => [260.0, 1400.0, 0.5, 0.0],
        Viseme::Rr => [420.0, 1250.0, 0.7, 0.0],
        Viseme::Aa => [720.0, 1150.0, 1.0, 0.0],
        Viseme::E => [530.0, 1800.0, 0.9, 0.0],
        Viseme::Ih => [370.0, 2050.0, 0.8, 0.0],
        Viseme::Oh => [520.0, 880.0, 0.9, 0.0],
        Viseme::Ou => [330.0, 850.0, 0.7, 0.0],
    }
}

pub struct Murmur {
    rate_hz: f32,
    shape: [f32; 4],
    phase: f32,
    /// Since the last pause for breath.
    phrase_s: f32,
    melody: Drift,
    formants: [Filter; 2],
    muffle: Filter,
    breath: BandNoise,
    rng: ChaCha8Rng,
}

impl Murmur {
    pub fn new(rate_hz: f32, seed: u64) -> Self {
        Self {
            rate_hz,
            shape: shape(Viseme::Sil),
            phase: 0.0,
            phrase_s: 0.0,
            melody: Drift::default(),
            formants: Default::default(),
            muffle: Filter::new(MUFFLE_HZ, 0.7, rate_hz),
            breath: BandNoise::new(3600.0, 1.2, rate_hz, seed),
            rng: seeded_rng(seed),
        }
    }

    pub fn add(&mut self, viseme: Viseme, pitch_hz: f32, out: &mut Mono) {
        let before = self.shape;
        let blocks_per_s = self.rate_hz / BLOCK as f32;
        for (now, wanted) in self.shape.iter_mut().zip(shape(viseme)) {
            *now += (wanted - *now) * approach(GLIDE_S, blocks_per_s);
        }
        let [first_hz, second_hz, voice, breath] = self.shape;
        // A higher voice comes from a shorter throat.
        let throat = (pitch_hz / 115.0).powf(0.28);
        self.formants[0].tune(first_hz * throat, 4.0, self.rate_hz);
        self.formants[1].tune(second_hz * throat, 7.0, self.rate_hz);
        // A phrase starts high and sinks.
        self.phrase_s = if voice < 0.02 { 0.0 } else { self.phrase_s + blocks_per_s.recip() };
        let octaves = 0.17 * self.melody.advance(3.5, self.rate_hz, &mut self.rng) + 0.3 * (-self.phrase_s).exp() - 0.1;
        let step = pitch_hz * octaves.exp2() / self.rate_hz;
        for ((out, voice), breath) in out.iter_mut().zip(ramp(before[2], voice)).zip(ramp(before[3], breath)) {
            self.phase = (self.phase + step).fract();
            let air = self.breath.sample();
            let buzz = voice * (sawtooth(self.phase, step) + 0.1 * air);
            let vowel = self.formants[0].band(buzz) + 0.7 * self.formants[1].band(buzz) + 0.12 * buzz;
            *out += LEVEL * (self.muffle.low(vowel) + 0.015 * breath * air);
        }
    }
}

/// With its corner rounded over a sample each way, or its overtones would fold back as whistles.
pub fn sawtooth(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}
