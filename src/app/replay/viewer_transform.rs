//! Where the viewer of a recording is put in its scene.

use glam::{Mat4, Vec3};

use base::space::{Placement, Pose, at_height};

/// Takes the viewer's room into the scene. Above 1, its scale makes a giant of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewerTransform {
    pub(super) pose: Pose,
    pub(super) scale: f32,
}

impl Default for ViewerTransform {
    fn default() -> Self {
        Self { pose: Pose::default(), scale: 1.0 }
    }
}

impl ViewerTransform {
    /// The one that puts `head` at `camera`.
    pub(super) fn between(head: &Pose, camera: &Pose, scale: f32) -> Self {
        let rotation = (camera.rotation * head.rotation.inverse()).normalize();
        Self { pose: Pose { position: camera.position - rotation * head.position * scale, rotation }, scale }
    }

    /// The one that has the feet under `head` stand at `place`, on a level floor.
    pub fn standing(head: &Pose, place: &Placement, scale: f32) -> Self {
        let [from, to] =
            [head.on_ground(), *place].map(|it| Pose::facing(at_height(it.position, 0.0), it.heading_rad, 0.0));
        Self::between(&from, &to, scale)
    }

    pub fn apply(&self, pose: &Pose) -> Pose {
        Pose { position: self.matrix().transform_point3(pose.position), rotation: self.pose.rotation * pose.rotation }
    }

    pub fn matrix(&self) -> Mat4 {
        self.pose.matrix() * Mat4::from_scale(Vec3::splat(self.scale))
    }
}
