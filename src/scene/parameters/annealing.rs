//! The table `[guide.annealing]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub iterations: u32,
    pub temperature: f32,
    /// These two are taken off in each iteration.
    pub cooling: f32,
    pub shortening_m: f32,
    pub step_m: f32,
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
