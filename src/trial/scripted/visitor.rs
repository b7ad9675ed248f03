//! A scripted visitor, who stops before each exhibit, looks, walks round it and looks again.
//!
//! The seed decides how near, how long and how far round. The guide has no say, so every method meets the same tour.

use std::collections::VecDeque;
use std::ops::Range;

use glam::Vec2;

use super::UserScript;
use base::clock::TICK_S;
use base::seed;
use base::space::{Placement, direction, heading, turn_towards};
use scene::{Exhibit, Scene};
use sim::Snapshot;
use sim::guide::floor::FreeFloor;
use sim::route::{Route, Router};

const DISTANCE_M: Range<f32> = 1.3..2.3;
/// From straight in front, either way.
const ASKEW_DEG: Range<f32> = -20.0..20.0;
const FIRST_LOOK_S: Range<f32> = 8.0..14.0;
const ROUND_DEG: Range<f32> = 40.0..180.0;
const SECOND_LOOK_S: Range<f32> = 4.0..8.0;
/// As a share of the walking pace.
const SIDLING: f32 = 0.5;
const STEP_DEG: f32 = 10.0;
const CLEARANCE_M: f32 = 0.4;
const ACCELERATION_MPS2: f32 = 2.5;
const TURN_RATE_RPS: f32 = 2.5;
/// The visitor's eyes are on an exhibit for the last of the way to it.
const NOTICES_WITHIN_M: f32 = 1.5;

struct Stop {
    point: Vec2,
    exhibit: Vec2,
    pace: f32,
    stay_s: f32,
}

pub struct Visitor {
    place: Placement,
    pace_mps: f32,
    speed_mps: f32,
    /// The exhibits still to see, and the stops left at the present one.
    exhibits: VecDeque<usize>,
    stops: VecDeque<Stop>,
    route: Route,
}

impl Visitor {
    pub fn new(scene: &Scene, pace_mps: f32) -> Self {
        let (place, exhibits) = (scene.start(), scene.toured_exhibits().into());
        Self { place, pace_mps, speed_mps: 0.0, exhibits, stops: VecDeque::new(), route: Route::default() }
    }

    pub fn has_seen_all(&self) -> bool {
        self.exhibits.is_empty() && self.stops.is_empty()
    }

    /// Plans nothing for an exhibit that there is no room before.
    fn plan(&mut self, exhibit: &Exhibit, snapshot: &Snapshot) {
        let mut chance = seed::stream(snapshot.seed, format!("visit {}", exhibit.id));
        let [distance_m, askew_deg, first_s, round_deg, second_s, hand] =
            [DISTANCE_M, ASKEW_DEG, FIRST_LOOK_S, ROUND_DEG, SECOND_LOOK_S, -1.0..1.0]
                .map(|range| range.start + (range.end - range.start) * chance());
        let (anchor, walls) = (exhibit.anchor(), &snapshot.ground.walls);
        let floor = FreeFloor::new(walls, anchor, CLEARANCE_M);
        let unscreened = floor.unscreened();
        let front_deg = exhibit.heading_deg.unwrap_or(heading(self.place.position - anchor).to_degrees()) + askew_deg;
        let at = |turn_deg: f32| anchor + direction((front_deg + turn_deg).to_radians()) * distance_m;
        let turns_deg = || (0..=18).flat_map(|step| [1.0, -1.0].map(|side| side * step as f32 * STEP_DEG));
        let first_on = |floor: &FreeFloor| turns_deg().find(|&turn_deg| floor.is_free(at(turn_deg)));
        // An exhibit's own rail may screen all the floor from its anchor.
        let Some(first_deg) = first_on(&floor).or_else(|| first_on(&unscreened)) else { return };
        let arc = |side: f32| -> Vec<_> {
            let points = (1..=(round_deg / STEP_DEG) as u32).map(|step| at(first_deg + side * step as f32 * STEP_DEG));
            points.take_while(|&point| unscreened.is_free(point)).collect()
        };
        let (favoured, other) = (arc(hand.signum()), arc(-hand.signum()));
        let round = if 2 * favoured.len() < other.len() { other } else { favoured };
        self.stops.push_back(Stop { point: at(first_deg), exhibit: anchor, pace: 1.0, stay_s: first_s });
        self.stops.extend(round.into_iter().map(|point| Stop { point, exhibit: anchor, pace: SIDLING, stay_s: 0.0 }));
        if let Some(last) = self.stops.back_mut() {
            last.stay_s += second_s;
        }
    }

    /// Returns whether the next stop is reached, or as near as the walls allow.
    fn walk(&mut self, router: &Router) -> bool {
        let (Stop { point, exhibit, pace, stay_s }, position) = (&self.stops[0], self.place.position);
        let toward = self.route.next_point(router, position, *point, TICK_S) - position;
        let left_m = position.distance(self.route.end().unwrap_or(*point));
        let braking_mps = if *stay_s > 0.0 { (ACCELERATION_MPS2 * left_m).sqrt() } else { f32::MAX };
        self.speed_mps = (self.speed_mps + ACCELERATION_MPS2 * TICK_S).min(self.pace_mps * pace).min(braking_mps);
        self.place.position += toward.clamp_length_max(self.speed_mps * TICK_S);
        let gaze = if left_m < NOTICES_WITHIN_M { *exhibit - position } else { toward };
        self.place.heading_rad = turn_towards(self.place.heading_rad, heading(gaze), TURN_RATE_RPS * TICK_S);
        left_m < 0.05
    }
}

impl UserScript for Visitor {
    /// Walks for one tick. The agents do all the avoiding.
    fn step(&mut self, snapshot: &Snapshot) -> Placement {
        while self.stops.is_empty() {
            let Some(index) = self.exhibits.pop_front() else { return self.place };
            self.plan(&snapshot.scene.exhibits[index], snapshot);
        }
        if self.walk(&snapshot.ground.router) {
            self.stops[0].stay_s -= TICK_S;
            if self.stops[0].stay_s <= 0.0 {
                self.stops.pop_front();
                self.route = Route::default();
            }
        }
        self.place
    }
}
