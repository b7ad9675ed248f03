//! The table `[[object]]`: things to be looked at, which some model has to show.

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::point;
use base::space::at_height;

/// Something for agents to look at.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Object {
    /// The object's name in the data.
    pub id: String,
    /// Where the object is.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub(crate) position: Vec2,
    /// The height of the point that agents look at, in metres.
    #[serde(default = "chest_height")]
    #[schemars(range(min = 0, max = 100))]
    pub(crate) height_m: f32,
    /// What kind of object this is. It matters to agents with `gaze = "street"`.
    #[serde(default)]
    pub kind: ObjectKind,
}

/// What an object is to someone in a street.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ObjectKind {
    /// The object is nothing special.
    #[default]
    Thing,
    /// The object is a shop.
    Shop,
    /// The object is a traffic light for pedestrians.
    Signal,
}

fn chest_height() -> f32 {
    1.3
}

impl Object {
    pub fn point(&self) -> Vec3 {
        at_height(self.position, self.height_m)
    }
}
