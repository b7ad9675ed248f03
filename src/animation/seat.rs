//! Sitting down on a seat behind where a person stands, sitting, and standing up.

use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3, vec3};

use super::Motion;
use super::action::{Action, TimedAction};
use super::arm::{ArmPose, hand_frame};
use super::bone::{Bone, Side};
use super::hand::Grip;
use super::math::{DEG, ease};
use super::pose::Pose;
use super::posture::PostureOffset;
use super::rig::Rig;
use base::space::{Placement, at_height};

pub const SEAT_HEIGHT_M: f32 = 0.43;
/// How long it takes to sit down, and to stand up.
pub const SITTING_DOWN_S: f32 = 1.8;
/// From where an adult stood to their hip joints on the seat.
pub const SETBACK_M: f32 = 0.4;
/// Skinned flesh does not flatten, so it sinks into the seat instead.
const SINKING_M: f32 = 0.02;
/// The time to step back to the seat before sitting, and to rejoin the simulation after.
const RETURN_S: f32 = 1.5;

/// How far the hips have gone back to the seat, from 0 to 1, when sitting down has got so far.
pub fn seat_setback_share(progress: f32) -> f32 {
    ease(0.0, 0.8, progress)
}

/// Where a person sits, and when.
#[derive(Default)]
pub struct SeatState {
    home: Placement,
    /// When each sitting down and standing up begins.
    spans_s: Vec<(f32, f32)>,
    /// The progress of a sitting that the simulation leads. Its seat is behind wherever that has the feet.
    pub simulated_progress: f32,
}

impl SeatState {
    pub fn new(home: Placement) -> SeatState {
        SeatState { home, ..SeatState::default() }
    }

    /// Actions come in order of time.
    pub fn add(&mut self, timed: &TimedAction) {
        match (&timed.action, self.spans_s.last_mut().filter(|(_, up_s)| up_s.is_infinite())) {
            // Whoever sits at the start is found seated.
            (Action::Sit, None) if timed.at_s <= 0.0 => self.spans_s.push((-SITTING_DOWN_S, f32::INFINITY)),
            (Action::Sit, None) => self.spans_s.push((timed.at_s, f32::INFINITY)),
            (Action::Stand, Some((_, up_s))) => *up_s = timed.at_s,
            _ => {}
        }
    }

    pub fn follow(&mut self, motion: &Motion) {
        if self.spans_s.is_empty() {
            self.home = Placement { position: motion.position, heading_rad: motion.heading_rad };
        }
    }

    /// From 0, standing, to 1, evenly in time.
    fn progress(&self, time_s: f32) -> f32 {
        let since = |start_s: f32| ((time_s - start_s) / SITTING_DOWN_S).clamp(0.0, 1.0);
        self.spans_s.iter().map(|&(down_s, up_s)| since(down_s) - since(up_s)).sum::<f32>() + self.simulated_progress
    }

    /// How far the hands have gone to the lap.
    pub fn seated(&self, time_s: f32) -> f32 {
        ease(0.0, 0.6, self.progress(time_s))
    }

    /// A recording may have someone step aside for passers-by, but a seat stays where it is.
    pub fn anchor(&self, time_s: f32, motion: &Motion) -> Motion {
        let held = |&(down_s, up_s): &(f32, f32)| {
            ease(-RETURN_S, 0.0, time_s - down_s) - ease(0.0, RETURN_S, time_s - up_s - SITTING_DOWN_S)
        };
        let held = self.spans_s.iter().map(held).fold(0.0, f32::max);
        let place = Placement { position: motion.position, heading_rad: motion.heading_rad }.lerp(&self.home, held);
        let velocity = motion.velocity * (1.0 - held);
        Motion { position: place.position, heading_rad: place.heading_rad, velocity, ..*motion }
    }

    pub fn posture(&self, time_s: f32, rig: &Rig, pelvis: Vec3) -> PostureOffset {
        let progress = self.progress(time_s);
        let seat = self.home.point(Vec2::NEG_Y * SETBACK_M * rig.size.min(1.05));
        let to_seat = at_height(seat, SEAT_HEIGHT_M + rig.leg(Side::Left).haunch_m - SINKING_M) - pelvis;
        let back = seat_setback_share(progress);
        let down = ease(0.02, 0.8, progress);
        // The trunk tips forwards to keep the weight over the feet, until the seat takes it.
        let balance_rad = 36.0 * DEG * (PI * progress).sin().powi(2);
        let settled = ease(0.6, 1.0, progress);
        PostureOffset {
            shift: to_seat * vec3(back, down, back),
            hip_pitch_rad: 0.75 * balance_rad - 12.0 * DEG * settled,
            lean_rad: balance_rad + 3.0 * DEG * settled,
            nod_rad: 0.35 * balance_rad,
            ..PostureOffset::default()
        }
    }
}

pub fn hand_on_thigh(pose: &Pose, side: Side, level: Quat) -> ArmPose {
    let hip = pose.joint(Bone::Thigh(side));
    let knee = pose.joint(Bone::Calf(side));
    let sign = side.sign();
    let along = (knee - hip).normalize_or(Vec3::NEG_Y);
    let left = level * Vec3::X;
    let top = along.cross(left);
    let wrist = hip.lerp(knee, 0.45) + top * (pose.rig.leg(side).lap_m + 0.028) + left * sign * 0.025;
    let hand = hand_frame(along - left * sign * 0.25 - top * 0.08, -left * sign + top * 0.15);
    let mut arm = ArmPose::reach(pose, side, wrist, hand, level * vec3(sign * 0.55, 0.0, -1.0), Grip::Relaxed);
    arm.grips = arm.grips.lerp(Grip::Open.into(), 0.6);
    arm
}
