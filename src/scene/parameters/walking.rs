//! The table `[walking]`.

use serde::{Deserialize, Serialize};

use base::check::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub radius_m: f32,
    pub user_radius_m: f32,
    pub horizon_s: f32,
    /// Short, so that someone who gives way does so only when about to be walked into.
    pub standing_horizon_s: f32,
    pub neighbour_range_m: f32,
    pub neighbours: u32,
    pub acceleration_mps2: f32,
    pub turn_rate_dps: f32,
    /// How near an agent whose goal is the user comes.
    pub talking_distance_m: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            radius_m: 0.25,
            user_radius_m: 0.3,
            horizon_s: 2.0,
            standing_horizon_s: 0.3,
            neighbour_range_m: 5.0,
            neighbours: 10,
            acceleration_mps2: 3.0,
            turn_rate_dps: 180.0,
            talking_distance_m: 0.8,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        check_range("neighbours", self.neighbours, 1..=100)?;
        [
            ("radius_m", self.radius_m, 0.05..=2.0),
            ("user_radius_m", self.user_radius_m, 0.05..=2.0),
            ("horizon_s", self.horizon_s, 0.05..=20.0),
            ("standing_horizon_s", self.standing_horizon_s, 0.05..=20.0),
            ("neighbour_range_m", self.neighbour_range_m, 0.5..=50.0),
            ("acceleration_mps2", self.acceleration_mps2, 0.1..=100.0),
            ("turn_rate_dps", self.turn_rate_dps, 10.0..=1000.0),
            ("talking_distance_m", self.talking_distance_m, 0.1..=20.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
