//! The table `[[obstacle]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Polygon;

/// A wall or another block.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    /// The corners of the obstacle, in order around its outline. Give three or more.
    pub polygon: Polygon,
    /// The height at which the obstacle is drawn, in metres. An obstacle over 1.6 m high also ends an agent's look at
    /// someone who goes behind it.
    #[serde(default = "wall_height")]
    #[schemars(range(min = 0.01, max = 100))]
    pub height_m: f32,
    /// With `false`, the obstacle is invisible. Use this where a model stands in its place.
    #[serde(default = "crate::values::yes")]
    pub drawn: bool,
}

/// Obstacles block sight, so by default they are drawn above eye level.
fn wall_height() -> f32 {
    2.0
}
