//! The table `[guide.moving]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

/// All ours, and the same for every method.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// From one solution to the next.
    pub interval_s: f32,
    /// The guide sets off, or turns, once it has been this far out for `dead_band_s`. Then it goes all the way.
    pub dead_band_m: f32,
    pub dead_band_deg: f32,
    pub dead_band_s: f32,
    /// From the middle of its spot to an obstacle, and to the user.
    pub clearance_m: f32,
    pub personal_space_m: f32,
    /// From the user, in passing them.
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
