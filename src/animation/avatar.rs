//! The user's own body, which follows their head and hands and steps as anyone else does.

use std::f32::consts::PI;

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles, vec3};

use super::arm::{ArmPose, forwards, hand_frame};
use super::bone::{Bone, Side};
use super::hand::Grip;
use super::math::{DEG, decay, ease, soft_max};
use super::pose::Pose;
use super::posture::PostureOffset;
use super::rig::Rig;
use super::{Body, Motion};
use base::input::UserInput;
use base::space::{self, at_height, direction, wrap};

const EYE_HEIGHT_M: std::ops::RangeInclusive<f32> = 0.9..=2.2;
/// Without a calibration, a head that rises is soon taken for the height, and one that sinks for a crouch.
const GROWING_S: f32 = 0.5;
const SHRINKING_S: f32 = 30.0;
/// The head turns this far before the body follows.
const FREE_LOOK_RAD: f32 = 40.0 * DEG;
/// The neck stays this far behind where the rig has it, which keeps a collar out of sight.
const SETBACK_M: f32 = 0.05;
/// Below this share of the eye height no crouch fits, and the trunk would be in front of the eyes.
const LOWEST_SHARE: f32 = 0.45;
/// The time for an arm to rise to a controller that is found, or to drop from one that is lost.
const TAKING_S: f32 = 0.35;

/// The user's head and hands, in the space that the rig is posed in.
#[derive(Default)]
pub struct Tracking {
    /// From the bind pose.
    pub head: Quat,
    /// Where the head's joint belongs.
    neck: Vec3,
    hands: [TrackedHand; 2],
}

#[derive(Clone, Copy, Default)]
struct TrackedHand {
    handle: space::Pose,
    /// From 0, hanging, to 1.
    held: f32,
}

/// The user's animation state.
pub struct Avatar {
    body: Body,
    /// In the rig's space, where the steps are of the rig's own size.
    motion: Motion,
    tracking: Tracking,
    eye_height_m: f32,
    /// The point of the world that `motion.position` stands for.
    ground: Vec2,
    is_shown: bool,
}

impl Avatar {
    pub fn new(rig: &Rig, input: &UserInput) -> Avatar {
        let heading_rad = Some(input.head.on_ground().heading_rad).filter(|rad| rad.is_finite()).unwrap_or(0.0);
        let motion = Motion { position: Vec2::ZERO, heading_rad, velocity: Vec2::ZERO, look_at: None };
        let mut avatar = Avatar {
            body: Body::new(rig, &motion, 0),
            motion,
            tracking: Tracking::default(),
            eye_height_m: input.head.position.y.max(*EYE_HEIGHT_M.start()),
            ground: Vec2::ZERO,
            is_shown: false,
        };
        avatar.follow(rig, input, None, 0.0);
        avatar
    }

    /// `calibrated_m` is the user's standing eye height, where that is known.
    pub fn follow(&mut self, rig: &Rig, input: &UserInput, calibrated_m: Option<f32>, dt_s: f32) {
        let eyes = input.head.position;
        if !(eyes.is_finite() && input.head.rotation.is_normalized() && dt_s >= 0.0) {
            self.is_shown = false;
            return;
        }
        if input.tracked && input.focused {
            let lag_s = if eyes.y > self.eye_height_m { GROWING_S } else { SHRINKING_S };
            self.eye_height_m += (eyes.y - self.eye_height_m) * decay(dt_s, lag_s);
        }
        self.eye_height_m = calibrated_m.unwrap_or(self.eye_height_m).clamp(*EYE_HEIGHT_M.start(), *EYE_HEIGHT_M.end());
        self.turn(input.head.on_ground().heading_rad, dt_s);

        let scale = self.scale(rig);
        let bind = rig.skeleton.at(Bone::Head);
        let head = input.head.rotation * Quat::from_rotation_y(PI);
        let ahead = at_height(direction(self.motion.heading_rad), 0.0);
        let neck = eyes - (head * (rig.between_eyes() - bind) + ahead * SETBACK_M) * scale;
        self.walk((neck - ahead * (bind.z - rig.pelvis.z) * scale).xz(), scale, dt_s);
        self.body.advance(rig, &self.motion, dt_s);
        self.is_shown = eyes.y > LOWEST_SHARE * self.eye_height_m;

        let from_world = self.to_world(rig).inverse();
        self.tracking.head = head;
        self.tracking.neck = from_world.transform_point3(neck);
        for (hand, sensed) in self.tracking.hands.iter_mut().zip(input.hands) {
            let palm = sensed.palm_or_typical().filter(|it| it.position.is_finite() && it.rotation.is_normalized());
            hand.held = (hand.held + if palm.is_some() { dt_s } else { -dt_s } / TAKING_S).clamp(0.0, 1.0);
            if let Some(palm) = palm {
                hand.handle = space::Pose { position: from_world.transform_point3(palm.position), ..palm };
            }
        }
    }

