//! Rays against a place's triangles.

use glam::Vec3;
use obvhs::cwbvh::CwBvh;
use obvhs::ray::{Ray, RayHit};
use obvhs::triangle::Triangle;

use crate::model::Facet;

pub struct Tracer {
    tree: CwBvh,
    /// Both in the tree's order.
    triangles: Vec<Triangle>,
    facets: Vec<Facet>,
}

pub struct Hit {
    pub distance_m: f32,
    /// On the side that the ray came from.
    pub normal: Vec3,
    pub albedo: Vec3,
    pub is_from_behind: bool,
    pub two_sided: bool,
}

/// Spreads whole numbers evenly over 0 to 1.
pub fn scatter(index: usize) -> f32 {
    (index as u32).wrapping_mul(0x9e37_79b9) as f32 / u32::MAX as f32
}

impl Tracer {
    pub fn new(facets: Vec<Facet>) -> Self {
        // Leaves and nets stop their share of light by that share of their triangles. Glass stops none.
        let stops = |(index, facet): &(usize, Facet)| facet.opacity > scatter(*index).max(0.3) || facet.opacity >= 1.0;
        let facets: Vec<_> = facets.into_iter().enumerate().filter(stops).map(|(_, facet)| facet).collect();
        let triangle = |facet: &Facet| {
            let [v0, v1, v2] = facet.corners.map(|corner| corner.to_array().into());
            Triangle { v0, v1, v2 }
        };
        let triangles: Vec<_> = facets.iter().map(triangle).collect();
        let quickly = obvhs::BvhBuildParams::fastest_build();
        let tree = obvhs::cwbvh::builder::build_cwbvh_from_tris(&triangles, quickly, &mut Default::default());
        let facets: Vec<_> = tree.primitive_indices.iter().map(|&index| facets[index as usize]).collect();
        Self { triangles: facets.iter().map(triangle).collect(), facets, tree }
    }

    fn ray(from: Vec3, direction: Vec3, reach_m: f32) -> Ray {
        Ray::new(from.to_array().into(), direction.to_array().into(), 0.0, reach_m)
    }

    pub fn hit(&self, from: Vec3, direction: Vec3, reach_m: f32) -> Option<Hit> {
        let (ray, mut hit) = (Self::ray(from, direction, reach_m), RayHit::none());
        self.tree.ray_traverse(ray, &mut hit, |ray, index| self.triangles[index].intersect(ray)).then(|| {
            let Facet { corners: [a, b, c], albedo, two_sided, .. } = self.facets[hit.primitive_id as usize];
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            let side = -normal.dot(direction).signum();
            Hit { distance_m: hit.t, normal: normal * side, albedo, is_from_behind: side < 0.0, two_sided }
        })
    }

    pub fn is_clear(&self, from: Vec3, direction: Vec3, reach_m: f32) -> bool {
        self.tree
            .ray_traverse_miss(Self::ray(from, direction, reach_m), |ray, index| self.triangles[index].intersect(ray))
    }

    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance_m) = (to - from).normalize_and_length();
        distance_m == 0.0 || self.is_clear(from, direction, distance_m)
    }
}
