//! The table `[sidekick.dogmate]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// The parameters of the dog's model.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How fast the expected error adapts to the errors that occur. This is k in Eq. 5 of the paper.
    #[schemars(range(min = 0, max = 1))]
    pub k: f32,
    /// The smallest error that the dog expects in a distance, in metres. Without such a floor, tracking jitter would
    /// surprise it after any steady walk.
    #[schemars(range(min = 0.0001, max = 10))]
    pub least_error_m: f32,
    /// The smallest error that the dog expects in a speed, in metres per second.
    #[schemars(range(min = 0.0001, max = 10))]
    pub least_error_mps: f32,
    /// A distance that changes more slowly than this, in metres per second, counts as neither closing nor growing.
    /// Below 0.6, the dog takes the speed over a whole stride, so that a sway does not count. Raising the value makes the
    /// dog right more often, but it then ignores slow walkers.
    #[schemars(range(min = 0, max = 10))]
    pub least_speed_mps: f32,
    /// Positions are averaged over this many cycles of a quarter of a second, because a head sways with each step.
    #[schemars(range(min = 1, max = 20))]
    pub smoothing_cycles: usize,
    /// The dog senses targets up to this far from the user, in metres, also through walls.
    #[schemars(range(min = 0.5, max = 1000))]
    pub range_m: f32,
    /// The least time from one reaction of the dog to the next, in seconds. Only a move of the user may cut short a
    /// reaction to a move of an enemy.
    #[schemars(range(min = 0, max = 600))]
    pub pause_s: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            k: 0.5,
            least_error_m: 0.07,
            least_error_mps: 0.1,
            least_speed_mps: 0.22,
            smoothing_cycles: 2,
            range_m: 20.0,
            pause_s: 3.0,
        }
    }
}

/// What the user can do with something.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Affordance {
    /// The target is an enemy. The dog reads getting closer as `attack`, and getting away as `flee`. It wants the user
    /// near the target, unless they have 3 hearts or fewer in a game.
    Attack,
    /// The target is a door. The dog reads getting closer as `open`, and getting away as `avoid`. It wants the user
    /// near the target, unless the lamp of a game is red.
    Open,
    /// The target is someone to talk to. The dog reads getting closer as `talk`, and getting away as `leave`. It wants
    /// the user near the target until they have spent 4 s within 2.5 m of it.
    Talk,
    /// The target is something to look at. The dog reads getting closer as `view`, and getting away as `leave`. It
    /// wants the user near the target until they have spent 4 s within 2.5 m of it.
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
