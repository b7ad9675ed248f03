//! Drawing with wgpu: one forward pass for one eye or both, after a shadow pass.

mod batches;
mod bc7;
mod blitter;
mod character_mesh;
mod character_model;
mod compressed_texture;
mod contact_shadow;
mod crowd;
mod culling;
mod egui_renderer;
mod eye;
mod features;
mod finisher;
mod frame;
mod gpu;
mod lens_mask;
mod lighting;
mod pass;
mod pieces;
mod pipelines;
mod probes;
mod scenery;
mod shadow;
mod targets;
#[cfg(test)]
mod tests;
mod texture;

use glam::Mat4;

use assets::model::{ModelInstance, SignalAspect};
use base::preset::Preset;
pub use blitter::Blitter;
pub use character_mesh::CharacterMesh;
pub use character_model::CharacterModel;
pub use compressed_texture::CompressedTexture;
pub use contact_shadow::ContactShadow;
pub use crowd::{DrawMode, Person};
pub use culling::{Culler, Visibility};
pub use egui_renderer::{EguiFrame, EguiRenderer};
pub use eye::Eye;
use frame::{Buffers, Globals};
pub use gpu::Gpu;
pub use lens_mask::LensMask;
pub use pass::FrameStats;
pub use pieces::{TextureName, new_textures};
pub use pipelines::{DEPTH, SAMPLES};
use pipelines::{Layouts, ShadowPipelines};
pub use probes::Probes;
use scene::mesh::Vertex;
pub use scenery::Scenery;
use shadow::Shadows;
use targets::RenderTargets;
pub use targets::Target;
pub use texture::{COLOR, Readback, read_layer, read_picture, slice, texture_descriptor};

/// All that one frame shows, in the scene's frame.
pub struct DrawList<'a> {
    pub eyes: &'a [Eye],
    pub scenery: &'a Scenery,
    pub people: &'a [Person<'a>],
    pub joints: &'a [Mat4],
    pub props: &'a [Vertex],
    /// Models that move. Their shapes must have been uploaded.
    pub instances: &'a [ModelInstance],
    pub contacts: &'a [ContactShadow],
    /// What each signal shows, by its id.
    pub signals: &'a [(&'a str, SignalAspect)],
    /// Takes a unit square about the origin to where the panel hangs.
    pub panel: Option<Mat4>,
    /// Nothing hides the panel, not even what is nearer.
    pub is_panel_on_top: bool,
    /// All above this height is left out, but for the props. The eyes have to be higher still.
    pub cut_m: Option<f32>,
    pub brightness: f32,
    /// All but the panel is plain grey.
    pub is_veiled: bool,
}

impl<'a> DrawList<'a> {
    /// The scenery alone.
    pub fn of(scenery: &'a Scenery, eyes: &'a [Eye]) -> Self {
        Self {
            eyes,
            scenery,
            people: &[],
            joints: &[],
            props: &[],
            instances: &[],
            contacts: &[],
            signals: &[],
            panel: None,
            is_panel_on_top: false,
            cut_m: None,
            brightness: 1.0,
            is_veiled: false,
        }
    }
}

/// Draws a [`DrawList`], and owns what lasts from frame to frame: pipelines, shadow maps and uploaded models.
pub struct Renderer {
    pub gpu: Gpu,
    pub preset: Preset,
    /// Of the preset's own resolution.
    pub resolution_share: f32,
    pub probes: Probes,
    /// Of the latest frame.
    pub stats: FrameStats,
    layouts: Layouts,
    shadow_pipelines: ShadowPipelines,
    render_targets: Vec<RenderTargets>,
    /// The format and layers of most targets.
    main_target_kind: (wgpu::TextureFormat, u32),
    store: pieces::ModelStore,
    models_uploaded: u32,
    shadows: Shadows,
    /// The light of the scenery whose shadows are in the sun's map.
    sun_shadows_of: Option<wgpu::BindGroup>,
    buffers: Buffers,
    /// With its anisotropy.
    sampler: (u16, wgpu::Sampler),
    blitter: Blitter,
    white: wgpu::TextureView,
    panel: egui_renderer::PanelTexture,
    panel_material: wgpu::BindGroup,
}

impl Renderer {
    /// For targets of this format and number of layers. `height` sets the shadows' detail.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, layers: u32, height: u32) -> Self {
        let layouts = Layouts::new(&gpu.device);
        let panel = egui_renderer::PanelTexture::new(gpu);
        Self {
            gpu: gpu.clone(),
            preset: Preset::default(),
            resolution_share: 1.0,
            probes: Probes::default(),
            stats: FrameStats::default(),
            shadow_pipelines: ShadowPipelines::new(&gpu.device, &layouts),
            render_targets: vec![RenderTargets::new(gpu, &layouts, (format, layers))],
            main_target_kind: (format, layers),
            store: Default::default(),
            models_uploaded: 0,
            shadows: Shadows::new(&gpu.device, height),
            sun_shadows_of: None,
            buffers: Buffers::new(gpu),
            sampler: (1, pipelines::sampler(&gpu.device, 1)),
            blitter: Blitter::new(&gpu.device, COLOR),
            white: CompressedTexture::white(true).upload(gpu),
            panel_material: character_model::plain_material(gpu, &layouts.material, &panel.view),
            panel,
            layouts,
        }
    }

    /// The index in `render_targets` of those of this format and number of layers.
    fn targets_of(&mut self, kind: (wgpu::TextureFormat, u32)) -> usize {
        self.render_targets.iter().position(|targets| targets.kind == kind).unwrap_or_else(|| {
            self.render_targets.push(RenderTargets::new(&self.gpu, &self.layouts, kind));
            self.render_targets.len() - 1
        })
    }

    pub fn paint_panel(&mut self, egui_frame: EguiFrame) {
        self.panel.paint(&self.gpu, &self.blitter, egui_frame, self.probes.is_dry);
    }
}
