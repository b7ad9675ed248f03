//! The guide, on ground of the tests' own.

mod fitting;
mod methods;
mod places;
mod placing;

use glam::Vec2;

use crate::guide_measures::hides_exhibit;
use crate::{Ending, Trial};
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use base::space::{Placement, heading, wrap};
use scene::Scene;
use scene::parameters::guide_model::{self, GuideModel, Side};
use scene::testing::try_scene;
use sim::guide::GuideState;

const VASE: &str = "[[exhibit]]\nid = 'vase'\nposition = [0, 0]\n";

/// At `position`, looking at `target`.
fn looking(position: impl Into<Vec2>, target: impl Into<Vec2>) -> Placement {
    let position = position.into();
    Placement { position, heading_rad: heading(target.into() - position) }
}

/// A trial that checks on every tick what holds under every method.
struct Visit {
    trial: Trial,
    events: Vec<(f64, String)>,
}

impl Visit {
    fn of(scene: Scene) -> Self {
        Self { trial: Trial::new(scene.into(), 0, Ending::default()), events: Vec::new() }
    }

    /// `guide` holds the keys of its table.
    fn new(guide: &str, rest: &str) -> Self {
        Self::of(try_scene(&format!("user.position = [0, 9]\n[guide]\n{guide}\n{rest}")).unwrap())
    }

    fn state(&self) -> GuideState {
        self.trial.simulation.guide.unwrap()
    }

    fn guide(&self) -> Placement {
        self.trial.simulation.agents[self.state().agent].place
    }

    fn tick(&mut self, user: Placement) {
        let before = self.guide().position;
        for event in self.trial.tick(&UserInput::standing(user)).events {
            self.events.push((self.trial.time_s(), event.describe(&self.trial.simulation.scene)));
        }
        let (now, time_s) = (self.guide().position, self.trial.time_s());
        assert!(now.distance(before) < 2.0 * TICK_S, "it jumps from {before} to {now} at {time_s} s");
        let walls = &self.trial.simulation.ground.walls;
        assert!(!walls.iter().any(|wall| wall.touches(now, 0.15)), "it is in an obstacle at {now}, at {time_s} s");
    }

    /// `user` is given the time from now. Returns how far the guide walked.
    fn play(&mut self, seconds: f32, user: impl Fn(f32) -> Placement) -> f32 {
        let mut walked_m = 0.0;
        for tick in 0..(seconds * TICK_HZ as f32) as u32 {
            let before = self.guide().position;
            self.tick(user(tick as f32 * TICK_S));
            walked_m += self.guide().position.distance(before);
        }
        walked_m
    }

    fn stands_in_the_way(&self) -> bool {
        self.state().is_in_place && hides_exhibit(&self.trial.simulation)
    }

    /// The guide's side, its distance from that side's prediction, and the degrees by which it is off Θ.
    fn against_the_paper(&self) -> (Side, f32, f32) {
        let simulation = &self.trial.simulation;
        let (user, anchor) =
            (simulation.user.place, simulation.scene.exhibits[self.state().interest.unwrap()].anchor());
        let frame = guide_model::frame(anchor, user);
        let local = frame.inverse().point(self.guide().position);
        let curves = GuideModel::default().paval[Side::of(local)];
        let off_rad = wrap(self.guide().heading_rad - frame.heading_rad - curves.orientation_rad(local));
        (Side::of(local), local.distance(curves.position(anchor.distance(user.position))), off_rad.abs().to_degrees())
    }
}
