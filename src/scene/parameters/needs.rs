//! A guest's `needs`.

use schemars::JsonSchema;
use serde::Deserialize;

/// A guest's needs at the start, each from 0, fully met, to 1.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Needs {
    /// How hungry the guest is at the start. Hunger takes it to a counter and then to a seat.
    #[schemars(range(min = 0, max = 1))]
    pub hunger: f32,
    /// How thirsty the guest is at the start. Thirst takes it to a counter and then to a seat.
    #[schemars(range(min = 0, max = 1))]
    pub thirst: f32,
    /// How much the guest wants company at the start. Sociability takes it into a group, where guests talk by turns.
    #[schemars(range(min = 0, max = 1))]
    pub sociability: f32,
}
