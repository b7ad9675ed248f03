//! What a frame's eyes can see, worked out once for both, and how large it looks.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::Eye;
use super::shadow::{PEOPLE_RADII_M, SHADOW_LENGTH_M};

/// A low sun's shadows are followed no further.
const LONGEST_SHADOW_M: f32 = 12.0;

/// Four planes that face inwards. One that is all zeros holds everything.
#[derive(Clone, Copy, Default)]
pub struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn of(clip_from_world: &Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    /// It holds all that any of the eyes sees, also where their displays are canted.
    fn around(eyes: &[Eye]) -> Self {
        let rotation = eyes[0].pose.rotation.slerp(eyes[eyes.len() - 1].pose.rotation, 0.5);
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for Eye { pose, edges: [left, right, bottom, top] } in eyes {
            for (x, y) in [(left, bottom), (left, top), (right, bottom), (right, top)] {
                let ray = rotation.inverse() * pose.rotation * Vec3::new(*x, *y, -1.0);
                if ray.z > -0.01 {
                    return Self::default();
                }
                low = low.min(ray.xy() / -ray.z);
                high = high.max(ray.xy() / -ray.z);
            }
        }
        let inwards = [[1.0, 0.0, low.x], [-1.0, 0.0, -high.x], [0.0, 1.0, low.y], [0.0, -1.0, -high.y]];
        Self(inwards.map(|normal| {
            let normal = rotation * Vec3::from(normal).normalize();
            normal.extend(eyes.iter().map(|eye| -normal.dot(eye.pose.position)).fold(f32::MIN, f32::max))
        }))
    }

    /// Whether any of a sphere may be within.
    pub fn touches(&self, middle: Vec3, radius_m: f32) -> bool {
        self.0.iter().all(|plane| plane.dot(middle.extend(1.0)) > -radius_m)
    }
}

/// Tells what the eyes of one frame can see.
pub struct Culler {
    pub(super) viewer: Vec3,
    pub(super) view: Frustum,
    /// What a pixel in the middle of the view covers, a metre off.
    pub(super) pixel_m: f32,
    /// Each map's projection and the size of its texels.
    pub(super) shadows: [(Mat4, f32); 3],
    /// Of the people's shadow layers that are drawn.
    layers: [Option<Frustum>; 2],
    /// From a person to the middle of their shadow.
    to_shadow: Vec3,
}

/// How a frame sees one person.
#[derive(Clone, Copy, Debug)]
pub struct Visibility {
    /// To their nearest part.
    pub distance_m: f32,
    /// What a pixel covers there.
    pub pixel_m: f32,
    pub is_in_view: bool,
    /// Whether their shadow may fall into view, in each layer.
    pub casts: [bool; 2],
}

impl Visibility {
    pub fn is_drawn(&self) -> bool {
        self.is_in_view || self.casts.contains(&true)
    }
}

impl Culler {
    pub(super) fn new(eyes: &[Eye], height_px: u32, to_sun: Vec3, shadows: [(Mat4, f32); 3], layers: usize) -> Self {
        let [_, _, bottom, top] = eyes[0].edges;
        let shadow = (-to_sun.with_y(0.0) * 2.0 / to_sun.y.max(0.01)).clamp_length_max(LONGEST_SHADOW_M);
        Self {
            viewer: eyes[0].pose.position,
            view: Frustum::around(eyes),
            pixel_m: (top - bottom) / height_px as f32,
            shadows,
            layers: std::array::from_fn(|layer| (layer < layers).then(|| Frustum::of(&shadows[layer + 1].0))),
            to_shadow: shadow / 2.0,
        }
    }

    /// For someone who is all within `reach_m` of `middle`.
    pub fn visibility(&self, middle: Vec3, reach_m: f32) -> Visibility {
        let distance_m = (self.viewer.distance(middle) - reach_m / 2.0).max(0.0);
        let is_in_view = self.view.touches(middle, reach_m);
        let may_shade = is_in_view || self.view.touches(middle + self.to_shadow, reach_m + self.to_shadow.length());
        // A layer is a square as the sun sees it, so on the ground it reaches further than its radius.
        let casts = std::array::from_fn(|layer| {
            may_shade
                && distance_m < 2.0 * PEOPLE_RADII_M[layer] + SHADOW_LENGTH_M
                && self.layers[layer].is_some_and(|frustum| frustum.touches(middle, reach_m))
        });
        Visibility { distance_m, pixel_m: distance_m * self.pixel_m, is_in_view, casts }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use base::space::Pose;

    #[test]
    fn a_sphere_is_seen_until_it_has_wholly_left_a_lopsided_view() {
        // Facing +Z, the view's right is -X.
        let view = Frustum::around(&[Eye { pose: Pose::facing(Vec3::ZERO, 0.0, 0.0), edges: [-0.5, 1.0, -1.0, 1.0] }]);
        for (x, z, is_seen) in [(-11.0, 10.0, true), (-12.0, 10.0, false), (6.0, 10.0, true), (6.5, 10.0, false)] {
            assert_eq!(view.touches(Vec3::new(x, 0.0, z), 1.0), is_seen, "{x}");
        }
        assert!(view.touches(Vec3::NEG_Z * 0.5, 1.0) && !view.touches(Vec3::NEG_Z * 3.0, 1.0));
    }

    #[test]
    fn someone_behind_the_viewer_is_drawn_only_if_their_shadow_falls_into_view() {
        let eye = Eye { pose: Pose::facing(Vec3::Y * 1.6, 0.0, 0.0), edges: [-1.0, 1.0, -1.0, 1.0] };
        let wide = (Mat4::from_scale(Vec3::splat(0.01)), 0.01);
        let casts = |sun_z: f32| {
            let culler = Culler::new(&[eye], 1000, Vec3::new(0.0, 0.3, sun_z).normalize(), [wide; 3], 1);
            let visibility = culler.visibility(Vec3::new(0.0, 0.9, -5.0), 1.4);
            (visibility.is_in_view, visibility.casts)
        };
        assert_eq!([casts(-1.0), casts(1.0)], [(false, [true, false]), (false, [false; 2])]);
    }

    proptest! {
        #![proptest_config(base::testing::cases(200))]

        #[test]
        fn one_cull_keeps_all_that_either_canted_eye_sees(
            heading in -3.0f32..3.0, pitch in -1.2f32..1.2, cant in 0.0f32..0.7,
            across in 0.0f32..1.0, up in 0.0f32..1.0, depth_m in 0.05f32..80.0,
        ) {
            let head = Pose::facing(Vec3::new(3.0, 1.6, -2.0), heading, pitch);
            let eyes = [(-1.0, [-1.4, 1.0, -1.3, 1.4]), (1.0, [-1.0, 1.4, -1.3, 1.4])].map(|(side, edges)| {
                let position = head.position + head.rotation * Vec3::X * 0.035 * side;
                Eye { pose: Pose { position, rotation: head.rotation * glam::Quat::from_rotation_y(-cant * side) }, edges }
            });
            let view = Frustum::around(&eyes);
            for Eye { pose, edges: [left, right, bottom, top] } in eyes {
                let ray = Vec3::new(left + (right - left) * across, bottom + (top - bottom) * up, -1.0);
                prop_assert!(view.touches(pose.position + pose.rotation * ray * depth_m, 1e-3));
            }
            prop_assert!(cant > 0.5 || !view.touches(head.position + head.rotation * Vec3::Z, 0.1));
        }
    }
}
