//! What a participant sees while they place the guide: a laser, its spot, and how far confirming has come.

use std::f32::consts::TAU;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use base::input::UserInput;
use base::space::{Placement, Pose, at_height};
use scene::mesh::{Finish, Mesh, Paint};
use scene::{Polygon, scenery};
use trial::placement::{Aim, PlacementTask};

const SPOT: Paint = Paint(Finish::Glow, [0.05, 0.6, 1.0]);
const WAITING: Paint = Paint(Finish::Glow, [0.8, 0.8, 0.8]);
const CONFIRMED: Paint = Paint(Finish::Glow, [0.05, 0.8, 0.15]);
const DIAL_PIECES: u32 = 24;

/// `input` is in the scene's frame. A mouse aims from the eye, and has no laser.
pub fn add(mesh: &mut Mesh, placing: &PlacementTask, input: &UserInput, has_laser: bool) {
    add_ring(mesh, placing.spot.position, 0.33);
    let arrow = [(0.0, 0.58), (-0.12, 0.38), (0.12, 0.38)].map(|corner| placing.spot.point(corner.into()));
    mesh.prism(&Polygon::new(arrow.into()), [0.0, 0.015], SPOT);
    let Some(hand) = &input.hands[placing.hand].aim else { return };
    let length_m = match placing.aim(hand) {
        Aim::Floor(point, along_m) => {
            add_ring(mesh, point, 0.08);
            along_m
        }
        Aim::Exhibit(along_m) if placing.may_confirm() => {
            // Before the exhibit, however wide that is.
            let along_m = (along_m - 0.7).max(0.4);
            add_dial(mesh, hand.position + hand.forward() * along_m, &input.head, placing.share_confirmed());
            along_m
        }
        Aim::Exhibit(along_m) => along_m,
        Aim::Nothing => 0.5,
    };
    if has_laser {
        scenery::add_laser(mesh, hand, length_m);
    }
}

fn add_ring(mesh: &mut Mesh, middle: Vec2, radius_m: f32) {
    let profile = [(radius_m, 0.0), (radius_m, 0.015), (radius_m - 0.025, 0.015), (radius_m - 0.025, 0.0)];
    mesh.lathe(&Mat4::from_translation(at_height(middle, 0.0)), &profile, 32, SPOT);
}

/// A ring that faces the head, and fills clockwise.
fn add_dial(mesh: &mut Mesh, middle: Vec3, head: &Pose, share: f32) {
    let facing = Placement { position: middle.xz(), heading_rad: base::space::heading((head.position - middle).xz()) };
    let radius_m = 0.05 * middle.distance(head.position);
    for piece in 0..DIAL_PIECES {
        let corner = |(onward, out): (f32, f32)| {
            let (sin, cos) = ((piece as f32 + onward) / DIAL_PIECES as f32 * TAU).sin_cos();
            at_height(facing.point(Vec2::X * sin * out * radius_m), middle.y + cos * out * radius_m)
        };
        let is_done = (piece as f32) < share * DIAL_PIECES as f32;
        let (inner, paint) = if is_done { (0.55, CONFIRMED) } else { (0.85, WAITING) };
        mesh.face(&[(0.0, inner), (1.0, inner), (1.0, 1.0), (0.0, 1.0)].map(corner), paint);
    }
}
