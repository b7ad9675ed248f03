//! The baseline of the ATOM paper (section 6.5): look whenever the user is seen nearby.

use super::{Belief, IntentModel};
use crate::perception::Percept;
use scene::parameters::pedvr::Parameters;

pub struct Pedvr(pub Parameters);

impl IntentModel for Pedvr {
    fn prior(&self) -> f32 {
        0.0
    }

    fn update(&mut self, percepts: &[Percept], _: f32, beliefs: &mut [Belief]) {
        let model = &self.0;
        for (percept, belief) in percepts.iter().zip(beliefs) {
            let sees = percept.sees_user(model.sight_range_m, model.sight_half_angle_deg);
            let ahead = || percept.agent.faces(percept.user.place.position, model.response_half_angle_deg);
            *belief = Belief { p_interact: f32::from(sees), engaged: sees, looks_at_user: sees && ahead() };
        }
    }
}
