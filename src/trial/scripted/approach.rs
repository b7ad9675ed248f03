//! A scripted user who walks to one place, and stays there.

use glam::Vec2;

use super::UserScript;
use base::clock::TICK_S;
use base::space::{Placement, heading, turn_towards};
use scene::target::Target;
use scene::{Polygon, Scene};
use sim::Snapshot;
use sim::route::Route;
use sim::walking::WalkingArea;

const ACCELERATION_MPS2: f32 = 2.5;
const TURN_RATE_RPS: f32 = 3.0;
const STROLL_M: f32 = 3.0;

pub struct Approach {
    place: Placement,
    speed_mps: f32,
    /// Where to go, with the distance to stop at. None means the target.
    stop: Option<(Vec2, f32)>,
    route: Route,
}

impl Approach {
    /// Heads into `area` if there is one, else for the target, else stays for a conversation, else strolls ahead.
    pub fn new(scene: &Scene, area: Option<&Polygon>) -> Self {
        let place = scene.start();
        let stop = match area {
            Some(area) => {
                let inside = |(from, to): (Vec2, Vec2)| from.midpoint(to) + (to - from).normalize().perp() * 0.05;
                let entrances = area.edges().map(inside);
                let nearest =
                    entrances.min_by(|a, b| a.distance(place.position).total_cmp(&b.distance(place.position)));
                nearest.map(|entrance| (entrance, 0.0))
            }
            None if scene.target().is_some() => None,
            None if scene.conversations.iter().any(|it| it.people.contains(&Target::User)) => None,
            None => Some((place.point(Vec2::Y * STROLL_M), 0.1)),
        };
        Self { place, speed_mps: 0.0, stop, route: Route::default() }
    }
}

impl UserScript for Approach {
    /// It looks where it goes. The agents do all the avoiding.
    fn step(&mut self, snapshot: &Snapshot) -> Placement {
        let target = snapshot.scene.target().map(|index| (snapshot.agents[index].place.position, 0.9));
        let Some((goal, short_m)) = self.stop.or(target) else {
            return self.place;
        };
        let (WalkingArea { router, walls, .. }, position) = (&snapshot.ground, self.place.position);
        let arrived = position.distance(goal) <= short_m;
        // A plinth cannot be walked to, so the way leads to its near side.
        let plinth = walls.iter().find(|polygon| polygon.contains(goal));
        let goal = plinth.map_or(goal, |_| goal.move_towards(position, 0.7));
        let toward = self.route.next_point(router, position, goal, TICK_S) - position;
        let wanted_mps = if arrived { 0.0 } else { snapshot.scene.user.speed };
        let most_mps = ACCELERATION_MPS2 * TICK_S;
        self.speed_mps += (wanted_mps - self.speed_mps).clamp(-2.0 * most_mps, most_mps);
        let next = position + toward.clamp_length_max(self.speed_mps * TICK_S);
        if !walls.iter().any(|polygon| polygon.contains(next)) {
            self.place.position = next;
        }
        if toward.length() > 0.05 {
            self.place.heading_rad = turn_towards(self.place.heading_rad, heading(toward), TURN_RATE_RPS * TICK_S);
        }
        self.place
    }
}
