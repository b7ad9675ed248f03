//! What a body is told to do, besides where to go and look.

use super::{Body, Cue, SITTING_DOWN_S, Turn};

const TAKING_MUG_S: f32 = 0.7;

impl Body {
    /// Keeps looks and talk from turning the chest, for someone whose orientation is a study's variable.
    pub fn with_still_chest(self, has_still_chest: bool) -> Body {
        Body { has_still_chest, ..self }
    }

    pub fn cue(&mut self, cue: Cue) {
        self.acting.take(cue);
    }

    pub fn set_turn(&mut self, turn: Turn) {
        self.gaze.turn = turn;
    }

    /// Sits or rises, and takes a mug, for `dt_s` of the simulation's time. For someone who has no scripted actions.
    pub fn carry_on(&mut self, is_seated: bool, has_mug: bool, dt_s: f32) {
        let (acting, most) = (&mut self.acting, dt_s / SITTING_DOWN_S);
        acting.sittings.led += (f32::from(is_seated) - acting.sittings.led).clamp(-most, most);
        let taking = if has_mug && !acting.has_mug { 1.0 } else { acting.taking_mug };
        (acting.has_mug, acting.taking_mug) = (has_mug, (taking - dt_s / TAKING_MUG_S).max(0.0));
    }
}
