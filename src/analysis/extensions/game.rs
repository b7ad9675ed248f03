//! Trials that end with their scene's game.

use super::Extension;
use trial::Ending;

pub struct Game;

impl Extension for Game {
    fn describe_ending(&self, ending: &Ending) -> Option<&'static str> {
        ending.game.then_some("with the game")
    }
}
