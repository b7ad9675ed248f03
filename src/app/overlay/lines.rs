//! Lines in the air and on the ground.

use glam::{Vec2, Vec3};

use base::space::at_height;
use scene::mesh::{Mesh, Paint};

/// A line this near to the viewer would fill their view.
const CLEAR_M: f32 = 1.0;
/// Lines widen with distance up to here. A view from above puts its viewer kilometres away.
const FAR_M: f32 = 40.0;

/// A ribbon that is turned to the viewer, and starts clear of the face.
pub fn add_line(mesh: &mut Mesh, from: Vec3, to: Vec3, viewer: Vec3, paint: Paint) {
    let (start, end) = (from.move_towards(to, 0.2), to.move_towards(from, (CLEAR_M - to.distance(viewer)).max(0.15)));
    let half_width_m = 0.002 + 0.0005 * start.distance(viewer).min(FAR_M);
    let side = (end - start).cross(viewer - start).normalize_or(Vec3::X) * half_width_m;
    mesh.face(&[start + side, end + side, end - side, start - side], paint);
}

pub fn add_track(mesh: &mut Mesh, points: &[Vec2], paint: Paint) {
    for leg in points.windows(2) {
        let side = (leg[1] - leg[0]).normalize_or_zero().perp() * 0.015;
        let corners = [leg[0] + side, leg[1] + side, leg[1] - side, leg[0] - side];
        mesh.face(&corners.map(|corner| at_height(corner, 0.02)), paint);
    }
}
