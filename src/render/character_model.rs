//! Characters on the GPU.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::crowd::shader_dyes;
use super::gpu::{bind, buffer};
use super::pipelines::Sides;
use super::{CharacterMesh, Gpu, Renderer};
use assets::cast::{Accessory, ShapeOffset, Surface, Wardrobe};

/// As in `shaders/common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Material {
    base_color: [f32; 4],
    surface: u32,
    roughness: f32,
    cutout: u32,
    has_normals: u32,
    dyes: [[f32; 4]; 4],
    addressing: [u32; 2],
    accessory: u32,
    padding: u32,
}

pub struct Part {
    /// Where each level of detail is in the model's `indices`.
    pub levels: Vec<Range<u32>>,
    pub material: wgpu::BindGroup,
    /// Most parts share one, which is then bound once. None for eyes, which lie inside the head's shadow.
    pub shadow_material: Option<wgpu::BindGroup>,
    pub sides: Sides,
    /// The bit of the accessory that it is, or 0.
    pub accessory: u32,
}

/// An uploaded [`CharacterMesh`].
pub struct CharacterModel {
    pub wardrobe: Wardrobe,
    /// In the bind pose. No pose takes any of it further from there than `reach_m`.
    pub middle: Vec3,
    pub reach_m: f32,
    /// Tells it from the renderer's other models.
    pub(super) serial: u32,
    pub(super) vertices: wgpu::Buffer,
    pub(super) first_distant_vertex: i32,
    pub(super) indices: wgpu::Buffer,
    pub(super) parts: Vec<Part>,
    /// Of each level of detail, rising.
    pub(super) errors_m: Vec<f32>,
}

impl CharacterModel {
    /// The coarsest level of detail that is this true to the full mesh.
    pub(super) fn level_within(&self, error_m: f32) -> usize {
        self.errors_m.iter().rposition(|&level_m| level_m <= error_m).unwrap_or(0)
    }
}

fn material(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    values: Material,
    [color, normals]: [&wgpu::TextureView; 2],
    shape_offsets: &wgpu::Buffer,
) -> wgpu::BindGroup {
    let values = buffer(gpu, wgpu::BufferUsages::UNIFORM, &[values]);
    bind(
        &gpu.device,
        layout,
        [
            values.as_entire_binding(),
            wgpu::BindingResource::TextureView(color),
            wgpu::BindingResource::TextureView(normals),
            shape_offsets.as_entire_binding(),
        ],
    )
}

pub fn plain_material(gpu: &Gpu, layout: &wgpu::BindGroupLayout, view: &wgpu::TextureView) -> wgpu::BindGroup {
    material(gpu, layout, Material::zeroed(), [view; 2], &shape_buffer(gpu, &[]))
}

/// A binding must not be empty.
fn shape_buffer(gpu: &Gpu, offsets: &[ShapeOffset]) -> wgpu::Buffer {
    let none = [ShapeOffset::zeroed()];
    buffer(gpu, wgpu::BufferUsages::STORAGE, if offsets.is_empty() { &none } else { offsets })
}

impl Renderer {
    pub fn upload_character(&mut self, mesh: &CharacterMesh) -> CharacterModel {
        self.models_uploaded += 1;
        let gpu = &self.gpu;
        let views: BTreeMap<_, _> =
            mesh.pictures.iter().map(|(&key, compressed)| (key, compressed.upload(gpu))).collect();
        let view = |image: Option<usize>, is_color| image.map_or(&self.white, |index| &views[&(index, is_color)]);
        let shape_offsets = shape_buffer(gpu, &mesh.shape_offsets);
        let plain = material(gpu, &self.layouts.material, Material::zeroed(), [&self.white; 2], &shape_offsets);
        let parts = mesh.parts.iter().map(|part| {
            let source = &part.material;
            let values = Material {
                base_color: source.base_color,
                surface: match source.surface {
                    Surface::Cloth => 0,
                    Surface::Skin => 1,
                    Surface::Hair => 2,
                    Surface::Eye => 3,
                },
                roughness: source.roughness,
                cutout: source.cutout.into(),
                has_normals: source.normal_image.is_some().into(),
                dyes: shader_dyes(source.dyes),
                addressing: source.addressing.map(|addressing| addressing.0),
                accessory: source.accessory.map_or(0, Accessory::bit),
                padding: 0,
            };
            let maps = [view(source.base_color_image, true), view(source.normal_image, false)];
            let material = material(gpu, &self.layouts.material, values, maps, &shape_offsets);
            let shadow_material = if source.cutout || source.accessory.is_some() { &material } else { &plain };
            Part {
                shadow_material: (source.surface != Surface::Eye).then(|| shadow_material.clone()),
                levels: part.levels.clone(),
                material,
                accessory: values.accessory,
                sides: Sides::of(source.two_sided, source.cutout),
            }
        });
        let (low, high) = mesh.bounds;
        CharacterModel {
            wardrobe: mesh.wardrobe,
            middle: low.midpoint(high),
            reach_m: 0.8 * (high - low).max_element(),
            serial: self.models_uploaded,
            vertices: buffer(gpu, wgpu::BufferUsages::VERTEX, &mesh.vertices),
            first_distant_vertex: mesh.first_distant_vertex,
            indices: buffer(gpu, wgpu::BufferUsages::INDEX, &mesh.indices),
            parts: parts.collect(),
            errors_m: mesh.errors_m.clone(),
        }
    }
}
