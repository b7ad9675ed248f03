//! A stage that is drawn into pictures rather than onto a display.

use anyhow::Result;

use super::content::Assets;
use super::stage::{SceneView, View};
use crate::ui::panel::Panel;
use base::space::Pose;
use render::{COLOR, Eye, Gpu, Renderer, read_picture, texture_descriptor};
use scene::mesh::Mesh;

pub struct Offscreen {
    pub stage: SceneView,
    /// Shown in the place of a subtitle.
    pub note: Option<String>,
    renderer: Renderer,
    panel: Panel,
    target: wgpu::Texture,
}

impl Offscreen {
    pub fn new(assets: Assets, size: [u32; 2]) -> Result<Self> {
        let gpu = Gpu::open()?;
        let mut renderer = Renderer::new(&gpu, COLOR, 1, size[1]);
        let mut stage = SceneView::new(&mut renderer);
        stage.load(&mut renderer, assets);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.device.create_texture(&texture_descriptor(size, 1, COLOR, usage));
        Ok(Self { stage, note: None, renderer, panel: Panel::new(None, Default::default())?, target })
    }

    pub fn picture(&mut self, camera: Pose, props: &Mesh, subtitle: Option<&str>) -> Result<image::RgbImage> {
        match &self.note {
            Some(note) => self.panel.note(note, &camera, f32::INFINITY),
            None => self.panel.subtitle(subtitle, &camera, f32::INFINITY),
        }
        self.panel.repaint().into_iter().for_each(|egui_frame| self.renderer.paint_panel(egui_frame));
        let eyes = &[Eye::flat(camera, [self.target.width(), self.target.height()])];
        let (mut encoder, view) = (self.renderer.gpu.encoder(), View { eyes, props, panel: self.panel.matrix() });
        self.stage.draw(&mut self.renderer, &mut encoder, view, &[self.target.create_view(&Default::default())]);
        self.renderer.gpu.queue.submit([encoder.finish()]);
        read_picture(&self.renderer.gpu, &self.target)
    }
}
