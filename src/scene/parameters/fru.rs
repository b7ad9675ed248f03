//! The table `[guide.fru]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// The user's direction is the mean of their head's over this long.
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
