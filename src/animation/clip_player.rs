//! Plays captured standing and walking on the upper body, in time with the steps.
//!
//! The legs and the pelvis stay with the gait, which alone keeps feet planted at any speed and turn.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;

use super::bone::Side;
use super::clip::{Clip, ClipFrame};
use super::gait::Gait;
use super::math::{Spring, ease};
use super::random::hash_to_unit;
use super::trajectory::Trajectory;
use base::space::direction;

const STRIDE_LAG_S: f32 = 0.11;
/// A walker passes the clips' speeds in a moment, too quickly for the arms to change their style.
const PACE_LAG_S: f32 = 0.8;

/// One person's clips. What is missing is made procedurally.
#[derive(Default)]
pub struct Clips {
    pub idle: Option<Clip>,
    /// Each with its speed, the slowest first.
    pub walks: Vec<(Clip, f32)>,
    pub wave: Option<Clip>,
    pub listen: Option<Clip>,
    pub talks: Vec<Clip>,
}

#[derive(Default)]
pub struct ClipPlayer {
    pub clips: Arc<Clips>,
    idle_s: f32,
    /// A point that goes round once in two steps, and sinks to the middle when they stop. Its angle
    /// and length never jump, whichever foot starts a walk.
    stride: [Spring; 2],
    /// An index into the walks, with a fraction.
    pace: Spring,
}

impl ClipPlayer {
    pub fn new(clips: Arc<Clips>, seed: u64) -> ClipPlayer {
        ClipPlayer { clips, idle_s: 60.0 * hash_to_unit(seed, 0), ..ClipPlayer::default() }
    }

    pub fn advance(&mut self, size: f32, gait: &Gait, trajectory: &Trajectory, dt_s: f32) {
        self.idle_s = (self.idle_s + dt_s) % self.clips.idle.as_ref().map_or(1.0, Clip::length_s);
        let speed_mps = gait.rhythm.speed_mps.value / size.sqrt();
        let passed = self.clips.walks.windows(2).map(|pair| ease(pair[0].1, pair[1].1 + 1e-3, speed_mps));
        self.pace.follow(passed.sum(), PACE_LAG_S, dt_s);
        let wanted = gait.steps.step.map_or(Vec2::ZERO, |step| {
            let steps = f32::from(step.side == Side::Left) + step.phase + STRIDE_LAG_S / step.duration_s;
            Vec2::from_angle(0.5 * TAU * steps) * ease(-0.1, 1.0, trajectory.velocity.dot(direction(gait.facing_rad)))
        });
        for (axis, wanted) in self.stride.iter_mut().zip(wanted.to_array()) {
            axis.follow(wanted, STRIDE_LAG_S, dt_s);
        }
    }

    pub fn idle(&self) -> Option<ClipFrame> {
        Some(self.clips.idle.as_ref()?.sample(self.idle_s))
    }

    /// With its weight.
    pub fn walk(&self) -> Option<(ClipFrame, f32)> {
        let walks = &self.clips.walks;
        let stride = Vec2::from(self.stride.map(|axis| axis.value));
        let weight = ease(0.02, 0.85, stride.length());
        if weight == 0.0 {
            return None;
        }
        let last = walks.len().checked_sub(1)?;
        let pace = self.pace.value.max(0.0);
        let [slower, faster] = [0, 1].map(|on| {
            let (clip, _) = &walks[last.min(pace as usize + on)];
            clip.sample(stride.to_angle() / TAU * clip.length_s())
        });
        Some((slower.lerp(&faster, ease(0.0, 1.0, pace.fract())), weight))
    }
}
