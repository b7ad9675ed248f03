//! Animation of people: standing, walking, looking and acting, for any humanoid rig.
//!
//! [`Body::advance`] moves a little state on in time (`travel`, `gait`, `gaze`), and
//! [`Body::write_skinning`] turns that state into bones (`pose`, `leg`, `arm`) with no memory of its
//! own, laying the actions of the moment (`acting`) and any captured clips (`playback`) over it.
//! Rotations are relative to the bind pose in model space, so a file's joint axes never matter.
//!
//! Signs follow the axes: a positive yaw turns left, a positive pitch tips the front down, and a
//! positive roll raises the left side.

mod acting;
mod action;
mod arm;
mod audible;
mod avatar;
mod blink;
mod bone;
mod clip;
mod cue;
mod curve;
mod directing;
mod distant;
pub mod dog;
mod eye;
mod face;
mod foot;
mod gait;
mod gaze;
mod gesture;
mod hand;
mod leg;
mod manner;
mod meal;
mod plan;
mod playback;
mod pose;
mod rig;
mod seat;
mod skeleton;
mod speech;
mod steps;
mod travel;
mod turn;

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

pub use action::{Action, TimedAction};
pub use audible::Footfall;
pub use avatar::Avatar;
pub use bone::{Bone, Side, plain_name};
pub use clip::{CLIP_HZ, Take, clip_bones};
pub use cue::Cue;
pub use distant::folding;
pub use face::Expression;
pub use meal::{Held, MUG_HEIGHT_M, MUG_RADIUS_M, ROLL_REACH_M};
pub use playback::Clips;
pub use rig::{Rig, SkinPoint};
pub use seat::{SEAT_HEIGHT_M, SETBACK_M, SITTING_DOWN_S, backing};
pub use skeleton::{Joint, Skeleton};
pub use speech::{Speech, Viseme};
pub use turn::{REACH_RAD, Turn};

use acting::Acting;
use base::space::Placement;
use gait::Gait;
use gaze::Gaze;
use manner::Manner;
use playback::Playback;
use pose::Pose;
use travel::Travel;

/// A little over a 90 Hz frame, so that a headset's frame is not split in two by jitter.
const MAX_SUBSTEP_S: f32 = 0.0125;
const MAX_FRAME_S: f32 = 0.5;

/// Where the simulation has put a person, and what they look at.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub position: Vec2,
    pub heading_rad: f32,
    pub velocity: Vec2,
    /// A point in the world, or `None` to look ahead.
    pub look_at: Option<Vec3>,
}

/// One person's animation state.
pub struct Body {
    manner: Manner,
    travel: Travel,
    gait: Gait,
    gaze: Gaze,
    acting: Acting,
    playback: Playback,
    has_still_chest: bool,
}

impl Body {
    /// A person standing where `motion` says, with habits drawn from `seed`.
    pub fn new(rig: &Rig, motion: &Motion, seed: u64) -> Body {
        let manner = Manner::new(seed);
        let travel = Travel::new(motion);
        let gait = Gait::new(rig, &manner, &travel, seed);
        let gaze = Gaze::new(rig, &travel, motion.look_at, seed);
        let acting = Acting::new(Placement { position: travel.position, heading_rad: travel.heading_rad });
        Body { manner, travel, gait, gaze, acting, playback: Playback::default(), has_still_chest: false }
    }

    pub fn with_clips(self, clips: Arc<Clips>, seed: u64) -> Body {
        Body { playback: Playback::new(clips, seed), ..self }
    }

    /// Sets the clock that actions follow, which stands still while a scene is paused.
    pub fn set_time(&mut self, time_s: f32) {
        self.acting.set_time(time_s);
    }

    /// Follows `motion` for `dt_s` seconds. A person who was moved further than anyone could walk
    /// is stood at the new place.
    pub fn advance(&mut self, rig: &Rig, motion: &Motion, dt_s: f32) {
        self.advance_in_steps(rig, motion, dt_s, MAX_SUBSTEP_S);
    }

    fn advance_in_steps(&mut self, rig: &Rig, motion: &Motion, dt_s: f32, most_s: f32) {
        self.gait.steps.landed = None;
        // One NaN would stay in the springs for good.
        let finite = motion.position.is_finite()
            && motion.velocity.is_finite()
            && motion.heading_rad.is_finite()
            && dt_s.is_finite();
        if !finite {
            return;
        }
        let dt_s = dt_s.clamp(0.0, MAX_FRAME_S);
        self.acting.sittings.follow(motion);
        let motion = &self.acting.sittings.anchor(self.acting.time_s, motion);
        self.acting.choose_arms(motion);
        self.gaze.shift = self.acting.sittings.bearing(self.acting.time_s, rig, self.gait.pelvis).shift;
        self.gaze.blink.is_conversing = self.acting.is_conversing();
        if self.travel.is_jump(motion, dt_s) {
            self.travel = Travel::new(motion);
            self.gait.stand(rig, &self.manner, &self.travel);
            self.gaze.settle(rig, &self.travel, motion.look_at);
        }
        if dt_s < 1e-6 {
            return;
        }
        let substeps = (dt_s / most_s).ceil();
        let substep_s = dt_s / substeps;
        for left in (1..=substeps as u32).rev() {
            self.travel.approach(motion, 1.0 / left as f32, substep_s);
            self.gait.advance(rig, &self.manner, &self.travel, substep_s);
            self.playback.advance(rig.size, &self.gait, &self.travel, substep_s);
            self.gaze.advance(rig, &self.travel, motion.look_at, substep_s);
        }
    }

    /// Appends `rig.joint_count()` matrices, each from bind space to the world.
    pub fn write_skinning(&self, rig: &Rig, out: &mut Vec<Mat4>) {
        out.extend(Pose::solve(rig, self, None).skinning());
    }

    /// What is in the hands that `skinning` poses, each with its frame in the world.
    pub fn held(&self, rig: &Rig, skinning: &[Mat4]) -> impl Iterator<Item = (Held, Mat4)> + use<> {
        meal::held(&self.acting, rig, skinning)
    }
}
