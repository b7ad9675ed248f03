//! A place's light in the form that `shaders/light.wgsl` reads.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};
use half::f16;
use wgpu::util::DeviceExt;

use super::gpu::{bind, buffer};
use super::texture::{self, COLOR, view_as};
use super::{Renderer, shadow, texture_descriptor};
use assets::light::{Bake, Daylight, MOST_LIVE_SPOTS};
use assets::model::Lamp;
use base::space::at_height;

const SPOT_SHADOW_PX: u32 = 512;
const REFLECTION_PX: u32 = 128;
const COLUMNS: usize = 32;
/// The eye takes in a room and the day outside it at once, so sun, sky and outside are exposed no more than this.
const MOST_SUN_EXPOSURE: f32 = 1.6;
const MOST_SKY_EXPOSURE: f32 = 1.3;
const BRIGHTEST_OUTSIDE: f32 = 0.7;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Spot {
    shadow_from_world: Mat4,
    position: Vec4,
    direction: Vec4,
    intensity: Vec4,
}

/// The shader's `Place`, which names what the fourth numbers hold.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Place {
    to_sun: Vec4,
    sun: Vec4,
    zenith: Vec4,
    horizon: Vec4,
    cloud: Vec4,
    above: Vec4,
    below: Vec4,
    low: Vec4,
    high: Vec4,
    viewpoint: Vec4,
    floor: Vec4,
    spots: [Spot; MOST_LIVE_SPOTS],
    columns: [[u32; COLUMNS]; COLUMNS],
}

pub struct Lights {
    pub group: wgpu::BindGroup,
    /// The projection for each layer of `spot_shadows`.
    pub spots: Vec<Mat4>,
    pub spot_shadows: wgpu::Texture,
    pub reflection: wgpu::Texture,
}

fn spot(lamp: &Lamp, exposure: f32) -> Spot {
    let half_rad = lamp.cone[1].acos().max(0.01) * 1.02;
    let view =
        glam::camera::rh::view::look_to_mat4(lamp.position, lamp.direction, lamp.direction.any_orthonormal_vector());
    Spot {
        shadow_from_world: glam::camera::rh::proj::directx::perspective(2.0 * half_rad, 1.0, 0.2, 60.0) * view,
        position: lamp.position.extend(lamp.cone[0]),
        direction: lamp.direction.extend(lamp.cone[1]),
        intensity: (lamp.intensity * exposure).extend(2.0 * half_rad.tan() / SPOT_SHADOW_PX as f32),
    }
}

/// A bit for each spot whose cone may touch the column over `middle`, taken as a stack of spheres.
fn spots_over(lamps: &[Lamp], middle: Vec2, radius_m: f32) -> u32 {
    let touches = |lamp: &Lamp| {
        let top_m = lamp.position.y + if lamp.direction.y < -(lamp.cone[1].acos().sin()) { 0.0 } else { 12.0 };
        (0..=(top_m / radius_m).ceil().max(0.0) as u32).any(|level| {
            let (outwards, distance_m) =
                (at_height(middle, level as f32 * radius_m) - lamp.position).normalize_and_length();
            let slack_rad = (1.12 * radius_m / distance_m).asin();
            slack_rad.is_nan() || outwards.angle_between(lamp.direction) < lamp.cone[1].acos() + slack_rad
        })
    };
    lamps.iter().enumerate().map(|(bit, lamp)| u32::from(touches(lamp)) << bit).sum()
}

fn place(daylight: &Daylight, bake: Option<&Bake>) -> Place {
    let exposure = bake.map_or(1.0, |bake| bake.exposure);
    let sky = exposure.clamp(1.0, MOST_SKY_EXPOSURE) * daylight.gain;
    let mut place = Place {
        to_sun: daylight.to_sun.extend(daylight.cover),
        sun: (daylight.sun * exposure.min(MOST_SUN_EXPOSURE) * daylight.gain).extend(bake.is_some().into()),
        zenith: (daylight.zenith * sky).extend(bake.is_some_and(|bake| bake.grid.has_roof).into()),
        horizon: (daylight.horizon * sky).extend(bake.map_or(0.0, |bake| bake.grid.cell_m().max_element())),
        cloud: (daylight.cloud * sky).extend(0.0),
        above: (daylight.above * sky).extend(0.0),
        below: (daylight.below * sky).extend(0.0),
        floor: Vec4::new(0.0, 0.0, 1.0, 1.0),
        ..Place::zeroed()
    };
    let Some(Bake { grid, floor, live_spots, viewpoint, .. }) = bake else { return place };
    place.low = grid.low.extend(0.0);
    place.high = grid.high.extend(0.0);
    place.viewpoint = viewpoint.extend(0.0);
    place.floor = (floor.low, floor.high).into();
    for (slot, lamp) in place.spots.iter_mut().zip(live_spots) {
        *slot = spot(lamp, exposure * daylight.gain);
    }
    let column_m = (floor.high - floor.low) / COLUMNS as f32;
    place.columns = std::array::from_fn(|z| {
        let middle = |x| floor.low + (Vec2::new(x as f32, z as f32) + 0.5) * column_m;
        std::array::from_fn(|x| spots_over(live_spots, middle(x), column_m.length() / 2.0))
    });
    place
}

