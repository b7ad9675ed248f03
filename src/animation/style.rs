//! What makes one person stand and walk differently from the next.

use std::f32::consts::TAU;

use rand::RngExt;

use super::math::DEG;
use super::random::{Stream, seeded_rng};

/// Pairs are left, then right.
pub struct PersonalStyle {
    /// From the midline to each ankle when standing, for an adult.
    pub stance_m: f32,
    /// How far the left foot stands ahead of the right.
    pub stagger_m: f32,
    pub toe_out_rad: [f32; 2],
    pub elbow_rad: [f32; 2],
    /// How far the back of each hand turns to the front.
    pub pronation_rad: [f32; 2],
    /// Factors near 1.
    pub arm_swing: [f32; 2],
    pub hip_sway: f32,
    pub step_length: f32,
    pub stoop_rad: f32,
    pub head_tilt_rad: f32,
    pub breath_rad_per_s: f32,
    pub breath_start_rad: f32,
}

impl PersonalStyle {
    pub fn new(seed: u64) -> PersonalStyle {
        let mut rng = seeded_rng(seed, Stream::Style);
        let mut pair = |low: f32, high: f32, asymmetry: f32| {
            let shared = rng.random_range(low..high);
            [(); 2].map(|()| shared + asymmetry * rng.random_range(-1.0..1.0))
        };
        PersonalStyle {
            toe_out_rad: pair(6.0 * DEG, 11.0 * DEG, 2.5 * DEG),
            elbow_rad: pair(13.0 * DEG, 21.0 * DEG, 3.0 * DEG),
            pronation_rad: pair(12.0 * DEG, 28.0 * DEG, 5.0 * DEG),
            arm_swing: pair(0.8, 1.15, 0.1),
            stance_m: rng.random_range(0.085..0.11),
            stagger_m: rng.random_range(-0.05..0.05),
            hip_sway: rng.random_range(0.8..1.15),
            step_length: rng.random_range(0.96..1.03),
            stoop_rad: rng.random_range(-0.5..2.5) * DEG,
            head_tilt_rad: rng.random_range(-1.5..1.5) * DEG,
            breath_rad_per_s: rng.random_range(12.0..17.0) * TAU / 60.0,
            breath_start_rad: rng.random_range(0.0..TAU),
        }
    }
}
