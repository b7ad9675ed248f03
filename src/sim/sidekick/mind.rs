//! From the simulation's ticks to DogMate's cycles, and from the actions of a cycle to the one that is reacted to.

use std::collections::VecDeque;

use glam::Vec2;

use super::dogmate::{Action, Actor, CYCLE_HZ, DogMate, Entity};
use super::options::{FieldOfView, History};
use base::clock::{self, TICK_HZ};
use base::space::Placement;
use scene::parameters::dogmate::Parameters;

/// A position, averaged over the latest few cycles.
#[derive(Clone, Default)]
struct Average {
    sum: Vec2,
    ticks: u32,
    cycles: VecDeque<Vec2>,
}

impl Average {
    fn add(&mut self, position: Vec2) {
        self.sum += position;
        self.ticks += 1;
    }

    /// Ends a cycle of `ticks`. None unless it was there for all of the latest `cycles`.
    fn close(&mut self, ticks: u32, cycles: usize) -> Option<Vec2> {
        let sum = std::mem::take(&mut self.sum);
        if std::mem::take(&mut self.ticks) < ticks {
            self.cycles.clear();
            return None;
        }
        self.cycles.truncate(cycles - 1);
        self.cycles.push_front(sum / ticks as f32);
        (self.cycles.len() == cycles).then(|| self.cycles.iter().sum::<Vec2>() / cycles as f32)
    }
}

pub struct DogMind {
    parameters: Parameters,
    model: DogMate,
    history: Option<History>,
    view: Option<FieldOfView>,
    user: Average,
    entities: Vec<Average>,
    ticks: u64,
    /// Who had acted at the latest reaction, and its time.
    reacted: Option<(Actor, f32)>,
}

impl DogMind {
    pub fn new(parameters: Parameters, with_history: bool, with_view: bool, entities: usize) -> Self {
        Self {
            parameters,
            model: DogMate::new(parameters, entities),
            history: with_history.then(History::default),
            view: with_view.then(|| FieldOfView::new(entities)),
            user: Average::default(),
            entities: vec![Average::default(); entities],
            ticks: 0,
            reacted: None,
        }
    }

    /// Returns the action to react to, on a tick that ends a cycle with one.
    pub fn tick(&mut self, user: &Placement, entities: &[Option<Entity>]) -> Option<Action> {
        self.ticks += 1;
        self.user.add(user.position);
        for (average, entity) in self.entities.iter_mut().zip(entities) {
            if let Some(entity) = entity {
                average.add(entity.position);
            }
        }
        // Cycles are 22 and 23 ticks in turn, so their middles are evenly spaced.
        let ends_a_cycle = self.ticks * CYCLE_HZ % TICK_HZ < CYCLE_HZ;
        if ends_a_cycle { self.cycle(user, entities) } else { None }
    }

    fn cycle(&mut self, user: &Placement, entities: &[Option<Entity>]) -> Option<Action> {
        let (ticks, cycles, time_s) =
            (self.user.ticks, self.parameters.smoothing_cycles, clock::seconds(self.ticks) as f32);
        let averaged = |(average, entity): (&mut Average, &Option<Entity>)| {
            Some(Entity { position: average.close(ticks, cycles)?, ..(*entity)? })
        };
        let sensed: Vec<_> = self.entities.iter_mut().zip(entities).map(averaged).collect();
        let mut actions = self.model.actions(self.user.close(ticks, cycles)?, &sensed);
        if let Some(view) = &mut self.view {
            view.weigh(&mut actions, user, entities, time_s);
        }
        self.history.iter().for_each(|history| history.prune(&mut actions, time_s));
        // Only what the user does may cut short a reaction, and only one to someone else.
        if let Some((actor, _)) = self.reacted.filter(|(_, at_s)| time_s - at_s < self.parameters.pause_s) {
            actions.retain(|action| actor == Actor::Entity && action.intent.actor() == Actor::User);
        }
        let chosen = actions.into_iter().max_by(|a, b| a.relevance.total_cmp(&b.relevance))?;
        if let Some(history) = &mut self.history {
            history.note(chosen, time_s);
        }
        self.reacted = Some((chosen.intent.actor(), time_s));
        Some(chosen)
    }
}
