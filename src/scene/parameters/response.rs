//! The table `[response]`.

use serde::Deserialize;

use base::check::{Checked, check_range};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Greeting {
    /// Some people nod and others wave.
    Either,
    Nod,
    Wave,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Parameters {
    pub greeting: Greeting,
    /// A belief has to last this long first, so that nobody stops for a passing glance.
    pub after_s: f32,
    pub pace: f32,
    pub distance_m: f32,
    pub greeting_distance_m: f32,
    /// The user has left once they are this much further off than they were.
    pub leaving_m: f32,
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
