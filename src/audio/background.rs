//! The sound of a place itself: bands of noise that drift, hums, and ambient events. All is made as it plays, so
//! nothing loops.

use std::f32::consts::TAU;

use glam::Vec3;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::ambient_event::AmbientEvent;
use super::filter::{BandNoise, Drift, ramp, seeded_rng};
use super::one_shot::Part;
use super::{BLOCK, Stereo};
use assets::voice::gain;
use base::space::{at_height, direction};
use scene::Ambience;

#[derive(Clone, Copy)]
struct Layer {
    hz: f32,
    /// The narrowness of a band of noise, or none for a hum.
    q: Option<f32>,
    level_db: f32,
    /// How far its level drifts either way, and how often it turns.
    drift_db: f32,
    turns_per_s: f32,
}

const fn noise(hz: f32, q: f32, level_db: f32, drift_db: f32, turns_per_s: f32) -> Layer {
    Layer { hz, q: Some(q), level_db, drift_db, turns_per_s }
}

const fn hum(hz: f32, level_db: f32) -> Layer {
    Layer { hz, q: None, level_db, drift_db: 2.0, turns_per_s: 0.3 }
}

/// Layers, and events with the mean seconds between them.
type Recipe = (&'static [Layer], &'static [(AmbientEvent, f32)]);

const ROOM: Recipe = (&[noise(130.0, 0.5, -53.0, 1.0, 0.2), noise(700.0, 0.4, -63.0, 1.0, 0.15)], &[]);
const HALL: Recipe = (
    &[noise(95.0, 0.6, -50.0, 1.5, 0.15), noise(420.0, 0.5, -56.0, 2.0, 0.2), noise(1800.0, 0.5, -68.0, 2.0, 0.1)],
    &[(AmbientEvent::Bump, 30.0)],
);
const FACTORY: Recipe = (
    &[
        noise(85.0, 0.8, -43.0, 1.5, 0.4),
        noise(380.0, 0.6, -48.0, 2.5, 3.0),
        noise(2400.0, 0.5, -57.0, 2.0, 0.3),
        noise(1170.0, 25.0, -58.0, 4.0, 0.2),
        hum(100.0, -45.0),
        hum(148.0, -50.0),
        hum(300.0, -55.0),
    ],
    &[(AmbientEvent::Clank, 7.0), (AmbientEvent::Valve, 13.0)],
);
const GYM: Recipe = (
    &[noise(120.0, 0.6, -49.0, 1.0, 0.2), noise(850.0, 0.4, -56.0, 1.5, 0.25), hum(100.0, -59.0)],
    &[(AmbientEvent::Bump, 12.0), (AmbientEvent::Clank, 25.0)],
);
/// Wind and leaves; the bands that turn at the pace of syllables are far talk.
const GARDEN: Recipe = (
    &[
        noise(170.0, 0.5, -51.0, 4.0, 0.2),
        noise(3800.0, 0.5, -56.0, 7.0, 0.3),
        noise(480.0, 2.0, -51.0, 5.0, 6.0),
        noise(1250.0, 2.0, -57.0, 6.0, 7.0),
    ],
    &[(AmbientEvent::Bird, 3.5), (AmbientEvent::Clink, 9.0)],
);
const STREET: Recipe = (
    &[noise(80.0, 0.6, -45.0, 3.0, 0.15), noise(600.0, 0.45, -50.0, 4.0, 0.15), noise(2800.0, 0.5, -62.0, 4.0, 0.25)],
    &[(AmbientEvent::FarCar, 11.0), (AmbientEvent::Bird, 12.0)],
);
const CITY: Recipe = (
    &[
        noise(70.0, 0.6, -40.0, 2.5, 0.2),
        noise(520.0, 0.4, -45.0, 3.0, 0.2),
        noise(2500.0, 0.5, -56.0, 2.0, 0.3),
        noise(450.0, 2.0, -47.0, 4.0, 7.0),
        noise(1300.0, 2.0, -52.0, 5.0, 8.0),
    ],
    &[(AmbientEvent::FarCar, 7.0), (AmbientEvent::FarHorn, 25.0)],
);

fn recipe(ambience: Ambience) -> Recipe {
    match ambience {
        Ambience::None | Ambience::Quiet => (&[], &[]),
        Ambience::Room => ROOM,
        Ambience::Hall => HALL,
        Ambience::Factory => FACTORY,
        Ambience::Gym => GYM,
        Ambience::Garden => GARDEN,
        Ambience::Street => STREET,
        Ambience::City => CITY,
    }
}

/// A layer in one ear. The ears' noises are unrelated, so that it seems to come from all round.
struct LayerChannel {
    layer: Layer,
    ear: usize,
    band_noise: BandNoise,
    phase: f32,
    drift: Drift,
    rng: ChaCha8Rng,
    gain: f32,
}

struct EventTimer {
    event: AmbientEvent,
    /// The mean time between two.
    every_s: f32,
    /// Until the next.
    wait_s: f32,
}

pub struct Background {
    channels: Vec<LayerChannel>,
    events: Vec<EventTimer>,
    rate_hz: f32,
    rng: ChaCha8Rng,
}

impl Background {
    /// How far off ambient events are.
    pub const DISTANCE_M: f32 = 12.0;

    pub fn new(ambience: Ambience, seed: u64, rate_hz: f32) -> Self {
        let (layers, events) = recipe(ambience);
        let mut rng = seeded_rng(seed);
        let channel = |(layer, ear): (Layer, usize)| {
            let band_noise = BandNoise::new(layer.hz, layer.q.unwrap_or(1.0), rate_hz, rng.random());
            LayerChannel {
                layer,
                ear,
                band_noise,
                phase: 0.0,
                drift: Drift::default(),
                rng: seeded_rng(rng.random()),
                gain: 0.0,
            }
        };
        let channels = layers.iter().flat_map(|&layer| [(layer, 0), (layer, 1)]).map(channel).collect();
        let plan = |&(event, every_s): &(AmbientEvent, f32)| EventTimer {
            event,
            every_s,
            wait_s: every_s * rng.random_range(0.2..1.0),
        };
        let events = events.iter().map(plan).collect();
        Self { channels, events, rate_hz, rng }
    }

    pub fn add(&mut self, out: &mut Stereo) {
        for LayerChannel { layer, ear, band_noise, phase, drift, rng, gain: before } in &mut self.channels {
            let drift_db = layer.drift_db * drift.advance(layer.turns_per_s, self.rate_hz, rng);
            let after = gain(layer.level_db + drift_db);
            for (out, level) in out[*ear].iter_mut().zip(ramp(*before, after)) {
                *phase = (*phase + layer.hz / self.rate_hz).fract();
                *out += level * if layer.q.is_some() { band_noise.sample() } else { (TAU * *phase).sin() };
            }
            *before = after;
        }
    }

    /// What begins in this block, if anything, and the way from the listener to it.
    pub fn next_event(&mut self) -> Option<(Vec<Part>, Vec3)> {
        for timer in &mut self.events {
            timer.wait_s -= BLOCK as f32 / self.rate_hz;
        }
        let EventTimer { event, every_s, wait_s } = self.events.iter_mut().find(|timer| timer.wait_s <= 0.0)?;
        *wait_s += *every_s * self.rng.random_range(0.2..1.8);
        let rise = if matches!(event, AmbientEvent::Bird) { 0.5 } else { 0.0 };
        let way = at_height(direction(self.rng.random_range(0.0..TAU)), rise).normalize();
        Some((event.parts(&mut self.rng), way))
    }
}
