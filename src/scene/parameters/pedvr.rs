//! The table `[pedvr]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// The parameters of PedVR.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// An agent sees the user, and so looks at them, within this distance in metres.
    #[schemars(range(min = 0))]
    pub sight_range_m: f32,
    /// How far to each side an agent sees the user, in degrees.
    #[schemars(range(min = 0, max = 180))]
    pub sight_half_angle_deg: f32,
    /// An agent looks at the user only if they are within this angle of straight ahead, in degrees. Give it the value
    /// of the same key under `[atom]` to hold the looks of both models to the same angle.
    #[schemars(range(min = 0, max = 180))]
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
