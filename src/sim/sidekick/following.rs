//! Keeps the dog near the user: ahead and to one side, where it is seen and not stepped on.

use glam::Vec2;

use super::DogState;
use crate::AgentState;
use crate::contact::kept_out_of_walls;
use crate::perception::User;
use crate::route::{Route, Router};
use base::clock::TICK_S;
use base::space::{Placement, direction, heading, turn_towards, wrap};
use scene::Polygon;

/// Any nearer, it would be below the edge of a window's view.
const AHEAD_M: f32 = 3.25;
/// Clear of the subtitles.
const ASIDE_RAD: f32 = 0.5;
/// It takes the side on which it can go on for this long.
const FORESIGHT_S: f32 = 1.2;
/// It stays where it is while it is this far off, and no further round from the user's gaze.
const CONTENT_M: std::ops::Range<f32> = 1.2..4.2;
const CONTENT_DEG: f32 = 45.0;
/// A glance aside does not send it running.
const PATIENCE_S: f32 = 1.2;
/// It goes round the user and round others from this far.
const BERTHS_M: [f32; 2] = [1.3, 0.9];
/// Of its trunk, and of its head, which is this far ahead.
const RADIUS_M: f32 = 0.35;
const HEAD_RADIUS_M: f32 = 0.18;
const HEAD_M: f32 = 0.42;
const FASTEST_MPS: f32 = 3.0;
const ACCELERATION_MPS2: f32 = 4.5;
const TURN_RATE_RPS: f32 = 4.5;
/// Left this far behind, as by teleports, it turns up at the user's back.
const LOST_M: f32 = 14.0;

pub struct Surroundings<'a> {
    pub router: &'a Router,
    pub walls: &'a [Polygon],
    pub vehicles: &'a [Polygon],
    pub user: &'a User,
    pub agents: &'a [AgentState],
}

#[derive(Default)]
pub struct Following {
    route: Route,
    /// Where it is going, if anywhere.
    spot: Option<Vec2>,
    discontent_s: f32,
    is_turning: bool,
    ticks: u64,
}

/// The free spot most like the one that it likes best, by `way_rad` from the user. It keeps its side if it can.
pub fn spot_by(user: Vec2, way_rad: f32, speed_mps: f32, dog: Vec2, router: &Router) -> Option<Vec2> {
    let side = 1f32.copysign(wrap(heading(dog - user) - way_rad));
    let at = |(wider, share): (f32, f32)| user + direction(way_rad + side * wider * ASIDE_RAD) * AHEAD_M * share;
    let is_free = |spot: &Vec2| router.is_free(*spot) && router.is_unwalled(user, *spot);
    // To overtake, it needs a whole lane beside the user.
    let along = direction(way_rad);
    let behind_m = if speed_mps > 0.0 { (AHEAD_M - (dog - user).dot(along)).clamp(0.0, 2.0 * AHEAD_M) } else { 0.0 };
    let goes_on = |spot: &Vec2| router.is_clear(*spot - along * behind_m, *spot + along * speed_mps * FORESIGHT_S);
    let widths =
        [1.0, 0.6, 0.25, -0.6, -1.0].into_iter().filter(|wider: &f32| wider.abs() == 1.0 || behind_m < AHEAD_M - 1.0);
    let mut lanes = widths.map(|wider| at((wider, 1.0))).filter(is_free);
    let others = [1.0, 1.6, 2.4, 3.8, 5.5].into_iter().flat_map(|wider| {
        [(wider, 1.0), (wider, 0.7), (wider, 0.5), (-wider, 1.0), (-wider, 0.7), (-wider, 0.5)].map(at)
    });
    lanes.find(goes_on).or_else(|| others.into_iter().find(is_free))
}

impl Following {
    const CHOOSE_EVERY_TICKS: u64 = 9;

