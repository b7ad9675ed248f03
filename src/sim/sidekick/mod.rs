//! A dog that goes with the user, recognises what they are up to, and shows what it thinks of that.

pub mod beliefs;
pub mod dogmate;
mod following;
pub mod mind;
mod options;
mod predictor;
mod reaction;
#[cfg(test)]
mod tests;

use glam::Vec2;
use hecs::World;

use crate::Snapshot;
use crate::event::Event;
use crate::systems::Context;
use animation::dog::WIDEST_LOOK_RAD;
use base::space::{Placement, heading};
use beliefs::Beliefs;
use following::{Following, Surroundings};
use mind::DogMind;
pub use reaction::Reaction;

/// The dog at one tick. This is all that its body and its voice go by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DogState {
    pub place: Placement,
    pub velocity: Vec2,
    /// The latest, which may be long over.
    pub reaction: Option<Reaction>,
    /// It attends to them, its head turns that far, and no wall is between.
    pub looks_at_user: bool,
}

/// What the dog looks at, if not the way ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DogFocus {
    User,
    Target(usize),
}

impl DogState {
    /// It looks at what a reaction is about for this long, and then at the user.
    const POINTING_S: f32 = 0.9;
    const RESTING_MPS: f32 = 0.3;
    const HEAD_AHEAD_M: f32 = 0.3;

    pub fn reacting(&self, time_s: f32) -> Option<Reaction> {
        self.reaction.filter(|reaction| time_s - reaction.began_s < Reaction::LASTS_S)
    }

    pub fn attention(&self, time_s: f32) -> Option<DogFocus> {
        match self.reacting(time_s) {
            Some(reaction) if time_s - reaction.began_s < Self::POINTING_S => Some(DogFocus::Target(reaction.target)),
            Some(_) => Some(DogFocus::User),
            None => (self.velocity.length() < Self::RESTING_MPS).then_some(DogFocus::User),
        }
    }
}

/// Makes an entity of the scene's dog, if it has one.
pub(crate) fn spawn(world: &mut World, now: &Snapshot) {
    let Some(declared) = &now.scene.sidekick else { return };
    let (user, router) = (now.scene.start(), &now.ground.router);
    let beside = || following::spot_by(user.position, user.heading_rad, 0.0, user.point(Vec2::ONE), router);
    let position = declared.position.map(|corner| corner.0).or_else(beside).unwrap_or(user.position);
    let place = Placement { position, heading_rad: heading(user.position - position) - 0.6 };
    let (dog, targets) = (now.dog.unwrap_or(DogState { place, ..DogState::default() }), declared.targets.len());
    let mind = DogMind::new(declared.dogmate, declared.history, declared.field_of_view, targets);
    world.spawn((dog, Following::default(), Beliefs::new(targets), mind));
}

pub(crate) fn accompany(world: &mut World, Context { now, traffic, events, .. }: &mut Context) {
    let Some(declared) = &now.scene.sidekick else { return };
    let (time_s, user, game) = (now.time_s(1.0), now.user.place, now.game.as_ref());
    let around = Surroundings {
        router: &now.ground.router,
        walls: &now.ground.walls,
        vehicles: &traffic.outlines,
        user: &now.user,
        agents: &now.agents,
    };
    for (dog, following, beliefs, mind) in
        world.query_mut::<(&mut DogState, &mut Following, &mut Beliefs, &mut DogMind)>()
    {
        following.step(dog, &around);
        beliefs.update(&declared.targets, user.position, &now.agents, game);
        let action = mind.tick(&user, &beliefs.entities);
        if let Some(action) = action.filter(|_| game.is_none_or(|game| game.result.is_none())) {
            let reaction =
                Reaction { intent: action.intent, target: action.entity, emotion: action.emotion, began_s: time_s };
            dog.reaction = Some(reaction);
            events.push(Event::Dog(reaction));
        }
        let head = Placement { position: dog.place.point(Vec2::Y * DogState::HEAD_AHEAD_M), ..dog.place };
        dog.looks_at_user = dog.attention(time_s) == Some(DogFocus::User)
            && head.faces(user.position, WIDEST_LOOK_RAD.to_degrees())
            && !now.walls_at_eye_height.iter().any(|wall| wall.blocks(dog.place.position, user.position, 0.0));
    }
}
