//! Ambient occlusion on the floor, finer than the probes can hold it. It is what seats things on the ground.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use image::GrayImage;
use rayon::prelude::*;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::Tracer;
use crate::model::scatter;
use base::space::at_height;

const MOST_TEXELS: f32 = 90_000.0;
const FINEST_M: f32 = 0.05;
const REACH_M: f32 = 1.1;
/// Over rugs and paint.
const HEIGHT_M: f32 = 0.035;
const RAYS: usize = 16;
/// Most of a floor is open, which a few rays can tell.
const SCOUTS: usize = 5;

#[derive(Deserialize, Serialize)]
pub struct Floor {
    /// The share of the sky that is open, with X across and Z down.
    #[serde(deserialize_with = "read_image", serialize_with = "write_image")]
    pub image: GrayImage,
    pub low: Vec2,
    pub high: Vec2,
}

fn read_image<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GrayImage, D::Error> {
    let (width, height, texels) = Deserialize::deserialize(deserializer)?;
    GrayImage::from_raw(width, height, texels).ok_or_else(|| D::Error::custom("too few texels"))
}

fn write_image<S: Serializer>(image: &GrayImage, serializer: S) -> Result<S::Ok, S::Error> {
    (image.width(), image.height(), image.as_raw()).serialize(serializer)
}

impl Floor {
    pub(super) fn new(tracer: &Tracer, (low, high): (Vec2, Vec2)) -> Self {
        let (low, high) = (low - 1.0, high + 1.0);
        let texel_m = ((high - low).element_product() / MOST_TEXELS).sqrt().max(FINEST_M);
        let size = ((high - low) / texel_m).ceil().as_uvec2();
        let openness = |index: u32| {
            let texel = Vec2::new((index % size.x) as f32, (index / size.x) as f32);
            let from = at_height(low + (texel + 0.5) / size.as_vec2() * (high - low), HEIGHT_M);
            let turn = scatter((index % size.x + 4 * (index / size.x)) as usize);
            let cover =
                |rays: usize| (0..rays).map(|ray| shade(tracer, from, ray, rays, turn)).sum::<f32>() / rays as f32;
            let cover = if cover(SCOUTS) > 0.0 { cover(RAYS) } else { 0.0 };
            (255.0 * (1.0 - cover)) as u8
        };
        let texels = (0..size.x * size.y).into_par_iter().map(openness).collect();
        let image = GrayImage::from_raw(size.x, size.y, texels).unwrap_or_default();
        Self { image: image::imageops::blur(&image, 1.1), low, high }
    }
}

/// How much one of `rays` directions, drawn by the cosine law, is shut: wholly at no distance, and not at all far off.
fn shade(tracer: &Tracer, from: Vec3, ray: usize, rays: usize, turn: f32) -> f32 {
    let share = (ray as f32 + 0.5) / rays as f32;
    let direction = at_height(Vec2::from_angle((scatter(ray) + turn) * TAU) * share.sqrt(), (1.0 - share).sqrt());
    tracer.hit(from, direction, REACH_M).map_or(0.0, |hit| 1.0 - (hit.distance_m / REACH_M).powi(2))
}
