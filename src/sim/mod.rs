//! The agents: a hecs world that advances in fixed ticks.

pub mod intent;
mod perception;
mod route;
pub mod script;
#[cfg(test)]
mod tests;
pub mod track;
pub mod trial;
pub mod walking;

use std::sync::Arc;

use glam::Vec2;

use crate::clock::TICK_S;
use crate::scene::{Polygon, Scene};
use crate::seed;
use crate::space::Placement;
use intent::{Belief, IntentModel};
use perception::{Percept, User};
use walking::{Ground, Walker};

/// An agent at one tick, as the rest of the program sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentState {
    pub place: Placement,
    pub velocity: Vec2,
    pub arrived: bool,
    pub belief: Belief,
}

pub struct Simulation {
    pub scene: Arc<Scene>,
    pub seed: u64,
    ticks: u64,
    is_held: bool,
    world: hecs::World,
    ground: Ground,
    sight_blockers: Vec<Polygon>,
    intent: Box<dyn IntentModel>,
    user: User,
    /// In the scene's order, at the latest tick and the one before.
    latest: Vec<AgentState>,
    previous: Vec<AgentState>,
}

impl Simulation {
    pub fn new(scene: Arc<Scene>, seed: u64) -> Self {
        let intent = scene.intent.build(&scene);
        let mut world = hecs::World::new();
        // All agents share one archetype, so queries meet them in the scene's order.
        for agent in &scene.agents {
            let place = Placement { position: agent.position, heading_rad: agent.heading_deg.to_radians() };
            let walker = Walker::new(place, agent.goal, agent.speed, seed::unit(seed, &agent.id));
            world.spawn((walker, Belief { p_interact: intent.prior(), ..Belief::default() }));
        }
        let mut simulation = Self {
            seed,
            ticks: 0,
            is_held: true,
            world,
            ground: Ground::new(scene.footprints(), scene.walking),
            sight_blockers: scene.obstacles.iter().map(|obstacle| obstacle.polygon.clone()).collect(),
            intent,
            user: User { place: scene.start(), velocity: Vec2::ZERO },
            latest: Vec::new(),
            previous: Vec::new(),
            scene,
        };
        simulation.publish();
        simulation.previous.clone_from(&simulation.latest);
        simulation
    }

    /// Puts the user somewhere without their having walked there, and stills the agents' picture.
    pub fn hold(&mut self, place: Placement) {
        self.user = User { place, velocity: Vec2::ZERO };
        self.is_held = true;
        self.latest.iter_mut().for_each(|agent| agent.velocity = Vec2::ZERO);
        self.previous.clone_from(&self.latest);
    }

    /// Advances one tick, and returns how far the user walked.
    pub fn tick(&mut self, user: Placement) -> f32 {
        (self.ticks, self.is_held) = (self.ticks + 1, false);
        let walked_m = self.user.follow(user);
        let mut walkers: Vec<_> = self.world.query_mut::<&mut Walker>().into_iter().collect();
        self.ground.step(&mut walkers, &self.user);
        self.infer_intent();
        self.publish();
        walked_m
    }

    fn infer_intent(&mut self) {
        let (user, obstacles) = (&self.user, &self.sight_blockers[..]);
        let (percepts, mut beliefs): (Vec<_>, Vec<_>) = (self.world.query_mut::<(&Walker, &Belief)>().into_iter())
            .map(|(walker, belief)| (Percept { user, agent: walker.place, obstacles }, *belief))
            .unzip();
        self.intent.update(&percepts, TICK_S, &mut beliefs);
        for (belief, updated) in self.world.query_mut::<&mut Belief>().into_iter().zip(beliefs) {
            *belief = updated;
        }
    }

    fn publish(&mut self) {
        std::mem::swap(&mut self.previous, &mut self.latest);
        self.latest.clear();
        for (walker, &belief) in self.world.query_mut::<(&Walker, &Belief)>() {
            self.latest.push(AgentState {
                place: walker.place,
                velocity: walker.velocity,
                arrived: walker.arrived,
                belief,
            });
        }
    }

    pub fn agents(&self) -> &[AgentState] {
        &self.latest
    }

    /// The time that `between_ticks` shows.
    pub fn time_s(&self, share: f32) -> f32 {
        (self.ticks as f32 - if self.is_held { 0.0 } else { 1.0 - share }) * TICK_S
    }

    /// The agents for drawing, `share` of the way from the previous tick to the latest.
    pub fn between_ticks(&self, share: f32) -> impl Iterator<Item = AgentState> {
        self.previous.iter().zip(&self.latest).map(move |(from, to)| AgentState {
            place: from.place.lerp(&to.place, share),
            velocity: from.velocity.lerp(to.velocity, share),
            ..*to
        })
    }
}
