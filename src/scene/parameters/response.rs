//! The table `[response]`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use base::check::{Checked, check_range};

/// How an agent greets the user.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Greeting {
    /// The agent smiles. Some agents also nod, and the others wave.
    Either,
    /// The agent smiles and nods.
    Nod,
    /// The agent smiles and waves.
    Wave,
    /// The agent does not greet.
    None,
}

/// How an engaged agent stops and greets.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How the agent greets the user.
    pub greeting: Greeting,
    /// How long the agent has to be engaged before it responds, in seconds. This keeps it from stopping for a passing
    /// glance.
    #[schemars(range(min = 0, max = 60))]
    pub after_s: f32,
    /// The speed at which the agent comes up to the user, as a share of its usual speed.
    #[schemars(range(min = 0, max = 1))]
    pub pace: f32,
    /// How far from the user the agent stops, in metres. The distance is from the user's head to the middle of the
    /// agent's body.
    #[schemars(range(min = 0.1, max = 20))]
    pub distance_m: f32,
    /// The agent greets once the user is this near, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub greeting_distance_m: f32,
    /// The user counts as having left once they are this much further away than at their nearest, in metres. The agent
    /// then goes on with its goal or state.
    #[schemars(range(min = 0.1, max = 100))]
    pub leaving_m: f32,
    /// How long the agent stays while it is no longer engaged, in seconds. Before it has met the user, it stays a
    /// quarter as long.
    #[schemars(range(min = 0, max = 3600))]
    pub patience_s: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            greeting: Greeting::Either,
            after_s: 0.3,
            pace: 0.6,
            distance_m: 1.2,
            greeting_distance_m: 2.5,
            leaving_m: 1.5,
            patience_s: 3.0,
        }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        [
            ("after_s", self.after_s, 0.0..=60.0),
            ("pace", self.pace, 0.0..=1.0),
            ("distance_m", self.distance_m, 0.1..=20.0),
            ("greeting_distance_m", self.greeting_distance_m, 0.0..=100.0),
            ("leaving_m", self.leaving_m, 0.1..=100.0),
            ("patience_s", self.patience_s, 0.0..=3600.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
