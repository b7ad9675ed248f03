//! A place with its light, which is traced once and then read from the cache.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::cache;
use crate::render::{Packed, TextureName, pack_textures};
use crate::scene::Scene;
use crate::scene::scenery::{self, Setting};
use crate::source::fingerprint;

/// Light that other code has traced is not to be used.
const TRACED_BY: [&str; 8] = [
    env!("CARGO_PKG_VERSION"),
    include_str!("../scene/scenery.rs"),
    include_str!("../light/mod.rs"),
    include_str!("../light/floor.rs"),
    include_str!("../light/grid.rs"),
    include_str!("../light/probes.rs"),
    include_str!("../light/sky.rs"),
    include_str!("../light/tracer.rs"),
];

/// The scene's pictures have to be decoded.
pub fn lit(scene: &Scene) -> Result<Setting> {
    let setting = Setting::unlit(scene);
    if setting.things.is_empty() {
        return Ok(setting);
    }
    let name = fingerprint((TRACED_BY.concat() + &scenery::key(scene)).as_bytes());
    let kept = cache::keep("light", &name, || Ok(serde_json::to_vec(&setting.trace(scene))?))?;
    // JSON has no room for the infinite light that a freakish lamp may give.
    let bake = serde_json::from_slice(&kept).unwrap_or_else(|_| setting.trace(scene));
    Ok(Setting { bake: Some(bake), ..setting })
}

pub struct Lobby {
    pub setting: Setting,
    pub textures: BTreeMap<TextureName, Packed>,
}

impl Lobby {
    pub fn load() -> Result<Self> {
        let (scene, mut textures) = (Scene::built_in("lobby")?, BTreeMap::new());
        scene.decode_pictures()?;
        scene.shapes().for_each(|shape| pack_textures(shape, &mut textures));
        Ok(Self { setting: lit(&scene)?, textures })
    }
}
