//! The soft shadows that tie what moves to the ground, in any light.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use animation::{Bone, Rig, Side};
use assets::model::ModelInstance;
use base::space::Placement;

/// A dark patch on the ground, as `contact_vertex` in `shaders/backdrop.wgsl` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ContactShadow {
    middle: Vec2,
    /// From the middle to two edges.
    ahead: Vec2,
    aside: Vec2,
    strength: f32,
    /// The share of its size that is evenly dark.
    core: f32,
}

impl ContactShadow {
    /// A wide one under the hips, and one under each foot that fades as it lifts.
    pub fn under_person(rig: &Rig, skinning: &[Mat4]) -> [Self; 3] {
        let at = |bone: Bone| skinning[bone.index()].transform_point3(rig.bind_position(bone));
        let [left, right] = Side::BOTH.map(|side| {
            let (ankle, toes) = (at(Bone::Foot(side)), at(Bone::Toes(side)));
            let lift_m =
                (ankle.y - rig.bind_position(Bone::Foot(side)).y).min(toes.y - rig.bind_position(Bone::Toes(side)).y);
            let ahead = (toes - ankle).xz().normalize_or(Vec2::Y);
            let strength = 0.6 * (1.0 - lift_m / 0.15).clamp(0.0, 1.0);
            Self {
                middle: ankle.lerp(toes, 0.55).xz(),
                ahead: ahead * 0.27,
                aside: ahead.perp() * 0.16,
                strength,
                core: 0.1,
            }
        });
        [
            Self {
                middle: at(Bone::Hips).xz(),
                ahead: Vec2::Y * 0.65,
                aside: Vec2::X * 0.65,
                strength: 0.33,
                core: 0.0,
            },
            left,
            right,
        ]
    }

    pub fn under_dog(place: &Placement) -> Self {
        let ahead = place.forward();
        Self { middle: place.position, ahead: ahead * 0.55, aside: ahead.perp() * 0.3, strength: 0.45, core: 0.1 }
    }

    /// Only what stands on the floor has one.
    pub(super) fn under_model(instance: &ModelInstance) -> Option<Self> {
        let (low, high) = instance.shape.bounds;
        let middle = instance.matrix.transform_point3(low.midpoint(high).with_y(low.y));
        let half = (high - low) / 2.0;
        let [ahead, aside] =
            [Vec3::Z, Vec3::X].map(|axis| instance.matrix.transform_vector3(axis * (half + 0.35 * half.x)).xz());
        (middle.y < 0.05).then_some(Self { middle: middle.xz(), ahead, aside, strength: 0.8, core: 0.55 })
    }
}
