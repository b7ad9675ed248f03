//! The table `[[area]]`: named pieces of ground.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Polygon;

/// A named piece of ground.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The area's name in other keys.
    pub id: String,
    /// The corners of the area, in order around its outline. Give three or more.
    pub polygon: Polygon,
    /// What the area is paved with. Without this key, the area is not drawn.
    pub surface: Option<Surface>,
}

/// What an area is paved with.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// The area is drawn as asphalt. Agents' paths keep off it, except on its crossings.
    Road,
    /// The area is a striped way over a road.
    Crossing,
}
