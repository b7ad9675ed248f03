//! The table `[guide.moving]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// When the guide moves, and how much room it leaves.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How often the guide's spot is worked out anew, as the time in seconds from one solution to the next.
    #[schemars(range(min = 0.01, max = 10))]
    pub interval_s: f32,
    /// The guide sets off once it has been this far from its spot, in metres, for `dead_band_s` seconds. It then goes
    /// all the way.
    #[schemars(range(min = 0.15, max = 10))]
    pub dead_band_m: f32,
    /// The guide turns once its heading has been this far out, in degrees, for `dead_band_s` seconds. It then turns all
    /// the way.
    #[schemars(range(min = 0, max = 180))]
    pub dead_band_deg: f32,
    /// How long the guide has to be out by `dead_band_m` or `dead_band_deg` before it moves, in seconds.
    #[schemars(range(min = 0, max = 60))]
    pub dead_band_s: f32,
    /// The least distance from the middle of the guide's spot to an obstacle, in metres.
    #[schemars(range(min = 0.05, max = 2))]
    pub clearance_m: f32,
    /// The least distance from the middle of the guide's spot to the user, in metres.
    #[schemars(range(min = 0, max = 3))]
    pub personal_space_m: f32,
    /// The distance that the guide keeps from the user as it walks past them, in metres.
    #[schemars(range(min = 0.5, max = 3))]
    pub passing_m: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            interval_s: 0.1,
            dead_band_m: 0.35,
            dead_band_deg: 9.0,
            dead_band_s: 0.5,
            clearance_m: 0.35,
            personal_space_m: 0.7,
            passing_m: 1.0,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("interval_s", self.interval_s, 0.01..=10.0),
            ("dead_band_m", self.dead_band_m, 0.15..=10.0),
            ("dead_band_deg", self.dead_band_deg, 0.0..=180.0),
            ("dead_band_s", self.dead_band_s, 0.0..=60.0),
            ("clearance_m", self.clearance_m, 0.05..=2.0),
            ("personal_space_m", self.personal_space_m, 0.0..=3.0),
            ("passing_m", self.passing_m, 0.5..=3.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
