//! The sun's shadows: one layer for scenery, drawn once, one for the people around, and a fine one for
//! those within reach, which shows the shadow of a nose or a collar.

use glam::{Mat4, Vec3};

use super::gpu::bind;
use super::pipelines::{DEPTH, Pipelines};
use super::{Scenery, describe};

pub const PEOPLE_RADII_M: [f32; 2] = [12.0, 2.5];
/// Of a tall person, on the ground.
pub const SHADOW_LENGTH_M: f32 = 2.5;

/// Behind the start tile, so that the people who face a participant are lit.
pub fn to_sun() -> Vec3 {
    Vec3::new(0.42, 0.68, -0.6).normalize()
}

pub struct Shadows {
    pub group: wgpu::BindGroup,
    layers: [wgpu::TextureView; 3],
    /// The scenery that the first layer shows.
    drawn: Option<wgpu::Buffer>,
}

impl Shadows {
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, size: u32) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let map = device.create_texture(&describe([size; 2], 3, DEPTH, usage));
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let layer = |base_array_layer| {
            let dimension = Some(wgpu::TextureViewDimension::D2);
            map.create_view(&wgpu::TextureViewDescriptor {
                dimension,
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let whole = map.create_view(&Default::default());
        let group = bind(
            device,
            layout,
            [wgpu::BindingResource::TextureView(&whole), wgpu::BindingResource::Sampler(&sampler)],
        );
        Self { group, layers: [0, 1, 2].map(layer), drawn: None }
    }

    pub fn texel_m(&self, radius_m: f32) -> f32 {
        2.0 * radius_m / self.layers[0].texture().width() as f32
    }

    /// Each layer's projection, and the size of its texels.
    pub fn frames(&self, scenery: &Scenery, viewer: Vec3) -> [(Mat4, f32); 3] {
        let sun_from_world = glam::camera::rh::view::look_at_mat4(Vec3::ZERO, -to_sun(), Vec3::Y);
        let [around, near] = PEOPLE_RADII_M.map(|radius_m| (viewer.with_y(1.0), radius_m));
        [scenery.sphere, around, near].map(|(middle, radius_m)| {
            let texel_m = self.texel_m(radius_m);
            // Moving by whole texels keeps the shadows' edges still as the head moves.
            let middle = (sun_from_world.transform_point3(middle) / texel_m).round() * texel_m;
            let (low, high) = (middle - radius_m, middle + radius_m);
            let projection = glam::camera::rh::proj::directx::orthographic(
                low.x,
                high.x,
                low.y,
                high.y,
                -high.z - radius_m - 2.0 * SHADOW_LENGTH_M,
                -low.z + radius_m,
            );
            (projection * sun_from_world, texel_m)
        })
    }

    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        frame: &wgpu::BindGroup,
        scenery: &Scenery,
        draw_people: &dyn Fn(&mut wgpu::RenderPass, usize),
    ) {
        let mut draw_layer = |layer: usize, draw: &dyn Fn(&mut wgpu::RenderPass)| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &self.layers[layer],
                    depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_bind_group(0, frame, &[]);
            draw(&mut pass);
        };
        if self.drawn.as_ref() != Some(&scenery.vertices) {
            draw_layer(0, &|pass| {
                pass.set_pipeline(&pipelines.scenery_shadow);
                scenery.draw(pass);
            });
        }
        (0..PEOPLE_RADII_M.len()).for_each(|layer| draw_layer(1 + layer, &|pass| draw_people(pass, layer)));
        self.drawn = Some(scenery.vertices.clone());
    }
}
