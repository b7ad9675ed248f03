//! A room's reverberation, as Jot's network of delays that feed each other.

use std::f32::consts::TAU;

use super::filter::{approach, flush};
use super::{Mono, Stereo};
use scene::Ambience;

/// No two share a factor, so that their echoes do not pile up.
const DELAYS_MS: [f32; 8] = [23.3, 28.1, 33.7, 39.7, 46.3, 53.9, 61.3, 71.9];
const DIFFUSERS_MS: [f32; 3] = [4.7, 7.9, 12.7];
const DIFFUSION: f32 = 0.6;
/// Walls and air take away what lies above this sooner.
const DULL_HZ: f32 = 5000.0;

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(delay_ms: f32, rate_hz: f32) -> Self {
        Self { samples: vec![0.0; (delay_ms * 1e-3 * rate_hz).max(1.0) as usize], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = flush(sample);
        self.at = (self.at + 1) % self.samples.len();
    }
}

pub struct Reverb {
    diffusers: [Delay; 3],
    delays: [Delay; 8],
    lows: [f32; 8],
    feedback: [f32; 8],
    dullness: f32,
    level: f32,
}

/// The seconds in which a sound dies by 60 dB, and the distance at which the echo is about as loud as its source.
fn acoustics(ambience: Ambience) -> Option<(f32, f32)> {
    match ambience {
        Ambience::Room => Some((0.45, 4.5)),
        Ambience::Hall => Some((1.5, 6.0)),
        Ambience::Factory => Some((1.3, 6.5)),
        Ambience::Gym => Some((1.0, 6.0)),
        Ambience::None | Ambience::Quiet | Ambience::Garden | Ambience::Street | Ambience::City => None,
    }
}

impl Reverb {
    pub fn new(rate_hz: f32) -> Self {
        Self {
            diffusers: DIFFUSERS_MS.map(|delay_ms| Delay::new(delay_ms, rate_hz)),
            delays: DELAYS_MS.map(|delay_ms| Delay::new(delay_ms, rate_hz)),
            lows: [0.0; 8],
            feedback: [0.0; 8],
            dullness: approach((TAU * DULL_HZ).recip(), rate_hz),
            level: 0.0,
        }
    }

    /// Forgets every echo, and takes on the place's acoustics.
    pub fn enter(&mut self, ambience: Ambience) {
        for delay in self.delays.iter_mut().chain(&mut self.diffusers) {
            delay.samples.fill(0.0);
        }
        self.lows = [0.0; 8];
        self.level = 0.0;
        if let Some((decay_s, critical_m)) = acoustics(ambience) {
            self.feedback = DELAYS_MS.map(|delay_ms| 10f32.powf(-3e-3 * delay_ms / decay_s));
            // The longer the decay, the more passes add up.
            let kept = self.feedback.iter().map(|gain| gain * gain).sum::<f32>() / 8.0;
            self.level = 0.5 * (1.0 - kept).sqrt() / critical_m;
        }
    }

    pub fn add(&mut self, sound: &Mono, out: &mut Stereo) {
        if self.level == 0.0 {
            return;
        }
        for (index, &sample) in sound.iter().enumerate() {
            let input = self.diffusers.iter_mut().fold(sample, |input, diffuser| {
                let delayed = diffuser.oldest();
                let fed = input + DIFFUSION * diffuser.oldest();
                diffuser.push(fed);
                delayed - DIFFUSION * fed
            });
            let mut sum = 0.0;
            for (line, (low, delay)) in self.lows.iter_mut().zip(&self.delays).enumerate() {
                *low = flush(*low + (delay.oldest() - *low) * self.dullness);
                sum += *low * self.feedback[line];
                out[line % 2][index] += *low * if line & 2 == 0 { self.level } else { -self.level };
            }
            // Householder's reflection mixes the lines and keeps their energy.
            for (line, delay) in self.delays.iter_mut().enumerate() {
                delay.push(input + self.lows[line] * self.feedback[line] - 0.25 * sum);
            }
        }
    }
}
