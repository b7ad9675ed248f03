//! The baseline of the ATOM paper (section 6.5): look whenever the user is seen nearby.

use serde::Deserialize;

use super::{Belief, IntentModel};
use crate::sim::perception::Percept;
use crate::source::{Checked, check_range};

/// PedVR's own thresholds are unpublished, so these are ours.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub sight_range_m: f32,
    pub sight_half_angle_deg: f32,
    /// Set to ATOM's, it leaves inference as the only difference between the two.
    pub response_half_angle_deg: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { sight_range_m: 3.7, sight_half_angle_deg: 60.0, response_half_angle_deg: 180.0 }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        check_range("sight_range_m", self.sight_range_m, 0.0..=f32::INFINITY)?;
        check_range("response_half_angle_deg", self.response_half_angle_deg, 0.0..=180.0)?;
        check_range("sight_half_angle_deg", self.sight_half_angle_deg, 0.0..=180.0)
    }
}

impl IntentModel for Parameters {
    fn prior(&self) -> f32 {
        0.0
    }

    fn update(&mut self, percepts: &[Percept], _: f32, beliefs: &mut [Belief]) {
        for (percept, belief) in percepts.iter().zip(beliefs) {
            let sees = percept.sees_user(self.sight_range_m, self.sight_half_angle_deg);
            let ahead = || percept.agent.faces(percept.user.place.position, self.response_half_angle_deg);
            *belief = Belief { p_interact: f32::from(sees), engaged: sees, looks_at_user: sees && ahead() };
        }
    }
}
