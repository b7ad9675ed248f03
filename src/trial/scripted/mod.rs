//! Scripted users, who do in a trial what a participant is asked to.

mod approach;
mod placer;
pub mod player;
pub mod visitor;

use crate::Trial;
use approach::Approach;
use base::input::UserInput;
use base::space::Placement;
use placer::Placer;
use player::Player;
use scene::{Polygon, Scene};
use sim::Snapshot;
use visitor::Visitor;

/// A user whom the program plays.
pub trait UserScript: Send {
    /// Moves on by one tick, and returns where the head is on the ground.
    fn step(&mut self, snapshot: &Snapshot) -> Placement;

    /// The same with the hands, in the scene's frame.
    fn input(&mut self, trial: &Trial) -> UserInput {
        UserInput::standing(self.step(&trial.simulation))
    }
}

/// Follows the script that suits a scene.
pub struct ScriptedUser {
    pub place: Placement,
    script: Box<dyn UserScript>,
}

impl ScriptedUser {
    /// Heads into `area` if there is one, else plays the game, else heads for the target, else round the exhibits.
    pub fn new(scene: &Scene, area: Option<&Polygon>) -> Self {
        let script: Box<dyn UserScript> = match area {
            None if scene.game.is_some() => Box::new(Player::new(scene)),
            None if scene.target().is_none() && !scene.exhibits.is_empty() => Box::new(Visitor::new(scene)),
            _ => Box::new(Approach::new(scene, area)),
        };
        Self { place: scene.start(), script }
    }

    /// Does whatever ends this trial. `seed` scatters a placement of the guide.
    pub fn for_trial(trial: &Trial, seed: u64) -> Self {
        let scene = &trial.simulation.scene;
        match &trial.placing {
            Some(task) => Self { place: scene.start(), script: Box::new(Placer::new(task, scene, seed)) },
            None => Self::new(scene, trial.ending.area.as_ref()),
        }
    }

    pub fn step(&mut self, snapshot: &Snapshot) -> Placement {
        self.place = self.script.step(snapshot);
        self.place
    }

    pub fn input(&mut self, trial: &Trial) -> UserInput {
        let input = self.script.input(trial);
        self.place = input.head.on_ground();
        input
    }
}
