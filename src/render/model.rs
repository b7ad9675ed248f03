//! Characters and scenery on the GPU.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wgpu::util::DeviceExt;

use super::gpu::bind;
use super::texture::{COLOR, DATA};
use super::{Gpu, Renderer};
use crate::cast::{Character, Surface};
use crate::scene::mesh::Mesh;

/// As in `shaders/common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Material {
    base_color: [f32; 4],
    surface: u32,
    roughness: f32,
    cutout: u32,
    has_normals: u32,
}

struct Part {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    count: u32,
    material: wgpu::BindGroup,
    cutout: bool,
}

pub struct Model {
    parts: Vec<Part>,
}

pub struct Scenery {
    pub(super) vertices: wgpu::Buffer,
    count: u32,
    /// The middle and radius of all that casts a shadow.
    pub(super) sphere: (Vec3, f32),
}

fn buffer<T: Pod>(gpu: &Gpu, usage: wgpu::BufferUsages, values: &[T]) -> wgpu::Buffer {
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(values),
        usage,
    })
}

fn material(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    values: Material,
    [color, normals]: [&wgpu::TextureView; 2],
) -> wgpu::BindGroup {
    let values = buffer(gpu, wgpu::BufferUsages::UNIFORM, &[values]);
    bind(
        &gpu.device,
        layout,
        [
            values.as_entire_binding(),
            wgpu::BindingResource::TextureView(color),
            wgpu::BindingResource::TextureView(normals),
        ],
    )
}

pub fn plain_material(gpu: &Gpu, layout: &wgpu::BindGroupLayout, view: &wgpu::TextureView) -> wgpu::BindGroup {
    material(gpu, layout, Material::zeroed(), [view; 2])
}

impl Renderer {
    pub fn upload_character(&self, character: &Character) -> Model {
        let (gpu, white) = (&self.gpu, image::RgbaImage::from_pixel(1, 1, image::Rgba([255; 4])));
        let mut views = BTreeMap::new();
        let mut view = |image: Option<usize>, is_color: bool| {
            let pixels = image.map_or(&white, |index| &character.images[index]);
            let upload = || self.mipmapper.upload(gpu, pixels, if is_color { COLOR } else { DATA });
            views.entry((image, is_color)).or_insert_with(upload).clone()
        };
        let parts = character.parts.iter().filter(|part| !part.indices.is_empty()).map(|part| {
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
            };
            let maps = [&view(source.base_color_image, true), &view(source.normal_image, false)];
            Part {
                vertices: buffer(gpu, wgpu::BufferUsages::VERTEX, &part.vertices),
                indices: buffer(gpu, wgpu::BufferUsages::INDEX, &part.indices),
                count: part.indices.len() as u32,
                material: material(gpu, &self.pipelines.material_layout, values, maps),
                cutout: source.cutout,
            }
        });
        Model { parts: parts.collect() }
    }

    pub fn upload_scenery(&self, mesh: &Mesh) -> Scenery {
        let raised = mesh.vertices.iter().map(|vertex| vertex.position).filter(|position| position.y > 0.0);
        let (low, high) =
            raised.fold((Vec3::NEG_ONE, Vec3::ONE), |(low, high), position| (low.min(position), high.max(position)));
        Scenery {
            vertices: buffer(&self.gpu, wgpu::BufferUsages::VERTEX, &mesh.vertices),
            count: mesh.vertices.len() as u32,
            sphere: (low.midpoint(high), low.distance(high) / 2.0),
        }
    }
}

impl Scenery {
    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.count, 0..1);
    }
}

/// `pipelines` are for solid parts, then for cut-out ones.
pub fn draw_people(pass: &mut wgpu::RenderPass, people: &[(&Model, u32)], pipelines: &[wgpu::RenderPipeline; 2]) {
    for (pipeline, cutout) in pipelines.iter().zip([false, true]) {
        pass.set_pipeline(pipeline);
        for &(model, first_joint) in people {
            for part in model.parts.iter().filter(|part| part.cutout == cutout) {
                pass.set_bind_group(1, &part.material, &[]);
                pass.set_vertex_buffer(0, part.vertices.slice(..));
                pass.set_index_buffer(part.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..part.count, 0, first_joint..first_joint + 1);
            }
        }
    }
}
