//! Pairs and small groups. The leader goes where its goal or state says, and the others keep with it.

mod formation;
mod talk;

use glam::Vec2;
use hecs::{Entity, EntityBuilder, World};

use crate::Snapshot;
use crate::arbiter::{Priority, SteeringRequests};
use crate::state_machine::StateMachine;
use crate::systems::Context;
use crate::walker::Walker;
use base::space::heading;
use formation::Companion;
use talk::Talk;
pub(crate) use talk::talk;

/// The leader has this component.
pub(crate) struct Group {
    leader: usize,
    is_standing: bool,
    companions: Vec<(Entity, Companion)>,
}

pub(crate) fn form(world: &mut World, entities: &[Entity], now: &Snapshot) {
    for (leader, others) in now.scene.groups() {
        let talk = Talk::new([vec![leader], others.clone()].concat(), now);
        let companions = others.into_iter().map(|agent| (entities[agent], Companion::new(agent))).collect();
        let mut components = EntityBuilder::new();
        components.add(Group { leader, is_standing: true, companions });
        if let Some(talk) = talk {
            components.add(talk);
        }
        world.insert(entities[leader], components.build()).expect("no agent is ever despawned");
    }
}

pub(crate) fn steer(world: &mut World, Context { now, .. }: &mut Context) {
    for (group, walker) in &mut world.query::<(&mut Group, &Walker)>() {
        group.is_standing = walker.stands();
        formation::arrange(group, walker, now);
    }
    let mut members = world.query::<(&mut StateMachine, &mut Walker, &mut SteeringRequests)>();
    let mut members = members.view();
    for group in &mut world.query::<&mut Group>() {
        for (entity, companion) in &mut group.companions {
            let Some((machine, walker, requests)) = members.get_mut(*entity) else { continue };
            share_state(companion, group.leader, machine, walker, now);
            walker.has_own_spots = true;
            requests.make(Priority::COMPANY, || Some(companion.goal(group.leader, group.is_standing, walker, now)));
        }
    }
}

/// A companion is in its leader's state, and so leaves the scene with it and comes back beside it.
fn share_state(
    companion: &mut Companion,
    leader: usize,
    machine: &mut StateMachine,
    walker: &mut Walker,
    now: &Snapshot,
) {
    let leader = &now.agents[leader];
    if *companion.shared_visit.get_or_insert(leader.state.1) == leader.state.1 {
        return;
    }
    if leader.is_present && !machine.is_present(&now.scene) {
        let Some(spot) = formation::room_beside(leader, companion.agent, now) else { return };
        walker.reappear(spot);
    }
    companion.shared_visit = Some(leader.state.1);
    machine.enter(leader.state.0, walker.place.position, &now.scene, &now.ground.router);
}

/// The leader slows down for anyone who has fallen behind, and stands facing the others if it has nothing else to face.
pub(crate) fn wait_for_stragglers(world: &mut World, Context { now, .. }: &mut Context) {
    for (group, walker) in world.query_mut::<(&Group, &mut Walker)>() {
        let others = group.companions.iter().map(|(_, it)| (it, &now.agents[it.agent]));
        let mut to_others = Vec2::ZERO;
        let mut pace = 1f32;
        for (companion, state) in others.filter(|(_, state)| state.is_present) {
            let behind_m = (walker.place.point(companion.slot) - state.place.position).dot(walker.place.forward());
            let slowest = if state.is_responding { 0.0 } else { 0.35 };
            pace = pace.min((1.25 - behind_m / 2.0).max(slowest));
            to_others += state.place.position - walker.place.position;
        }
        walker.goal.speed_mps *= pace;
        if walker.goal.facing_rad.is_none() && to_others.length() > 0.3 {
            walker.goal.facing_rad = Some(heading(to_others));
        }
    }
}
