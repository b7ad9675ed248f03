//! Rocketbox's captured motion clips: importing them, and choosing which ones people move by.

mod capture;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Library;
use crate::source::{AssetKind, read};
use animation::{CapturedClip, Clips, Rig};
use base::hash::{Pins, fingerprint};

/// The clips that people move by, as paths in Microsoft's repository.
pub const WANTED: &[&str] = &[
    "Assets/Animations/all_animations_max_motextr_static/f_idle_breathe_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_wave_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_gestic_listen_accept_02.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_gestic_talk_neutral_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/f_gestic_talk_neutral_02.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/f_walk_slow_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/f_walk_neutral_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/f_walk_fast_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_idle_breathe_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_wave_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_gestic_listen_accept_02.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_gestic_talk_neutral_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_static/m_gestic_talk_neutral_02.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/m_walk_slow_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/m_walk_neutral_01.max.fbx",
    "Assets/Animations/all_animations_max_motextr_xy/m_walk_fast_01.max.fbx",
];

/// No file says a character's sex. Where the name does not either, shorter people get the women's clips.
const WOMENS_EYES_BELOW_M: f32 = 1.6;

fn wanted_names() -> impl Iterator<Item = &'static str> {
    WANTED.iter().filter_map(|path| path.rsplit('/').next()?.strip_suffix(".max.fbx"))
}

/// The clip's name, such as `f_wave_01`, if this file is one that we use.
pub fn wanted_name(path: &Path) -> Option<&'static str> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".max.fbx")?;
    wanted_names().find(|name| *name == stem)
}

/// A clip's FBX file as the library keeps it, known to load.
pub(super) fn convert(path: &Path) -> Result<Vec<u8>> {
    let convert = |bytes: &[u8]| -> Result<_> {
        let frames = capture::read(bytes)?;
        CapturedClip::new(&frames)?;
        Ok(serde_json::to_vec(&frames)?)
    };
    convert(&read(path)?).context("it is not the motion clip that its name says. Download it again")
}

/// What people's chests, arms and hands move by.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MotionSource {
    /// The program computes all motion. This needs no download.
    #[default]
    BuiltIn,
    /// People move by the motion capture clips of Microsoft Rocketbox, which `copresence cast fetch` downloads. Their
    /// legs, gaze and face still move by the built-in motion.
    Captured,
}

/// With no clips, all motion is procedural.
#[derive(Clone, Default)]
pub struct MotionSet {
    /// The women's, then the men's.
    clips: [Arc<Clips>; 2],
    /// For a scene that does not say.
    pub usual: MotionSource,
}

impl MotionSet {
    /// `asked` is the scene's `motion`.
    pub fn clips_for(&self, asked: Option<MotionSource>, character: &str, rig: &Rig) -> Arc<Clips> {
        match asked.unwrap_or(self.usual) {
            MotionSource::BuiltIn => Arc::default(),
            MotionSource::Captured => self.clips[usize::from(!is_woman(character, rig))].clone(),
        }
    }
}

/// A guess, from the name or else the height.
pub fn is_woman(character: &str, rig: &Rig) -> bool {
    let name = Path::new(character).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.contains("female") || (!name.contains("male") && rig.eye_height_m() < WOMENS_EYES_BELOW_M)
}

/// What a scene asks for under its key `motion`.
#[derive(Clone, Copy)]
pub struct MotionRequest<'a> {
    pub scene: &'a str,
    pub motion: Option<MotionSource>,
}

impl Library {
    /// The names of the clips that are installed.
    pub fn clips(&self) -> Vec<&'static str> {
        wanted_names()
            .filter(|name| self.copies.path(AssetKind::Motion, name).is_some() || self.clip_file(name).is_file())
            .collect()
    }

    pub fn motion_for(&self, scene: MotionRequest) -> Result<MotionSet> {
        Ok(self.motion_for_study([scene], None)?.0)
    }

    /// The clips that these scenes ask for, and their pins. A study under way keeps the motion that it began with.
    pub fn motion_for_study<'a>(
        &self,
        scenes: impl IntoIterator<Item = MotionRequest<'a>>,
        pinned: Option<&Pins>,
    ) -> Result<(MotionSet, Pins)> {
        let usual = match pinned.and_then(|pins| pins.get("motion set")) {
            Some(set) if set == "rocketbox" => MotionSource::Captured,
            Some(_) => MotionSource::BuiltIn,
            None => self.default_motion(),
        };
        let pin_name = |clip: &str| format!("clip {clip}");
        let mut clips = Vec::new();
        if let Some(scene) = scenes.into_iter().find(|scene| scene.motion.unwrap_or(usual) == MotionSource::Captured) {
            clips = self.clips();
            // In a study under way, the pins tell of the clips that are gone.
            let pinned = pinned.filter(|pins| wanted_names().any(|clip| pins.contains_key(&pin_name(clip))));
            clips.retain(|clip| pinned.is_none_or(|pins| pins.contains_key(&pin_name(clip))));
            ensure!(
                !clips.is_empty() || pinned.is_some(),
                "the scene `{}` is to move by captured clips, and none is imported. Run `copresence cast fetch`, or {}",
                scene.scene,
                if scene.motion.is_some() { "remove its `motion`" } else { "`copresence cast use built-in`" }
            );
        }
        let usual = if clips.is_empty() { MotionSource::BuiltIn } else { usual };
        let pin = |clip: &&str| Ok((pin_name(clip), fingerprint(&self.clip_bytes(clip)?)));
        let mut pins: Pins = clips.iter().map(pin).collect::<Result<_>>()?;
        pins.insert(
            "motion set".into(),
            if usual == MotionSource::Captured { "rocketbox" } else { "procedural" }.into(),
        );
        Ok((MotionSet { usual, ..self.motion_set(&clips)? }, pins))
    }

    pub fn clip_bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.copies.read(AssetKind::Motion, name)?.map_or_else(|| read(&self.clip_file(name)), Ok)
    }

    /// Each sex borrows from the other the clips that it lacks.
    pub fn motion_set(&self, names: &[&str]) -> Result<MotionSet> {
        let of_sex = |own: &str, other: &str| {
            let mut clips = Clips::default();
            for movement in wanted_names().filter_map(|name| name.strip_prefix(own)) {
                let choices = [own, other].map(|sex| format!("{sex}{movement}"));
                let Some(name) = choices.iter().find(|name| names.contains(&name.as_str())) else { continue };
                let take = self.take(name)?;
                match movement {
                    _ if movement.starts_with("idle") => clips.idle = Some(take.looped()),
                    _ if movement.starts_with("walk") => clips.walks.push(take.walk()),
                    _ if movement.starts_with("wave") => clips.wave = Some(take.wave()),
                    _ if movement.starts_with("gestic_listen") => clips.listen = Some(take.looped()),
                    _ => clips.talks.push(take.looped()),
                }
            }
            clips.walks.sort_by(|a, b| a.1.total_cmp(&b.1));
            anyhow::Ok(Arc::new(clips))
        };
        Ok(MotionSet { clips: [of_sex("f_", "m_")?, of_sex("m_", "f_")?], usual: MotionSource::Captured })
    }

    fn take(&self, name: &str) -> Result<CapturedClip> {
        let take = || CapturedClip::new(&serde_json::from_slice::<Vec<Vec<Vec3>>>(&self.clip_bytes(name)?)?);
        take().with_context(|| {
            format!("cannot use the motion clip `{}`. Import it again, or delete it", self.clip_file(name).display())
        })
    }

    pub(super) fn clip_file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.clip"))
    }
}
