//! Trials for unit tests.

use glam::Vec2;

use crate::{Ending, Trial};
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use base::space::Placement;
use scene::testing::scene;
use sim::AgentState;

pub const AWAY: &str = "user.position = [50, 50]\n";

/// A scene's agents and events on every tick.
pub struct Film {
    pub frames: Vec<Vec<AgentState>>,
    pub events: Vec<(f32, String)>,
}

impl Film {
    pub fn of(text: &str, seed: u64, seconds: u64, user: impl Fn(f32) -> Placement) -> Self {
        let (mut trial, mut film) =
            (Trial::new(scene(text), seed, Ending::default()), Self { frames: Vec::new(), events: Vec::new() });
        for time_s in (0..=seconds * TICK_HZ).map(|tick| tick as f32 * TICK_S) {
            let events = trial.tick(&UserInput::standing(user(time_s))).events;
            film.events.extend(events.iter().map(|it| (time_s, it.describe(&trial.simulation.scene))));
            film.frames.push(trial.simulation.agents.to_vec());
        }
        film
    }

    pub fn without_user(text: &str, seed: u64, seconds: u64) -> Self {
        Self::of(&format!("{AWAY}{text}"), seed, seconds, |_| at(50.0, 50.0, 0.0))
    }

    pub fn agent(&self, index: usize, time_s: f32) -> AgentState {
        self.frames[(time_s / TICK_S).round() as usize][index]
    }

    pub fn way(&self, index: usize) -> impl Iterator<Item = Vec2> {
        self.frames.iter().map(move |frame| frame[index].place.position)
    }

    pub fn times(&self, event: &str) -> Vec<f32> {
        self.events.iter().filter(|(_, it)| it.trim() == event).map(|(time_s, _)| *time_s).collect()
    }
}

pub fn at(x: f32, z: f32, heading_deg: f32) -> Placement {
    Placement { position: Vec2::new(x, z), heading_rad: heading_deg.to_radians() }
}
