//! Puts a production on the GPU a little on each frame, so that the headset keeps getting frames.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec3;

use super::super::content::Assets;
use super::super::setting::Lobby;
use super::sidekick::Kennel;
use super::{Actor, SceneView};
use render::Renderer;

pub type Upload = Box<dyn FnOnce(&mut SceneView, &mut Renderer)>;

impl SceneView {
    /// Takes the place of what was loaded before. Until all is uploaded, the stage shows only the lobby.
    pub fn receive(&mut self, renderer: &mut Renderer, assets: Assets) {
        self.follow(None, 0.0, Vec3::ZERO, 0.0);
        renderer.forget_shapes();
        (self.actors, self.sceneries, self.uploads) = Default::default();
        (self.motion, self.kennel) = (assets.motion, None);
        for (name, compressed) in assets.textures {
            self.queue(move |_, renderer| renderer.upload_texture(name, &compressed));
        }
        for shape in assets.shapes {
            self.queue(move |_, renderer| renderer.upload_shape(&shape));
        }
        for (key, setting) in assets.sceneries {
            self.queue(move |stage, renderer| _ = stage.sceneries.insert(key, renderer.upload_scenery(&setting)));
        }
        for (name, (rig, mesh)) in assets.characters {
            self.queue(move |stage, renderer| {
                stage
                    .actors
                    .insert(name.clone(), Arc::new(Actor { name, rig, model: renderer.upload_character(&mesh) }));
            });
        }
        if let Some((rig, mesh)) = assets.dog {
            self.queue(move |stage, renderer| stage.kennel = Some(Kennel::new(rig, renderer.upload_character(&mesh))));
        }
    }

    pub fn furnish_lobby(&mut self, renderer: &mut Renderer, lobby: Lobby) {
        lobby.textures.into_iter().for_each(|(name, compressed)| renderer.upload_texture(name, &compressed));
        self.lobby = renderer.upload_scenery(&lobby.setting);
    }

    fn queue(&mut self, upload: impl FnOnce(&mut SceneView, &mut Renderer) + 'static) {
        self.uploads.push_back(Box::new(upload));
    }

    /// Uploads for a third of the time that the frame before took.
    pub fn upload_some(&mut self, renderer: &mut Renderer, dt_s: f32) {
        #[expect(clippy::disallowed_methods, reason = "a frame's budget is real time")]
        let (began, budget) = (Instant::now(), Duration::from_secs_f32(dt_s.clamp(0.006, 3.0) / 3.0));
        while let Some(upload) = self.uploads.pop_front_if(|_| began.elapsed() < budget) {
            upload(self, renderer);
        }
    }

    pub fn is_uploading(&self) -> bool {
        !self.uploads.is_empty()
    }

    /// All at once, where no display waits.
    pub fn load(&mut self, renderer: &mut Renderer, assets: Assets) {
        self.receive(renderer, assets);
        while let Some(upload) = self.uploads.pop_front() {
            upload(self, renderer);
        }
    }
}
