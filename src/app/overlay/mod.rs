//! The agents' minds, drawn into the scene: a gauge of belief over each head, a line for each look, and the user's gaze
//! cone on the ground.

pub mod protagonist;

use glam::{Vec2, Vec3, Vec3Swizzles};

use base::input::DEFAULT_EYE_HEIGHT_M;
use base::space::at_height;
use scene::mesh::{Finish, Mesh, Paint};
use scene::target::Target;
use sim::Snapshot;
use sim::attention::eyes;

const EMPTY: Paint = Paint(Finish::Glow, [0.02, 0.02, 0.025]);
pub const BELIEF: Paint = Paint(Finish::Glow, [0.75, 0.8, 0.85]);
pub const ENGAGED: Paint = Paint(Finish::Glow, [1.0, 0.62, 0.02]);
pub const CONE: Paint = Paint(Finish::Glow, [0.1, 0.4, 1.0]);
pub const LOOK: Paint = Paint(Finish::Glow, [0.1, 0.75, 0.8]);
/// A line this near to the viewer would fill their view.
const CLEAR_M: f32 = 1.0;
/// Lines widen with distance up to here. A view from above puts its viewer kilometres away.
const FAR_M: f32 = 40.0;
const GAUGE_M: Vec2 = Vec2::new(0.45, 0.06);
/// A gauge that is nearer than this looks no larger, or it would hide the people.
const GAUGE_NEAR_M: f32 = 4.0;
const ABOVE_HEADS_M: f32 = 2.0;

/// The gauges turn to `viewer`.
pub fn add(mesh: &mut Mesh, snapshot: &Snapshot, share: f32, viewer: Vec3) {
    for agent in snapshot.between_ticks(share).filter(|agent| agent.is_present) {
        let middle = at_height(agent.place.position, ABOVE_HEADS_M);
        let right = at_height((middle - viewer).xz().normalize_or(Vec2::Y).perp(), 0.0);
        let size_m = GAUGE_M * (middle.distance(viewer) / GAUGE_NEAR_M).min(1.0);
        let up = (viewer - middle).cross(right).normalize_or(Vec3::Y) * size_m.y;
        let at = |share: f32| middle + right * (share - 0.5) * size_m.x;
        let (belief, paint) = (agent.belief.p_interact, if agent.belief.engaged { ENGAGED } else { BELIEF });
        for (from, to, paint) in [(at(0.0), at(belief), paint), (at(belief), at(1.0), EMPTY)] {
            mesh.face(&[from, to, to + up, from + up], paint);
        }
        let user = at_height(snapshot.user.place.position, DEFAULT_EYE_HEIGHT_M);
        if agent.look.target != Target::Nothing {
            let to = if agent.look.target == Target::User { user } else { agent.look.point };
            add_line(mesh, eyes(&agent), to, viewer, if agent.belief.looks_at_user { ENGAGED } else { LOOK });
        }
    }
    add_track(mesh, &snapshot.gaze_cone(), CONE);
    protagonist::add(mesh, snapshot, viewer);
}

/// A ribbon that is turned to the viewer, and starts clear of the face.
fn add_line(mesh: &mut Mesh, from: Vec3, to: Vec3, viewer: Vec3, paint: Paint) {
    let (start, end) = (from.move_towards(to, 0.2), to.move_towards(from, (CLEAR_M - to.distance(viewer)).max(0.15)));
    let half_width_m = 0.002 + 0.0005 * start.distance(viewer).min(FAR_M);
    let side = (end - start).cross(viewer - start).normalize_or(Vec3::X) * half_width_m;
    mesh.face(&[start + side, end + side, end - side, start - side], paint);
}

fn add_track(mesh: &mut Mesh, points: &[Vec2], paint: Paint) {
    for leg in points.windows(2) {
        let side = (leg[1] - leg[0]).normalize_or_zero().perp() * 0.015;
        let corners = [leg[0] + side, leg[1] + side, leg[1] - side, leg[0] - side];
        mesh.face(&corners.map(|corner| at_height(corner, 0.02)), paint);
    }
}
