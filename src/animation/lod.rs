//! A person who is too far off for a face or fingers to show, and so moves by the large bones alone.

use glam::{Mat4, Vec2};

use super::pose::Pose;
use super::{Body, Bone, Motion, Rig};

/// A step of a walk still takes about ten of these.
const MAX_SUBSTEP_S: f32 = 1.0 / 15.0;

/// For each bone, the large one that stands in for it, and what brings its skin to rest there in the bind pose:
/// the fingers loosely curled, and the eyes ahead.
pub fn large_bone_map(rig: &Rig) -> Vec<(u16, Mat4)> {
    let still = Motion { position: Vec2::ZERO, heading_rad: 0.0, velocity: Vec2::ZERO, look_at: None };
    let mut resting = Vec::new();
    Body::new(rig, &still, 0).write_skinning(rig, &mut resting);
    let fold = |bone: Bone| {
        let large = bone.large().index();
        (large as u16, resting[large].inverse() * resting[bone.index()])
    };
    Bone::all().map(fold).collect()
}

impl Body {
    /// As `advance`, in far fewer steps.
    pub fn advance_roughly(&mut self, rig: &Rig, motion: &Motion, dt_s: f32) {
        self.advance_in_steps(rig, motion, dt_s, MAX_SUBSTEP_S);
    }

    /// The first of the matrices that `write_skinning` gives.
    pub fn large_skinning(&self, rig: &Rig) -> [Mat4; Bone::LARGE] {
        let (pose, _) = Pose::solve_large(rig, self, None);
        let mut skinning = pose.skinning();
        std::array::from_fn(|_| skinning.next().unwrap_or_default())
    }

    /// Whether its face or hands are doing more than those of anyone who stands or walks.
    pub fn is_acting(&self) -> bool {
        self.actions.has_mug || self.actions.active_actions().next().is_some()
    }
}
