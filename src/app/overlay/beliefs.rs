//! The agents' minds, drawn into the scene: a gauge of belief over each head, a line for each look, and the user's gaze
//! cone on the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::lines::{add_line, add_track};
use super::protagonist;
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
        let belief = agent.belief.p_interact;
        let paint = if agent.belief.engaged { ENGAGED } else { BELIEF };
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
