//! Listens to the mixer by measuring.

mod ambiences;
mod dog;
mod panning;
mod voices;

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec3;

use super::mixer::Mixer;
use super::{BLOCK, Emitter, SoundSource, Soundscape};
use assets::voice::Waveform;
use base::space::Pose;

const RATES_HZ: [u32; 2] = [44_100, 48_000];

/// Both ears' samples, with a new soundscape about 90 times a second.
fn listen(rate_hz: u32, for_s: f32, mut at: impl FnMut(f32) -> Soundscape) -> [Vec<f32>; 2] {
    let mut mixer = Mixer::new(rate_hz);
    let mut ears = [Vec::new(), Vec::new()];
    for block in 0..(for_s * rate_hz as f32) as usize / BLOCK {
        if block % 4 == 0 {
            mixer.set_soundscape(at((block * BLOCK) as f32 / rate_hz as f32));
        }
        for (ear, samples) in ears.iter_mut().zip(mixer.block()) {
            ear.extend(samples);
        }
    }
    ears
}

/// The listener faces +Z from the origin, so +X is on their left.
fn running() -> Soundscape {
    Soundscape { is_running: true, listener: Pose::facing(Vec3::ZERO, 0.0, 0.0), ..Soundscape::default() }
}

fn tone(hz: f32, for_s: f32, rate_hz: u32) -> Arc<Waveform> {
    let sample = |index| 0.1 * (TAU * (f64::from(hz) * f64::from(index) / f64::from(rate_hz)).fract() as f32).sin();
    Arc::new(Waveform { samples: (0..(for_s * rate_hz as f32) as u32).map(sample).collect(), rate_hz })
}

fn playing(recording: &Arc<Waveform>, at_s: f32, position: Vec3) -> Soundscape {
    let source = SoundSource::Recording { recording: recording.clone(), at_s, until_s: f32::MAX };
    Soundscape { emitters: vec![Emitter { id: 0, position, source }], ..running() }
}

fn between(samples: &[f32], rate_hz: u32, from_s: f32, to_s: f32) -> &[f32] {
    &samples[(from_s * rate_hz as f32) as usize..samples.len().min((to_s * rate_hz as f32) as usize)]
}

fn level_db(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The sharpest bend. A click bends far more than a low tone does.
fn sharpest(samples: &[f32]) -> f32 {
    samples.windows(3).fold(0.0, |most, three| (three[0] - 2.0 * three[1] + three[2]).abs().max(most))
}

/// The amplitude at one frequency, under Hann's window.
fn amplitude(samples: &[f32], hz: f32, rate_hz: u32) -> f32 {
    let term = |(index, sample): (usize, &f32)| {
        let window = 1.0 - (TAU * index as f32 / samples.len() as f32).cos();
        let turns = (f64::from(hz) * index as f64 / f64::from(rate_hz)).fract() as f32;
        glam::Vec2::from_angle(TAU * turns) * sample * window
    };
    2.0 * samples.iter().enumerate().map(term).sum::<glam::Vec2>().length() / samples.len() as f32
}

/// The correlation of `a` with `b` this many samples later.
fn correlation(a: &[f32], b: &[f32], lag: usize) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, &b[lag..]) / (dot(a, a) * dot(b, b)).sqrt()
}
