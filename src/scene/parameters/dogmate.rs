//! The table `[sidekick.dogmate]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

/// The paper gives none of these. docs/sidekick.md has our reasons.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How fast the expected error adapts (Eq. 5).
    pub k: f32,
    /// The floors under the expected errors.
    pub least_error_m: f32,
    pub least_error_mps: f32,
    /// A distance that changes more slowly is neither closing nor growing.
    pub least_speed_mps: f32,
    /// Positions are averaged over this many cycles, as a head sways with each step and an avatar does not.
    pub smoothing_cycles: usize,
    /// From the user.
    pub range_m: f32,
    /// The least time from one reaction to the next.
    pub pause_s: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            k: 0.5,
            least_error_m: 0.07,
            least_error_mps: 0.1,
            least_speed_mps: 0.6,
            smoothing_cycles: 2,
            range_m: 20.0,
            pause_s: 3.0,
        }
    }
}

/// What the user can do with something.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Affordance {
    Attack,
    Open,
    Talk,
    View,
}

impl Parameters {
    pub fn check(&self) -> Checked {
        check_range("smoothing_cycles", self.smoothing_cycles, 1..=20)?;
        [
            ("k", self.k, 0.0..=1.0),
            ("least_error_m", self.least_error_m, 1e-4..=10.0),
            ("least_error_mps", self.least_error_mps, 1e-4..=10.0),
            ("least_speed_mps", self.least_speed_mps, 0.0..=10.0),
            ("range_m", self.range_m, 0.5..=1000.0),
            ("pause_s", self.pause_s, 0.0..=600.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
