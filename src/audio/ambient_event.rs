//! What happens now and then, out of sight: a bird, a dropped tool, a far car.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::one_shot::{Part, Timbre};

const STEADY: Timbre = Timbre::Tone { glide: 0.0 };

#[derive(Clone, Copy)]
pub enum AmbientEvent {
    Bird,
    /// Mugs that meet.
    Clink,
    /// Steel on steel.
    Clank,
    /// Compressed air let out.
    Valve,
    /// A door, or a ball.
    Bump,
    FarCar,
    FarHorn,
}

impl AmbientEvent {
    /// Its parts, with levels as they are to be heard.
    pub fn parts(self, rng: &mut ChaCha8Rng) -> Vec<Part> {
        let pitch = rng.random_range(0.8..1.25);
        let louder_db = rng.random_range(-5.0..2.0);
        let struck = |hz: f32, level_db: f32, fall_s: f32, ratios: &[f32]| {
            let mode = |(index, ratio): (usize, &f32)| {
                Part::new(STEADY, hz * ratio, level_db - 3.0 * index as f32, [0.0, 0.003, fall_s / ratio.sqrt()])
            };
            ratios.iter().enumerate().map(mode).collect()
        };
        let parts: Vec<Part> = match self {
            Self::Bird => song(rng),
            Self::Clink => struck(2100.0, -39.0, 0.35, &[1.0, 1.52, 2.37]),
            Self::Clank => struck(340.0, -35.0, 0.7, &[1.0, 2.76, 3.9, 5.4, 8.93]),
            Self::Valve => vec![Part::new(Timbre::Band { q: 0.9 }, 3400.0, -42.0, [0.0, 0.05, 1.6])],
            Self::Bump => vec![
                Part::new(Timbre::Tone { glide: -1.5 }, 95.0, -37.0, [0.0, 0.006, 0.3]),
                Part::new(Timbre::Band { q: 1.5 }, 380.0, -44.0, [0.0, 0.004, 0.15]),
            ],
            Self::FarCar => vec![
                Part::new(Timbre::Band { q: 0.7 }, 650.0, -42.0, [0.0, 3.0, 12.0]),
                Part::new(Timbre::Band { q: 1.5 }, 110.0, -41.0, [0.3, 3.0, 12.0]),
            ],
            Self::FarHorn => [410.0, 510.0, 820.0, 1020.0, 1530.0]
                .map(|hz| Part::new(STEADY, hz, -44.0 - hz / 200.0, [0.0, 0.08, 1.1]))
                .into(),
        };
        parts
            .into_iter()
            .map(|part| Part { hz: part.hz * pitch, level_db: part.level_db + louder_db, ..part })
            .collect()
    }
}

/// Two notes in turn, a few times over.
fn song(rng: &mut ChaCha8Rng) -> Vec<Part> {
    let notes = [(); 2].map(|()| (rng.random_range(2800.0..4600.0), rng.random_range(-5.0..4.0)));
    let count = rng.random_range(2..8);
    let gap_s = rng.random_range(0.1..0.22);
    let chirp = |index: usize| {
        let (hz, glide) = notes[index % 2];
        let at_s = gap_s * (index as f32 + rng.random_range(0.0..0.15));
        Part::new(Timbre::Tone { glide }, hz, rng.random_range(-40.0..-35.0), [at_s, 0.025, 0.14])
    };
    (0..count).map(chirp).collect()
}
