//! The play area as the program takes it to lie, drawn so that it can be seen against the runtime's own boundary.

use glam::{Vec2, Vec3};

use base::input::PlayArea;
use base::space::Placement;
use scene::mesh::{Finish, Mesh, Paint};

const GREEN: Paint = Paint(Finish::Glow, [0.02, 0.7, 0.15]);
const THICKNESS_M: f32 = 0.03;
const HEIGHT_M: f32 = 1.0;

fn add_bar(mesh: &mut Mesh, frame: &Placement, from: Vec3, to: Vec3) {
    mesh.block(frame, (from.min(to) - THICKNESS_M / 2.0).into(), (from.max(to) + THICKNESS_M / 2.0).into(), GREEN);
}

fn add_post(mesh: &mut Mesh, frame: &Placement, foot: Vec3) {
    add_bar(mesh, frame, foot, foot.with_y(HEIGHT_M));
}

fn sides(area: &PlayArea) -> [[Vec3; 2]; 4] {
    let corners = [Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::NEG_ONE, Vec2::new(-1.0, 1.0)]
        .map(|signs| base::space::at_height(signs * area.size / 2.0, 0.0));
    [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]])
}

/// A line on the floor.
pub fn add_outline(mesh: &mut Mesh, area: &PlayArea) {
    for [from, to] in sides(area) {
        add_bar(mesh, &area.middle, from, to);
    }
}

/// Posts and a rail over the outline. Of an area whose size is unknown, only the middle can be shown.
pub fn add_fence(mesh: &mut Mesh, middle: &Placement, area: Option<&PlayArea>) {
    let Some(area) = area else { return add_post(mesh, middle, Vec3::ZERO) };
    for [from, to] in sides(area) {
        add_post(mesh, middle, from);
        add_bar(mesh, middle, from.with_y(HEIGHT_M), to.with_y(HEIGHT_M));
    }
}
