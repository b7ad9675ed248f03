//! The sound of a place itself: bands of noise that drift, hums, and incidents. All is made as it plays, so
//! nothing loops.

use std::f32::consts::TAU;

use glam::Vec3;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::filter::{Drift, Hiss, chance, ramp};
use super::incident::Incident;
use super::shot::Part;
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

/// Layers, and incidents with the mean seconds between them.
type Recipe = (&'static [Layer], &'static [(Incident, f32)]);

const ROOM: Recipe = (&[noise(130.0, 0.5, -53.0, 1.0, 0.2), noise(700.0, 0.4, -63.0, 1.0, 0.15)], &[]);
const HALL: Recipe = (
    &[noise(95.0, 0.6, -50.0, 1.5, 0.15), noise(420.0, 0.5, -56.0, 2.0, 0.2), noise(1800.0, 0.5, -68.0, 2.0, 0.1)],
    &[(Incident::Bump, 30.0)],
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
    &[(Incident::Clank, 7.0), (Incident::Valve, 13.0)],
);
const GYM: Recipe = (
    &[noise(120.0, 0.6, -49.0, 1.0, 0.2), noise(850.0, 0.4, -56.0, 1.5, 0.25), hum(100.0, -59.0)],
    &[(Incident::Bump, 12.0), (Incident::Clank, 25.0)],
);
/// Wind and leaves; the bands that turn at the pace of syllables are far talk.
const GARDEN: Recipe = (
    &[
        noise(170.0, 0.5, -51.0, 4.0, 0.2),
        noise(3800.0, 0.5, -56.0, 7.0, 0.3),
        noise(480.0, 2.0, -51.0, 5.0, 6.0),
        noise(1250.0, 2.0, -57.0, 6.0, 7.0),
    ],
    &[(Incident::Bird, 3.5), (Incident::Clink, 9.0)],
);
const STREET: Recipe = (
    &[noise(80.0, 0.6, -45.0, 3.0, 0.15), noise(600.0, 0.45, -50.0, 4.0, 0.15), noise(2800.0, 0.5, -62.0, 4.0, 0.25)],
    &[(Incident::FarCar, 11.0), (Incident::Bird, 12.0)],
);
const CITY: Recipe = (
    &[
        noise(70.0, 0.6, -40.0, 2.5, 0.2),
        noise(520.0, 0.4, -45.0, 3.0, 0.2),
        noise(2500.0, 0.5, -56.0, 2.0, 0.3),
        noise(450.0, 2.0, -47.0, 4.0, 7.0),
        noise(1300.0, 2.0, -52.0, 5.0, 8.0),
    ],
    &[(Incident::FarCar, 7.0), (Incident::FarHorn, 25.0)],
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
struct Strand {
    layer: Layer,
    ear: usize,
    hiss: Hiss,
    phase: f32,
    drift: Drift,
    rng: ChaCha8Rng,
    gain: f32,
}

pub struct Background {
    strands: Vec<Strand>,
    /// Each with the mean seconds between two, and those until the next.
    incidents: Vec<(Incident, f32, f32)>,
    rate_hz: f32,
    rng: ChaCha8Rng,
}

impl Background {
    /// How far off incidents are.
    pub const DISTANCE_M: f32 = 12.0;

    pub fn new(ambience: Ambience, seed: u64, rate_hz: f32) -> Self {
        let ((layers, incidents), mut rng) = (recipe(ambience), chance(seed));
        let strand = |(layer, ear): (Layer, usize)| {
            let hiss = Hiss::new(layer.hz, layer.q.unwrap_or(1.0), rate_hz, rng.random());
            Strand { layer, ear, hiss, phase: 0.0, drift: Drift::default(), rng: chance(rng.random()), gain: 0.0 }
        };
        let strands = layers.iter().flat_map(|&layer| [(layer, 0), (layer, 1)]).map(strand).collect();
        let plan = |&(incident, every_s): &(Incident, f32)| (incident, every_s, every_s * rng.random_range(0.2..1.0));
        let incidents = incidents.iter().map(plan).collect();
        Self { strands, incidents, rate_hz, rng }
    }

    pub fn add(&mut self, out: &mut Stereo) {
        for Strand { layer, ear, hiss, phase, drift, rng, gain: before } in &mut self.strands {
            let drift_db = layer.drift_db * drift.advance(layer.turns_per_s, self.rate_hz, rng);
            let after = gain(layer.level_db + drift_db);
            for (out, level) in out[*ear].iter_mut().zip(ramp(*before, after)) {
                *phase = (*phase + layer.hz / self.rate_hz).fract();
                *out += level * if layer.q.is_some() { hiss.sample() } else { (TAU * *phase).sin() };
            }
            *before = after;
        }
    }

    /// What begins in this block, if anything, and the way from the listener to it.
    pub fn incident(&mut self) -> Option<(Vec<Part>, Vec3)> {
        self.incidents.iter_mut().for_each(|(_, _, wait_s)| *wait_s -= BLOCK as f32 / self.rate_hz);
        let (incident, every_s, wait_s) = self.incidents.iter_mut().find(|(_, _, wait_s)| *wait_s <= 0.0)?;
        *wait_s += *every_s * self.rng.random_range(0.2..1.8);
        let rise = if matches!(incident, Incident::Bird) { 0.5 } else { 0.0 };
        let way = at_height(direction(self.rng.random_range(0.0..TAU)), rise).normalize();
        Some((incident.parts(&mut self.rng), way))
    }
}
