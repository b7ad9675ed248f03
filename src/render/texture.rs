//! Textures: making, filling and reading them.

use anyhow::{Context, Result};
use image::RgbImage;

use super::{Blitter, Gpu};

pub const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub fn texture_descriptor(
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
    let plain = texture_descriptor(size, layers, format, usage);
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
pub fn fill_mipmaps(gpu: &Gpu, blitter: &Blitter, texture: &wgpu::Texture) {
    let mut encoder = gpu.encoder();
    for layer in 0..texture.depth_or_array_layers() {
        for mip in 1..texture.mip_level_count() {
            blitter.copy(&gpu.device, &mut encoder, &slice(texture, layer, mip - 1), &slice(texture, layer, mip));
        }
    }
    gpu.queue.submit([encoder.finish()]);
}

pub fn read_picture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbImage> {
    read_layer(gpu, texture, 0)
}

pub fn read_layer(gpu: &Gpu, texture: &wgpu::Texture, z: u32) -> Result<RgbImage> {
    let readback = Readback::new(gpu, [texture.width(), texture.height()]);
    readback.fetch(gpu, texture, z, || ());
    gpu.wait();
    let bytes = readback.bytes()?;
    Ok(RgbImage::from_fn(texture.width(), texture.height(), |x, y| {
        image::Rgb([0, 1, 2].map(|channel| bytes[(y * readback.row + 4 * x + channel) as usize]))
    }))
}

/// Brings a picture of four bytes a pixel from the GPU.
#[derive(Clone)]
pub struct Readback {
    pub size: [u32; 2],
    /// In bytes.
    row: u32,
    buffer: wgpu::Buffer,
}

impl Readback {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let row = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row) * u64::from(size[1]),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Self { size, row, buffer }
    }

    pub fn layout(&self) -> wgpu::TexelCopyBufferLayout {
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.row), ..Default::default() }
    }

    /// Starts on layer `z`, and does not wait. `arrived` is called from a later submit or poll.
    pub fn fetch(&self, gpu: &Gpu, texture: &wgpu::Texture, z: u32, arrived: impl FnOnce() + Send + 'static) {
        let mut encoder = gpu.encoder();
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z }, ..texture.as_image_copy() },
            wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout: self.layout() },
            wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() },
        );
        gpu.queue.submit([encoder.finish()]);
        self.buffer.map_async(wgpu::MapMode::Read, .., |_| arrived());
    }

    pub fn bytes(&self) -> Result<wgpu::BufferView> {
        self.buffer.get_mapped_range(..).context("cannot read the picture back from the GPU")
    }

    /// Between the last use of its bytes and the next fetch.
    pub fn release(&self) {
        self.buffer.unmap();
    }
}
