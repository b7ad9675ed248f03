//! The copies of models' pieces that a pass shows, gathered so that each piece takes one draw call.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};

use super::culling::Frustum;
use super::pass::Pass;
use super::pieces::{GpuPiece, ModelStore};
use super::pipelines::{ModelPipeline, Pipelines, Sides};
use assets::model::{ModelInstance, SignalAspect, Transparency};

/// Of its distance, the least radius of what is worth drawing in the prepass.
const OCCLUDER_SHARE: f32 = 0.25;

/// `Copy` in `shaders/models.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    rows: [[f32; 4]; 3],
    tint: Vec3,
    glow: f32,
    frame: u32,
}

pub struct Batch {
    piece: Arc<GpuPiece>,
    /// Each with its middle and radius.
    copies: Vec<(Instance, Vec3, f32)>,
    has_mirror_image: bool,
}

/// A model whose shape has not been uploaded is left out.
pub fn batches(store: &ModelStore, instances: &[ModelInstance]) -> Vec<Batch> {
    let mut batches = BTreeMap::new();
    for instance in instances {
        let uploaded = store.shapes.get(&instance.shape.fingerprint).into_iter().flatten();
        for (index, (piece, source)) in uploaded.zip(&instance.shape.pieces).enumerate() {
            let empty = || Batch { piece: piece.clone(), copies: Vec::new(), has_mirror_image: false };
            let batch = batches.entry((&instance.shape.fingerprint, index)).or_insert_with(empty);
            for matrix in source.copies.iter().map(|node| instance.pose(node, &piece.material)) {
                let tint = if piece.material.is_paint { instance.tint } else { Vec3::ONE };
                let instance =
                    Instance { rows: [0, 1, 2].map(|row| matrix.row(row).into()), tint, glow: 1.0, frame: 0 };
                let scale = [0, 1, 2].map(|axis| matrix.col(axis).length()).into_iter().fold(0.0, f32::max);
                batch.copies.push((instance, matrix.transform_point3(piece.sphere.0), piece.sphere.1 * scale));
                batch.has_mirror_image |= matrix.determinant() < 0.0;
            }
        }
    }
    batches.into_values().collect()
}

pub struct Draw<'a> {
    piece: &'a GpuPiece,
    sides: Sides,
    instances: Range<u32>,
    /// A copy of it is large enough in the view to hide much.
    is_occluder: bool,
}

/// Collects the frame's buffer of instances, and the draws that refer to it.
#[derive(Default)]
pub struct InstanceCollector {
    pub instances: Vec<Instance>,
}

impl InstanceCollector {
    /// What lets light through is left out. `frame` says which of the globals' projections `clip_from_world` is.
    pub fn shadows<'a>(&mut self, batches: &'a [Batch], clip_from_world: &Mat4, frame: u32) -> Vec<Draw<'a>> {
        let frustum = Frustum::of(clip_from_world);
        let casts = batches.iter().filter(|batch| batch.piece.material.transparency != Transparency::Blended);
        let draws = casts.filter_map(|batch| {
            let is_within = |(_, middle, radius_m): &&(_, Vec3, f32)| frustum.touches(*middle, *radius_m);
            let copies = batch.copies.iter().filter(is_within).map(|&(instance, ..)| Instance { frame, ..instance });
            self.add(batch, copies)
        });
        draws.collect()
    }

    /// The solid ones, nearest first so that the depth test spares hidden pixels, and the blended ones, farthest first.
    pub fn view<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a Batch>,
        eye: Vec3,
        is_seen: impl Fn(Vec3, f32) -> bool,
        signals: &[(&str, SignalAspect)],
    ) -> [Vec<Draw<'a>>; 2] {
        let mut draws = Vec::new();
        for batch in batches {
            let material = &batch.piece.material;
            let (mut order_m, mut is_occluder) = (f32::MAX, false);
            let glow = material.signal.as_ref().is_none_or(|(id, aspect)| signals.contains(&(id, *aspect))).into();
            let seen = batch.copies.iter().filter(|(_, middle, radius_m)| is_seen(*middle, *radius_m));
            let copies = seen.map(|&(instance, middle, radius_m)| {
                // What is large, such as a floor, lies behind what stands on it.
                order_m = order_m.min(middle.distance(eye) + radius_m);
                is_occluder |= radius_m > OCCLUDER_SHARE * middle.distance(eye);
                Instance { glow, ..instance }
            });
            draws.extend(self.add(batch, copies).map(|draw| (order_m, Draw { is_occluder, ..draw })));
        }
        draws.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut blended, solid): (Vec<_>, _) =
            draws.into_iter().map(|(_, draw)| draw).partition(|draw| draw.piece.features.is_blended());
        blended.reverse();
        [solid, blended]
    }

    fn add<'a>(&mut self, batch: &'a Batch, copies: impl Iterator<Item = Instance>) -> Option<Draw<'a>> {
        let first = self.instances.len() as u32;
        self.instances.extend(copies);
        let instances = first..self.instances.len() as u32;
        let sides = batch.piece.sides(batch.has_mirror_image);
        (!instances.is_empty()).then_some(Draw { piece: &batch.piece, sides, instances, is_occluder: false })
    }
}

