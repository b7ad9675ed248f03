//! People slow down where it is crowded ahead. ORCA alone lets a dense crowd march on in step.
//!
//! The numbers here are calibrated to the corridors and the gap that `bench walking` prints.

use glam::Vec2;

use crate::avoidance::Disc;

/// A crowd changes slowly.
pub const JUDGE_EVERY_TICKS: u64 = 9;
/// A walker heeds an ellipse that begins at its own feet. These are half its length and half its width.
pub const REACH_M: f32 = 1.9;
const ASIDE_M: f32 = 1.0;
/// Of the ellipse, in which people count the less the nearer they are to its edge.
const AREA_M2: f32 = 2.0 / 3.0 * std::f32::consts::PI * REACH_M * ASIDE_M;
/// The speed with a square metre for each person, and the power of the density by which it falls.
const ROOMY_MPS: f32 = 1.14;
const FALL: f32 = 1.5;
const SHUFFLING_MPS: f32 = 0.24;
/// How much of the speed at which those ahead draw away a walker takes up.
const KEEPING_UP: f32 = 0.8;

/// What lies ahead of one walker.
#[derive(Clone, Copy, Default)]
pub struct CrowdAhead {
    pub people_per_m2: f32,
    /// Their mean speed along the walker's way.
    onward_mps: f32,
}

impl CrowdAhead {
    /// `others` are at least those within [`REACH_M`] of `middle`, which lies that far `along` from the walker.
    pub fn of(middle: Vec2, along: Vec2, others: impl Iterator<Item = Disc>) -> Self {
        // Whole numbers add up alike in any order, and the order depends on people who are far away.
        const STEPS: f32 = 65536.0;
        let (people, onward) = others.fold((0, 0), |(people, onward), other| {
            let offset = other.position - middle;
            let off_middle = Vec2::new(offset.dot(along) / REACH_M, offset.perp_dot(along) / ASIDE_M);
            let weight = STEPS * (1.0 - off_middle.length_squared().powi(2)).max(0.0);
            (people + weight as i64, onward + (weight * other.velocity.dot(along)) as i64)
        });
        Self { people_per_m2: people as f32 / STEPS / AREA_M2, onward_mps: onward as f32 / people.max(1) as f32 }
    }

    /// Where those ahead draw away, people follow more closely. So a short gap passes more than a corridor as wide.
    pub fn fastest_mps(&self) -> f32 {
        let steady_mps = (ROOMY_MPS / self.people_per_m2.max(1e-3).powf(FALL)).max(SHUFFLING_MPS);
        steady_mps + KEEPING_UP * (self.onward_mps - steady_mps).max(0.0)
    }
}
