//! A foot coming down: the heel, and a moment later the sole.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::one_shot::{Part, Timbre};
use scene::Ambience;

const THUD: Timbre = Timbre::Tone { glide: -4.0 };
const KNOCK: Timbre = Timbre::Band { q: 2.0 };
const SCUFF: Timbre = Timbre::Band { q: 0.7 };

const CARPET: &[Part] = &[
    Part::new(THUD, 85.0, -28.0, [0.0, 0.008, 0.12]),
    Part::new(SCUFF, 260.0, -35.0, [0.0, 0.008, 0.12]),
    Part::new(SCUFF, 900.0, -47.0, [0.07, 0.02, 0.14]),
];
const STONE: &[Part] = &[
    Part::new(THUD, 130.0, -26.0, [0.0, 0.003, 0.07]),
    Part::new(KNOCK, 950.0, -25.0, [0.0, 0.002, 0.07]),
    Part::new(SCUFF, 2600.0, -30.0, [0.0, 0.002, 0.04]),
    Part::new(KNOCK, 1400.0, -34.0, [0.08, 0.004, 0.07]),
];
const CONCRETE: &[Part] = &[
    Part::new(THUD, 105.0, -24.0, [0.0, 0.004, 0.09]),
    Part::new(KNOCK, 560.0, -26.0, [0.0, 0.003, 0.08]),
    Part::new(SCUFF, 1900.0, -33.0, [0.0, 0.003, 0.06]),
    Part::new(SCUFF, 1500.0, -37.0, [0.07, 0.012, 0.13]),
];
const WOOD: &[Part] = &[
    Part::new(Timbre::Tone { glide: -0.5 }, 115.0, -23.0, [0.0, 0.005, 0.2]),
    Part::new(Timbre::Band { q: 4.0 }, 330.0, -27.0, [0.0, 0.004, 0.14]),
    Part::new(SCUFF, 1200.0, -37.0, [0.0, 0.003, 0.05]),
    Part::new(KNOCK, 480.0, -35.0, [0.08, 0.006, 0.1]),
];
const GRAVEL: &[Part] = &[
    Part::new(THUD, 90.0, -30.0, [0.0, 0.008, 0.1]),
    Part::new(Timbre::Grit { per_s: 700.0 }, 2000.0, -27.0, [0.0, 0.02, 0.35]),
    Part::new(Timbre::Grit { per_s: 450.0 }, 3300.0, -31.0, [0.08, 0.05, 0.4]),
];

fn floor(ambience: Ambience) -> &'static [Part] {
    match ambience {
        Ambience::None => &[],
        Ambience::Room => CARPET,
        Ambience::Hall => STONE,
        Ambience::Gym => WOOD,
        Ambience::Garden => GRAVEL,
        Ambience::Quiet | Ambience::Factory | Ambience::Street | Ambience::City => CONCRETE,
    }
}

/// No two are alike, and a shuffle is softer than a stride.
pub fn footstep(ambience: Ambience, speed_mps: f32, rng: &mut ChaCha8Rng) -> Vec<Part> {
    let force_db = 9.0 * (speed_mps.clamp(0.0, 1.6) - 1.2) + rng.random_range(-2.0..2.0);
    let vary = |part: &Part| Part {
        hz: part.hz * rng.random_range(0.86..1.16),
        level_db: part.level_db + force_db + rng.random_range(-1.5..1.5),
        at_s: part.at_s * rng.random_range(0.8..1.25),
        ..*part
    };
    floor(ambience).iter().map(vary).collect()
}
