//! The table `[guide.fru]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// The parameter of FRU.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// The guide goes by the mean direction of the user's head over this many seconds. The value is ours.
    #[schemars(range(min = 0, max = 60))]
    pub smoothing_s: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { smoothing_s: 1.0 }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        check_range("smoothing_s", self.smoothing_s, 0.0..=60.0)
    }
}
