//! The light in a place. What bounces about in it is traced once, as it loads, so that a user's own room
//! is lit as ours are.
//!
//! Light is counted so that a white wall which faces 1,000 lux shows as 1.

mod floor;
mod grid;
mod probes;
mod sky;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::model::{Facet, Lamp, Tracer};
pub use floor::Floor;
pub use grid::Grid;
pub use probes::Cube;
pub use sky::{Daylight, Lighting};

pub const MOST_LIVE_SPOTS: usize = 24;
/// A wider spot would spread its shadow map too thin.
const WIDEST_LIVE_DEG: f32 = 50.5;
const MOST_LAMPS: usize = 256;
/// The mean light that a person meets in the open by day, to which every place is exposed.
const OPEN_AIR: f32 = 0.76;

#[derive(Deserialize, Serialize)]
pub struct Bake {
    pub grid: Grid,
    /// For each of the grid's points, all light but the sun's and the live spots' own.
    pub cubes: Vec<Cube>,
    pub floor: Floor,
    /// Drawn in each frame, with shadows.
    pub live_spots: Vec<Lamp>,
    pub exposure: f32,
    /// In a room the eye gets half used to the colour of the light.
    pub white_balance: Vec3,
    /// An open spot near the middle, from which reflections are seen.
    pub viewpoint: Vec3,
}

impl Bake {
    /// `ground` has opposite corners of the part where people are.
    pub fn new(facets: Vec<Facet>, mut lamps: Vec<Lamp>, daylight: &Daylight, ground: (Vec2, Vec2)) -> Self {
        lamps.retain(|lamp| lamp.intensity.max_element() > 0.0);
        lamps.sort_by(|a, b| b.intensity.element_sum().total_cmp(&a.intensity.element_sum()));
        lamps.truncate(MOST_LAMPS);
        let (mut live_spots, mut baked): (Vec<_>, Vec<_>) =
            lamps.into_iter().partition(|lamp| lamp.cone[1] >= WIDEST_LIVE_DEG.to_radians().cos());
        baked.extend(live_spots.drain(MOST_LIVE_SPOTS.min(live_spots.len())..));
        let tracer = Tracer::new(facets);
        let grid = Grid::new(&tracer, ground);
        let lit = probes::light(&tracer, &grid, daylight, [&baked, &live_spots]);
        let mean = lit.at_eye_height.max(Vec3::splat(1e-6));
        let grey = mean.element_sum() / 3.0;
        Self {
            white_balance: (grey / mean).powf(if grid.has_roof { 0.4 } else { 0.0 }).min(Vec3::splat(1.5)),
            floor: Floor::new(&tracer, ground),
            exposure: daylight.mood * OPEN_AIR / grey,
            viewpoint: lit.viewpoint,
            cubes: lit.cubes,
            live_spots,
            grid,
        }
    }
}
