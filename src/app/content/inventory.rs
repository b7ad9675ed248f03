//! All that shapes what a study's participants meet: what is pinned, and what their sessions keep copies of.

use anyhow::Result;

use assets::cast::Library;
use assets::cast::clips::MotionSet;
use assets::source::{Asset, AssetKind};
use base::hash::Pins;
use study::Study;
use study::storage::{StudyFolder, pins};

pub struct StudyAssets {
    /// For the scenes that name none.
    pub cast: Vec<String>,
    pub motion: MotionSet,
    pub pins: Pins,
    pub assets: Vec<Asset>,
}

/// Returns the cast for scenes that name none, and every character that may appear.
pub fn characters(study: &Study, library: &Library) -> Result<(Vec<String>, Vec<Asset>)> {
    let cast = if study.cast.is_empty() { library.default_cast() } else { study.cast.clone() };
    let assets = study.character_labels(&cast).into_iter().map(|(name, label)| library.asset(&name, &label));
    Ok((cast, assets.collect::<Result<_>>()?))
}

impl StudyAssets {
    pub fn of(
        study: &Study,
        library: &Library,
        folder: &StudyFolder,
        gaze_source: &str,
        simulated: bool,
    ) -> Result<Self> {
        let (cast, mut assets) = characters(study, library)?;
        let mut pins = pins::of_study(study, gaze_source);
        pins.extend(assets.iter().map(|asset| (format!("character {}", asset.name), asset.fingerprint.clone())));
        pins.insert(pins::PROGRAM.into(), pins::of_program()?);
        let scenes = || study.scenes().map(|(scene, _)| &**scene);
        let (motion, motion_pins) = library
            .motion_for_study(scenes().map(|scene| scene.motion_request()), folder.pinned(simulated)?.as_ref())?;
        for clip in motion_pins.keys().filter_map(|name| name.strip_prefix("clip ")) {
            let library = library.clone();
            let name = clip.to_owned();
            assets.push(Asset::new(AssetKind::Motion, clip, "clip", move || library.clip_bytes(&name))?);
        }
        pins.extend(motion_pins);
        for scene in scenes() {
            assets.extend(scene.assets()?);
        }
        Ok(Self { cast, motion, pins, assets })
    }
}
