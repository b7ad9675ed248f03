//! One picture of a scene, off screen.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use super::content::Assets;
use super::offscreen::Offscreen;
use super::overlay;
use assets::cast::Library;
use assets::model::ModelInstance;
use base::clock::{TICK_HZ, TICK_S};
use base::input::UserInput;
use scene::Scene;
use scene::mesh::Mesh;
use sim::Simulation;
use trial::scripted::ScriptedUser;

pub struct Shot {
    pub seed: u64,
    pub at_s: f64,
    pub size: [u32; 2],
    /// Where the camera is and what it looks at, if not as the scripted user.
    pub from: Option<Vec3>,
    pub towards: Option<Vec3>,
    pub overlay: bool,
}

pub fn still(scene: Scene, shot: &Shot) -> Result<image::RgbImage> {
    let library = Library::open()?;
    let mut assets = Assets::new(library.motion_for(scene.motion_request())?);
    let cast = scene.casting(&library.default_cast(), shot.seed);
    assets.add(&library, &scene, cast.clone())?;
    let mut offscreen = Offscreen::new(assets, shot.size)?;
    let stage = &mut offscreen.stage;

    let mut user = ScriptedUser::new(&scene, None);
    let mut simulation = Simulation::new(Arc::new(scene), shot.seed);
    for tick in 0..=(shot.at_s * TICK_HZ as f64).round() as u64 {
        if tick > 0 {
            simulation.tick(user.step(&simulation));
        }
        stage.follow(Some((&simulation, &cast)), 1.0, UserInput::standing(user.place).head.position, TICK_S);
        stage.follow_user(&UserInput::standing(user.place), false, None, TICK_S);
    }
    stage
        .instances
        .extend(simulation.scene.items.iter().map(|item| ModelInstance::new(&item.shape, item.pose().matrix())));
    let camera = UserInput::standing(user.place).head.aimed(shot.from, shot.towards);
    let mut props = Mesh::default();
    if shot.overlay {
        overlay::add(&mut props, &simulation, 1.0, camera.position);
    }
    offscreen.note = overlay::protagonist::words(&simulation).filter(|_| shot.overlay);
    offscreen.picture(camera, &props, simulation.captions().as_deref())
}
