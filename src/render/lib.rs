//! Drawing with wgpu: one forward pass for one eye or both, after a shadow pass.

mod batches;
mod canvas;
mod contact;
mod crowd;
mod eye;
mod frame;
mod gpu;
mod lighting;
mod model;
mod packed;
mod pass;
mod pieces;
mod pipelines;
mod scenery;
mod shadow;
mod shrinker;
mod sight;
mod skin;
mod targets;
#[cfg(test)]
mod tests;
mod texture;

use glam::Mat4;

use assets::model::{Aspect, ModelInstance};
use base::preset::Preset;
pub use canvas::{Canvas, Painting};
pub use contact::Contact;
pub use crowd::{Person, Showing};
pub use eye::Eye;
use frame::{Buffers, Globals};
pub use gpu::Gpu;
pub use model::Model;
pub use packed::Packed;
pub use pass::Tally;
pub use pieces::{TextureName, pack_textures};
use pipelines::{Casters, Layouts};
use scene::mesh::Vertex;
pub use scenery::Scenery;
use shadow::Shadows;
pub use shrinker::Shrinker;
pub use sight::{Sight, Visibility};
pub use skin::Skin;
use targets::RenderTargets;
pub use texture::{COLOR, Readback, describe, read_layer, read_picture};

/// All that one frame shows, in the scene's frame.
pub struct Picture<'a> {
    pub eyes: &'a [Eye],
    pub scenery: &'a Scenery,
    pub people: &'a [Person<'a>],
    pub joints: &'a [Mat4],
    pub props: &'a [Vertex],
    /// Models that move. Their shapes must have been uploaded.
    pub instances: &'a [ModelInstance],
    pub contacts: &'a [Contact],
    /// What each signal shows, by its id.
    pub signals: &'a [(&'a str, Aspect)],
    /// Takes a unit square about the origin to where the panel hangs.
    pub panel: Option<Mat4>,
    /// Nothing hides the panel, not even what is nearer.
    pub is_urgent: bool,
    /// All above this height is left out, but for the props. The eyes have to be higher still.
    pub cut_m: Option<f32>,
    pub brightness: f32,
}

impl<'a> Picture<'a> {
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
            is_urgent: false,
            cut_m: None,
            brightness: 1.0,
        }
    }
}

pub struct Renderer {
    pub gpu: Gpu,
    pub preset: Preset,
    /// Takes the time as a frame begins, after its shadows, and as it ends.
    pub timestamps: Option<wgpu::QuerySet>,
    /// Of the latest frame.
    pub tally: Tally,
    layouts: Layouts,
    casters: Casters,
    easels: Vec<RenderTargets>,
    /// The format and layers of most targets.
    usual: (wgpu::TextureFormat, u32),
    store: pieces::Store,
    models_uploaded: u32,
    shadows: Shadows,
    /// The light of the scenery whose shadows are in the sun's map.
    shaded: Option<wgpu::BindGroup>,
    buffers: Buffers,
    /// With its anisotropy.
    sampler: (u16, wgpu::Sampler),
    shrinker: Shrinker,
    white: wgpu::TextureView,
    panel: canvas::Sheet,
    panel_material: wgpu::BindGroup,
}

impl Renderer {
    /// For targets of this format and number of layers. `height` sets the shadows' detail.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, layers: u32, height: u32) -> Self {
        let (layouts, panel) = (Layouts::new(&gpu.device), canvas::Sheet::new(gpu));
        Self {
            gpu: gpu.clone(),
            preset: Preset::default(),
            timestamps: None,
            tally: Tally::default(),
            casters: Casters::new(&gpu.device, &layouts),
            easels: vec![RenderTargets::new(gpu, &layouts, (format, layers))],
            usual: (format, layers),
            store: Default::default(),
            models_uploaded: 0,
            shadows: Shadows::new(&gpu.device, height),
            shaded: None,
            buffers: Buffers::new(gpu),
            sampler: (1, pipelines::sampler(&gpu.device, 1)),
            shrinker: Shrinker::new(&gpu.device, COLOR),
            white: Packed::white(true).upload(gpu),
            panel_material: model::plain_material(gpu, &layouts.material, &panel.view),
            panel,
            layouts,
        }
    }

    /// Compiles the shaders for another kind of target, so that no frame has to. Returns its easel's index.
    pub fn prepare(&mut self, format: wgpu::TextureFormat, layers: u32) -> usize {
        self.easels.iter().position(|easel| easel.kind == (format, layers)).unwrap_or_else(|| {
            self.easels.push(RenderTargets::new(&self.gpu, &self.layouts, (format, layers)));
            self.easels.len() - 1
        })
    }

    pub fn paint_panel(&mut self, painting: Painting) {
        self.panel.paint(&self.gpu, &self.shrinker, painting);
    }
}
