//! What scenes need on the GPU, read and decoded but not yet uploaded.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use crate::light_cache;
use animation::Rig;
use animation::dog::{DogRig, Emotion};
use assets::cast::clips::MotionSet;
use assets::cast::{DogModel, Library};
use assets::model::StaticModel;
use audio::dog_voice;
use render::{CharacterMesh, CompressedTexture, TextureName, compress_textures};
use scene::Scene;
use scene::scenery::{self, SceneryData};

/// For one scene, or for all those of a session.
pub struct SceneAssets {
    pub characters: BTreeMap<String, (Rig, CharacterMesh)>,
    /// By `scenery::key`.
    pub sceneries: BTreeMap<String, SceneryData>,
    /// With their pictures decoded.
    pub shapes: Vec<Arc<StaticModel>>,
    pub textures: BTreeMap<TextureName, CompressedTexture>,
    pub motion: MotionSet,
    pub dog: Option<(DogRig, CharacterMesh)>,
}

impl SceneAssets {
    pub fn new(motion: MotionSet) -> Self {
        Self {
            characters: BTreeMap::new(),
            sceneries: BTreeMap::new(),
            shapes: Vec::new(),
            textures: BTreeMap::new(),
            motion,
            dog: None,
        }
    }

    /// Adds what `scene` needs with this character for each agent, unless it is there already.
    pub fn add(&mut self, library: &Library, scene: &Scene, casting: Vec<String>) -> Result<()> {
        scene.decode_pictures()?;
        for shape in scene.shapes() {
            compress_textures(shape, &mut self.textures);
        }
        scene.decode_clips()?;
        for placed in scene.placed() {
            placed.shape.tracer(); // or the first touch would stall a frame
        }
        if scene.sidekick.is_some() && self.dog.is_none() {
            let dog = DogModel::load()?;
            let mesh = CharacterMesh::of_dog(&dog);
            self.dog = Some((dog.rig, mesh));
            dog_voice(Emotion::Happy); // or the first bark would stall a frame
        }
        self.shapes.extend(scene.shapes().cloned());
        if let Entry::Vacant(entry) = self.sceneries.entry(scenery::key(scene)) {
            entry.insert(light_cache::lit_scenery(scene)?);
        }
        let names = casting.into_iter().chain(scene.user.avatar.character(true).map(String::from));
        let names: BTreeSet<_> = names.filter(|name| !self.characters.contains_key(name)).collect();
        let load = |name: String| {
            let character = library.load(&name)?;
            let mesh = CharacterMesh::of_person(&character);
            Ok((name, (character.rig, mesh)))
        };
        // In order, so that the first failure is always the one that is told.
        for loaded in names.into_par_iter().map(load).collect::<Vec<Result<_>>>() {
            self.characters.extend([loaded?]);
        }
        Ok(())
    }
}

/// The lobby's, which stay uploaded from one scene to the next.
pub struct LobbyAssets {
    pub scenery: SceneryData,
    pub textures: BTreeMap<TextureName, CompressedTexture>,
}

impl LobbyAssets {
    pub fn load() -> Result<Self> {
        let scene = Scene::built_in("lobby")?;
        let mut textures = BTreeMap::new();
        scene.decode_pictures()?;
        for shape in scene.shapes() {
            compress_textures(shape, &mut textures);
        }
        Ok(Self { scenery: light_cache::lit_scenery(&scene)?, textures })
    }
}
