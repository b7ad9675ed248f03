//! A relaxed hand, whatever shape the hand was bound in.

use glam::{Quat, Vec3};

use super::bone::{Bone, FINGERS, SEGMENTS, Side};
use super::curve::{DEG, frame};
use super::skeleton::Skeleton;

/// Flexion at each joint of a hand at rest, index to little finger: each curls more than the last.
const REST_DEG: [[f32; SEGMENTS]; FINGERS - 1] =
    [[14.0, 27.0, 12.0], [18.0, 33.0, 14.0], [20.0, 38.0, 15.0], [21.0, 40.0, 16.0]];
/// Each finger's slope towards the thumb's side: at rest they gather.
const GATHER: [f32; FINGERS - 1] = [-0.05, 0.0, 0.04, 0.1];

pub struct Hand {
    /// Undoes the hand's [`frame`] in the bind pose: +Y towards the wrist, +Z to the thumb's side.
    pub unbind: Quat,
    /// Each segment's rotation relative to the hand.
    pub fingers: [[Quat; SEGMENTS]; FINGERS],
}

impl Hand {
    pub fn measure(skeleton: &Skeleton, side: Side) -> Hand {
        let wrist = skeleton.at(Bone::Hand(side));
        let knuckle = |finger| Bone::Finger(side, finger, 0);
        let bind = if skeleton.has(knuckle(1)) && skeleton.has(knuckle(4)) {
            let (index, little) = (skeleton.at(knuckle(1)), skeleton.at(knuckle(4)));
            frame(wrist - index.lerp(little, 0.4), index - little)
        } else {
            frame(skeleton.at(Bone::Forearm(side)) - wrist, Vec3::Z)
        };
        let unbind = bind.inverse();
        let fingers = std::array::from_fn(|finger| {
            if !(0..SEGMENTS).all(|segment| skeleton.has(Bone::Finger(side, finger, segment))) {
                return [Quat::IDENTITY; SEGMENTS];
            }
            let joint = |segment| skeleton.at(Bone::Finger(side, finger, segment));
            let bones = [0, 1].map(|at| (unbind * (joint(at + 1) - joint(at))).normalize_or(Vec3::NEG_Y));
            let relaxed = match finger {
                0 => relax_thumb(side, bones),
                _ => relax_finger(side, bones, REST_DEG[finger - 1], GATHER[finger - 1]),
            };
            relaxed.map(|rotation| bind * rotation * unbind)
        });
        Hand { unbind, fingers }
    }
}

/// `bones` are the first two segments' directions in the hand's frame, where the palm faces the
/// body. No file says where a finger ends, so the last segment is taken to continue the second.
fn relax_finger(side: Side, bones: [Vec3; 2], rest_deg: [f32; SEGMENTS], gather: f32) -> [Quat; SEGMENTS] {
    let curl = |angle_deg: f32| Quat::from_rotation_z(-side.sign() * angle_deg * DEG);
    let straight = Vec3::new(0.0, -1.0, gather).normalize();
    let first = Quat::from_rotation_arc(bones[0], curl(rest_deg[0]) * straight);
    let second = Quat::from_rotation_arc(first * bones[1], curl(rest_deg[0] + rest_deg[1]) * straight) * first;
    [first, second, curl(rest_deg[2]) * second]
}

/// Brings the thumb in beside the index finger.
fn relax_thumb(side: Side, bones: [Vec3; 2]) -> [Quat; SEGMENTS] {
    let palmward = -side.sign();
    let first = Quat::from_rotation_arc(bones[0], Vec3::new(0.42 * palmward, -1.0, 0.42).normalize());
    let tip = Vec3::new(0.36 * palmward, -1.0, 0.15).normalize();
    let second = Quat::from_rotation_arc(first * bones[1], tip) * first;
    [first, second, second]
}
