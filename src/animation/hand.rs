//! The shapes that a hand makes, whatever shape it was bound in.

use glam::{Quat, Vec3, vec3};

use super::bone::{Bone, FINGERS, SEGMENTS, Side};
use super::math::{DEG, frame, lerp};
use super::skeleton::Skeleton;

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Relaxed,
    Open,
    Point,
    /// Round a mug or a piece of food.
    Cup,
    Fist,
}

const GRIPS: [Grip; 5] = [Grip::Relaxed, Grip::Open, Grip::Point, Grip::Cup, Grip::Fist];

/// A share of each [`Grip`].
#[derive(Clone, Copy)]
pub struct Grips([f32; GRIPS.len()]);

impl From<Grip> for Grips {
    fn from(grip: Grip) -> Grips {
        Grips(GRIPS.map(|other| f32::from(other == grip)))
    }
}

impl Grips {
    pub fn lerp(self, to: Grips, share: f32) -> Grips {
        Grips(std::array::from_fn(|at| lerp(self.0[at], to.0[at], share)))
    }
}

struct Shape {
    /// Flexion at each joint, index to little finger.
    curl_deg: [[f32; SEGMENTS]; FINGERS - 1],
    /// How far the fingers draw together; below zero they fan out.
    gather: f32,
    /// The way that the thumb's base and its tip point: out of the palm, up the arm, and to its own side.
    thumb: [Vec3; 2],
}

/// Each finger's slope towards the thumb's side when they gather.
const GATHER: [f32; FINGERS - 1] = [-0.05, 0.0, 0.04, 0.1];

impl Grip {
    fn shape(self) -> Shape {
        let closed = [72.0, 88.0, 45.0];
        match self {
            Grip::Relaxed => Shape {
                curl_deg: [[14.0, 27.0, 12.0], [18.0, 33.0, 14.0], [20.0, 38.0, 15.0], [21.0, 40.0, 16.0]],
                gather: 1.0,
                thumb: [vec3(0.42, -1.0, 0.42), vec3(0.36, -1.0, 0.15)],
            },
            Grip::Open => Shape {
                curl_deg: [[2.0, 7.0, 4.0], [4.0, 10.0, 5.0], [6.0, 13.0, 6.0], [6.0, 15.0, 7.0]],
                gather: -1.7,
                thumb: [vec3(0.3, -1.0, 0.75), vec3(0.15, -1.0, 0.8)],
            },
            Grip::Point => Shape {
                curl_deg: [[4.0, 3.0, 2.0], [62.0, 88.0, 45.0], closed, closed],
                gather: 0.6,
                thumb: [vec3(0.65, -1.0, 0.35), vec3(0.9, -1.0, -0.25)],
            },
            Grip::Cup => Shape {
                curl_deg: [[22.0, 42.0, 24.0], [24.0, 44.0, 24.0], [22.0, 44.0, 24.0], [18.0, 38.0, 22.0]],
                gather: 0.6,
                thumb: [vec3(1.5, -0.7, 0.55), vec3(1.1, -1.0, 0.1)],
            },
            Grip::Fist => Shape {
                curl_deg: [[40.0, 62.0, 30.0], [58.0, 76.0, 40.0], [64.0, 78.0, 40.0], [68.0, 76.0, 40.0]],
                gather: 0.6,
                thumb: [vec3(0.6, -1.0, 0.5), vec3(0.5, -1.0, 0.2)],
            },
        }
    }
}

/// Each segment's rotation relative to the hand.
type Fingers = [[Quat; SEGMENTS]; FINGERS];

pub struct Hand {
    /// Undoes the hand's [`frame`] in the bind pose: +Y towards the wrist, +Z to the thumb's side.
    pub unbind: Quat,
    /// From the wrist to the knuckles.
    pub palm_m: f32,
    shapes: [Fingers; GRIPS.len()],
}

impl Hand {
    pub fn measure(skeleton: &Skeleton, side: Side) -> Hand {
        let wrist = skeleton.at(Bone::Hand(side));
        let knuckle = |finger| Bone::Finger(side, finger, 0);
        let (to_wrist, thumb_side) = if skeleton.has(knuckle(1)) && skeleton.has(knuckle(4)) {
            let (index, little) = (skeleton.at(knuckle(1)), skeleton.at(knuckle(4)));
            (wrist - index.lerp(little, 0.4), index - little)
        } else {
            (0.36 * (skeleton.at(Bone::Forearm(side)) - wrist), Vec3::Z)
        };
        let bind = frame(to_wrist, thumb_side);
        let unbind = bind.inverse();
        let bend = |shape: &Shape, finger: usize| {
            if !(0..SEGMENTS).all(|segment| skeleton.has(Bone::Finger(side, finger, segment))) {
                return [Quat::IDENTITY; SEGMENTS];
            }
            let joint = |segment| skeleton.at(Bone::Finger(side, finger, segment));
            let bones = [0, 1].map(|at| (unbind * (joint(at + 1) - joint(at))).normalize_or(Vec3::NEG_Y));
            let bent = match finger {
                0 => bend_thumb(side, bones, shape.thumb),
                _ => bend_finger(side, bones, shape.curl_deg[finger - 1], shape.gather * GATHER[finger - 1]),
            };
            bent.map(|rotation| bind * rotation * unbind)
        };
        let shapes = GRIPS.map(|grip| std::array::from_fn(|finger| bend(&grip.shape(), finger)));
        Hand { unbind, palm_m: to_wrist.length(), shapes }
    }

    pub fn fingers(&self, grips: Grips) -> Fingers {
        let mut fingers = self.shapes[0];
        let mut total = grips.0[0];
        for (shape, share) in self.shapes.iter().zip(grips.0).skip(1).filter(|&(_, share)| share > 0.0) {
            total += share;
            for (segment, to) in fingers.as_flattened_mut().iter_mut().zip(shape.as_flattened()) {
                // Not the short way round: a fingertip turns over half a circle into a fist.
                *segment = (*segment * (1.0 - share / total) + *to * (share / total)).normalize();
            }
        }
        fingers
    }
}

/// `bones` are the first two segments' directions in the hand's frame, where the palm faces the
/// body. No file says where a finger ends, so the last segment is taken to continue the second.
fn bend_finger(side: Side, bones: [Vec3; 2], curl_deg: [f32; SEGMENTS], gather: f32) -> [Quat; SEGMENTS] {
    let curl = |angle_deg: f32| Quat::from_rotation_z(-side.sign() * angle_deg * DEG);
    let straight = Vec3::new(0.0, -1.0, gather).normalize();
    let first = Quat::from_rotation_arc(bones[0], straight);
    let second = Quat::from_rotation_arc(first * bones[1], straight) * first;
    let [knuckle, middle, last] = curl_deg;
    [curl(knuckle) * first, curl(knuckle + middle) * second, curl(knuckle + middle + last) * second]
}

fn bend_thumb(side: Side, bones: [Vec3; 2], ways: [Vec3; 2]) -> [Quat; SEGMENTS] {
    let [base, tip] = ways.map(|way| way.with_x(-side.sign() * way.x).normalize());
    let first = Quat::from_rotation_arc(bones[0], base);
    let second = Quat::from_rotation_arc(first * bones[1], tip) * first;
    [first, second, second]
}
