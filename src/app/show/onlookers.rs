//! The spectator's view of a demo: the visitor from behind, and what the agents believe.

use super::Show;
use crate::demo::camera::Camera;
use crate::overlay;
use crate::replay::add_ring;
use crate::stage::View;
use render::Eye;
use scene::mesh::Mesh;

/// A longer lens than a window's, so that faces show from afar.
const LENS: f32 = 0.8;

#[derive(Default)]
pub struct Onlookers {
    /// None after a change of scene.
    pub camera: Option<Camera>,
    drawn_s: f64,
}

impl Show {
    /// It submits its own commands, so the headset's must have been submitted.
    pub fn draw_for_onlookers(&mut self, target: &wgpu::TextureView) {
        let dt_s = (self.time_s - std::mem::replace(&mut self.onlookers.drawn_s, self.time_s)) as f32;
        let ((scene, share), head) = (self.director.scene(), self.curtain.frame.pose(&self.director.input.head));
        let simulation = scene.filter(|_| self.is_staged).map(|(simulation, _)| simulation);
        let walls = simulation.map_or(&[][..], |simulation| &simulation.sight_blockers);
        let camera = self.onlookers.camera.get_or_insert_with(|| Camera::behind(&head, walls));
        if self.is_staged {
            camera.follow(&head, walls, dt_s);
        }
        let eye = Eye::flat(camera.pose(), [target.texture().width(), target.texture().height()]);
        let eye = Eye { edges: eye.edges.map(|edge| edge * LENS), ..eye };
        let mut props = Mesh::default();
        // What glows would show through the curtain.
        if let Some(simulation) = simulation.filter(|_| self.curtain.brightness() > 0.3) {
            props = self.props();
            add_ring(&mut props, &self.director.input.moved(&self.curtain.frame));
            overlay::add(&mut props, simulation, share, eye.pose.position);
        }
        // The visitor's blinks are their own.
        let brightness = std::mem::replace(&mut self.stage.brightness, self.curtain.brightness());
        let (mut encoder, view) = (self.renderer.gpu.encoder(), View { eyes: &[eye], props: &props, panel: None });
        self.stage.is_seen_by_onlookers = true;
        self.stage.draw(&mut self.renderer, &mut encoder, view, std::slice::from_ref(target));
        self.renderer.gpu.queue.submit([encoder.finish()]);
        (self.stage.brightness, self.stage.is_seen_by_onlookers) = (brightness, false);
    }
}
