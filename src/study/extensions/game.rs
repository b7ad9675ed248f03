//! Trials that end with their scene's game.

use super::Extension;
use crate::step::Step;
use base::check::{Checked, require};
use scene::Scene;

pub(super) struct Game;

impl Extension for Game {
    fn check_scene(&self, step: &Step, scene: &Scene) -> Checked {
        require(
            !step.end.game || scene.game.is_some(),
            "end",
            format!("trials end with the game, but the scene `{}` has none", scene.name),
            "give the scene a [game], or end on `after_s`, `area` or `choice`",
        )
    }
}
