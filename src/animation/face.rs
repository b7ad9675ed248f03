//! A face as a few muscles, and the bones that they move. A bone that a rig lacks moves no skin.

use glam::{Quat, Vec3, vec3};
use serde::Deserialize;

use super::bone::{Bone, Side};
use super::math::DEG;
use super::pose::Pose;

/// The jaw's turn for the most open vowel.
const JAW_RAD: f32 = 7.5 * DEG;

/// Each pulls from 0 to about 1. Where it has an opposite, that is below 0.
#[derive(Clone, Copy)]
pub enum Muscle {
    Jaw,
    /// Draws the corners of the mouth apart.
    Spread,
    /// Rounds the lips and pushes them out.
    Purse,
    /// Holds the lips together.
    Seal,
    /// Bares the upper teeth, and the lower.
    UpperLip,
    LowerLip,
    /// Draws the lower lip under the upper teeth.
    Tuck,
    Smile,
    Cheek,
    InnerBrow,
    OuterBrow,
    /// Draws the brows together.
    Knit,
    /// Narrows the eyes.
    Squint,
}

pub type Muscles = &'static [(Muscle, f32)];

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Expression {
    Smile,
    Sad,
    Angry,
    Surprised,
}

impl Expression {
    pub(super) fn muscles(self) -> Muscles {
        use Muscle::*;
        match self {
            Expression::Smile => &[(Smile, 1.0), (Spread, 0.8), (Cheek, 1.0), (UpperLip, 0.35), (Squint, 0.6)],
            Expression::Sad => &[(Smile, -0.65), (InnerBrow, 0.9), (OuterBrow, -0.5), (Knit, 0.5), (Squint, 0.5)],
            Expression::Angry => {
                &[(InnerBrow, -0.9), (OuterBrow, 0.2), (Knit, 1.0), (Seal, 0.4), (Smile, -0.3), (Squint, 0.7)]
            }
            Expression::Surprised => &[(InnerBrow, 1.1), (OuterBrow, 1.1), (Jaw, 0.7), (Purse, 0.25), (Squint, -0.8)],
        }
    }
}

/// By [`Muscle`].
#[derive(Default)]
pub struct Face([f32; Muscle::Squint as usize + 1]);

impl Face {
    pub fn pull(&mut self, muscles: Muscles, weight: f32) {
        for &(muscle, amount) in muscles {
            self.0[muscle as usize] += amount * weight;
        }
    }

    /// However many actions pull together, a face stretches only so far.
    pub fn tension(&self, muscle: Muscle) -> f32 {
        self.0[muscle as usize].clamp(-1.2, 1.2)
    }

    /// The head must be set.
    pub fn set(&self, pose: &mut Pose) {
        use Muscle::*;
        let head = pose.rotation(Bone::Head);
        let jaw = head * Quat::from_rotation_x(JAW_RAD * self.tension(Jaw));
        pose.set(Bone::Jaw, jaw);
        // For each muscle, the millimetres that it moves the skin: outwards, up and forwards.
        let moved = |pulls: &[(Muscle, [f32; 3])]| -> Vec3 {
            pulls.iter().map(|&(muscle, way_mm)| Vec3::from(way_mm) * 1e-3 * self.tension(muscle)).sum()
        };
        let upper = moved(&[(UpperLip, [0., 2.6, 0.4]), (Purse, [0., 0.6, 4.]), (Seal, [0., -1., 0.])]);
        let lower = moved(&[
            (LowerLip, [0., -2.6, 0.4]),
            (Purse, [0., 0.4, 4.]),
            (Seal, [0., 2.2, 0.]),
            (Tuck, [0., 2.6, -4.]),
        ]);
        let corner =
            moved(&[(Spread, [4., 0., -2.]), (Purse, [-7., 0., 4.]), (Smile, [2., 7., -2.5]), (Jaw, [-1., -3.5, 0.])]);
        let cheek = moved(&[(Cheek, [1., 3.5, 1.5]), (Purse, [-0.6, -0.6, 0.])]);
        let inner_brow = moved(&[(InnerBrow, [0., 5., 0.]), (Knit, [-3., 0., 0.8])]);
        let outer_brow = moved(&[(OuterBrow, [0., 4.5, 0.]), (Knit, [-1., 0., 0.])]);
        let mut shift = |bone: Bone, rotation, offset: Vec3| {
            pose.set(bone, rotation);
            // Rigs differ in how firmly a bone holds the skin, which should move alike in all.
            pose.shift(bone, head * offset / pose.rig.max_weights[bone.index()].max(0.5));
        };
        shift(Bone::UpperLip, head, upper);
        shift(Bone::LowerLip, jaw, lower);
        for side in Side::BOTH {
            let mirror = vec3(side.sign(), 1.0, 1.0);
            let by_corner = corner + moved(&[(Jaw, [0., 3.5, 0.])]);
            shift(Bone::UpperLipSide(side), head, mirror * (0.8 * upper + 0.4 * by_corner));
            shift(Bone::LowerLipSide(side), jaw, mirror * (0.8 * lower + 0.4 * by_corner));
            shift(Bone::MouthCorner(side), head, mirror * corner);
            shift(Bone::Cheek(side), head, mirror * cheek);
            shift(Bone::InnerBrow(side), head, mirror * inner_brow);
            shift(Bone::OuterBrow(side), head, mirror * outer_brow);
        }
    }
}
