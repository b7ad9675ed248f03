//! A scene that runs on its own, outside a study or a demo.

use glam::Vec2;

use super::scene_menu::SceneMenu;
use crate::content::free_trial;
use base::input::UserInput;
use base::locomotion::AllowedLocomotion;
use base::space::Placement;
use trial::{Outcome, Trial};

pub struct FreeScene {
    pub trial: Box<Trial>,
    pub cast: Vec<String>,
    pub menu: SceneMenu,
    /// How often it has been started over.
    pub restarts: u32,
}

impl FreeScene {
    /// `default_cast` plays the agents for whom the scene names no character.
    pub fn new(trial: Box<Trial>, default_cast: &[String], menu: SceneMenu) -> Self {
        let cast = trial.simulation.scene.casting(default_cast, trial.simulation.seed);
        Self { trial, cast, menu, restarts: 0 }
    }

    /// The user begins from `feet` in the room, or else from the tile.
    pub fn place_user(&mut self, locomotion: &AllowedLocomotion, feet: Option<Placement>) {
        let trial = &mut *self.trial;
        trial.locomotion.allowed.clone_from(locomotion);
        if let Some(feet) = feet {
            trial.locomotion.start_from(&trial.simulation.scene, feet);
        }
    }

    pub fn start_over(&mut self) {
        self.trial = free_trial(self.trial.simulation.scene.clone(), self.trial.simulation.seed);
        self.restarts += 1;
        self.menu = SceneMenu::Closed;
    }

    /// `inputs` are in the room's frame. It stops at a tick after which the trial has an outcome, and returns that.
    pub fn tick(&mut self, inputs: impl Iterator<Item = UserInput>) -> Option<Outcome> {
        let start = self.trial.simulation.scene.start();
        for mut input in inputs {
            // While the menu is up, the buttons are its own.
            if self.menu != SceneMenu::Closed {
                for hand in &mut input.hands {
                    hand.trigger = false;
                    hand.stick = Vec2::ZERO;
                }
            }
            self.trial.tick(&input.moved(&start));
            if self.trial.outcome.is_some() {
                return self.trial.outcome;
            }
        }
        None
    }
}
