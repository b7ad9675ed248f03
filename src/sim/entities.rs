//! Makes an entity of each agent, with the components for what its scene has it do.

use hecs::{Entity, EntityBuilder, Query, World};

use crate::actions::{ActionState, ScriptedSitter};
use crate::arbiter::SteeringRequests;
use crate::attention::{self, GazeRequests, Look, Protagonist};
use crate::dialogue::Dialogue;
use crate::game::Guard;
use crate::guide::Guide;
use crate::intent::Belief;
use crate::life::Guest;
use crate::narration::Narration;
use crate::response::Response;
use crate::state_machine::StateMachine;
use crate::systems::Context;
use crate::walker::Walker;
use crate::{group, sidekick};
use base::seed;
use scene::Goal;

/// An agent's place among the scene's agents, by which files and events know it.
#[derive(Clone, Copy)]
pub struct AgentIndex(pub usize);

/// A query meets agents grouped by their components. Wherever order can change a result, this is used instead.
pub fn in_scene_order<Q: Query>(world: &mut World) -> Vec<(usize, Q::Item<'_>)> {
    let found = world.query_mut::<(&AgentIndex, Q)>().into_iter();
    let mut found: Vec<_> = found.map(|(&AgentIndex(index), components)| (index, components)).collect();
    found.sort_by_key(|(index, _)| *index);
    found
}

/// Returns the people's entities, in the scene's order. The dog is none of them.
pub fn spawn_all(world: &mut World, context: &mut Context) -> Vec<Entity> {
    let mut entities = Vec::new();
    for (index, (mind, heeded)) in attention::minds(&context.now.scene, context.now.seed).into_iter().enumerate() {
        let mut agent = EntityBuilder::new();
        agent.add_bundle((AgentIndex(index), mind, heeded, GazeRequests::default(), Look::default()));
        add_body(&mut agent, index, context);
        add_roles(&mut agent, index, context);
        entities.push(world.spawn(agent.build()));
    }
    group::form(world, &entities, &context.now);
    sidekick::spawn(world, &context.now);
    entities
}

fn add_body(entity: &mut EntityBuilder, index: usize, context: &mut Context) {
    let (scene, seed) = (&*context.now.scene, context.now.seed);
    let agent = &scene.agents[index];
    let mut actions = ActionState::new(agent);
    let mut place = agent.place();
    if let Some(needs) = agent.needs {
        let guest = Guest::new(index, needs, scene, &mut context.venue.spots, &mut actions, seed);
        place = guest.pinned(&context.venue.spots).unwrap_or(place);
        entity.add(guest);
    }
    actions.sitting = f32::from(actions.is_seated);
    let mut walker = Walker::new(place, agent.goal == Goal::Stand, seed::unit(seed, &agent.id));
    walker.gives_way = agent.gives_way(false);
    walker.has_own_spots = agent.needs.is_some();
    walker.turn = index as u64;
    let machine = StateMachine::new(agent, scene, &context.now.ground.router, seed);
    let belief = Belief { p_interact: context.intent.prior(), ..Belief::default() };
    entity.add_bundle((walker, SteeringRequests::default(), machine, actions, belief, Response::default()));
}

fn add_roles(entity: &mut EntityBuilder, index: usize, context: &Context) {
    let scene = &*context.now.scene;
    let agent = &scene.agents[index];
    if agent.sits() && !agent.is_posed_by_rules() {
        entity.add(ScriptedSitter);
    }
    if scene.attention.protagonist.as_ref() == Some(&agent.id) {
        entity.add(Protagonist);
    }
    if let Some(number) = scene.game.as_ref().and_then(|rules| rules.guards.iter().position(|id| *id == agent.id)) {
        entity.add(Guard::new(number));
    }
    if scene.guide_index() == Some(index)
        && let Some(guide) = Guide::new(scene, context.now.seed)
    {
        entity.add_bundle((guide, Narration::new(scene)));
        if scene.repertoire.is_some() {
            entity.add(Dialogue::default());
        }
    }
}