    pub fn step(&mut self, dog: &mut DogState, around: &Surroundings) {
        if self.ticks.is_multiple_of(Self::CHOOSE_EVERY_TICKS) {
            self.choose(dog, around);
        }
        self.ticks += 1;
        let (position, user) = (dog.place.position, around.user);
        let lead = if user.is_walking() { user.velocity } else { Vec2::ZERO };
        let mut wanted = Vec2::ZERO;
        if let Some(spot) = &mut self.spot {
            *spot += lead * TICK_S;
            let next = self.route.next_point(around.router, position, *spot, TICK_S);
            let pull = (next - position).normalize_or_zero() * (0.3 + 1.2 * position.distance(*spot));
            wanted = if next == *spot { lead + pull * position.distance(*spot).min(0.2) / 0.2 } else { pull };
        }
        wanted = round(position, wanted, user.place.position, BERTHS_M[0]);
        for agent in around.agents.iter().filter(|agent| agent.is_present) {
            wanted = round(position, wanted, agent.place.position, BERTHS_M[1]);
        }
        self.move_on(dog, wanted.clamp_length_max(FASTEST_MPS), user.place.position);
        for solids in [around.walls, around.vehicles] {
            let head = dog.place.point(Vec2::Y * HEAD_M);
            let push = (kept_out_of_walls(head, HEAD_RADIUS_M, solids) - head).clamp_length_max(FASTEST_MPS * TICK_S);
            dog.place.position = kept_out_of_walls(dog.place.position + push, RADIUS_M, solids);
        }
        dog.velocity = ((dog.place.position - position) / TICK_S).clamp_length_max(dog.velocity.length());
    }

    fn choose(&mut self, dog: &mut DogState, Surroundings { user, router, .. }: &Surroundings) {
        let Placement { position: at, heading_rad: gaze_rad } = user.place;
        if dog.place.position.distance(at) > LOST_M && !user.place.faces(dog.place.position, 70.0) {
            let behind = spot_by(at, gaze_rad + std::f32::consts::PI, 0.0, dog.place.position, router);
            dog.place.position = behind.unwrap_or(dog.place.position);
        }
        let (position, walks) = (dog.place.position, user.is_walking());
        let is_content = CONTENT_M.contains(&position.distance(at))
            && user.place.faces(position, CONTENT_DEG)
            && router.is_unwalled(at, position);
        self.discontent_s = if is_content { 0.0 } else { self.discontent_s + Self::CHOOSE_EVERY_TICKS as f32 * TICK_S };
        if walks || self.spot.is_some() || self.discontent_s > PATIENCE_S {
            let way_rad = if walks { heading(user.velocity) } else { gaze_rad };
            self.spot = spot_by(at, way_rad, user.velocity.length(), position, router)
                .filter(|spot| walks || spot.distance(position) > 0.3);
            self.route.keep_only_for(self.spot);
        }
    }

    /// A dog goes the way that it faces. At rest it turns to the user, a little askew so that its tail shows.
    fn move_on(&mut self, dog: &mut DogState, wanted: Vec2, user: Vec2) {
        let (place, goes) = (&mut dog.place, wanted.length() > 0.1);
        let to_user_rad = heading(user - place.position);
        let off_rad = wrap(place.heading_rad - to_user_rad);
        self.is_turning = !goes && off_rad.abs() > if self.is_turning { 0.65 } else { 1.3 };
        if goes || self.is_turning {
            let (towards_rad, share) = if goes { (heading(wanted), 1.0) } else { (to_user_rad, 0.5) };
            let rate_rps = (6.0 * wrap(towards_rad - place.heading_rad).abs()).min(share * TURN_RATE_RPS);
            place.heading_rad = turn_towards(place.heading_rad, towards_rad, rate_rps * TICK_S);
        }
        let wanted_mps = if goes { wanted.dot(place.forward()).max(0.25 * wanted.length().min(1.5)) } else { 0.0 };
        let (speed_mps, most_mps) = (dog.velocity.length(), ACCELERATION_MPS2 * TICK_S);
        dog.velocity = place.forward() * (speed_mps + (wanted_mps - speed_mps).clamp(-1.5 * most_mps, most_mps));
        place.position += dog.velocity * TICK_S;
    }
}

/// Bends a velocity round someone, and away from them if they are too near.
fn round(position: Vec2, wanted: Vec2, someone: Vec2, berth_m: f32) -> Vec2 {
    let (away, apart_m) = ((position - someone).normalize_or(Vec2::X), position.distance(someone));
    if apart_m > 1.6 * berth_m {
        return wanted;
    }
    let inward_mps = (-wanted.dot(away)).max(0.0) * ((1.6 - apart_m / berth_m) / 0.6).min(1.0);
    let aside = away.perp() * 1f32.copysign(wanted.dot(away.perp()));
    wanted + (away + aside) * inward_mps + away * 5.0 * (0.85 * berth_m - apart_m).max(0.0)
}
