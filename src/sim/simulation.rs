//! A scene's agents, advancing in fixed ticks.

use std::ops::Deref;
use std::sync::Arc;

use glam::Vec2;
use hecs::{Component, Entity, RefMut, World};

use crate::avatar::Avatar;
use crate::event::Event;
use crate::perception::User;
use crate::sidekick::DogState;
use crate::systems::{Context, SYSTEMS, System};
use crate::thread_pool::ThreadPool;
use crate::traffic::Traffic;
use crate::{Snapshot, entities, publish};
use base::locomotion::LocomotionMethod;
use base::space::Placement;
use scene::Scene;

/// It reads as its latest [`Snapshot`].
pub struct Simulation {
    pub(crate) world: World,
    pub(crate) context: Context,
    /// In the scene's order.
    pub(crate) entities: Vec<Entity>,
}

impl Deref for Simulation {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.context.now
    }
}

impl Simulation {
    pub fn new(scene: Arc<Scene>, seed: u64) -> Self {
        let (mut world, mut context) = (World::new(), Context::new(scene, seed));
        let entities = entities::spawn_all(&mut world, &mut context);
        publish::bodies(&mut world, &mut context);
        publish::minds(&mut world, &mut context);
        publish::dog(&mut world, &mut context);
        let mut simulation = Self { world, context, entities };
        simulation.hold(simulation.scene.start());
        simulation
    }

    /// Drops the models, and keeps what they show.
    pub fn into_snapshot(self) -> Snapshot {
        self.context.now
    }

    /// Advances one tick, and returns how far the user walked.
    pub fn tick(&mut self, user: Placement) -> f32 {
        self.tick_moved_by(user, None)
    }

    /// The same, for a user whom something other than their feet may have moved.
    pub fn tick_moved_by(&mut self, user: Placement, moved_by: Option<LocomotionMethod>) -> f32 {
        self.tick_with(SYSTEMS, user, moved_by)
    }

    pub(crate) fn tick_with(&mut self, systems: &[System], user: Placement, moved_by: Option<LocomotionMethod>) -> f32 {
        let context = &mut self.context;
        context.now.ticks += 1;
        context.now.is_held = false;
        context.moved_by = moved_by;
        context.events.clear();
        let walked_m = match moved_by {
            None | Some(LocomotionMethod::Smooth) => context.now.user.follow(user),
            Some(means) => {
                context.now.user.put(user, means);
                0.0
            }
        };
        for system in systems {
            system(&mut self.world, context);
        }
        walked_m
    }

    /// Puts the user somewhere without their having walked there, and stills the picture.
    pub fn hold(&mut self, place: Placement) {
        let Context { now, traffic, .. } = &mut self.context;
        now.user = User { place, velocity: Vec2::ZERO };
        now.is_held = true;
        traffic.hold();
        now.vehicles = traffic.vehicles().cloned().collect();
        for dog in self.world.query_mut::<&mut DogState>() {
            dog.velocity = Vec2::ZERO;
            now.dog = Some(*dog);
        }
        for agent in &mut now.agents {
            agent.velocity = Vec2::ZERO;
        }
        now.previous_agents.clone_from(&now.agents);
        now.previous_dog = now.dog;
    }

    /// Makes one agent the user's avatar, or none, and puts the user at `place`.
    pub fn set_avatar(&mut self, agent: Option<usize>, place: Placement) {
        if let Some(earlier) = self.avatar {
            let _ = self.world.remove_one::<Avatar>(self.entities[earlier]);
        }
        if let Some(agent) = agent {
            self.insert(agent, Avatar);
        }
        self.context.now.avatar = agent;
        self.context.now.user.place = place;
    }

    /// Shares the work of a large crowd's ticks. The results stay the same.
    pub fn set_pool(&mut self, pool: ThreadPool) {
        self.context.pool = pool;
    }

    /// What happened on the latest tick.
    pub fn events(&self) -> &[Event] {
        &self.context.events
    }

    pub fn traffic(&self) -> &Traffic {
        &self.context.traffic
    }

    /// One of an agent's components, if it has that one.
    pub fn component<T: Component>(&self, agent: usize) -> Option<RefMut<'_, T>> {
        self.world.get::<&mut T>(self.entities[agent]).ok()
    }

    pub(crate) fn insert(&mut self, agent: usize, component: impl Component) {
        self.world.insert_one(self.entities[agent], component).expect("no agent is ever despawned");
    }
}
