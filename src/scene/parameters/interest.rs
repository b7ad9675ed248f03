//! The table `[guide.interest]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub range_m: f32,
    /// Ours: the object of interest stays in range this much further, so that a sway at the edge does not drop it.
    pub margin_m: f32,
    /// Ours: a large object of interest is never further than this beyond its outline, so that it can be walked round.
    pub depth_m: f32,
    /// α_p and α_θ.
    pub distance_weight: f32,
    pub orientation_weight: f32,
    pub falloff_per_m2: f32,
    /// A choice counts once it has lasted this long.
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
