//! The guide's way round the user, whom the navigation mesh knows nothing of.

use std::f32::consts::TAU;

use glam::Vec2;

use super::floor::off_sight_line;
use crate::route::{Route, Router};
use base::clock::TICK_S;

/// It aims this far past the point where its way touches the circle.
const LEAD_RAD: f32 = 0.5;
const SAMPLE_RAD: f32 = 0.25;
/// The other way round has to be this much shorter before it changes its mind.
const RESOLVE_RAD: f32 = 1.0;

#[derive(Default)]
pub struct Passing {
    route: Route,
    /// 1 or -1 while it goes round.
    side: Option<f32>,
}

impl Passing {
    /// A point to make for, if the way to `goal` comes within `radius_m` of `user` and the walls leave a way round.
    pub fn via(&mut self, router: &Router, me: Vec2, goal: Vec2, user: Vec2, radius_m: f32) -> Option<Vec2> {
        let held = self.side.take();
        self.route.keep_only_for(Some(goal));
        let corner = self.route.next_point(router, me, goal, TICK_S);
        let next = if corner.distance(user) < radius_m { goal } else { corner };
        let (from, to) = (me - user, next - user);
        let radius_m = radius_m.min(to.length());
        if off_sight_line(user, me, next).0 >= radius_m.min(from.length()) - 0.05 {
            return None;
        }
        let to_tangent_rad = |offset: Vec2| (radius_m / offset.length()).min(1.0).acos();
        let way_round = |side: f32| {
            let first_rad = from.to_angle() + side * to_tangent_rad(from);
            let sweep_rad = (side * from.angle_to(to)).rem_euclid(TAU) - to_tangent_rad(from) - to_tangent_rad(to);
            let at = |turn_rad: f32| user + Vec2::from_angle(first_rad + side * turn_rad) * radius_m;
            let samples = (0..=(sweep_rad / SAMPLE_RAD) as u32).map(|sample| at(sample as f32 * SAMPLE_RAD));
            let via = user + (at(LEAD_RAD) - user) / LEAD_RAD.cos();
            let is_open = samples.chain([via]).all(|point| router.is_free(point)) && router.is_clear(me, via);
            is_open.then_some((sweep_rad - if held == Some(side) { RESOLVE_RAD } else { 0.0 }, side, via))
        };
        let (_, side, via) = [1.0, -1.0].into_iter().filter_map(way_round).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.side = Some(side);
        Some(via)
    }
}
