//! A vehicle: the beat of its engine, and the rush of its tyres.

use std::f32::consts::TAU;

use super::filter::{BandNoise, approach, ramp};
use super::{BLOCK, Mono};
use assets::voice::gain;

/// Of each harmonic of the firing rate. The higher ones carry it on speakers that have no bass.
const HARMONICS: [f32; 6] = [0.7, 0.8, 0.55, 0.4, 0.22, 0.15];
const TOWN_MPS: f32 = 12.0;
const LAG_S: f32 = 0.2;

pub struct Engine {
    rate_hz: f32,
    /// No two idle alike, or a queue would throb.
    tuning: f32,
    /// As a share of a town's speed. None before it is first heard.
    pace: Option<f32>,
    /// Of the beat and of the tyres.
    gains: [f32; 2],
    phase: f32,
    rattle: BandNoise,
    tyres: BandNoise,
}

impl Engine {
    pub fn new(rate_hz: f32, seed: u64) -> Self {
        let rattle = BandNoise::new(420.0, 0.7, rate_hz, seed);
        let mut tyres = BandNoise::new(850.0, 0.55, rate_hz, !seed);
        Self { rate_hz, tuning: 1.0 + 0.12 * tyres.white(), pace: None, gains: [0.0; 2], phase: 0.0, rattle, tyres }
    }

    pub fn add(&mut self, speed_mps: f32, is_heavy: bool, out: &mut Mono) {
        let wanted = (speed_mps / TOWN_MPS).clamp(0.0, 2.5);
        let pace = self.pace.get_or_insert(wanted);
        *pace += (wanted - *pace) * approach(LAG_S, self.rate_hz / BLOCK as f32);
        // Gears keep the engine's speed from rising as fast as the road's.
        let revving = pace.sqrt();
        let (idle_hz, louder_db) = if is_heavy { (24.0, 6.0) } else { (30.0, 0.0) };
        let step = idle_hz * self.tuning * (1.0 + 1.3 * revving) / self.rate_hz;
        let after = [gain(-28.0 + 9.0 * revving + louder_db), gain(-18.0 + 0.5 * louder_db) * pace.powf(1.5)];
        let before = std::mem::replace(&mut self.gains, after);
        for ((out, beat_gain), tyre_gain) in
            out.iter_mut().zip(ramp(before[0], after[0])).zip(ramp(before[1], after[1]))
        {
            self.phase = (self.phase + step).fract();
            let (sine, cosine) = (TAU * self.phase).sin_cos();
            // Each harmonic follows from the two below it.
            let mut beat = 0.0;
            let mut pair = [0.0, sine];
            for strength in HARMONICS {
                beat += strength * pair[1];
                pair = [pair[1], 2.0 * cosine * pair[1] - pair[0]];
            }
            *out += beat_gain * (beat + 0.2 * (1.0 + cosine) * self.rattle.sample()) + tyre_gain * self.tyres.sample();
        }
    }
}