/// The size and texels of the probes' texture.
fn probes(bake: &Bake, gain: f32) -> ([u32; 3], Vec<[f16; 4]>) {
    let texel = |face: usize, index: usize| {
        let faces = bake.cubes[index].0;
        let is_outside = bake.grid.has_roof && !bake.grid.is_close(bake.grid.cell(index));
        let most =
            if is_outside { BRIGHTEST_OUTSIDE * 18.0 / faces.iter().sum::<Vec3>().element_sum() } else { f32::MAX };
        (faces[face] * bake.exposure.min(most) * gain * if is_outside { Vec3::ONE } else { bake.white_balance })
            .min(Vec3::splat(20.0))
            .extend(1.0)
            .to_array()
            .map(f16::from_f32)
    };
    let size = bake.grid.size.as_uvec3();
    let texels = (0..6).flat_map(|face| (0..bake.cubes.len()).map(move |index| texel(face, index)));
    ([size.x, size.z, 6 * size.y], texels.collect())
}

impl Renderer {
    pub(super) fn upload_lights(&self, daylight: &Daylight, bake: Option<&Bake>) -> Lights {
        use wgpu::BindingResource::{Sampler, TextureView};
        use wgpu::TextureViewDimension::{Cube, D2, D2Array, D3};
        let gpu = &self.gpu;
        let place = place(daylight, bake);
        let filled = |[width, height, depth]: [u32; 3], dimension, format, bytes: &[u8]| {
            let plain = texture_descriptor([width, height], depth, format, wgpu::TextureUsages::TEXTURE_BINDING);
            gpu.device.create_texture_with_data(
                &gpu.queue,
                &wgpu::TextureDescriptor { dimension, ..plain },
                Default::default(),
                bytes,
            )
        };
        let (size, texels) = bake.map_or(([1; 3], vec![[f16::ZERO; 4]]), |bake| probes(bake, daylight.gain));
        let probes =
            filled(size, wgpu::TextureDimension::D3, wgpu::TextureFormat::Rgba16Float, bytemuck::cast_slice(&texels));
        let open = image::GrayImage::new(1, 1);
        let floor = bake.map_or(&open, |bake| &bake.floor.image);
        let floor =
            filled([floor.width(), floor.height(), 1], wgpu::TextureDimension::D2, wgpu::TextureFormat::R8Unorm, floor);
        let count = bake.map_or(0, |bake| bake.live_spots.len());
        let spot_shadows = shadow::maps(&gpu.device, if count > 0 { SPOT_SHADOW_PX } else { 1 }, count.max(1) as u32);
        let reflection = texture::with_mipmaps(gpu, [bake.map_or(1, |_| REFLECTION_PX); 2], 6, COLOR);
        let [compare, clamped] = [Some(wgpu::CompareFunction::LessEqual), None].map(|compare| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: if compare.is_some() {
                    wgpu::MipmapFilterMode::Nearest
                } else {
                    wgpu::MipmapFilterMode::Linear
                },
                compare,
                ..Default::default()
            })
        });
        let values = buffer(gpu, wgpu::BufferUsages::UNIFORM, &[place]);
        let resources = [
            values.as_entire_binding(),
            Sampler(&compare),
            Sampler(&clamped),
            TextureView(&view_as(&self.shadows.scenery, D2Array)),
            TextureView(&view_as(&self.shadows.people, D2Array)),
            TextureView(&view_as(&spot_shadows, D2Array)),
            TextureView(&view_as(&probes, D3)),
            TextureView(&view_as(&floor, D2)),
            TextureView(&view_as(&reflection, Cube)),
        ];
        let group = bind(&gpu.device, &self.layouts.light, resources);
        let spots = place.spots[..count].iter().map(|spot| spot.shadow_from_world).collect();
        Lights { group, spots, spot_shadows, reflection }
    }
}
