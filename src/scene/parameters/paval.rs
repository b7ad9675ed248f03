//! The table `[guide.paval]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    Exact,
    Annealing,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub solver: Solver,
    pub sigma_m: f32,
    /// The solution lies within this many times the user's distance of the exhibit.
    pub radius_ratio: f32,
    /// The rest are ours. That circle is never smaller than this, so that it holds the predictions.
    pub least_radius_m: f32,
    /// The curves are not followed beyond this distance, where they bend back towards the line of sight.
    pub farthest_m: f32,
    /// The solution keeps this far from the user's line of sight to the exhibit.
    pub sight_line_m: f32,
    /// The guide changes sides once obstacles push its own this much further from its prediction than the other.
    pub loyalty_m: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            solver: Solver::Exact,
            sigma_m: 1.0,
            radius_ratio: 2.0,
            least_radius_m: 2.0,
            farthest_m: 3.3,
            sight_line_m: 0.8,
            loyalty_m: 0.25,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("sigma_m", self.sigma_m, 0.05..=10.0),
            ("radius_ratio", self.radius_ratio, 0.1..=100.0),
            ("least_radius_m", self.least_radius_m, 0.0..=100.0),
            ("farthest_m", self.farthest_m, 0.5..=100.0),
            ("sight_line_m", self.sight_line_m, 0.0..=3.0),
            ("loyalty_m", self.loyalty_m, 0.0..=10.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
