//! The table `[guide.company]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// Where the guide walks between exhibits.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How far to the side of a walking user the guide keeps, in metres.
    #[schemars(range(min = 0, max = 10))]
    pub beside_m: f32,
    /// How far ahead of a walking user the guide keeps, in metres.
    #[schemars(range(min = -10, max = 10))]
    pub ahead_m: f32,
    /// How far behind the user the guide walks where there is no room beside them, in metres.
    #[schemars(range(min = 0.5, max = 10))]
    pub behind_m: f32,
    /// A guide who is further than this from a standing user, in metres, comes up to them.
    #[schemars(range(min = 1, max = 100))]
    pub farthest_m: f32,
    /// The user counts as walking once they have moved this far, in metres. A smaller move is only a sway.
    #[schemars(range(min = 0.1, max = 10))]
    pub stride_m: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { beside_m: 1.2, ahead_m: 0.8, behind_m: 1.4, farthest_m: 2.5, stride_m: 0.6 }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("beside_m", self.beside_m, 0.0..=10.0),
            ("ahead_m", self.ahead_m, -10.0..=10.0),
            ("behind_m", self.behind_m, 0.5..=10.0),
            ("farthest_m", self.farthest_m, 1.0..=100.0),
            ("stride_m", self.stride_m, 0.1..=10.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
