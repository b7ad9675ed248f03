//! All that a scene or session needs, read and checked before its first frame.

mod inventory;
mod listening;
mod scene_watcher;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::demo::DemoContent;
use crate::lsl::Streams;
use crate::replay::Replay;
use crate::scene_assets::SceneAssets;
use crate::ui::SessionRequest;
use crate::ui::panel::Panel;
use assets::cast::Library;
use assets::cast::clips::MotionSet;
use assets::voice::ClipWarning;
use audio::Input;
use base::hash::Pins;
pub use inventory::{StudyAssets, characters};
pub use listening::Listening;
use scene::Scene;
pub use scene_watcher::SceneWatcher;
use std::path::Path;
use study::Study;
use study::plan::TaskKind;
use study::room::RequiredWalks;
use study::storage::{self, Reservation, StudyFolder};
use trial::{Ending, Trial};

pub enum ContentKind {
    Scene(Box<Trial>),
    Study { claim: Box<Reservation>, ignore_play_area: bool, streams: Option<Box<Streams>> },
    Replay(Box<Replay>),
    Demo(Arc<DemoContent>),
}

/// A scene, session, replay or demo that is ready to open.
pub struct LoadedContent {
    pub(crate) kind: ContentKind,
    /// For the scenes that name none.
    pub(crate) cast: Vec<String>,
    pub(crate) assets: SceneAssets,
    pub(crate) walks: RequiredWalks,
    pub(crate) panel: Panel,
    pub(crate) watcher: Option<SceneWatcher>,
    pub(crate) listening: Listening,
}

/// A scene on its own runs until the trigger is held, or its game is over.
pub(crate) fn free_trial(scene: Arc<Scene>, seed: u64) -> Box<Trial> {
    Box::new(Trial::new(scene, seed, Ending { choice: true, game: true, ..Ending::default() }))
}

pub fn gaze_source(in_headset: bool) -> &'static str {
    if in_headset { "head" } else { "desktop" }
}

/// A participant must not meet a guide who only murmurs.
fn refuse_missing_clips(study: &Study, file: &Path) -> Result<()> {
    for (scene, _) in study.scenes() {
        let mut doubts = scene.clip_warnings(file).into_iter();
        if let Some((_, problem)) =
            doubts.find(|(doubt, _)| matches!(doubt, ClipWarning::NeverBuilt | ClipWarning::Stale))
        {
            bail!("in the scene `{}`, {}: {}", scene.name, problem.message, problem.help);
        }
    }
    Ok(())
}

impl LoadedContent {
    fn new(kind: ContentKind, assets: SceneAssets) -> Result<Self> {
        let panel = Panel::new(None, Default::default())?;
        Ok(Self {
            kind,
            cast: Vec::new(),
            assets,
            walks: RequiredWalks::default(),
            panel,
            watcher: None,
            listening: Listening::Off,
        })
    }

    pub fn scene(scene: Scene, seed: u64) -> Result<Self> {
        let library = Library::open()?;
        let scene = Arc::new(scene);
        let mut assets = SceneAssets::new(library.motion_for(scene.motion_request())?);
        let cast = library.default_cast();
        assets.add(&library, &scene, scene.casting(&cast, seed))?;
        Ok(Self { cast, ..Self::new(ContentKind::Scene(free_trial(scene, seed)), assets)? })
    }

    /// For a scene that may be walked for real, so that the start tile is laid where the walk fits.
    pub fn with_walks(self) -> Self {
        let ContentKind::Scene(trial) = &self.kind else { return self };
        let to_target = Ending { after_s: Some(30.0), ..Ending::at_target() };
        Self { walks: RequiredWalks::through(&trial.simulation.scene, &to_target), ..self }
    }

    /// With the microphone, for a scene and for the stops of a demo that ask for it.
    pub fn listening(self) -> Self {
        let listening = match &self.kind {
            ContentKind::Scene(trial) => Listening::to([&*trial.simulation.scene]),
            ContentKind::Demo(demo) => {
                Listening::to(demo.playlist.stops.iter().filter(|it| it.microphone).map(|it| &*it.scene))
            }
            ContentKind::Study { .. } | ContentKind::Replay(_) => return self,
        };
        Self { listening, ..self }
    }

    /// It loads its stops as it goes.
    pub fn demo(demo: DemoContent) -> Result<Self> {
        Self::new(ContentKind::Demo(Arc::new(demo)), SceneAssets::new(MotionSet::default()))
    }

    /// Whether the user is ever in the lobby.
    pub fn has_lobby(&self) -> bool {
        matches!(self.kind, ContentKind::Study { .. } | ContentKind::Demo(_))
    }

    pub fn replay((replay, assets): (Replay, SceneAssets)) -> Result<Self> {
        Self::new(ContentKind::Replay(Box::new(replay)), assets)
    }

    pub fn study(request: &SessionRequest, in_headset: bool, microphone: &Input) -> Result<Self> {
        let study = Arc::new(Study::open(&request.study)?.seeded(request.seed));
        refuse_missing_clips(&study, &request.study)?;
        let panel = Panel::for_study(&study)?;
        let library = Library::open()?;
        let mut voice_pins = Pins::new();
        let listening = Listening::for_study(&study, microphone, &mut voice_pins)?;
        let folder = StudyFolder::create(&request.data, &study.name)?;
        let StudyAssets { cast, motion, mut pins, assets: kept } =
            StudyAssets::of(&study, &library, &folder, gaze_source(in_headset), false)?;
        pins.extend(voice_pins);
        let SessionRequest { participant, start, choices, accept_changes, ignore_play_area, .. } = request.clone();
        let key = base::seed::derive(study.seed, format!("{}/{participant}", study.name));
        let claim = storage::ReservationRequest { participant, start, choices, simulated: false, accept_changes, pins };
        let claim = Box::new(folder.claim(&study, claim)?.with_copies(&kept)?);
        let mut assets = SceneAssets { font: study.font.clone(), ..SceneAssets::new(motion) };
        let mut added = BTreeSet::new();
        for task in &claim.plan.tasks {
            if let TaskKind::Trial { scene, seed } = &task.activity
                && added.insert((Arc::as_ptr(scene), *seed))
            {
                assets.add(&library, scene, scene.casting(&cast, *seed))?;
            }
        }
        let streams = study.lsl.then(|| Streams::open(key).map(Box::new)).transpose()?;
        Ok(Self {
            kind: ContentKind::Study { claim, ignore_play_area, streams },
            cast,
            assets,
            walks: RequiredWalks::of(&study),
            panel,
            watcher: None,
            listening,
        })
    }
}
