//! Animation of the sidekick. As with people, `advance` moves a little state on, and `pose` makes bones of it.

mod gait;
pub mod pose;
mod posture;
pub mod rig;

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use super::math::{DEG, Spring, decay, ease};
use super::{MAX_FRAME_S, MAX_SUBSTEP_S};
use base::space::{Placement, heading};
use gait::Gait;
use pose::Pose;
use posture::DogPosture;
pub use posture::Emotion;
pub use posture::{BARKS, CallPattern, GROWLS, PANTS, WHIMPERS};
pub use rig::DogRig;

const SITS_AFTER_S: f32 = 2.5;
/// To sit down, and to get up.
const SITTING_S: [f32; 2] = [0.7, 0.25];
pub const WIDEST_LOOK_RAD: f32 = 95.0 * DEG;
const BLINKS_EVERY_S: f32 = 4.3;

/// Where the simulation has put the dog, and what it has to show.
#[derive(Clone, Copy, Debug, Default)]
pub struct DogMotion {
    pub place: Placement,
    pub velocity: Vec2,
    /// A point in the world, or `None` to look ahead.
    pub look_at: Option<Vec3>,
    /// With the time since it began.
    pub feeling: Option<(Emotion, f32)>,
}

/// The dog's animation state.
pub struct Dog {
    pub gait: Gait,
    posture: DogPosture,
    feeling: Option<(Emotion, f32)>,
    /// The head's yaw and pitch.
    look: [Spring; 2],
    wag_rad: f32,
    idle_s: f32,
    /// From 0, standing, to 1.
    seated: f32,
    time_s: f32,
}

impl Dog {
    pub fn new(rig: &DogRig, place: Placement) -> Self {
        let gait = Gait::new(rig, place);
        let posture = DogPosture::at_ease(0.0);
        let look = Default::default();
        Self { gait, posture, feeling: None, look, wag_rad: 0.0, idle_s: 0.0, seated: 0.0, time_s: 1.0 }
    }

    pub fn advance(&mut self, rig: &DogRig, motion: &DogMotion, dt_s: f32) {
        let from = self.gait.place;
        let dt_s = dt_s.min(MAX_FRAME_S);
        if from.position.distance(motion.place.position) > 0.3 + 4.0 * dt_s {
            *self = Self::new(rig, motion.place);
            return;
        }
        self.feeling = motion.feeling;
        let steps = (dt_s / MAX_SUBSTEP_S).ceil() as u32;
        for step in 1..=steps {
            let place = from.lerp(&motion.place, step as f32 / steps as f32);
            self.step(rig, &DogMotion { place, ..*motion }, dt_s / steps as f32);
        }
    }

    fn step(&mut self, rig: &DogRig, motion: &DogMotion, dt_s: f32) {
        self.time_s += dt_s;
        let is_idle = motion.velocity.length() < 0.05 && self.gait.turn_rps.abs() < 0.3 && motion.feeling.is_none();
        self.idle_s = if is_idle { self.idle_s + dt_s } else { 0.0 };
        let sits = self.idle_s > SITS_AFTER_S;
        self.seated = (self.seated + if sits { dt_s / SITTING_S[0] } else { -dt_s / SITTING_S[1] }).clamp(0.0, 1.0);
        self.gait.advance(rig, motion.place, motion.velocity, self.seated > if sits { 0.3 } else { 0.7 }, dt_s);

        let at_ease = DogPosture::at_ease(ease(0.1, 1.4, self.gait.speed_mps));
        let wanted = motion.feeling.map_or(at_ease, |(emotion, _)| at_ease.showing(emotion));
        self.posture = self.posture.lerp(&wanted, decay(dt_s, 0.16));
        self.wag_rad = (self.wag_rad + TAU * self.posture.wags_hz * dt_s) % TAU;

        let head = rig.bind[rig::HEAD];
        let wanted_rad = motion.look_at.map_or([0.15 * self.gait.turn_rps, 0.0], |point| {
            let level = motion.place.inverse().point(point.xz()) - head.xz();
            // Of what is right behind it, it would otherwise look over one shoulder and the other in turn.
            let is_far_round = heading(level).abs() > 0.85 * PI && self.look[0].value.abs() > 0.5;
            let yaw_rad = if is_far_round { PI.copysign(self.look[0].value) } else { heading(level) };
            [
                yaw_rad.clamp(-WIDEST_LOOK_RAD, WIDEST_LOOK_RAD),
                (head.y - point.y).atan2(level.length()).clamp(-0.8, 0.6),
            ]
        });
        for (look, wanted_rad) in self.look.iter_mut().zip(wanted_rad) {
            look.follow(wanted_rad, 0.2, dt_s);
        }
    }

    fn sitting(&self) -> f32 {
        ease(0.0, 1.0, self.seated)
    }

    /// From 0, open, to 1.
    fn blink(&self) -> f32 {
        (1.0 - (self.time_s % BLINKS_EVERY_S / 0.1 - 1.0).abs()).max(0.0)
    }

    /// Appends a matrix for each bone.
    pub fn write_skinning(&self, rig: &DogRig, out: &mut Vec<Mat4>) {
        let to_world = self.gait.place.matrix();
        out.extend(Pose::solve(rig, self).skinning().map(|matrix| to_world * matrix));
    }

    pub fn place(&self) -> Placement {
        self.gait.place
    }

    pub fn mouth(&self, rig: &DogRig) -> Vec3 {
        self.gait.place.matrix().transform_point3(Pose::solve(rig, self).at[rig::LIP])
    }
}
