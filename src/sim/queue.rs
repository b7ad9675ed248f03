//! Stopping behind others. Without it, several who share a goal would circle the first to reach it.

use glam::Vec2;

use crate::avoidance::Disc;
use crate::walker::SteeringGoal;

/// Within this distance of its point, a walker stops behind whoever has taken it.
const NEAR_M: f32 = 2.0;
/// A point that is still out of reach this long after coming near it is hemmed in. Time held up counts threefold.
const HEMMED_IN_AFTER_S: f32 = 30.0;
const STRUGGLING_AFTER_S: f32 = 4.5;
/// A point that has moved further is another point.
const MOVED_M: f32 = 0.15;

/// Someone who stands.
#[derive(Clone, Copy)]
pub struct Stander {
    pub disc: Disc,
    /// The point that they stand at, or have come as near to as they could.
    pub point: Option<Vec2>,
}

impl Stander {
    /// Whether they are on the point, or wait for it.
    pub fn has_taken(&self, point: Vec2, radius_m: f32) -> bool {
        let is_on = |spot: Vec2| spot.distance(point) < self.disc.radius_m + 0.8 * radius_m;
        is_on(self.disc.position) || self.point.is_some_and(is_on)
    }
}

#[derive(Default)]
pub struct Queue {
    /// The point that the walker has come as near to as others let it.
    pub waits_for: Option<Vec2>,
    /// The point that it has come near to, and how hard it has since tried, in seconds.
    tried_for: Option<Vec2>,
    tried_s: f32,
}

impl Queue {
    pub fn is_struggling(&self) -> bool {
        self.tried_s > STRUGGLING_AFTER_S
    }

    pub fn keep_only_for(&mut self, point: Option<Vec2>) {
        self.waits_for.take_if(|waited| point.is_none_or(|point| point.distance(*waited) > MOVED_M));
    }

    /// Joins a queue, stays in it or leaves it, `dt_s` after the last call.
    pub fn consider(&mut self, goal: &SteeringGoal, me: &Disc, progress: Progress, others: &[Stander], dt_s: f32) {
        let Some(pull) = goal.pull else {
            *self = Self::default();
            return;
        };
        let (gap_m, off_m) = (2.0 * me.radius_m, me.position.distance(pull.point));
        let (is_waiting, left_m) = (self.waits_for.is_some(), off_m - pull.stop_short_m.unwrap_or(0.0));
        self.tried_for
            .take_if(|point| point.distance(pull.point) > gap_m || progress == Progress::Arrived && !is_waiting);
        let weight = if progress == Progress::HeldUp { 3.0 } else { 1.0 };
        self.tried_s = self.tried_for.map_or(0.0, |_| self.tried_s + weight * dt_s);
        self.tried_for = self.tried_for.or((left_m < 2.0 * NEAR_M).then_some(pull.point));
        let is_hemmed_in = self.tried_s > HEMMED_IN_AFTER_S;
        // It takes less to stay in a queue than to join one, or people would shuffle in and out.
        let (reach_m, ahead_m, within_m) = match (is_waiting, progress) {
            (true, _) => (0.8, -gap_m / 2.0, f32::INFINITY),
            (false, Progress::HeldUp) => (0.5, 0.0, 2.0 * NEAR_M),
            (false, _) => (0.35, gap_m / 2.0, NEAR_M),
        };
        let stops_behind_anyone = goal.any_spot_will_do || is_hemmed_in;
        let is_ahead = |other: &Stander| {
            (is_waiting || other.disc.velocity.length() < 0.2)
                && other.disc.position.distance(me.position) < gap_m + reach_m
                && other.disc.position.distance(pull.point) < off_m - ahead_m
                && (stops_behind_anyone || other.has_taken(pull.point, me.radius_m))
        };
        self.waits_for = ((left_m < within_m || is_hemmed_in) && others.iter().any(is_ahead)).then_some(pull.point);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Walking,
    HeldUp,
    Arrived,
}
