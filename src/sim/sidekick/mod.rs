//! A dog that goes with the user, recognises what they are up to, and shows what it thinks of that.

pub mod beliefs;
pub mod dogmate;
mod heel;
pub mod mind;
mod options;
mod predictor;
mod reaction;
#[cfg(test)]
mod tests;

use glam::Vec2;

use super::Simulation;
use super::route::Router;

use crate::body::dog::WIDEST_LOOK_RAD;
use crate::scene::{Scene, Spot, Target};
use crate::space::{Placement, heading};
use beliefs::Beliefs;
use heel::{Heel, Surroundings};
use mind::Mind;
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
pub enum Attention {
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

    pub fn attention(&self, time_s: f32) -> Option<Attention> {
        match self.reacting(time_s) {
            Some(reaction) if time_s - reaction.began_s < Self::POINTING_S => Some(Attention::Target(reaction.target)),
            Some(_) => Some(Attention::User),
            None => (self.velocity.length() < Self::RESTING_MPS).then_some(Attention::User),
        }
    }
}

pub struct Sidekick {
    /// At the latest tick and the one before.
    pub latest: DogState,
    pub previous: DogState,
    beliefs: Beliefs,
    mind: Mind,
    heel: Heel,
}

impl Sidekick {
    pub fn new(scene: &Scene, router: &Router) -> Option<Self> {
        let (it, user) = (scene.sidekick.as_ref()?, scene.start());
        let beside = || heel::spot_by(user.position, user.heading_rad, 0.0, user.point(Vec2::ONE), router);
        let position = it.position.map(|corner| corner.0).or_else(beside).unwrap_or(user.position);
        let place = Placement { position, heading_rad: heading(user.position - position) - 0.6 };
        let (dog, count) = (DogState { place, ..DogState::default() }, it.targets.len());
        let mind = Mind::new(it.dogmate, it.history, it.field_of_view, count);
        Some(Self { latest: dog, previous: dog, beliefs: Beliefs::new(count), mind, heel: Heel::default() })
    }

    pub fn hold(&mut self) {
        self.latest.velocity = Vec2::ZERO;
        self.previous = self.latest;
    }

    pub fn between_ticks(&self, share: f32) -> DogState {
        let (from, to) = (&self.previous, &self.latest);
        DogState { place: from.place.lerp(&to.place, share), velocity: from.velocity.lerp(to.velocity, share), ..*to }
    }
}

impl Simulation {
    pub(super) fn advance_sidekick(&mut self) {
        let (time_s, game) = (self.time_s(1.0), self.game.as_ref().map(|game| &game.state));
        let Some((dog, it)) = self.sidekick.as_mut().zip(self.scene.sidekick.as_ref()) else { return };
        let (user, agents, ground) = (&self.user, &self.latest[..], &self.ground);
        dog.previous = dog.latest;
        let around = Surroundings {
            router: &ground.router,
            walls: &ground.walls,
            vehicles: &self.traffic.outlines,
            user,
            agents,
        };
        dog.heel.step(&mut dog.latest, &around);
        dog.beliefs.update(&it.targets, user.place.position, agents, game);
        let action = dog.mind.tick(&user.place, &dog.beliefs.entities);
        if let Some(action) = action.filter(|_| game.is_none_or(|game| game.result.is_none())) {
            let reaction =
                Reaction { intent: action.intent, target: action.entity, emotion: action.emotion, began_s: time_s };
            dog.latest.reaction = Some(reaction);
            self.events.push(reaction.event(&it.targets));
        }
        let (place, user) = (dog.latest.place, user.place.position);
        let head = Placement { position: place.point(Vec2::Y * DogState::HEAD_AHEAD_M), ..place };
        dog.latest.looks_at_user = dog.latest.attention(time_s) == Some(Attention::User)
            && head.faces(user, WIDEST_LOOK_RAD.to_degrees())
            && !self.walls_at_eye_height.iter().any(|wall| wall.blocks(place.position, user, 0.0));
    }

    /// Where one of the sidekick's targets is now.
    pub fn locate(&self, target: &Target) -> Vec2 {
        match target.spot {
            Spot::Fixed(position) => position,
            Spot::Agent(index) => self.latest[index].place.position,
        }
    }

    /// The guide's sentence, the game's news and the dog's thought, a line each.
    pub fn captions(&self) -> Option<String> {
        let time_s = self.time_s(1.0);
        let news = self.game.as_ref().and_then(|game| game.state.news(time_s));
        let dog = self.sidekick.as_ref().filter(|_| self.scene.sidekick.as_ref().is_some_and(|it| it.subtitles));
        let thought = dog.and_then(|dog| dog.latest.reacting(time_s)).map(|it| format!("Dog: “{}”", it.words()));
        let lines: Vec<_> = [self.subtitle(), news, thought.as_deref()].into_iter().flatten().collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
