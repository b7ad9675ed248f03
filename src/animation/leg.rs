//! Legs that reach their feet.

use glam::{Quat, Vec3};

use super::bone::{Bone, Side};
use super::gait::Gait;
use super::math::{frame, middle_joint, soft_min};
use super::pose::Pose;
use base::space::{at_height, direction};

pub fn set(pose: &mut Pose, gait: &Gait, side: Side) {
    let leg = pose.rig.leg(side);
    let foot = &gait.steps.feet[side as usize];
    let hip = pose.joint(Bone::Thigh(side));
    let ankle = foot.ankle(&leg.sole);
    // In the air a leg eases into its full stretch, or the knee would snap straight.
    let easing_m = gait.steps.swing(side).map_or(0.0, |swing| 0.16 * swing * (1.0 - swing));
    let ankle = hip + (ankle - hip).clamp_length_max(soft_min(hip.distance(ankle), leg.reach_m, easing_m));
    // The knee points between the way of the hips and the way of the foot.
    let front = at_height(direction(0.4 * gait.facing_rad + 0.6 * foot.footprint.yaw_rad), 0.0);
    let knee = middle_joint(hip, ankle, front, leg.thigh_m, leg.calf_m);
    let hinge = (hip - ankle).cross(front);
    let bone = |along: Vec3| frame(along, hinge.cross(along));
    pose.set(Bone::Thigh(side), bone(hip - knee) * leg.unbind_thigh);
    pose.set(Bone::Calf(side), bone(knee - ankle) * leg.unbind_calf);

    let yaw = Quat::from_rotation_y(foot.footprint.yaw_rad);
    pose.set(Bone::Foot(side), yaw * Quat::from_rotation_x(foot.pitch_rad) * leg.unbind_foot);
    pose.set(Bone::Toes(side), yaw * Quat::from_rotation_x(foot.toe_pitch_rad()) * leg.unbind_foot);
}
