//! Puts egui's drawing on a texture.

use super::texture::{self, COLOR};
use super::{Gpu, Shrinker};

/// One pass of egui, ready for the GPU.
pub struct Painting {
    primitives: Vec<egui::ClippedPrimitive>,
    textures: egui::TexturesDelta,
    pixels_per_point: f32,
}

impl Painting {
    pub const PANEL_PIXELS: [u32; 2] = [1536, 1024];

    pub fn new(context: &egui::Context, output: egui::FullOutput) -> Self {
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        Self { primitives, textures: output.textures_delta, pixels_per_point: output.pixels_per_point }
    }

    /// For a target that is smaller by this factor.
    pub fn shrunk(self, factor: u32) -> Self {
        Self { pixels_per_point: self.pixels_per_point / factor as f32, ..self }
    }
}

pub struct Canvas {
    pub renderer: egui_wgpu::Renderer,
}

impl Canvas {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { renderer: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()) }
    }

    /// Without a target, it only keeps the textures up to date.
    pub fn paint(&mut self, gpu: &Gpu, mut painting: Painting, target: Option<&wgpu::TextureView>) {
        for (id, deltas) in painting.textures.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
        target.inspect(|target| self.draw(gpu, &painting, target));
        painting.textures.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }

    fn draw(&mut self, gpu: &Gpu, painting: &Painting, target: &wgpu::TextureView) {
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: painting.pixels_per_point };
        let mut encoder = gpu.encoder();
        self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &painting.primitives, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store: wgpu::StoreOp::Store };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                resolve_target: None,
                depth_slice: None,
                ops,
            })],
            ..Default::default()
        });
        self.renderer.render(&mut pass.forget_lifetime(), &painting.primitives, &screen);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// The panel's texture. Mipmaps keep its text still at any distance.
pub struct Sheet {
    pub view: wgpu::TextureView,
    canvas: Canvas,
}

impl Sheet {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            view: texture::with_mipmaps(gpu, Painting::PANEL_PIXELS, 1, COLOR).create_view(&Default::default()),
            canvas: Canvas::new(gpu, COLOR),
        }
    }

    pub fn paint(&mut self, gpu: &Gpu, shrinker: &Shrinker, painting: Painting) {
        self.canvas.paint(gpu, painting, Some(&texture::slice(self.view.texture(), 0, 0)));
        texture::fill_mipmaps(gpu, shrinker, self.view.texture());
    }
}
