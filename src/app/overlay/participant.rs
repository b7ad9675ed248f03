//! Where the participant has walked and where they look, for whoever watches from outside.

use glam::{Mat4, Quat, Vec2, Vec3};

use base::input::UserInput;
use base::space::at_height;
use scene::mesh::{Finish, Mesh, Paint};

const WALKED: Paint = Paint(Finish::Glow, [0.1, 0.4, 1.0]);
const GAZE: Paint = Paint(Finish::Glow, [0.3, 0.9, 1.0]);
/// Between the corners of a path. Any further is a jump, which leaves no trace.
pub const PATH_STEP_M: f32 = 0.15;
const GAZE_M: f32 = 2.5;

fn ribbon(mesh: &mut Mesh, from: Vec2, to: Vec2, half_m: f32) {
    let side = (to - from).normalize_or_zero().perp() * half_m;
    mesh.face(&[from + side, to + side, to - side, from - side].map(|corner| at_height(corner, 0.025)), WALKED);
}

/// A ring round the feet tells the participant's body from the agents'.
pub fn add_ring(mesh: &mut Mesh, user: &UserInput) {
    let feet = Mat4::from_translation(user.head.position.with_y(0.025));
    mesh.lathe(&feet, &[(0.42, 0.0), (0.35, 0.0)], 24, WALKED);
}

pub fn add_path(mesh: &mut Mesh, path: &[(f64, Vec2)], until_s: f64) {
    for leg in path[..path.partition_point(|(time_s, _)| *time_s <= until_s)].windows(2) {
        if leg[0].1.distance(leg[1].1) < 3.0 * PATH_STEP_M {
            ribbon(mesh, leg[0].1, leg[1].1, 0.03);
        }
    }
}

/// From the eyes; or for one who looks through them, only its tip.
pub fn add_gaze(mesh: &mut Mesh, user: &UserInput, is_own: bool) {
    let gaze = user.gaze();
    let along = Mat4::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, gaze.forward()), gaze.position);
    let from_m = if is_own { GAZE_M - 0.03 } else { 0.2 };
    mesh.lathe(&along, &[(0.0, from_m - 0.01), (0.012, from_m), (0.015, GAZE_M), (0.0, GAZE_M + 0.02)], 8, GAZE);
}
