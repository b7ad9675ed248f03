//! Reynolds's steering behaviours (*Steering Behaviors For Autonomous Characters*), as surveyed by Das and Hasan.
//! Each comes down to one [`Pull`] on a point, which walking then routes, and keeps clear of others.

use glam::Vec2;

use super::route::Router;
use base::space::{Placement, direction, heading};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pull {
    pub point: Vec2,
    /// Slows down to stop this far short of the point. Without it, runs on at full speed.
    pub stop_short_m: Option<f32>,
}

/// Anyone or anything to steer by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mover {
    pub place: Placement,
    pub velocity: Vec2,
}

/// How far ahead a fleeing or wandering walker sets its point.
const STRIDE_M: f32 = 2.0;
/// People change course, so a longer guess is no better.
const LONGEST_GUESS_S: f32 = 2.0;
const BEHIND_LEADER_M: f32 = 1.0;

impl Mover {
    pub fn at(position: Vec2) -> Self {
        Self { place: Placement { position, heading_rad: 0.0 }, velocity: Vec2::ZERO }
    }

    /// Where it will be by the time that someone from `from` could be there.
    pub fn expected(&self, from: Vec2, speed_mps: f32) -> Vec2 {
        let offset = self.place.position - from;
        let oncoming_mps = (-self.velocity.dot(offset.normalize_or_zero())).max(0.0);
        self.place.position + self.velocity * (offset.length() / (speed_mps + oncoming_mps)).min(LONGEST_GUESS_S)
    }
}

/// The survey prints flee's formula for this.
pub fn seek(point: Vec2) -> Pull {
    Pull { point, stop_short_m: None }
}

pub fn arrive(point: Vec2, short_m: f32) -> Pull {
    Pull { point, stop_short_m: Some(short_m) }
}

/// Straight away from `threat`, or else along the nearest open way. Cornered, it stays.
pub fn flee(me: &Placement, threat: Vec2, router: &Router) -> Pull {
    let away = (me.position - threat).try_normalize().unwrap_or(me.forward());
    let side = me.forward().perp_dot(away).signum();
    let turns = [0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5].map(|turn_rad| heading(away) + side * turn_rad);
    open_way(me.position, turns, router).map_or(arrive(me.position, 0.0), seek)
}

/// Onward, with `drift_rad` as the walker's whim. It turns from walls.
pub fn wander(me: &Placement, drift_rad: f32, router: &Router) -> Pull {
    let turns = [drift_rad, 0.6, -0.6, 1.2, -1.2, 2.0, -2.0, 3.1].map(|turn_rad| me.heading_rad + turn_rad);
    open_way(me.position, turns, router).map_or(arrive(me.position, 0.0), seek)
}

fn open_way(from: Vec2, headings_rad: impl IntoIterator<Item = f32>, router: &Router) -> Option<Vec2> {
    let mut points = headings_rad.into_iter().map(|heading_rad| from + direction(heading_rad) * STRIDE_M);
    points.find(|&point| router.is_free(point) && router.is_clear(from, point))
}

/// Keeps behind a leader who walks, and near one who stands, however they turn.
pub fn follow(leader: &Mover) -> Pull {
    let pace = (leader.velocity.length() / 0.35).min(1.0);
    let behind = leader.place.position - leader.velocity.normalize_or_zero() * BEHIND_LEADER_M * pace;
    arrive(behind, BEHIND_LEADER_M * (1.0 - pace))
}

/// Seeks a point a little further along the leg from `from` to `to`, which draws the walker back onto it.
pub fn follow_leg(me: Vec2, from: Vec2, to: Vec2, router: &Router) -> Pull {
    let along_m = (me - from).dot((to - from).normalize_or_zero()).max(0.0);
    let ahead = from.move_towards(to, along_m + 1.0);
    seek(if router.is_clear(me, ahead) && router.is_clear(ahead, to) { ahead } else { to })
}
