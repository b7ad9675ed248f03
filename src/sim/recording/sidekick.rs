//! The dog and the game, from the dog's rows of `agents.csv` and the events of both.

use anyhow::Result;
use glam::Vec2;

use super::Happening;
use super::cells::Cells;
use super::series::Series;
use crate::clock::TICK_S;
use crate::scene::{Game, Scene, Sidekick};
use crate::sim::Simulation;
use crate::sim::game::GameState;
use crate::sim::sidekick::{DogState, Reaction};
use crate::source::{Source, Table};
use crate::space::Placement;

/// It never runs so far between two rows: it was left behind, and has turned up again.
const LONGEST_STEP_M: f32 = 1.0;

#[derive(Default)]
pub struct Play {
    places: Series<Placement>,
    reactions: Series<Reaction>,
    game: Series<GameState>,
}

impl Play {
    pub fn read(agents: &Source, scene: &Scene, events: &[Happening]) -> Result<Self> {
        let mut play = Self::default();
        let from = |source: &'static str| events.iter().filter(move |event| event.source == source);
        if let Some(dog) = &scene.sidekick {
            Table::stream(agents, ["time_s", "agent", "x", "z", "heading_deg"], 0, |table, row| {
                let mut cells = Cells::new(table, &row);
                if let (tick, Sidekick::ID) = (cells.tick()?, cells.text()) {
                    play.places.push(tick, cells.place()?);
                }
                Ok(())
            })?;
            play.places.sort();
            for event in from(Sidekick::ID) {
                let reaction = Reaction::parse(&event.subject, event.time_s() as f32, &dog.targets);
                reaction.into_iter().for_each(|reaction| play.reactions.push(event.tick, reaction));
            }
        }
        if let Some(mut state) = scene.game.as_ref().map(|rules| GameState::new(scene, rules)) {
            play.game.push(0, state);
            for event in from(Game::ID) {
                state.note(&event.kind, &event.subject, event.time_s() as f32, scene);
                play.game.push(event.tick, state);
            }
        }
        Ok(play)
    }

    fn dog(&self, tick: u64) -> Option<DogState> {
        let rows = self.places.between(tick)?;
        let step = rows.to.position - rows.from.position;
        let (place, velocity) = match rows.ticks > 0 && step.length() < LONGEST_STEP_M {
            true => (rows.from.lerp(rows.to, rows.share), step / (rows.ticks as f32 * TICK_S)),
            false => (*rows.from, Vec2::ZERO),
        };
        Some(DogState { place, velocity, reaction: self.reactions.latest(tick).copied(), ..DogState::default() })
    }

    pub fn show(&self, tick: u64, simulation: &mut Simulation) {
        if let Some((dog, now)) = simulation.sidekick.as_mut().zip(self.dog(tick)) {
            (dog.previous, dog.latest) = (self.dog(tick.saturating_sub(1)).unwrap_or(now), now);
        }
        if let Some((game, state)) = simulation.game.as_mut().zip(self.game.latest(tick)) {
            game.state = *state;
        }
    }
}
