//! The table `[guide.paval]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use base::check::{Checked, check_range};

/// How the guide's spot is found.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Solver {
    /// The best spot is computed directly. This is our method.
    Exact,
    /// The spot is searched for by the paper's simulated annealing, which here returns the best point that it has seen.
    Annealing,
}

/// The parameters of PAVAL.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How Eq. 8 is solved for the guide's spot.
    pub solver: Solver,
    /// The standard deviation σ in Eq. 8, in metres. The value is the paper's.
    #[schemars(range(min = 0.05, max = 10))]
    pub sigma_m: f32,
    /// The spot is searched for in a circle around the exhibit, whose radius is this many times the user's distance d.
    /// The value is the paper's.
    #[schemars(range(min = 0.1, max = 100))]
    pub radius_ratio: f32,
    /// The smallest radius of the circle in which the spot is searched for, in metres. It matters when the user is very
    /// near the exhibit. The value is ours.
    #[schemars(range(min = 0, max = 100))]
    pub least_radius_m: f32,
    /// A user's distance d that is greater than this, in metres, counts as this distance. The value is ours.
    #[schemars(range(min = 0.5, max = 100))]
    pub farthest_m: f32,
    /// The spot keeps this far from the user's line of sight to the exhibit, in metres. The value is ours.
    #[schemars(range(min = 0, max = 3))]
    pub sight_line_m: f32,
    /// The guide changes sides once obstacles push its spot this much further from the prediction than they would on
    /// the other side, in metres. The value is ours.
    #[schemars(range(min = 0, max = 10))]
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
