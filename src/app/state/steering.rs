//! In a window, the user can take the scene's protagonist as an avatar, and see it from behind.
//!
//! `head` is in the room's frame, and `room` is where the room lies in the scene.

use glam::{Vec2, Vec3, Vec3Swizzles};

use base::space::{Placement, Pose};
use trial::Trial;

/// From the avatar's eyes: to the right, up and back.
const CAMERA_M: Vec3 = Vec3::new(0.35, 0.35, 2.4);

/// None where there is nobody to steer.
pub fn is_steering(trial: &Trial) -> Option<bool> {
    trial.simulation.scene.protagonist().map(|_| trial.simulation.avatar.is_some())
}

/// The user steps into the protagonist, or out of it to `camera` in the scene.
pub fn set_steering(trial: &mut Trial, steers: bool, head: &Pose, camera: &Pose) {
    let simulation = &mut trial.simulation;
    let avatar = simulation.scene.protagonist().filter(|_| steers);
    let to = avatar.map_or(camera.on_ground(), |avatar| simulation.agents[avatar].place);
    let feet = simulation.scene.start().place(&head.on_ground());
    trial.locomotion.shift = to.place(&feet.inverse());
    simulation.set_avatar(avatar, to);
}

/// In the room's frame. A wall behind the avatar brings the camera nearer.
pub fn camera(trial: &Trial, head: &Pose, room: &Placement) -> Pose {
    let back = |share: f32| head.position + head.rotation * CAMERA_M * share;
    let is_clear = |to: &Vec3| {
        let [from, level] = [head.position, *to].map(|point| room.point(point.xz()));
        to.y > 0.3 && !trial.simulation.sight_blockers.iter().any(|wall| wall.blocks(from, level, 0.15))
    };
    let position = (4..=20).rev().map(|step| back(step as f32 / 20.0)).find(is_clear).unwrap_or(back(0.2));
    Pose { position, ..*head }
}

/// The nearest spot to `position`, in the room's frame, at which an avatar can stand.
pub fn free_spot(trial: &Trial, position: Vec2, room: &Placement) -> Vec2 {
    room.inverse().point(trial.simulation.ground.kept_off_walls(room.point(position)))
}
