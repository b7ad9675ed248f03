//! Things to be looked at, which some model has to show.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::{Scene, check_point, point};
use base::check::{Checked, check_range, require};
use base::space::at_height;

const MOST_OBJECTS: usize = 1000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    pub id: String,
    #[serde(deserialize_with = "point")]
    position: Vec2,
    #[serde(default = "chest_height")]
    height_m: f32,
    #[serde(default)]
    pub kind: ObjectKind,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum ObjectKind {
    #[default]
    Thing,
    Shop,
    /// A pedestrians' light.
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

impl Scene {
    pub(super) fn check_objects(&self) -> Checked {
        let (count, help) = (self.objects.len(), format!("the limit is {MOST_OBJECTS}: remove some"));
        require(count <= MOST_OBJECTS, "object", format!("the scene has {count} objects"), help)?;
        self.objects.iter().enumerate().try_for_each(|(index, object)| {
            check_point(format!("object.{index}.position"), object.position)?;
            check_range(format!("object.{index}.height_m"), object.height_m, 0.0..=100.0)
        })
    }
}
