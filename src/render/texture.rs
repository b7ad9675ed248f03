//! Textures: making, filling and reading them.

use anyhow::{Context, Result};
use image::RgbImage;

use super::{Gpu, Shrinker};

pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub fn describe(
    [width, height]: [u32; 2],
    layers: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn with_mipmaps(gpu: &Gpu, size: [u32; 2], layers: u32, format: wgpu::TextureFormat) -> wgpu::Texture {
    let usage =
        wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_DST;
    let plain = describe(size, layers, format, usage);
    gpu.device
        .create_texture(&wgpu::TextureDescriptor { mip_level_count: plain.size.max_mips(plain.dimension), ..plain })
}

/// One level of one layer.
pub fn slice(texture: &wgpu::Texture, base_array_layer: u32, base_mip_level: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_array_layer,
        array_layer_count: Some(1),
        base_mip_level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}

pub fn view_as(texture: &wgpu::Texture, dimension: wgpu::TextureViewDimension) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
}

/// For a texture in [`COLOR`] that was drawn into.
pub fn fill_mipmaps(gpu: &Gpu, shrinker: &Shrinker, texture: &wgpu::Texture) {
    let mut encoder = gpu.encoder();
    for layer in 0..texture.depth_or_array_layers() {
        for mip in 1..texture.mip_level_count() {
            shrinker.copy(&gpu.device, &mut encoder, &slice(texture, layer, mip - 1), &slice(texture, layer, mip));
        }
    }
    gpu.queue.submit([encoder.finish()]);
}

pub fn read_picture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbImage> {
    read_layer(gpu, texture, 0)
}

pub fn read_layer(gpu: &Gpu, texture: &wgpu::Texture, z: u32) -> Result<RgbImage> {
    let row = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let size = u64::from(row) * u64::from(texture.height());
    let buffer =
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
    let mut encoder = gpu.encoder();
    encoder.copy_texture_to_buffer(
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z }, ..texture.as_image_copy() },
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
        wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() },
    );
    gpu.queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait();
    let bytes = buffer.get_mapped_range(..).context("cannot read the picture back from the GPU")?;
    Ok(RgbImage::from_fn(texture.width(), texture.height(), |x, y| {
        image::Rgb([0, 1, 2].map(|channel| bytes[(y * row + 4 * x + channel) as usize]))
    }))
}
