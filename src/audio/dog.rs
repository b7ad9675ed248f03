//! The dog's four sounds, made once from a buzz and a breath through the resonances of a muzzle.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use super::filter::{BandNoise, Filter};
use super::murmur::sawtooth;
use animation::dog::{BARKS, CallPattern, Emotion, GROWLS, PANTS, WHIMPERS};
use assets::voice::Waveform;
use assets::voice::gain;
use sim::sidekick::Reaction;

const RATE_HZ: u32 = 32_000;

/// The voice's parameters at one moment.
struct VoiceFrame {
    pitch_hz: f32,
    voice: f32,
    breath: f32,
    formants_hz: [f32; 2],
}

/// Up from 0 to 1 by `peak`, and back by `end`.
fn swell(through: f32, peak: f32, end: f32) -> f32 {
    let share = if through < peak { through / peak } else { ((end - through) / (end - peak)).max(0.0) };
    (PI / 2.0 * share).sin().powi(2)
}

fn bark(number: u32, through: f32) -> VoiceFrame {
    let level = swell(through - 0.08, 0.04, 0.42) * f32::from(through > 0.08);
    let open = swell(through, 0.18, 0.7);
    let pitch_hz = (270.0 + 230.0 * open) * [1.0, 1.06, 0.98, 1.08, 1.02][number as usize % 5];
    VoiceFrame {
        pitch_hz,
        voice: level,
        breath: 0.3 * level,
        formants_hz: [450.0 + 450.0 * open, 1150.0 + 550.0 * open],
    }
}

/// Out, and more softly in.
fn pant(_: u32, through: f32) -> VoiceFrame {
    let (breath, formants_hz) = if through < 0.55 {
        (swell(through, 0.12, 0.55), [1050.0, 1900.0])
    } else {
        (0.45 * swell(through - 0.55, 0.2, 0.45), [1400.0, 2600.0])
    };
    VoiceFrame { pitch_hz: 200.0, voice: 0.0, breath, formants_hz }
}

fn whimper(number: u32, through: f32) -> VoiceFrame {
    let quaver = 1.0 + 0.025 * (TAU * 7.0 * through).sin();
    let pitch_hz = (720.0 + 420.0 * swell(through, 0.2, 0.9)) * quaver * (1.0 - 0.07 * number as f32);
    let voice = swell(through, 0.15, 0.7);
    VoiceFrame { pitch_hz, voice, breath: 0.03 * voice, formants_hz: [pitch_hz, 2.0 * pitch_hz] }
}

/// Its roughness is a flutter of the whole voice, some 28 times a second.
fn growl(number: u32, through: f32) -> VoiceFrame {
    let level = swell(through, 0.3, 0.95).sqrt();
    let time_s = through * GROWLS.every_s;
    let flutter = 0.55 + 0.45 * (TAU * 28.0 * time_s + 1.5 * (TAU * 5.3 * time_s).sin()).sin();
    let pitch_hz = 82.0 + (22.0 + 12.0 * number as f32) * level + 9.0 * flutter;
    VoiceFrame {
        pitch_hz,
        voice: level * flutter,
        breath: 0.2 * level * flutter,
        formants_hz: [340.0 + 90.0 * level, 1050.0],
    }
}

fn synthesise(pattern: &CallPattern, frame_at: fn(u32, f32) -> VoiceFrame, peak_db: f32) -> Arc<Waveform> {
    let rate_hz = RATE_HZ as f32;
    let mut formants = [Filter::default(); 2];
    let mut air = BandNoise::new(1600.0, 0.5, rate_hz, 1);
    let mut phase = 0.0;
    let sample = |index: u32| {
        let Some((number, through)) = pattern.at(index as f32 / rate_hz) else { return 0.0 };
        let VoiceFrame { pitch_hz, voice, breath, formants_hz } = frame_at(number, through);
        let step = pitch_hz / rate_hz;
        let air = air.sample();
        phase = (phase + step * (1.0 + 0.8 * breath * air).max(0.1)).fract();
        for (formant, hz) in formants.iter_mut().zip(formants_hz) {
            formant.tune(hz, 3.5, rate_hz);
        }
        let source = voice * sawtooth(phase, step) + breath * air;
        formants[0].band(source) + 0.6 * formants[1].band(source) + 0.12 * source
    };
    let samples: Vec<_> = (0..(Reaction::LASTS_S * rate_hz) as u32).map(sample).collect();
    let scale = gain(peak_db) / samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    Arc::new(Waveform { samples: samples.into_iter().map(|sample| sample * scale).collect(), rate_hz: RATE_HZ })
}

/// From the start of a reaction. The first call makes all four.
pub fn dog_voice(emotion: Emotion) -> Arc<Waveform> {
    static VOICES: LazyLock<[Arc<Waveform>; 4]> = LazyLock::new(|| {
        [
            synthesise(&BARKS, bark, -6.0),
            synthesise(&PANTS, pant, -17.0),
            synthesise(&WHIMPERS, whimper, -19.0),
            synthesise(&GROWLS, growl, -9.0),
        ]
    });
    VOICES[emotion as usize].clone()
}
