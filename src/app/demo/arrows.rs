//! Arrows on a controller, which point out the control that a caption speaks of.

use glam::{Mat4, Quat, Vec3, vec3};

use super::Lesson;
use base::space::Pose;
use scene::mesh::{Finish, Mesh, Paint};

const PAINT: Paint = Paint(Finish::Glow, [1.0, 0.62, 0.02]);
/// From the controller's tip.
const THUMB_M: Vec3 = vec3(0.0, 0.035, 0.045);
const TRIGGER_M: Vec3 = vec3(0.0, -0.025, 0.02);
/// The controller hides its own trigger, so that is pointed at from both sides.
const BESIDE_M: f32 = 0.09;
const ARROW: [(f32, f32); 5] = [(0.0, 0.0), (0.004, 0.0), (0.004, 0.022), (0.012, 0.022), (0.0, 0.045)];

pub fn add(mesh: &mut Mesh, aim: &Pose, lesson: Lesson, time_s: f64) {
    let (spot, back_m, ways): (_, _, &[Vec3]) = match lesson {
        Lesson::Turn => (THUMB_M, 0.0, &[Vec3::X, Vec3::NEG_X]),
        Lesson::Teleport => (THUMB_M, 0.0, &[Vec3::NEG_Z]),
        Lesson::Trigger | Lesson::PickUp | Lesson::Ask => (TRIGGER_M, BESIDE_M, &[Vec3::X, Vec3::NEG_X]),
    };
    let nudge_m = 0.008 + 0.015 * time_s.fract() as f32;
    for &way in ways {
        let arrow =
            Mat4::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, way), spot + way * (nudge_m - back_m));
        mesh.lathe(&(aim.matrix() * arrow), &ARROW, 12, PAINT);
    }
}
