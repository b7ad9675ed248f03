//! The table `[pedvr]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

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
