//! Puts egui's drawing on a texture.

use super::texture::{self, COLOR};
use super::{Blitter, Gpu};

/// One pass of egui, ready for the GPU.
pub struct EguiFrame {
    primitives: Vec<egui::ClippedPrimitive>,
    textures: egui::TexturesDelta,
    pixels_per_point: f32,
}

impl EguiFrame {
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

/// Draws an [`EguiFrame`] into a texture.
pub struct EguiRenderer {
    pub renderer: egui_wgpu::Renderer,
}

impl EguiRenderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { renderer: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()) }
    }

    /// Without a target, it only keeps the textures up to date.
    pub fn paint(&mut self, gpu: &Gpu, mut egui_frame: EguiFrame, target: Option<&wgpu::TextureView>) {
        for (id, deltas) in egui_frame.textures.set.drain() {
            for delta in deltas.iter() {
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
        if let Some(target) = target {
            self.draw(gpu, &egui_frame, target);
        }
        for id in egui_frame.textures.free.drain() {
            self.renderer.free_texture(&id);
        }
    }

    fn draw(&mut self, gpu: &Gpu, egui_frame: &EguiFrame, target: &wgpu::TextureView) {
        let size_in_pixels = [target.texture().width(), target.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: egui_frame.pixels_per_point };
        let mut encoder = gpu.encoder();
        self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &egui_frame.primitives, &screen);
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
        self.renderer.render(&mut pass.forget_lifetime(), &egui_frame.primitives, &screen);
        gpu.queue.submit([encoder.finish()]);
    }
}

/// The panel's texture. Mipmaps keep its text still at any distance.
pub struct PanelTexture {
    pub view: wgpu::TextureView,
    egui_renderer: EguiRenderer,
}

impl PanelTexture {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            view: texture::with_mipmaps(gpu, EguiFrame::PANEL_PIXELS, 1, COLOR).create_view(&Default::default()),
            egui_renderer: EguiRenderer::new(gpu, COLOR),
        }
    }

    /// A dry frame is not drawn.
    pub fn paint(&mut self, gpu: &Gpu, blitter: &Blitter, egui_frame: EguiFrame, is_dry: bool) {
        if is_dry {
            return self.egui_renderer.paint(gpu, egui_frame, None);
        }
        self.egui_renderer.paint(gpu, egui_frame, Some(&texture::slice(self.view.texture(), 0, 0)));
        texture::fill_mipmaps(gpu, blitter, self.view.texture());
    }
}
