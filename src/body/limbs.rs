//! Legs that reach their feet, and arms that hang and swing.

use glam::{Quat, Vec3};

use super::Body;
use super::bone::{Bone, FINGERS, SEGMENTS, Side};
use super::curve::{DEG, ease, frame, soft_max, soft_min};
use super::gait::Gait;
use super::pose::Pose;
use crate::space::{at_height, direction};

pub fn leg(pose: &mut Pose, gait: &Gait, side: Side) {
    let leg = pose.rig.leg(side);
    let foot = &gait.steps.feet[side as usize];
    let (hip, ankle) = (pose.joint(Bone::Thigh(side)), foot.ankle(&leg.sole));
    // In the air a leg eases into its full stretch, or the knee would snap straight.
    let easing_m = gait.steps.swing(side).map_or(0.0, |swing| 0.16 * swing * (1.0 - swing));
    let ankle = hip + (ankle - hip).clamp_length_max(soft_min(hip.distance(ankle), leg.reach_m, easing_m));
    // The knee points between the way of the hips and the way of the foot.
    let front = at_height(direction(0.4 * gait.facing_rad + 0.6 * foot.print.yaw_rad), 0.0);
    let knee = knee(hip, ankle, front, leg.thigh_m, leg.calf_m);
    let hinge = (hip - ankle).cross(front);
    let bone = |along: Vec3| frame(along, hinge.cross(along));
    pose.set(Bone::Thigh(side), bone(hip - knee) * leg.unbind_thigh);
    pose.set(Bone::Calf(side), bone(knee - ankle) * leg.unbind_calf);

    let yaw = Quat::from_rotation_y(foot.print.yaw_rad);
    pose.set(Bone::Foot(side), yaw * Quat::from_rotation_x(foot.pitch_rad) * leg.unbind_foot);
    pose.set(Bone::Toes(side), yaw * Quat::from_rotation_x(foot.toe_pitch_rad()) * leg.unbind_foot);
}

/// Two-bone inverse kinematics. A leg that cannot reach points straight at the ankle.
fn knee(hip: Vec3, ankle: Vec3, front: Vec3, thigh_m: f32, calf_m: f32) -> Vec3 {
    let down = (ankle - hip).normalize_or(Vec3::NEG_Y);
    let span_m = hip.distance(ankle).clamp((thigh_m - calf_m).abs() + 1e-3, thigh_m + calf_m);
    let along_m = (span_m * span_m + thigh_m * thigh_m - calf_m * calf_m) / (2.0 * span_m);
    let out_m = (thigh_m * thigh_m - along_m * along_m).max(0.0).sqrt();
    hip + down * along_m + front.reject_from_normalized(down).normalize_or_zero() * out_m
}

pub fn arm(pose: &mut Pose, body: &Body, side: Side, chest_yaw_rad: f32) {
    let arm = &pose.rig.arms[side as usize];
    let (manner, rhythm, sign) = (&body.manner, &body.gait.rhythm, side.sign());
    let outwards = |angle_rad: f32| Quat::from_rotation_z(sign * angle_rad);
    let forwards = |angle_rad: f32| Quat::from_rotation_x(-angle_rad);
    let inwards = |angle_rad: f32| Quat::from_rotation_y(-sign * angle_rad);

    // An arm swings with the opposite leg, and its forearm a little later.
    let walking = ease(0.1, 1.5, rhythm.speed_mps.value);
    let vigour = -sign * manner.arm_swing[side as usize] * (0.65 + 0.35 * walking);
    let (swing, late_swing) = (vigour * rhythm.scissor.value, vigour * rhythm.late_scissor.value);
    let shoulder_rad = (19.0 * swing - 3.0 - 3.0 * walking) * DEG;
    let elbow_rad = manner.elbow_rad[side as usize] + (4.0 * walking + 22.0 * soft_max(late_swing, -0.15, 0.6)) * DEG;

    // The shoulder comes down with the arm, or the armpit would be crushed.
    let shrug_rad = 0.7 * DEG * body.gait.breath_rad.sin() - (0.2 * (arm.bind_rad - arm.hang_rad)).min(10.0 * DEG);
    let clavicle = pose.rotation(Bone::Spine2) * inwards(3.0 * DEG * swing) * outwards(shrug_rad);
    pose.set(Bone::Clavicle(side), clavicle);

    // Arms hang by gravity, not from the chest, and make way for a hip that pushes out.
    let hang_rad = arm.hang_rad + 1.0 * DEG * walking + 0.6 * sign * rhythm.roll_rad.value;
    let upper = Quat::from_rotation_y(chest_yaw_rad) * forwards(shoulder_rad) * outwards(hang_rad) * inwards(8.0 * DEG);
    let pronation_rad = manner.pronation_rad[side as usize];
    let forearm = upper * forwards(elbow_rad) * inwards(0.5 * pronation_rad);
    let wrist_rad = 9.0 * DEG * (late_swing - swing);
    let hand = forearm * forwards(wrist_rad) * inwards(0.5 * pronation_rad) * arm.hand.unbind;
    pose.set(Bone::UpperArm(side), upper * arm.unbind_upper);
    pose.set(Bone::Forearm(side), forearm * arm.unbind_forearm);
    pose.set(Bone::Hand(side), hand);
    for finger in 0..FINGERS {
        for segment in 0..SEGMENTS {
            pose.set(Bone::Finger(side, finger, segment), hand * arm.hand.fingers[finger][segment]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_knee_bends_forwards_and_keeps_both_lengths() {
        let ankle = Vec3::new(0.1, -0.6, 0.2);
        let knee = knee(Vec3::ZERO, ankle, Vec3::Z, 0.42, 0.4);
        assert!((knee.length() - 0.42).abs() < 1e-5 && (knee.distance(ankle) - 0.4).abs() < 1e-5);
        assert!(knee.z > 0.2);
    }

    #[test]
    fn a_knee_survives_an_ankle_too_far_too_near_or_straight_ahead() {
        for ankle in [Vec3::NEG_Y * 5.0, Vec3::ZERO, Vec3::Z * 0.5] {
            assert!(knee(Vec3::ZERO, ankle, Vec3::Z, 0.42, 0.4).length() < 0.4201);
        }
    }
}