    /// Someone who walks comes round to face the way that they look.
    fn turn(&mut self, looking_rad: f32, dt_s: f32) {
        let free_rad = FREE_LOOK_RAD * (1.0 - ease(0.2, 0.7, self.motion.velocity.length()));
        let off_rad = wrap(looking_rad - self.motion.heading_rad);
        let turn_rad = (off_rad - off_rad.clamp(-free_rad, free_rad)) * decay(dt_s, 0.15) + off_rad * decay(dt_s, 6.0);
        self.motion.heading_rad = wrap(self.motion.heading_rad + turn_rad);
    }

    fn walk(&mut self, ground: Vec2, scale: f32, dt_s: f32) {
        let moved = (ground - std::mem::replace(&mut self.ground, ground)) / scale;
        // A recentring or a new trial is no walk: the feet come along.
        if self.is_shown && dt_s > 0.0 && moved.length() < 0.1 + 4.0 * dt_s {
            self.motion.position += moved;
            self.motion.velocity = self.motion.velocity.lerp(moved / dt_s, decay(dt_s, 0.12));
        }
    }

    fn scale(&self, rig: &Rig) -> f32 {
        self.eye_height_m / rig.eye_height_m
    }

    fn to_world(&self, rig: &Rig) -> Mat4 {
        let scale = self.scale(rig);
        let origin = at_height(self.ground - self.motion.position * scale, 0.0);
        Mat4::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, origin)
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Appends `rig.joint_count()` matrices. For the user's own eyes, the head is shrunk into the neck.
    pub fn write_skinning(&self, rig: &Rig, with_head: bool, out: &mut Vec<Mat4>) {
        let pose = Pose::solve(rig, &self.body, Some(&self.tracking));
        let to_world = self.to_world(rig);
        let neck = pose.joint(Bone::Neck);
        let head = rig.skeleton.at(Bone::Head);
        // Not to nothing, as the shader turns normals by the same matrix.
        let shrunk =
            Mat4::from_scale_rotation_translation(Vec3::splat(1e-3), pose.rotation(Bone::Neck), neck - head * 1e-3);
        let posed = Bone::all().zip(pose.skinning());
        out.extend(
            posed.map(|(bone, matrix)| to_world * if with_head || !bone.is_of_head() { matrix } else { shrunk }),
        );
    }
}

impl Tracking {
    /// A lowered head bends the hips as well as the knees.
    pub fn crouch(&self, rig: &Rig) -> PostureOffset {
        let lean_rad = 50.0 * DEG * ease(0.02, 0.7, (rig.skeleton.at(Bone::Head).y - self.neck.y) / rig.size);
        PostureOffset { lean_rad, hip_pitch_rad: 0.7 * lean_rad, ..PostureOffset::default() }
    }

    /// What takes the head's joint from `posed` to its place, short of lifting the body off its feet.
    pub fn correction(&self, posed: Vec3) -> Vec3 {
        let error = self.neck - posed;
        error.with_y(-soft_max(-error.y, 0.0, 0.01))
    }

    pub fn arm(&self, pose: &Pose, side: Side, level: Quat, hanging: ArmPose) -> ArmPose {
        let TrackedHand { handle, held } = self.hands[side as usize];
        let sign = side.sign();
        // A handle crosses the palm at a slant, from the heel of the hand to the forefinger.
        let hand = handle.rotation * hand_frame(Vec3::NEG_Y, Vec3::NEG_Z) * forwards(20.0 * DEG);
        let wrist = handle.position - hand * vec3(-sign * 0.03, -0.85 * pose.rig.arm(side).hand.palm_m, 0.0);
        let elbow_way = level * vec3(sign * 0.5, -1.0, -0.55) + hand * Vec3::Y * 0.4;
        hanging.lerp(ArmPose::reach(pose, side, wrist, hand, elbow_way, Grip::Fist), ease(0.0, 1.0, held))
    }
}
