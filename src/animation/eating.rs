//! Eating and drinking, and the things that are held for them.

use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec3, vec3};

use super::action::{Action, ActiveAction};
use super::action_layers::ActionLayers;
use super::arm::{ArmPose, hand_frame};
use super::bone::{Bone, Side};
use super::face::{Face, Muscle};
use super::hand::Grip;
use super::math::{DEG, ease, soft_max};
use super::pose::Pose;
use super::posture::PostureOffset;
use super::rig::Rig;

/// The mug leaves the right hand free to wave, point and eat.
pub const MUG_HAND: Side = Side::Left;
pub const FOOD_HAND: Side = Side::Right;
pub const MUG_RADIUS_M: f32 = 0.037;
pub const MUG_HEIGHT_M: f32 = 0.105;
/// From the middle of a bread roll to either end.
pub const ROLL_REACH_M: f32 = 0.07;
/// Someone who sits holds things no lower, or they would be in the table.
const OVER_TABLE_M: f32 = 0.87;
const MOUTHFUL_S: f32 = 4.0;

/// Each stands along its own Y axis, about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeldItem {
    Mug,
    Roll,
}

impl HeldItem {
    fn hand(self) -> Side {
        if self == HeldItem::Mug { MUG_HAND } else { FOOD_HAND }
    }

    /// Its middle, in the frame of the hand. It stands up on the thumb's side.
    fn centre(self, rig: &Rig) -> Vec3 {
        let palmwards = -self.hand().sign();
        let palm_m = rig.arm(self.hand()).hand.palm_m;
        match self {
            HeldItem::Mug => vec3(palmwards * (MUG_RADIUS_M + 0.016), -0.93 * palm_m, 0.016),
            HeldItem::Roll => vec3(palmwards * 0.036, -0.93 * palm_m, 0.036),
        }
    }

    fn in_world(self, rig: &Rig, skinning: &[Mat4], scale: f32) -> (HeldItem, Mat4) {
        let bone = Bone::Hand(self.hand());
        let bind = rig.arm(self.hand()).hand.unbind.inverse();
        let centre = rig.skeleton.at(bone) + bind * self.centre(rig);
        let upright = bind * Quat::from_rotation_x(90.0 * DEG);
        (self, skinning[bone.index()] * Mat4::from_scale_rotation_translation(Vec3::splat(scale), upright, centre))
    }

    /// The arm that puts its middle at `centre`.
    fn carried(self, pose: &Pose, centre: Vec3, hand: Quat, elbow_way: Vec3) -> ArmPose {
        let grip = if self == HeldItem::Mug { Grip::Cup } else { Grip::Fist };
        ArmPose::reach(pose, self.hand(), centre - hand * self.centre(pose.rig), hand, elbow_way, grip)
    }

    /// Upright, over a level forearm.
    fn at_rest(self, pose: &Pose, level: Quat) -> ArmPose {
        let side = self.hand();
        let sign = self.hand().sign();
        let arm = pose.rig.arm(side);
        let from_shoulder = vec3(-sign * 0.09, -0.8 * arm.upper_m, arm.forearm_m + 0.08);
        let centre = pose.joint(Bone::UpperArm(side)) + level * from_shoulder;
        let centre = centre.with_y(soft_max(centre.y, OVER_TABLE_M * pose.rig.size.min(1.0).sqrt(), 0.05));
        let hand = level * hand_frame(vec3(-sign * 0.35, 0.0, 1.0), Vec3::Y);
        self.carried(pose, centre, hand, level * vec3(sign * 0.4, -1.0, -0.6))
    }

    /// Tipped towards the face by `tilt_rad`, with its point `touch` at the lips.
    fn at_lips(self, pose: &Pose, level: Quat, touch: Vec3, tilt_rad: f32) -> ArmPose {
        let sign = self.hand().sign();
        let tipped = pose.rotation(Bone::Head) * Quat::from_rotation_x(-tilt_rad);
        let centre = pose.carried(Bone::Head, pose.rig.lips) - tipped * touch;
        let hand = tipped * hand_frame(vec3(-sign * 0.5, 0.0, 1.0), Vec3::Y);
        self.carried(pose, centre, hand, level * vec3(sign * 0.55, -1.0, 0.1))
    }
}

/// What is in the hands, each with its frame in the world.
pub fn held(actions: &ActionLayers, rig: &Rig, skinning: &[Mat4]) -> impl Iterator<Item = (HeldItem, Mat4)> + use<> {
    let meals = actions.active_actions().filter(|active| active.timed.action == Action::Eat);
    let eating: f32 = meals.map(|active| active.weight).sum();
    // The roll grows inside the hand as that closes on it.
    let roll = (eating > 0.05).then(|| HeldItem::Roll.in_world(rig, skinning, ease(0.0, 0.7, eating)));
    actions
        .has_mug
        .then(|| HeldItem::Mug.in_world(rig, skinning, 1.0 - ease(0.3, 1.0, actions.taking_mug)))
        .into_iter()
        .chain(roll)
}

pub fn hold_mug(pose: &Pose, level: Quat) -> ArmPose {
    HeldItem::Mug.at_rest(pose, level)
}

/// From 0 to 1 while the mug is at the lips, and back before it leaves them.
fn sipping(active: ActiveAction) -> f32 {
    ease(0.7, 1.7, active.since_s) * (1.0 - ease(-0.5, 0.3, active.since_s - active.timed.for_s))
}

pub fn drink(pose: &Pose, active: ActiveAction, level: Quat) -> ArmPose {
    let rim = vec3(0.0, 0.5 * MUG_HEIGHT_M, -MUG_RADIUS_M);
    HeldItem::Mug.at_lips(pose, level, rim, (16.0 + 20.0 * sipping(active)) * DEG)
}

pub fn tip_head(active: ActiveAction, posture: &mut PostureOffset) {
    posture.nod_rad -= 9.0 * DEG * sipping(active);
}

pub fn sip(active: ActiveAction, face: &mut Face) {
    face.pull(&[(Muscle::Jaw, 0.2), (Muscle::Purse, 0.5)], ease(0.7, 1.0, active.weight));
}

/// A pulse in each mouthful, which rises over the first two times and falls over the last two.
fn in_mouthful(active: ActiveAction, [from_s, full_s, until_s, to_s]: [f32; 4]) -> f32 {
    let time_s = active.since_s % MOUTHFUL_S;
    ease(from_s, full_s, time_s) * (1.0 - ease(until_s, to_s, time_s))
}

pub fn eat(pose: &Pose, active: ActiveAction, level: Quat) -> ArmPose {
    let biting = HeldItem::Roll.at_lips(pose, level, Vec3::Y * (ROLL_REACH_M - 0.008), 68.0 * DEG);
    HeldItem::Roll.at_rest(pose, level).lerp(biting, in_mouthful(active, [0.4, 1.3, 1.7, 2.6]))
}

pub fn chew(active: ActiveAction, face: &mut Face) {
    let bite = in_mouthful(active, [0.85, 1.2, 1.4, 1.7]);
    face.pull(&[(Muscle::Jaw, 1.1), (Muscle::UpperLip, 0.5)], active.weight * bite);
    let chewing = in_mouthful(active, [1.7, 2.0, 3.6, 4.0]) * (0.5 - 0.5 * (TAU * 1.6 * active.since_s).cos());
    face.pull(&[(Muscle::Jaw, 0.3), (Muscle::Seal, 1.0), (Muscle::Purse, 0.2)], active.weight * chewing);
}
