//! Poses and headings. Y is up; a ground position is `(x, z)`; heading 0 is +Z, growing towards +X.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

/// The unit ground vector that a heading points along.
pub fn direction(heading_rad: f32) -> Vec2 {
    Vec2::new(heading_rad.sin(), heading_rad.cos())
}

pub fn heading(direction: Vec2) -> f32 {
    direction.x.atan2(direction.y)
}

/// The same angle within half a turn of zero.
pub fn wrap(angle_rad: f32) -> f32 {
    let from_behind_rad = angle_rad + PI;
    // Most are there already, and the remainder is slow.
    (if (0.0..TAU).contains(&from_behind_rad) { from_behind_rad } else { from_behind_rad.rem_euclid(TAU) }) - PI
}

pub fn turn_towards(from_rad: f32, to_rad: f32, most_rad: f32) -> f32 {
    wrap(from_rad + wrap(to_rad - from_rad).clamp(-most_rad, most_rad))
}

pub fn at_height(ground: Vec2, height_m: f32) -> Vec3 {
    Vec3::new(ground.x, height_m, ground.y)
}

/// A head or controller. As in OpenXR, it looks along its own -Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    pub fn facing(position: Vec3, heading_rad: f32, pitch_rad: f32) -> Self {
        let rotation = Quat::from_rotation_y(heading_rad + PI) * Quat::from_rotation_x(pitch_rad);
        Self { position, rotation }
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    pub fn on_ground(&self) -> Placement {
        let forward = self.forward();
        // Looking straight up or down, the top of the head tells the heading instead.
        let level = if forward.y.abs() > 0.99 { self.rotation * Vec3::Y * -forward.y } else { forward };
        Placement { position: self.position.xz(), heading_rad: heading(level.xz()) }
    }

    /// Put at `from` and turned `towards` a point, where those are given, and upright.
    pub fn aimed(&self, from: Option<Vec3>, towards: Option<Vec3>) -> Self {
        let from = from.unwrap_or(self.position);
        let along = towards.and_then(|point| (point - from).try_normalize()).unwrap_or(self.forward());
        Self::facing(from, heading(along.xz()), along.y.clamp(-1.0, 1.0).asin())
    }

    /// Turned about the vertical until it has this heading.
    pub fn headed(&self, heading_rad: f32) -> Self {
        Self { rotation: Quat::from_rotation_y(heading_rad - self.on_ground().heading_rad) * self.rotation, ..*self }
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.slerp(other.rotation, share),
        }
    }
}

/// A position and heading on the ground. Also a change of frame, from its own to its parent's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub position: Vec2,
    pub heading_rad: f32,
}

impl Placement {
    pub fn forward(&self) -> Vec2 {
        direction(self.heading_rad)
    }

    /// Whether `point` lies within `half_angle_deg` of straight ahead.
    pub fn faces(&self, point: Vec2, half_angle_deg: f32) -> bool {
        let off = wrap(heading(point - self.position) - self.heading_rad);
        off.abs() <= half_angle_deg.to_radians()
    }

    pub fn point(&self, local: Vec2) -> Vec2 {
        self.position + Vec2::from_angle(-self.heading_rad).rotate(local)
    }

    pub fn place(&self, local: &Self) -> Self {
        Self { position: self.point(local.position), heading_rad: wrap(self.heading_rad + local.heading_rad) }
    }

    pub fn pose(&self, local: &Pose) -> Pose {
        Pose {
            position: at_height(self.point(local.position.xz()), local.position.y),
            rotation: Quat::from_rotation_y(self.heading_rad) * local.rotation,
        }
    }

    pub fn inverse(&self) -> Self {
        Self { position: Vec2::from_angle(self.heading_rad).rotate(-self.position), heading_rad: -self.heading_rad }
    }

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_rotation_translation(Quat::from_rotation_y(self.heading_rad), at_height(self.position, 0.0))
    }

    /// As a trial's files have it: to 0.1 mm, and to 0.01° within half a turn.
    pub fn rounded(&self) -> Self {
        let heading_deg = (f64::from(self.heading_rad).to_degrees() * 100.0).round() / 100.0;
        Self {
            position: self.position.map(|value| ((f64::from(value) * 1e4).round() / 1e4 + 0.0) as f32),
            heading_rad: (180.0 - (180.0 - heading_deg).rem_euclid(360.0)).to_radians() as f32,
        }
    }

    /// Turns the short way round.
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            heading_rad: self.heading_rad + wrap(other.heading_rad - self.heading_rad) * share,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn heading_grows_from_z_towards_x() {
        assert!(direction(0.0).abs_diff_eq(Vec2::Y, 1e-6));
        assert!(Pose::facing(Vec3::ZERO, PI / 2.0, 0.0).forward().abs_diff_eq(Vec3::X, 1e-6));
    }

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn a_head_keeps_its_heading_at_any_pitch(heading in -3.0f32..3.0, pitch in -1.57f32..1.57) {
            let found = Pose::facing(Vec3::ZERO, heading, pitch).on_ground().heading_rad;
            prop_assert!(wrap(found - heading).abs() < 1e-3);
        }

        #[test]
        fn a_placement_agrees_with_its_matrix_and_inverse(
            x in -9.0f32..9.0, z in -9.0f32..9.0, heading_rad in -4.0f32..4.0,
        ) {
            let frame = Placement { position: Vec2::new(x, z), heading_rad };
            let local = Pose::facing(Vec3::new(1.0, 1.5, 2.0), 0.3, 0.2);
            let moved = frame.pose(&local);
            prop_assert!(moved.matrix().abs_diff_eq(frame.matrix() * local.matrix(), 1e-4));
            prop_assert!(frame.inverse().pose(&moved).matrix().abs_diff_eq(local.matrix(), 1e-4));
        }
    }
}
