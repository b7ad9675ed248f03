//! The spectators' camera, which follows the visitor from behind and takes no part in their glances.

use glam::{Vec2, Vec3Swizzles};

use base::space::{Placement, Pose, at_height, wrap};
use scene::Polygon;

/// From the visitor: to the left and forwards. It is far enough aside that they do not hide whom they face.
const FROM_M: Vec2 = Vec2::new(-1.6, -3.1);
const TOWARDS_M: Vec2 = Vec2::new(0.0, 2.5);
/// Over heads, and under lamps and ceilings.
const HEIGHT_M: f32 = 2.3;
const AIM_HEIGHT_M: f32 = 1.1;
/// The visitor looks this far aside before the camera comes round.
const SLACK_DEG: f32 = 25.0;
pub const FASTEST_DEG_PER_S: f32 = 35.0;
/// A longer step is a teleport, and a glide after it could lead through a wall.
const CUT_M: f32 = 1.0;
const WALL_GAP_M: f32 = 0.3;

pub struct SpectatorCamera {
    /// The visitor, as the camera trails them and as last seen.
    place: Placement,
    seen: Vec2,
    turn_rps: f32,
    /// How much of its distance the walls leave it.
    reach: f32,
}

fn share(dt_s: f32, lag_s: f32) -> f32 {
    1.0 - (-dt_s / lag_s).exp()
}

fn free_reach(place: &Placement, walls: &[Polygon]) -> f32 {
    let is_free = |&reach: &f32| {
        let [near, far] = [reach.min(0.2), reach].map(|reach| place.point(FROM_M * reach));
        !walls.iter().any(|wall| wall.blocks(near, far, WALL_GAP_M))
    };
    (3..=20).rev().map(|step| step as f32 / 20.0).find(is_free).unwrap_or(0.15)
}

impl SpectatorCamera {
    pub fn behind(visitor: &Pose, walls: &[Polygon]) -> Self {
        let place = visitor.on_ground();
        Self { place, seen: place.position, turn_rps: 0.0, reach: free_reach(&place, walls) }
    }

    pub fn follow(&mut self, visitor: &Pose, walls: &[Polygon], dt_s: f32) {
        if self.seen.distance(visitor.position.xz()) > CUT_M + 2.0 * dt_s {
            *self = Self::behind(visitor, walls);
        }
        let visitor = visitor.on_ground();
        let most_rps = FASTEST_DEG_PER_S.to_radians();
        let dt_s = dt_s.min(0.5);
        let aside_rad = wrap(visitor.heading_rad - self.place.heading_rad);
        let beyond_rad = aside_rad - aside_rad.clamp(-SLACK_DEG.to_radians(), SLACK_DEG.to_radians());
        self.turn_rps += ((0.6 * beyond_rad).clamp(-most_rps, most_rps) - self.turn_rps) * share(dt_s, 0.5);
        self.place.heading_rad = wrap(self.place.heading_rad + self.turn_rps * dt_s);
        self.place.position = self.place.position.lerp(visitor.position, share(dt_s, 0.6));
        self.seen = visitor.position;
        let reach = free_reach(&self.place, walls);
        self.reach += (reach - self.reach) * share(dt_s, if reach < self.reach { 0.2 } else { 2.0 });
    }

    pub fn pose(&self) -> Pose {
        let from = at_height(self.place.point(FROM_M * self.reach), HEIGHT_M - 0.2 * (1.0 - self.reach));
        Pose::default().aimed(Some(from), Some(at_height(self.place.point(TOWARDS_M), AIM_HEIGHT_M)))
    }
}
