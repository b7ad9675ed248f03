//! In a window, the user can take the scene's protagonist as an avatar, and see it from behind.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Activity, AppState};
use base::space::{Placement, Pose};

/// From the avatar's eyes: to the right, up and back.
const CAMERA_M: Vec3 = Vec3::new(0.35, 0.35, 2.4);

impl AppState {
    /// None where there is nobody to steer.
    pub fn steers(&self) -> Option<bool> {
        let Activity::Scene { trial, .. } = &self.activity else { return None };
        let may_steer = !self.room.is_real && self.demo.is_none();
        trial.simulation.scene.protagonist().filter(|_| may_steer).map(|_| trial.simulation.avatar.is_some())
    }

    /// The user steps into the protagonist, or out of it to where the camera was.
    pub(super) fn steer(&mut self, steers: bool) {
        let (is_change, camera) = (self.steers() == Some(!steers), self.frame().pose(&self.viewpoint()));
        let (Activity::Scene { trial, .. }, true) = (&mut self.activity, is_change) else { return };
        let simulation = &mut trial.simulation;
        let avatar = simulation.scene.protagonist().filter(|_| steers);
        let to = avatar.map_or(camera.on_ground(), |avatar| simulation.agents[avatar].place);
        let feet = simulation.scene.start().place(&self.input.head.on_ground());
        trial.locomotion.shift = to.place(&feet.inverse());
        simulation.set_avatar(avatar, to);
    }

    /// Where the user sees from, in the room's frame. A wall behind the avatar brings the camera nearer.
    pub fn viewpoint(&self) -> Pose {
        let (head, frame) = (self.input.head, self.frame());
        let Some(trial) = self.trial().filter(|_| self.steers() == Some(true)) else { return head };
        let back = |share: f32| head.position + head.rotation * CAMERA_M * share;
        let is_clear = |to: &Vec3| {
            let [from, level] = [head.position, *to].map(|point| frame.point(point.xz()));
            to.y > 0.3 && !trial.simulation.sight_blockers.iter().any(|wall| wall.blocks(from, level, 0.15))
        };
        let position = (4..=20).rev().map(|step| back(step as f32 / 20.0)).find(is_clear).unwrap_or(back(0.2));
        Pose { position, ..head }
    }

    /// The nearest spot to `position`, in the room's frame, at which an avatar can stand.
    pub fn free_spot(&self, position: Vec2) -> Vec2 {
        let frame: Placement = self.frame();
        let Some(trial) = self.trial().filter(|_| self.steers() == Some(true)) else { return position };
        frame.inverse().point(trial.simulation.ground.kept_off_walls(frame.point(position)))
    }
}
