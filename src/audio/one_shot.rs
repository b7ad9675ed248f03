//! A sound that plays once, as a few tones and bands of noise that rise and die away.

use std::f32::consts::{PI, TAU};

use super::filter::{BandNoise, ramp};
use super::{BLOCK, Mono};
use assets::voice::gain;

#[derive(Clone, Copy)]
pub enum Timbre {
    /// A sine whose pitch moves by this many octaves a second.
    Tone { glide: f32 },
    /// A band of noise: the larger `q`, the narrower.
    Band { q: f32 },
    /// Noise in this many grains a second.
    Grit { per_s: f32 },
}

#[derive(Clone, Copy)]
pub struct Part {
    pub timbre: Timbre,
    pub hz: f32,
    /// At its loudest, 1 m away, in decibels below full scale.
    pub level_db: f32,
    pub at_s: f32,
    pub rise_s: f32,
    /// Until it is 60 dB down.
    pub fall_s: f32,
}

impl Part {
    pub const fn new(timbre: Timbre, hz: f32, level_db: f32, [at_s, rise_s, fall_s]: [f32; 3]) -> Self {
        Self { timbre, hz, level_db, at_s, rise_s, fall_s }
    }

    fn envelope(&self, time_s: f32) -> f32 {
        let since_s = time_s - self.at_s;
        match (since_s - self.rise_s) / self.fall_s {
            _ if since_s <= 0.0 => 0.0,
            fallen if fallen < 0.0 => gain(self.level_db) * (0.5 - 0.5 * (PI * since_s / self.rise_s).cos()),
            fallen if fallen < 1.0 => gain(self.level_db - 60.0 * fallen),
            _ => 0.0,
        }
    }
}

struct ActivePart {
    part: Part,
    band_noise: BandNoise,
    phase: f32,
    /// The loudness of the latest grain.
    grain: f32,
}

pub struct OneShot {
    parts: Vec<ActivePart>,
    rate_hz: f32,
    blocks: u32,
}

impl OneShot {
    const GRAIN_S: f32 = 0.002;

    pub fn new(parts: impl IntoIterator<Item = Part>, rate_hz: f32, seed: u64) -> Self {
        let activate = |(part, number): (Part, u64)| {
            let q = if let Timbre::Band { q } = part.timbre { q } else { 0.6 };
            ActivePart { part, band_noise: BandNoise::new(part.hz, q, rate_hz, seed ^ number), phase: 0.0, grain: 0.0 }
        };
        Self { parts: parts.into_iter().zip(0..).map(activate).collect(), rate_hz, blocks: 0 }
    }

    /// Adds to `out`, and returns whether there is more to come.
    pub fn add(&mut self, out: &mut Mono) -> bool {
        let rate_hz = self.rate_hz;
        let [from_s, to_s] = [0, 1].map(|ahead| (self.blocks + ahead) as f32 * BLOCK as f32 / rate_hz);
        self.blocks += 1;
        for ActivePart { part, band_noise, phase, grain } in &mut self.parts {
            let (from, to) = (part.envelope(from_s), part.envelope(to_s));
            if from + to == 0.0 {
                continue;
            }
            let samples = out.iter_mut().zip(ramp(from, to));
            match part.timbre {
                Timbre::Tone { glide } => {
                    let step = (part.hz * (glide * (from_s - part.at_s)).exp2() / rate_hz).min(0.45);
                    for (out, level) in samples {
                        *phase = (*phase + step).fract();
                        *out += level * (TAU * *phase).sin();
                    }
                }
                Timbre::Band { .. } => {
                    for (out, level) in samples {
                        *out += level * band_noise.sample();
                    }
                }
                Timbre::Grit { per_s } => {
                    for (out, level) in samples {
                        let is_struck = band_noise.white().abs() < per_s / rate_hz;
                        *grain *= 1.0 - 1.0 / (Self::GRAIN_S * rate_hz);
                        *grain = grain.max(if is_struck { 2.0 * band_noise.white().powi(2) } else { 0.05 });
                        *out += level * *grain * band_noise.sample();
                    }
                }
            }
        }
        self.parts.iter().any(|ActivePart { part, .. }| to_s < part.at_s + part.rise_s + part.fall_s)
    }
}
