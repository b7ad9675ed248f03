//! An agent is engaged once the user has faced it for a second.

use crate::intent::{Belief, IntentModel};
use crate::perception::Percept;

const DWELL_S: f32 = 1.0;

pub struct Dwell;

impl IntentModel for Dwell {
    fn prior(&self) -> f32 {
        0.0
    }

    fn update(&mut self, percepts: &[Percept], dt_s: f32, beliefs: &mut [Belief]) {
        for (percept, belief) in percepts.iter().zip(beliefs) {
            let faced = percept.sees_user(5.0, 60.0) && percept.user.place.faces(percept.agent.position, 10.0);
            let p_interact = if faced { (belief.p_interact + dt_s / DWELL_S).min(1.0) } else { 0.0 };
            *belief = Belief { p_interact, engaged: p_interact == 1.0, looks_at_user: p_interact == 1.0 };
        }
    }
}
