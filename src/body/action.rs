//! What a person can be asked to do, and when.

use glam::Vec3;

use super::curve::ease;
use super::face::Expression;
use super::speech::Speech;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Without speech, the mouth babbles.
    Talk(Option<Speech>),
    Listen,
    Nod,
    Wave,
    /// At a point in the world.
    Point(Vec3),
    Sit,
    Stand,
    Eat,
    Drink,
    Express(Expression),
}

/// An action at a time on the simulation's clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub at_s: f32,
    /// Until it begins to fade. Sitting lasts until the person stands.
    pub for_s: f32,
    pub action: Action,
}

impl Action {
    /// How long it takes to come on, and to go.
    fn fade_s(&self) -> f32 {
        match self {
            Action::Nod => 0.2,
            Action::Express(_) => 0.4,
            Action::Listen | Action::Drink => 1.0,
            _ => 0.8,
        }
    }
}

/// A cue that is under way.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub cue: &'a Cue,
    pub since_s: f32,
    /// From 0 to 1 and back, without a corner: this is what keeps actions from popping.
    pub weight: f32,
    pub seed: u64,
}

impl Cue {
    pub(super) fn moment(&self, time_s: f32, seed: u64) -> Option<Moment<'_>> {
        let (since_s, fade_s) = (time_s - self.at_s, self.action.fade_s());
        let weight = ease(0.0, fade_s, since_s) * (1.0 - ease(0.0, fade_s, since_s - self.for_s));
        (weight > 0.0).then_some(Moment { cue: self, since_s, weight, seed })
    }
}
