//! Scripted users, who do in a trial what a participant is asked to.

mod approach;
mod gait;
mod placer;
pub mod player;
mod responder;
mod talker;
pub mod visitor;

use crate::{Ending, Trial};
use approach::Approach;
use base::input::UserInput;
use base::space::Placement;
pub use gait::{Gait, Sway};
use placer::Placer;
use player::Player;
use responder::Responder;
pub use responder::shifted;
use scene::Scene;
use sim::Snapshot;
pub use talker::talk;
use visitor::Visitor;

/// A user whom the program plays.
pub trait UserScript: Send {
    /// Moves on by one tick, and returns where the head is on the ground.
    fn step(&mut self, snapshot: &Snapshot) -> Placement;

    /// Where a rule wants them, and how far from there to stop. One with a task of their own ignores it.
    fn set_errand(&mut self, _: Option<(glam::Vec2, f32)>) {}

    /// In the place of a step, for one who uses their hands. It is in the scene's frame.
    fn input(&mut self, _: &Trial) -> Option<UserInput> {
        None
    }
}

/// Follows the script that suits a scene.
pub struct ScriptedUser {
    pub place: Placement,
    script: Box<dyn UserScript>,
    gait: Gait,
    sway: Sway,
    responder: Responder,
}

impl ScriptedUser {
    /// One who has no trial to end. `seed` decides how they walk.
    pub fn new(scene: &Scene, seed: u64) -> Self {
        Self::until(scene, &Ending::default(), Gait::real(seed))
    }

    /// Heads into the ending's area if it has one, else plays the game, else heads for the target, else round the
    /// exhibits.
    pub fn until(scene: &Scene, ending: &Ending, gait: Gait) -> Self {
        let gait = gait.in_scene(scene);
        let script: Box<dyn UserScript> = match ending.area {
            None if scene.game.is_some() => Box::new(Player::new(scene, gait.speed_mps)),
            None if scene.target().is_none() && !scene.exhibits.is_empty() => {
                Box::new(Visitor::new(scene, gait.speed_mps))
            }
            _ => Box::new(Approach::new(scene, ending, gait)),
        };
        Self { place: scene.start(), script, gait, sway: Sway::default(), responder: Responder::default() }
    }

    /// Does whatever ends this trial. `seed` scatters their responses, and a placement of the guide.
    pub fn for_trial(trial: &Trial, gait: Gait, seed: u64) -> Self {
        let scene = &trial.simulation.scene;
        let walker = Self { responder: Responder { seed, shift: 0.0 }, ..Self::until(scene, &trial.ending, gait) };
        match &trial.placing {
            Some(task) => Self { script: Box::new(Placer::new(task, scene, seed)), ..walker },
            None => walker,
        }
    }

    /// Slower to react, and keeping further off, by this many standard deviations.
    pub fn with_shift(self, shift: f32) -> Self {
        Self { responder: Responder { shift, ..self.responder }, ..self }
    }

    pub fn step(&mut self, snapshot: &Snapshot) -> Placement {
        self.place = self.sway.add(&self.gait, self.script.step(snapshot));
        self.place
    }

    /// The rule that a simulated operator fires before the next tick, if any.
    pub fn cue(trial: &Trial) -> Option<usize> {
        Responder::cue(trial)
    }

    pub fn input(&mut self, trial: &Trial) -> UserInput {
        if let Some(input) = self.script.input(trial) {
            return input;
        }
        self.script.set_errand(self.responder.destination(trial));
        let mut input = UserInput::standing(self.step(&trial.simulation));
        self.responder.act(trial, &mut input);
        input
    }
}
