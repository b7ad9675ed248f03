//! What the dog knows of the scene's targets, and how near it wants the user to each.

use glam::Vec2;

use super::dogmate::{Desire, Entity};
use crate::AgentState;
use crate::game::{Duty, GameState};
use base::clock::TICK_S;
use scene::parameters::dogmate::Affordance;
use scene::{SidekickTarget, TargetSpot};

/// The user has visited someone or something after this long, this near.
const VISIT_S: f32 = 4.0;
const VISIT_M: f32 = 2.5;

pub struct Beliefs {
    /// For each target. None for someone who has left, or is out of the game.
    pub entities: Vec<Option<Entity>>,
    near_s: Vec<f32>,
}

impl Beliefs {
    pub fn new(targets: usize) -> Self {
        Self { entities: vec![None; targets], near_s: vec![0.0; targets] }
    }

    pub fn update(&mut self, targets: &[SidekickTarget], user: Vec2, agents: &[AgentState], game: Option<&GameState>) {
        for ((target, entity), near_s) in targets.iter().zip(&mut self.entities).zip(&mut self.near_s) {
            let position = match target.spot {
                TargetSpot::Fixed(position) => Some(position),
                TargetSpot::Agent(index) => {
                    let is_out = game.is_some_and(|game| game.duty(index) == Some(Duty::Out));
                    (agents[index].is_present && !is_out).then_some(agents[index].place.position)
                }
            };
            *near_s += if position.is_some_and(|it| it.distance(user) < VISIT_M) { TICK_S } else { 0.0 };
            let is_good_for_the_user = match target.affords {
                Affordance::Attack => game.is_none_or(GameState::is_healthy), // Table 1
                Affordance::Open => game.is_none_or(|game| game.is_ready),
                Affordance::Talk | Affordance::View => *near_s < VISIT_S,
            };
            *entity = position.map(|position| Entity {
                position,
                is_intentional: matches!(target.spot, TargetSpot::Agent(_)),
                affordance: target.affords,
                desire: if is_good_for_the_user { Desire::Desired(0.0) } else { Desire::Undesired(0.0) },
            });
        }
    }
}
