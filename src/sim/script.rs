//! A scripted user, who plays a scene as a participant is asked to.

use glam::Vec2;

use super::Simulation;
use super::route::Route;
use super::walking::Ground;
use crate::clock::TICK_S;
use crate::scene::{Polygon, Scene};
use crate::space::{Placement, heading, turn_towards};

pub struct ScriptedUser {
    pub place: Placement,
    speed_mps: f32,
    /// Where to go, the next last, each with the distance to stop at. Empty means the target.
    stops: Vec<(Vec2, f32)>,
    route: Route,
}

impl ScriptedUser {
    const ACCELERATION_MPS2: f32 = 2.5;
    const TURN_RATE_RPS: f32 = 3.0;
    const STROLL_M: f32 = 3.0;

    /// Heads into `area` if there is one, else for the target, else round the exhibits, else ahead.
    pub fn new(scene: &Scene, area: Option<&Polygon>) -> Self {
        let place = scene.start();
        let stops = match area {
            Some(area) => {
                let inside = |(from, to): (Vec2, Vec2)| from.midpoint(to) + (to - from).normalize().perp() * 0.05;
                let entrances = area.edges().map(inside);
                let nearest =
                    entrances.min_by(|a, b| a.distance(place.position).total_cmp(&b.distance(place.position)));
                nearest.map(|entrance| (entrance, 0.0)).into_iter().collect()
            }
            None if scene.target().is_some() => Vec::new(),
            None if scene.exhibits.is_empty() => vec![(place.point(Vec2::Y * Self::STROLL_M), 0.1)],
            None => scene.exhibits.iter().rev().map(|exhibit| (exhibit.position, 1.5)).collect(),
        };
        Self { place, speed_mps: 0.0, stops, route: Route::default() }
    }

    /// Walks for one tick, looking where it goes. The agents do all the avoiding.
    pub fn step(&mut self, simulation: &Simulation) -> Placement {
        let target = simulation.scene.target().map(|index| (simulation.agents()[index].place.position, 0.9));
        let Some((goal, short_m)) = self.stops.last().copied().or(target) else {
            return self.place;
        };
        let (Ground { router, walls, .. }, position) = (&simulation.ground, self.place.position);
        let arrived = position.distance(goal) <= short_m;
        if arrived && self.stops.len() > 1 {
            self.stops.pop();
        }
        // A plinth cannot be walked to, so the way leads to its near side.
        let plinth = walls.iter().find(|polygon| polygon.contains(goal));
        let goal = plinth.map_or(goal, |_| goal.move_towards(position, 0.7));
        let toward = self.route.next_point(router, position, goal, TICK_S) - position;
        let wanted_mps = if arrived { 0.0 } else { simulation.scene.user.speed };
        let most_mps = Self::ACCELERATION_MPS2 * TICK_S;
        self.speed_mps += (wanted_mps - self.speed_mps).clamp(-2.0 * most_mps, most_mps);
        let next = position + toward.clamp_length_max(self.speed_mps * TICK_S);
        if !walls.iter().any(|polygon| polygon.contains(next)) {
            self.place.position = next;
        }
        if toward.length() > 0.05 {
            self.place.heading_rad =
                turn_towards(self.place.heading_rad, heading(toward), Self::TURN_RATE_RPS * TICK_S);
        }
        self.place
    }
}
