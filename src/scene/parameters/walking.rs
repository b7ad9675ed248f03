//! The table `[walking]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use base::check::{Checked, check_range};

/// How agents walk and avoid each other.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// The radius of the disc that stands for an agent's body, in metres. Agents walk so that the discs do not overlap.
    #[schemars(range(min = 0.05, max = 2))]
    pub radius_m: f32,
    /// The radius of the disc that stands for the user's body, in metres.
    #[schemars(range(min = 0.05, max = 2))]
    pub user_radius_m: f32,
    /// How far ahead in time a walking agent avoids a collision, in seconds.
    #[schemars(range(min = 0.05, max = 20))]
    pub horizon_s: f32,
    /// How far ahead in time a standing agent who gives way avoids a collision, in seconds. It is short, so that the
    /// agent moves only when it is about to be walked into.
    #[schemars(range(min = 0.05, max = 20))]
    pub standing_horizon_s: f32,
    /// An agent takes only the people within this distance into account, in metres.
    #[schemars(range(min = 0.5, max = 50))]
    pub neighbour_range_m: f32,
    /// An agent takes at most this many of the nearest people into account.
    #[schemars(range(min = 1, max = 100))]
    pub neighbours: u32,
    /// How fast an agent can change its velocity, in metres per second squared.
    #[schemars(range(min = 0.1, max = 100))]
    pub acceleration_mps2: f32,
    /// How fast an agent can turn, in degrees per second.
    #[schemars(range(min = 10, max = 1000))]
    pub turn_rate_dps: f32,
    /// How near an agent comes to a person whom it walks up to, in metres. For the user, the distance is from their
    /// head to the middle of the agent's body. It may be less than the two discs allow.
    #[schemars(range(min = 0.1, max = 20))]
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
