//! A scripted player, who always knows what it means to do. It pays the dog no heed.

use glam::Vec2;

use super::UserScript;
use base::clock::TICK_S;
use base::seed::{self, Stream};
use base::space::{Placement, direction, heading, turn_towards};
use scene::Scene;
use sim::contact::kept_out_of_walls;
use sim::game::{Duty, GameState};
use sim::route::Route;
use sim::{Snapshot, steering};

const ACCELERATION_MPS2: f32 = 2.5;
const TURN_RATE_RPS: f32 = 3.0;
/// It deals with a guard who gives chase from this near.
const ALARM_M: f32 = 3.5;
/// It leaves the door behind from this near, while there is nothing to do there.
const BY_THE_DOOR_M: f32 = 3.0;

/// Guards go by their index among the agents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Attack(usize),
    Flee(usize),
    Open,
    AvoidDoor,
    Stroll(Vec2),
    Rest,
}

pub struct Player {
    pub aim: Aim,
    /// Until it thinks again.
    left_s: f32,
    place: Placement,
    pace_mps: f32,
    velocity: Vec2,
    route: Route,
    chance: Option<Stream>,
}

impl Player {
    pub fn new(scene: &Scene, pace_mps: f32) -> Self {
        let (place, route) = (scene.start(), Route::default());
        Self { aim: Aim::Rest, left_s: 3.0, place, pace_mps, velocity: Vec2::ZERO, route, chance: None }
    }

    /// A new aim and how long to keep to it, if the present one is done with or a guard is upon it.
    fn reconsider(&mut self, snapshot: &Snapshot, game: &GameState, rules: &scene::Game) -> Option<(Aim, f32)> {
        let chance = self.chance.get_or_insert_with(|| seed::stream(snapshot.seed, "player"));
        let position = self.place.position;
        let away_m = |agent: usize| snapshot.agents[agent].place.position.distance(position);
        let nearest = |duty| {
            let guards = game.guards.iter().flatten().filter(|guard| guard.1 == duty).map(|guard| guard.0);
            guards.min_by(|&a, &b| away_m(a).total_cmp(&away_m(b)))
        };
        let is_done = match self.aim {
            Aim::Attack(guard) => game.duty(guard) == Some(Duty::Out),
            Aim::Flee(guard) => game.duty(guard) != Some(Duty::Chase),
            Aim::Open => !game.is_ready,
            Aim::AvoidDoor | Aim::Rest => false,
            Aim::Stroll(point) => point.distance(position) < 0.3,
        };
        let chaser = nearest(Duty::Chase).filter(|&guard| away_m(guard) < ALARM_M);
        let is_busy = matches!(self.aim, Aim::Attack(_) | Aim::Flee(_)) || chaser.is_none();
        if game.result.is_some() || is_done && chaser.is_none() {
            return Some((Aim::Rest, 0.5 + 1.5 * chance()));
        } else if self.left_s > 0.0 && is_busy && !is_done {
            return None;
        }
        // Like a person, it does not always do what is wise.
        let is_bold = game.health > 1 && chance() < if game.is_healthy() { 0.7 } else { 0.2 };
        Some(match (chaser, nearest(Duty::Patrol)) {
            (Some(guard), _) if is_bold => (Aim::Attack(guard), 8.0),
            (Some(guard), _) => (Aim::Flee(guard), 8.0),
            _ if game.is_ready => (Aim::Open, 30.0),
            (_, Some(guard)) if is_bold => (Aim::Attack(guard), 12.0),
            _ if position.distance(rules.door().position) < BY_THE_DOOR_M => (Aim::AvoidDoor, 3.5),
            _ => {
                let router = &snapshot.ground.router;
                let spots =
                    (0..20).map(|_| position + direction(std::f32::consts::TAU * chance()) * (3.0 + 3.0 * chance()));
                let spot = spots.into_iter().find(|&spot| router.is_free(spot) && router.is_clear(position, spot));
                (spot.map_or(Aim::Rest, Aim::Stroll), 6.0)
            }
        })
    }
}

impl UserScript for Player {
    /// Walks for one tick, looking where it goes.
    fn step(&mut self, snapshot: &Snapshot) -> Placement {
        let Some((game, rules)) = snapshot.game.as_ref().zip(snapshot.scene.game.as_ref()) else {
            return self.place;
        };
        self.left_s -= TICK_S;
        if let Some((aim, for_s)) = self.reconsider(snapshot, game, rules) {
            self.aim = aim;
            self.left_s = for_s;
            self.route = Route::default();
        }
        let (position, router) = (self.place.position, &snapshot.ground.router);
        let guard = |index: usize| snapshot.agents[index].place.position;
        let goal = match self.aim {
            Aim::Attack(index) => guard(index),
            Aim::Flee(index) => steering::flee(&self.place, guard(index), router).point,
            Aim::Open => rules.doorstep(),
            Aim::AvoidDoor => steering::flee(&self.place, rules.door().position, router).point,
            Aim::Stroll(point) => point,
            Aim::Rest => position,
        };
        let toward = self.route.next_point(router, position, goal, TICK_S) - position;
        let wanted = toward.normalize_or_zero() * self.pace_mps.min(2.0 * position.distance(goal));
        self.velocity = self.velocity.move_towards(wanted, ACCELERATION_MPS2 * TICK_S);
        self.place.position = kept_out_of_walls(position + self.velocity * TICK_S, 0.25, &snapshot.ground.walls);
        let is_at_the_door = self.aim == Aim::Open && position.distance(goal) < 1.0;
        let gaze = if is_at_the_door { rules.door().position - position } else { toward };
        if gaze.length() > 0.05 {
            self.place.heading_rad = turn_towards(self.place.heading_rad, heading(gaze), TURN_RATE_RPS * TICK_S);
        }
        self.place
    }
}
