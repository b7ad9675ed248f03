//! Has an agent's body act out its conduct.

use glam::{Mat4, Vec3};

use super::Player;
use crate::body::{Action, Cue, MUG_HEIGHT_M, MUG_RADIUS_M};
use crate::model::{Shape, Thing};
use crate::scene::Scene;
use crate::seed;
use crate::sim::conduct::{Act, Conduct, Deed};

impl Player {
    /// `dt_s` is on the simulation's clock, and infinite after a jump in it.
    pub(super) fn act_out(&mut self, conduct: &Conduct, scene: &Scene, is_guest: bool, dt_s: f32) {
        let earlier = if dt_s.is_finite() { self.agent.conduct } else { Conduct::default() };
        for deed in conduct.since(&earlier) {
            // Not the trial's seed: a line has the same gestures in every condition.
            let seed = match deed.act {
                Act::Say(utterance) => seed::derive(0, &scene.utterances[utterance].id),
                _ => seed::derive(self.seed, (deed.began_s * 10.0).round()),
            };
            if matches!(deed.act, Act::Say(_) | Act::Murmur) && earlier.is_speaking(deed.began_s) {
                self.body.fall_silent();
            }
            self.perform(deed, scene, seed);
        }
        if is_guest {
            self.body.carry_on(conduct.is_seated, conduct.has_mug, dt_s);
        }
    }

    pub(super) fn perform(&mut self, deed: Deed, scene: &Scene, seed: u64) {
        let action = match deed.act {
            Act::Say(utterance) => Action::Talk(Some(scene.utterances[utterance].spoken.script.visemes.clone())),
            Act::Murmur => Action::Talk(None),
            Act::Listen => Action::Listen,
            Act::Eat => Action::Eat,
            Act::Drink => Action::Drink,
            Act::Wave => Action::Wave,
            Act::Nod => Action::Nod,
            Act::Express(expression) => Action::Express(expression),
        };
        self.body.perform(Cue { at_s: deed.began_s, for_s: deed.for_s, action }, seed);
    }
}

/// A model in the place of the plain mug: as wide as the hand's grip, and with its rim where the lips go.
pub fn mug(shape: &std::sync::Arc<Shape>, frame: Mat4) -> Thing {
    let (low, high) = shape.bounds;
    let scale = 2.1 * MUG_RADIUS_M / (high.z - low.z).max(1e-3);
    let lowered = Mat4::from_translation(Vec3::Y * (0.55 * MUG_HEIGHT_M - high.y * scale));
    Thing::new(shape, frame * lowered * Mat4::from_scale(Vec3::splat(scale)))
}
