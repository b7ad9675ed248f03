//! The sun's shadows: one map for scenery, drawn once, one for the people around, and a fine one for
//! those within reach, which shows the shadow of a nose or a collar.

use glam::{Mat4, Vec3};

use super::pass::{Pass, PassStats};
use super::pipelines::DEPTH;
use super::{Scenery, texture, texture_descriptor};

pub const PEOPLE_RADII_M: [f32; 2] = [12.0, 2.5];
/// Of a tall person, on the ground.
pub const SHADOW_LENGTH_M: f32 = 2.5;
/// How far off a tall building may stand and still shade the place.
const FARTHEST_CASTER_M: f32 = 200.0;

pub struct Shadows {
    pub scenery: wgpu::Texture,
    pub people: wgpu::Texture,
}

pub fn maps(device: &wgpu::Device, size: u32, layers: u32) -> wgpu::Texture {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    device.create_texture(&texture_descriptor([size; 2], layers, DEPTH, usage))
}

pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    maps: &wgpu::Texture,
    layer: u32,
    stats: &'a mut PassStats,
) -> Pass<'a> {
    let raw = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &texture::slice(maps, layer, 0),
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    Pass { raw, stats }
}

impl Shadows {
    /// `height` is the picture's.
    pub fn new(device: &wgpu::Device, height: u32) -> Self {
        let (scenery, people) = match height {
            ..500 => (1024, 1024),
            500..1000 => (2048, 2048),
            _ => (4096, 2048),
        };
        Self { scenery: maps(device, scenery, 1), people: maps(device, people, PEOPLE_RADII_M.len() as u32) }
    }

    /// Each map's projection, and the size of its texels.
    pub fn frames(&self, scenery: &Scenery, viewer: Vec3) -> [(Mat4, f32); 3] {
        let sun_from_world = glam::camera::rh::view::look_at_mat4(Vec3::ZERO, -scenery.to_sun, Vec3::Y);
        let [around, near] =
            PEOPLE_RADII_M.map(|radius_m| ((viewer.with_y(1.0), radius_m), &self.people, 2.0 * SHADOW_LENGTH_M));
        [(scenery.sphere, &self.scenery, FARTHEST_CASTER_M), around, near].map(
            |((middle, radius_m), map, sunward_m)| {
                let texel_m = 2.0 * radius_m / map.width() as f32;
                // Moving by whole texels keeps the shadows' edges still as the head moves.
                let middle = (sun_from_world.transform_point3(middle) / texel_m).round() * texel_m;
                let (low, high) = (middle - radius_m, middle + radius_m);
                let [near_m, far_m] = [-high.z - radius_m - sunward_m, -low.z + radius_m];
                let projection =
                    glam::camera::rh::proj::directx::orthographic(low.x, high.x, low.y, high.y, near_m, far_m);
                (projection * sun_from_world, texel_m)
            },
        )
    }
}
