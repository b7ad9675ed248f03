//! A guest's `needs`.

use serde::Deserialize;

/// Each from 0, met, to 1.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Needs {
    pub hunger: f32,
    pub thirst: f32,
    pub sociability: f32,
}
