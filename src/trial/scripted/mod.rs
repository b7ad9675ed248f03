//! A scripted user, who plays a scene as a participant is asked to.

pub mod placer;
pub mod player;
pub mod visitor;

use glam::Vec2;

use super::scripted::player::Player;
use super::scripted::visitor::Visitor;
use base::clock::TICK_S;
use base::space::{Placement, heading, turn_towards};
use scene::target::Target;
use scene::{Polygon, Scene};
use sim::Simulation;
use sim::route::Route;
use sim::walking::WalkingArea;

pub struct ScriptedUser {
    pub place: Placement,
    speed_mps: f32,
    /// Where to go, with the distance to stop at. None means the target.
    stop: Option<(Vec2, f32)>,
    visitor: Option<Visitor>,
    pub player: Option<Player>,
    route: Route,
}

impl ScriptedUser {
    const ACCELERATION_MPS2: f32 = 2.5;
    const TURN_RATE_RPS: f32 = 3.0;
    const STROLL_M: f32 = 3.0;

    /// Heads into `area` if there is one, else plays the game, else heads for the target, else round the exhibits,
    /// else stays for a conversation, else strolls ahead.
    pub fn new(scene: &Scene, area: Option<&Polygon>) -> Self {
        let place = scene.start();
        let tours = area.is_none() && scene.target().is_none() && !scene.exhibits.is_empty();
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
            None => Some((place.point(Vec2::Y * Self::STROLL_M), 0.1)),
        };
        let player = (area.is_none() && scene.game.is_some()).then(|| Player::new(scene));
        Self {
            place,
            speed_mps: 0.0,
            stop,
            player,
            visitor: tours.then(|| Visitor::new(scene)),
            route: Route::default(),
        }
    }

    /// Walks for one tick, looking where it goes. The agents do all the avoiding.
    pub fn step(&mut self, simulation: &Simulation) -> Placement {
        if let Some(player) = &mut self.player {
            self.place = player.step(simulation);
            return self.place;
        }
        if let Some(visitor) = &mut self.visitor {
            self.place = visitor.step(simulation);
            return self.place;
        }
        let target = simulation.scene.target().map(|index| (simulation.agents[index].place.position, 0.9));
        let Some((goal, short_m)) = self.stop.or(target) else {
            return self.place;
        };
        let (WalkingArea { router, walls, .. }, position) = (&simulation.ground, self.place.position);
        let arrived = position.distance(goal) <= short_m;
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
