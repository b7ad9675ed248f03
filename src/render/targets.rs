//! What it takes to draw into targets of one format and number of layers.

use super::pass::{Pass, PassStats};
use super::pipelines::{DEPTH, Layouts, Pipelines, SAMPLES};
use super::{Blitter, Gpu, texture, texture_descriptor};

pub struct RenderTargets {
    pub kind: (wgpu::TextureFormat, u32),
    pub pipelines: Pipelines,
    upscaler: Blitter,
    /// For the two latest sizes, as a headset's and its spectator's take turns. The latest is last.
    attachments: Vec<Attachments>,
}

struct Attachments {
    /// Both are multisampled.
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
    /// Takes the picture first, where that is smaller than the target.
    draft: Option<wgpu::TextureView>,
}

pub fn kind_of(target: &wgpu::TextureView) -> (wgpu::TextureFormat, u32) {
    (target.texture().format(), target.texture().depth_or_array_layers())
}

/// The size at which a preset draws for the target.
pub fn drawn_size(target: &wgpu::TextureView, resolution: f32) -> [u32; 2] {
    [target.texture().width(), target.texture().height()].map(|side| (side as f32 * resolution).ceil() as u32)
}

impl RenderTargets {
    pub fn new(gpu: &Gpu, layouts: &Layouts, kind @ (format, layers): (wgpu::TextureFormat, u32)) -> Self {
        let pipelines = Pipelines::new(&gpu.device, layouts, format, layers);
        Self { kind, pipelines, upscaler: Blitter::new(&gpu.device, format), attachments: Vec::new() }
    }

    /// Has `paint` fill the target, by way of a picture of `size`.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (target, size): (&wgpu::TextureView, [u32; 2]),
        paint: impl FnOnce(&mut Pass, &Pipelines),
    ) -> PassStats {
        let (format, layers) = self.kind;
        let is_smaller = size != drawn_size(target, 1.0);
        let fits = |it: &mut Attachments| drawn_size(&it.color, 1.0) == size && it.draft.is_some() == is_smaller;
        let kept = self.attachments.extract_if(.., fits).next();
        self.attachments.drain(..self.attachments.len().saturating_sub(1));
        let make = |format, sample_count, usage| {
            let plain = texture_descriptor(size, layers, format, wgpu::TextureUsages::RENDER_ATTACHMENT | usage);
            gpu.device
                .create_texture(&wgpu::TextureDescriptor { sample_count, ..plain })
                .create_view(&Default::default())
        };
        let Attachments { color, depth, draft } = self.attachments.push_mut(kept.unwrap_or_else(|| Attachments {
            color: make(format, SAMPLES, wgpu::TextureUsages::empty()),
            depth: make(DEPTH, SAMPLES, wgpu::TextureUsages::empty()),
            draft: is_smaller.then(|| make(format, 1, wgpu::TextureUsages::TEXTURE_BINDING)),
        }));
        let raw = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: color,
                resolve_target: Some(draft.as_ref().unwrap_or(target)),
                depth_slice: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            multiview_mask: self.pipelines.eye_mask,
            ..Default::default()
        });
        let mut stats = PassStats::default();
        paint(&mut Pass { raw, stats: &mut stats }, &self.pipelines);
        if let Some(draft) = &*draft {
            for layer in 0..layers {
                let [from, to] = [draft, target].map(|view| texture::slice(view.texture(), layer, 0));
                self.upscaler.copy(&gpu.device, encoder, &from, &to);
            }
        }
        stats
    }
}
