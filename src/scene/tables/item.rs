//! The table `[[item]]`: the small things that a user can pick up.

use std::sync::Arc;

use glam::{Quat, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::point;
use assets::model::StaticModel;
use base::space::{Pose, at_height};

/// A small thing that the user can pick up.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// The item's name in the data. Without this key, the items are called `item-1`, `item-2` and so on.
    #[serde(default)]
    pub id: String,
    /// The item's 3D model: the path of a `.glb` or `.gltf` file, or a built-in model such as `beer-garden/mug`. It may
    /// be up to 1.5 m across, with up to 50,000 triangles.
    pub(crate) model: String,
    /// Where the item is at the start.
    #[serde(deserialize_with = "point")]
    #[schemars(with = "crate::GroundPoint")]
    pub(crate) position: Vec2,
    /// The item's height above the ground at the start, in metres. Give the height of the table that it stands on.
    #[serde(default)]
    #[schemars(range(min = 0, max = 10))]
    pub(crate) elevation_m: f32,
    /// How far the item is turned at the start, in degrees.
    #[serde(default)]
    #[schemars(range(min = -720, max = 720))]
    pub(crate) heading_deg: f32,
    #[serde(skip)]
    pub shape: Arc<StaticModel>,
}

impl Item {
    /// Of its model's origin, as the scene begins.
    pub fn pose(&self) -> Pose {
        let rotation = Quat::from_rotation_y(self.heading_deg.to_radians());
        Pose { position: at_height(self.position, self.elevation_m), rotation }
    }
}
