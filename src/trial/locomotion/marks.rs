//! What the user sees of getting around: the teleport's arc, and the arrows of a reset.

use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use super::Locomotion;
use super::reset::Turn;
use super::teleport::TeleportArc;
use base::input::UserInput;
use base::space::{Placement, Pose, at_height};
use scene::mesh::{Finish, Mesh, Paint};
use sim::Simulation;

const OPEN: Paint = Paint(Finish::Glow, [0.05, 0.6, 1.0]);
const SHUT: Paint = Paint(Finish::Glow, [0.9, 0.08, 0.04]);
const ARROW: Paint = Paint(Finish::Glow, [1.0, 0.55, 0.02]);
const ARROWS: u32 = 24;

/// `input` is this frame's, in the scene.
pub fn add(mesh: &mut Mesh, input: &UserInput, locomotion: &Locomotion, simulation: &Simulation) {
    if let Some(throw) =
        locomotion.sticks.aiming.and_then(|hand| TeleportArc::new(input, hand, &locomotion.colliders, simulation))
    {
        add_throw(mesh, &throw, input.head.position);
    }
    if let Some((turn, latest)) = locomotion.resets.turn().zip(locomotion.latest) {
        let heading_rad = latest.head.on_ground().heading_rad - turn.shown_rad();
        add_arrows(mesh, &turn, &input.head, heading_rad);
    }
}

/// An arc that cannot land is dashed as well as red, for those who do not see red.
fn add_throw(mesh: &mut Mesh, throw: &TeleportArc, eyes: Vec3) {
    let (paint, every) = if throw.landing.is_some() { (OPEN, 1) } else { (SHUT, 2) };
    // It widens with distance, or its far end would be thinner than a pixel.
    let radius_m = |point: Vec3| 0.002 + 0.003 * point.distance(eyes);
    for leg in throw.points.windows(2).step_by(every).filter(|leg| leg[0].distance(eyes) > 0.15) {
        let Some(along) = (leg[1] - leg[0]).try_normalize() else { continue };
        let frame = Mat4::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, along), leg[0]);
        mesh.lathe(&frame, &[(radius_m(leg[0]), 0.0), (radius_m(leg[1]), leg[0].distance(leg[1]))], 6, paint);
    }
    if let Some(spot) = throw.landing {
        let ring = [(0.3, 0.01), (0.3, 0.05), (0.26, 0.05), (0.26, 0.01)];
        mesh.lathe(&Mat4::from_translation(at_height(spot, 0.0)), &ring, 32, OPEN);
    }
}

/// A ring of arrows round the user, which stands still in the scene and ends where the turn began.
fn add_arrows(mesh: &mut Mesh, turn: &Turn, head: &Pose, began_rad: f32) {
    let way = if turn.is_to_the_left() { 1.0 } else { -1.0 };
    for index in 0..ARROWS {
        let along_rad = index as f32 / ARROWS as f32 * TAU;
        if turn.share_done() > 0.5 && along_rad < TAU / 4.0 {
            continue;
        }
        let spoke = Placement { position: head.position.xz(), heading_rad: began_rad + way * along_rad };
        let at = |(x, y): (f32, f32)| at_height(spoke.point(Vec2::new(way * x, 0.9)), head.position.y - 0.46 + y);
        for up in [1.0, -1.0] {
            let mut wing = [(0.045, 0.0), (0.01, 0.0), (-0.035, 0.05 * up), (0.0, 0.05 * up)].map(at);
            mesh.face(&wing, ARROW);
            wing.reverse();
            mesh.face(&wing, ARROW);
        }
    }
}
