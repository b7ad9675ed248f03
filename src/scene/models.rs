//! The glTF models that a scene places.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use serde::Deserialize;

use super::check::check_place;
use super::{Lane, Polygon, Scene, outline, point};
use assets::model::{MOST_TRIANGLES, ModelInstance, StaticModel};
use assets::source::Lookup;
use base::check::{Checked, Problem, check_range, require};
use base::space::Placement;

const MOST_MODELS: usize = 2000;
const MOST_CORNERS: usize = 20_000;
/// What is lower is stepped over, and what is higher is walked under.
const BODY_M: [f32; 2] = [0.2, 1.8];
const EYES_M: [f32; 2] = [1.5, 1.7];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedModel {
    pub file: String,
    #[serde(default, deserialize_with = "point")]
    position: Vec2,
    #[serde(default)]
    heading_deg: f32,
    #[serde(default)]
    elevation_m: f32,
    #[serde(default = "one")]
    scale: f32,
    #[serde(default = "super::yes")]
    solid: bool,
    #[serde(skip)]
    pub shape: Arc<StaticModel>,
    /// Where it is in a walker's way.
    #[serde(skip)]
    pub footprints: Vec<Polygon>,
    /// Where it is in the way of sight.
    #[serde(skip)]
    pub screens: Vec<Polygon>,
}

/// The files of one scene, each read once however often it is placed.
pub(super) struct Shelf<'a> {
    lookup: &'a Lookup,
    shapes: BTreeMap<String, Arc<StaticModel>>,
}

fn one() -> f32 {
    1.0
}

impl PlacedModel {
    pub(super) fn at(file: &str, place: &Placement) -> Self {
        Self {
            file: file.into(),
            position: place.position,
            heading_deg: place.heading_rad.to_degrees(),
            elevation_m: 0.0,
            scale: 1.0,
            solid: true,
            shape: Arc::default(),
            footprints: Vec::new(),
            screens: Vec::new(),
        }
    }

    fn place(&self) -> Placement {
        Placement { position: self.position, heading_rad: self.heading_deg.to_radians() }
    }

    fn lift(&self) -> Mat4 {
        Mat4::from_translation(Vec3::Y * self.elevation_m) * Mat4::from_scale(Vec3::splat(self.scale))
    }

    pub fn instance(&self) -> ModelInstance {
        ModelInstance::new(&self.shape, self.place().matrix() * self.lift())
    }

    pub(super) fn open(&mut self, shelf: &mut Shelf) -> Checked {
        check_range("elevation_m", self.elevation_m, -1000.0..=1000.0)?;
        check_range("scale", self.scale, 1e-4..=1e4)?;
        self.shape = match shelf.shapes.entry(self.file.clone()) {
            Entry::Occupied(entry) => entry.get().clone(),
            Entry::Vacant(entry) => entry
                .insert(
                    StaticModel::open(&self.file, shelf.lookup).map_err(|error| Problem::from_error("file", &error))?,
                )
                .clone(),
        };
        let (low, high) = self.shape.bounds;
        let reach_m = low.abs().max(high.abs()).max_element() * self.scale;
        let help = "glTF is in metres: set `scale`, such as 0.01 for centimetres";
        require(reach_m <= 5000.0, "file", format!("this model reaches {reach_m:.0} m from its origin"), help)?;
        if self.solid {
            let (place, lift) = (self.place(), self.lift());
            let placed = |own: &Polygon| Polygon::new(own.corners().iter().map(|&at| place.point(at)).collect());
            let trace = |band_m| {
                let help =
                    "give it `solid = false` and draw obstacles round it, or export its clutter as a model of its own";
                let outlines = outline::of(&self.shape, &lift, band_m).ok_or_else(|| {
                    Problem::new("file", "this model has too many small things near the ground", help)
                })?;
                Ok(outlines.iter().map(placed).collect())
            };
            (self.footprints, self.screens) = (trace(BODY_M)?, trace(EYES_M)?);
        }
        Ok(())
    }
}

impl Scene {
    pub(super) fn open_models(&mut self, lookup: &Lookup) -> Checked {
        let limit = |key: &str, count: usize, what: &str, most: usize, remedy: &str| {
            require(
                count <= most,
                key,
                format!("the scene has {count} {what}"),
                format!("the limit is {most}: {remedy}"),
            )
        };
        limit("model", self.models.len(), "models", MOST_MODELS, "join some into one file")?;
        limit("exhibit", self.exhibits.len(), "exhibits", MOST_MODELS, "remove some")?;
        let (mut triangles, mut corners, mut shelf) = (0, 0, Shelf { lookup, shapes: BTreeMap::new() });
        let mut count = |key: &str, placed: &PlacedModel| {
            triangles += placed.shape.triangle_count();
            corners += placed.footprints.iter().map(|polygon| polygon.corners().len()).sum::<usize>();
            limit(key, triangles, "triangles up to here", MOST_TRIANGLES, "simplify the models")?;
            let remedy = "give cluttered models `solid = false`, and draw obstacles round them";
            limit(key, corners, "corners in its models' footprints up to here", MOST_CORNERS, remedy)
        };
        for (index, model) in self.models.iter_mut().enumerate() {
            let key = format!("model.{index}");
            check_place(&key, model.position, model.heading_deg)?;
            model.open(&mut shelf).map_err(|problem| problem.under(&key))?;
            count(&key, model)?;
        }
        for (index, exhibit) in self.exhibits.iter_mut().enumerate() {
            let key = format!("exhibit.{index}");
            exhibit.open_model(&key, &mut shelf)?;
            exhibit.placed.iter().try_for_each(|placed| count(&key, placed))?;
        }
        Ok(())
    }

    /// The models that stand still, the exhibits' among them.
    pub fn placed(&self) -> impl Iterator<Item = &PlacedModel> {
        self.models.iter().chain(self.exhibits.iter().filter_map(|exhibit| exhibit.placed.as_ref()))
    }

    pub fn decode_pictures(&self) -> anyhow::Result<()> {
        self.shapes().try_for_each(|shape| shape.decode())
    }

    /// Every model that the scene may show.
    pub fn shapes(&self) -> impl Iterator<Item = &Arc<StaticModel>> {
        let vehicles = self.lanes.iter().flat_map(Lane::all_makes).map(|make| &make.shape);
        self.placed()
            .map(|placed| &placed.shape)
            .chain(self.items.iter().map(|item| &item.shape))
            .chain(vehicles)
            .chain(&self.life.mug_shape)
    }
}
