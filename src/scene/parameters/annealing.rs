//! The table `[guide.annealing]`.

use schemars::JsonSchema;
use serde::Deserialize;

use base::check::{Checked, check_range};

/// The parameters of the paper's simulated annealing.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    /// How many steps the search takes.
    #[schemars(range(min = 1, max = 5000))]
    pub iterations: u32,
    /// The temperature at the start of the search. The higher it is, the more readily a step to a worse spot is
    /// accepted.
    #[schemars(range(min = 0, max = 10_000))]
    pub temperature: f32,
    /// How much each iteration takes off the temperature.
    #[schemars(range(min = 0, max = 10_000))]
    pub cooling: f32,
    /// How much each iteration takes off the length of a step, in metres.
    #[schemars(range(min = 0, max = 1))]
    pub shortening_m: f32,
    /// The length of the first step, in metres.
    #[schemars(range(min = 0, max = 5))]
    pub step_m: f32,
    /// The probability that the search takes a new direction in an iteration.
    #[schemars(range(min = 0, max = 1))]
    pub turn_chance: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { iterations: 200, temperature: 200.0, cooling: 0.5, shortening_m: 0.005, step_m: 0.1, turn_chance: 0.5 }
    }
}

impl Parameters {
    pub fn check(&self) -> Checked {
        check_range("iterations", self.iterations, 1..=5000)?;
        [
            ("temperature", self.temperature, 0.0..=10_000.0),
            ("cooling", self.cooling, 0.0..=10_000.0),
            ("shortening_m", self.shortening_m, 0.0..=1.0),
            ("step_m", self.step_m, 0.0..=5.0),
            ("turn_chance", self.turn_chance, 0.0..=1.0),
        ]
        .into_iter()
        .try_for_each(|(key, value, range)| check_range(key, value, range))
    }
}
