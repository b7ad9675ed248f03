//! One picture of a scene, off screen.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use super::Offscreen;
use crate::overlay;
use crate::scene_assets::SceneAssets;
use assets::cast::Library;
use assets::model::ModelInstance;
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use scene::Scene;
use scene::mesh::Mesh;
use trial::scripted::{Gait, ScriptedUser, talk};
use trial::{Ending, Trial};

/// Which moment of a scene to draw, and from where.
pub struct ScreenshotOptions {
    pub seed: u64,
    pub at_s: f64,
    pub size: [u32; 2],
    /// Where the camera is and what it looks at, if not as the scripted user.
    pub from: Option<Vec3>,
    pub towards: Option<Vec3>,
    pub overlay: bool,
}

pub fn screenshot(scene: Scene, options: &ScreenshotOptions) -> Result<image::RgbImage> {
    let library = Library::open()?;
    let mut assets = SceneAssets::new(library.motion_for(scene.motion_request())?);
    let cast = scene.casting(&library.default_cast(), options.seed);
    assets.add(&library, &scene, cast.clone())?;
    let mut offscreen = Offscreen::new(assets, options.size)?;
    let scene_view = &mut offscreen.scene_view;

    let mut trial = Trial::new(Arc::new(scene), options.seed, Ending::default());
    let mut user = ScriptedUser::for_trial(&trial, Gait::real(options.seed), options.seed);
    let mut input = UserInput::standing(user.place);
    for tick in 0..=(options.at_s * TICK_HZ as f64).round() as u64 {
        if tick > 0 {
            input = user.input(&trial);
        }
        if let Some(rule) = ScriptedUser::cue(&trial) {
            trial.cue(rule);
        }
        talk(&mut trial);
        trial.tick(&input);
        scene_view.update(Some((&trial.simulation, &cast)), 1.0, input.head.position, TICK_S);
        scene_view.update_user(&input, false, None, TICK_S);
    }
    scene_view.users_head = Some(input.head);
    let simulation = &trial.simulation;
    scene_view
        .instances
        .extend(simulation.scene.items.iter().map(|item| ModelInstance::new(&item.shape, item.pose().matrix())));
    let camera = input.head.aimed(options.from, options.towards);
    let mut props = Mesh::default();
    if options.overlay {
        overlay::beliefs::add(&mut props, simulation, 1.0, camera.position);
    }
    offscreen.note = overlay::protagonist::words(simulation).filter(|_| options.overlay);
    offscreen.picture(camera, &props, simulation.captions().as_deref())
}