/// Sets a pipeline only where a draw's `key` differs from that of the one before. Depth alone needs no material,
/// unless that is cut out.
fn draw<'a, Key: Copy + PartialEq>(
    pass: &mut Pass,
    draws: impl Iterator<Item = (Key, &'a Draw<'a>)>,
    instances: &wgpu::Buffer,
    is_shaded: bool,
    mut pipeline: impl FnMut(Key) -> wgpu::RenderPipeline,
) {
    pass.set_vertex_buffer(1, instances.slice(..));
    let mut current = None;
    for (key, Draw { piece, sides, instances, .. }) in draws {
        if current.replace(key) != Some(key) {
            pass.set_pipeline(&pipeline(key));
        }
        if is_shaded || *sides == Sides::CutOut {
            pass.set_bind_group(1, &piece.surface, &[]);
        }
        pass.set_mesh(&piece.vertices, &piece.indices);
        pass.draw_indexed(0..piece.count, 0, instances.clone());
    }
}

/// `pipelines` are for what is whole, and for what is cut out.
pub fn draw_shadows(pass: &mut Pass, draws: &[Draw], instances: &wgpu::Buffer, pipelines: &[wgpu::RenderPipeline; 2]) {
    let draws = draws.iter().map(|draw| (usize::from(draw.sides == Sides::CutOut), draw));
    draw(pass, draws, instances, false, |index| pipelines[index].clone());
}

/// What is whole goes first, as it hides much of what is cut out and costs less.
pub fn draw_prepass(pass: &mut Pass, draws: &[Draw], instances: &wgpu::Buffer, pipelines: &mut Pipelines) {
    let draws = draws.iter().filter(|draw| draw.is_occluder || draw.sides == Sides::CutOut);
    let mut draws: Vec<_> = draws.map(|draw| (ModelPipeline::prepass(draw.sides, draw.piece.features), draw)).collect();
    draws.sort_by_key(|(pipeline, _)| *pipeline);
    draw(pass, draws.into_iter(), instances, false, |which| pipelines.model(which));
}

/// Solid ones must have been through the prepass, after which their order matters little.
pub fn shade(pass: &mut Pass, draws: &[Draw], instances: &wgpu::Buffer, pipelines: &mut Pipelines, has_spots: bool) {
    let pipeline = |draw: &Draw| ModelPipeline::shading(draw.sides, draw.piece.features.with_spots(has_spots));
    let mut draws: Vec<_> = draws.iter().map(|draw| (pipeline(draw), draw)).collect();
    draws.sort_by_key(|(pipeline, draw)| (!draw.piece.features.is_blended()).then_some(*pipeline));
    draw(pass, draws.into_iter(), instances, true, |which| pipelines.model(which));
}
