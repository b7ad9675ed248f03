//! The table `[guide.interest]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// How the guide chooses the object of interest.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// An exhibit can become the object of interest only within this distance of the user, in metres. The value is the
    /// paper's.
    #[schemars(range(min = 0.5, max = 10))]
    pub range_m: f32,
    /// The present object of interest stays in range this much further, in metres, so that a sway at the edge does not
    /// drop it. The value is ours.
    #[schemars(range(min = 0, max = 2))]
    pub margin_m: f32,
    /// If the present object of interest has an `anchor`, it never counts as further away than this beyond its outline,
    /// in metres. The user can thus walk round a long exhibit. The value is ours.
    #[schemars(range(min = 0, max = 1000))]
    pub depth_m: f32,
    /// The weight of the user's distance in an exhibit's score, α_p. The value is the paper's.
    #[schemars(range(min = 0, max = 100))]
    pub distance_weight: f32,
    /// The weight, α_θ, of how squarely the exhibit's front faces the user in its score. The value is the paper's.
    #[schemars(range(min = 0, max = 100))]
    pub orientation_weight: f32,
    /// How fast the score for distance falls with the square of the distance in metres. This is the factor in F_p, and
    /// the value is the paper's.
    #[schemars(range(min = 0, max = 100))]
    pub falloff_per_m2: f32,
    /// An exhibit becomes the object of interest once it has had the highest score for this many seconds. The value is
    /// the paper's.
    #[schemars(range(min = 0, max = 60))]
    pub hold_s: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            range_m: 3.0,
            margin_m: 0.3,
            depth_m: 0.5,
            distance_weight: 0.25,
            orientation_weight: 0.75,
            falloff_per_m2: 0.5,
            hold_s: 1.0,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("range_m", self.range_m, 0.5..=10.0),
            ("margin_m", self.margin_m, 0.0..=2.0),
            ("depth_m", self.depth_m, 0.0..=1000.0),
            ("distance_weight", self.distance_weight, 0.0..=100.0),
            ("orientation_weight", self.orientation_weight, 0.0..=100.0),
            ("falloff_per_m2", self.falloff_per_m2, 0.0..=100.0),
            ("hold_s", self.hold_s, 0.0..=60.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
