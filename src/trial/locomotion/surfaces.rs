//! The triangles of a scene's models, felt for with rays.

use std::sync::Arc;

use glam::{IVec3, Mat4, Vec3, Vec3Swizzles};

use assets::model::{Hit, StaticModel};
use scene::Scene;

/// A model's outline at eye height tells its inside for a head between these heights.
const EYES_M: std::ops::Range<f32> = 1.4..1.8;
const DEEPEST_M: f32 = 50.0;

struct Model {
    shape: Arc<StaticModel>,
    from_scene: Mat4,
}

pub struct Surfaces(Vec<Model>);

impl Model {
    fn is_near(&self, from: Vec3, to: Vec3) -> bool {
        let [from, to] = [from, to].map(|point| self.from_scene.transform_point3(point));
        from.min(to).cmple(self.shape.bounds.1).all() && from.max(to).cmpge(self.shape.bounds.0).all()
    }

    /// Its distance is the scene's.
    fn hit(&self, from: Vec3, way: Vec3, reach_m: f32) -> Option<Hit> {
        let (own_way, scale) = self
            .is_near(from, from + way * reach_m)
            .then(|| self.from_scene.transform_vector3(way).normalize_and_length())?;
        let hit = self.shape.tracer().hit(self.from_scene.transform_point3(from), own_way, reach_m * scale)?;
        Some(Hit { distance_m: hit.distance_m / scale, ..hit })
    }

    /// From inside, one sees the backs of faces.
    fn encloses(&self, point: Vec3) -> bool {
        let ways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y].into_iter();
        ways.filter(|&way| self.hit(point, way, DEEPEST_M).is_some_and(|hit| hit.is_from_behind)).count() >= 4
    }
}

impl Surfaces {
    pub fn new(scene: &Scene) -> Self {
        let instances = scene.placed().map(|placed| placed.instance());
        Self(instances.map(|instance| Model { from_scene: instance.matrix.inverse(), shape: instance.shape }).collect())
    }

    fn nearest_m(&self, from: Vec3, way: Vec3, reach_m: f32) -> Option<f32> {
        self.0.iter().filter_map(|model| model.hit(from, way, reach_m)).map(|hit| hit.distance_m).reduce(f32::min)
    }

    pub fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let way = (to - from).try_normalize()?;
        self.nearest_m(from, way, from.distance(to)).map(|distance_m| from + way * distance_m)
    }

    /// Zero inside, and `most_m` at most. By 26 rays, so it may be an eighth too long.
    pub fn distance(&self, point: Vec3, most_m: f32, scene: &Scene) -> f32 {
        let is_inside = scene.placed().zip(&self.0).any(|(placed, model)| {
            EYES_M.contains(&point.y) && placed.screens.iter().any(|screen| screen.contains(point.xz()))
                || placed.footprints.iter().any(|footprint| footprint.contains(point.xz())) && model.encloses(point)
        });
        if is_inside {
            return 0.0;
        }
        let ways =
            (0..27).filter_map(|index| (IVec3::new(index % 3, index / 3 % 3, index / 9) - 1).as_vec3().try_normalize());
        ways.fold(most_m, |most_m, way| self.nearest_m(point, way, most_m).unwrap_or(most_m))
    }
}
