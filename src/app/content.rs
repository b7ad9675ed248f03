//! All that a scene or session needs, read and checked before its first frame.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use rayon::prelude::*;

use super::{DemoContent, Inventory, Replay, setting};
use crate::ui::panel::Panel;
use animation::Rig;
use animation::dog::{DogRig, Emotion};
use assets::cast::clips::MotionSet;
use assets::cast::{DogModel, Library};
use assets::model::StaticModel;
use assets::voice::ClipWarning;
use audio::dog_voice;
use render::{CharacterMesh, CompressedTexture, TextureName, compress_textures};
use scene::Scene;
use scene::scenery::{self, SceneryData};
use study::Study;
use study::plan::Activity;
use study::room::RequiredWalks;
use study::storage::{Request, Reservation, StudyFolder, Visit};
use trial::{Ending, Trial};

/// A session that the operator wants to start.
#[derive(Clone, Debug, Default)]
pub struct SessionRequest {
    pub study: PathBuf,
    pub data: PathBuf,
    pub participant: String,
    pub seed: Option<u64>,
    pub visit: Visit,
    pub accept_changes: bool,
    pub ignore_play_area: bool,
}

pub struct Assets {
    pub characters: BTreeMap<String, (Rig, CharacterMesh)>,
    /// By `scenery::key`.
    pub sceneries: BTreeMap<String, SceneryData>,
    /// With their pictures decoded.
    pub shapes: Vec<Arc<StaticModel>>,
    pub textures: BTreeMap<TextureName, CompressedTexture>,
    pub motion: MotionSet,
    pub dog: Option<(DogRig, CharacterMesh)>,
}

pub enum Programme {
    Scene(Box<Trial>),
    Study { claim: Box<Reservation>, ignore_play_area: bool },
    Replay(Box<Replay>),
    Demo(Arc<DemoContent>),
}

pub struct LoadedContent {
    pub(super) programme: Programme,
    /// For the scenes that name none.
    pub(super) cast: Vec<String>,
    pub(super) assets: Assets,
    pub(super) walks: RequiredWalks,
    pub(super) panel: Panel,
    pub(super) reloads: Option<super::Reloads>,
}

/// A scene on its own runs until the trigger is held, or its game is over.
pub(super) fn free_trial(scene: Arc<Scene>, seed: u64) -> Box<Trial> {
    Box::new(Trial::new(scene, seed, Ending { choice: true, game: true, ..Ending::default() }))
}

pub fn gaze_source(in_headset: bool) -> &'static str {
    if in_headset { "head" } else { "desktop" }
}

/// A participant must not meet a guide who only murmurs.
fn refuse_missing_clips(study: &Study, file: &Path) -> Result<()> {
    for (scene, _) in study.scenes() {
        let mut doubts = scene.speech_doubts(file).into_iter();
        if let Some((_, problem)) =
            doubts.find(|(doubt, _)| matches!(doubt, ClipWarning::NeverBuilt | ClipWarning::Stale))
        {
            bail!("in the scene `{}`, {}: {}", scene.name, problem.message, problem.help);
        }
    }
    Ok(())
}

impl Assets {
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

    pub fn add(&mut self, library: &Library, scene: &Scene, casting: Vec<String>) -> Result<()> {
        scene.decode_pictures()?;
        scene.shapes().for_each(|shape| compress_textures(shape, &mut self.textures));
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
            entry.insert(setting::lit(scene)?);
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

impl LoadedContent {
    pub fn scene(scene: Scene, seed: u64) -> Result<Self> {
        let (library, scene) = (Library::open()?, Arc::new(scene));
        let mut assets = Assets::new(library.motion_for(scene.motion_request())?);
        let cast = library.default_cast();
        assets.add(&library, &scene, scene.casting(&cast, seed))?;
        let (programme, panel) = (Programme::Scene(free_trial(scene, seed)), Panel::new(None, Default::default())?);
        Ok(Self { programme, cast, assets, walks: RequiredWalks::default(), panel, reloads: None })
    }

    /// For a scene that may be walked for real, so that the start tile is laid where the walk fits.
    pub fn with_walks(self) -> Self {
        let Programme::Scene(trial) = &self.programme else { return self };
        let to_target = Ending { within_m: Some(Ending::TALKING_DISTANCE_M), after_s: Some(20.0), ..Ending::default() };
        Self { walks: RequiredWalks::through(&trial.simulation.scene, &to_target), ..self }
    }

    /// It loads its stops as it goes.
    pub fn demo(bill: DemoContent) -> Result<Self> {
        let (programme, panel) = (Programme::Demo(Arc::new(bill)), Panel::new(None, Default::default())?);
        let assets = Assets::new(MotionSet::default());
        Ok(Self { programme, cast: Vec::new(), assets, walks: RequiredWalks::default(), panel, reloads: None })
    }

    /// Whether the user is ever in the lobby.
    pub fn has_lobby(&self) -> bool {
        matches!(self.programme, Programme::Study { .. } | Programme::Demo(_))
    }

    pub fn replay((replay, assets): (Replay, Assets)) -> Result<Self> {
        let (programme, panel) = (Programme::Replay(Box::new(replay)), Panel::new(None, Default::default())?);
        Ok(Self { programme, cast: Vec::new(), assets, walks: RequiredWalks::default(), panel, reloads: None })
    }

    pub fn study(booking: &SessionRequest, in_headset: bool) -> Result<Self> {
        let study = Arc::new(Study::open(&booking.study)?.seeded(booking.seed));
        refuse_missing_clips(&study, &booking.study)?;
        let (panel, library) = (Panel::for_study(&study)?, Library::open()?);
        let folder = StudyFolder::create(&booking.data, &study.name)?;
        let Inventory { cast, motion, pins, assets: kept } =
            Inventory::of(&study, &library, &folder, gaze_source(in_headset), false)?;
        let SessionRequest { participant, visit, accept_changes, ignore_play_area, .. } = booking.clone();
        let request = Request { participant, visit, simulated: false, accept_changes, pins };
        let claim = Box::new(folder.claim(&study, request)?.keeping(&kept)?);
        let mut assets = Assets::new(motion);
        for task in &claim.plan.tasks {
            if let Activity::Trial { scene, seed } = &task.activity {
                assets.add(&library, scene, scene.casting(&cast, *seed))?;
            }
        }
        Ok(Self {
            programme: Programme::Study { claim, ignore_play_area },
            cast,
            assets,
            walks: RequiredWalks::of(&study),
            panel,
            reloads: None,
        })
    }
}
