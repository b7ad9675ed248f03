//! The recorded cast and motion, as far as the session's copies or this computer have them.

use assets::cast::Library;
use assets::cast::clips::MotionSet;
use base::console::warn;
use base::hash::Pins;
use scene::Scene;
use study::storage::TrialOrigin;

/// Whoever is not installed here is played by somebody who is.
pub fn available_cast(origin: &TrialOrigin, scene: &mut Scene, library: &Library) -> Vec<String> {
    let installed = library.default_cast();
    let mut cast = origin.cast.clone();
    if cast.len() != scene.agents.len() {
        cast = scene.casting(&installed, origin.seed);
    }
    let is_missing = |name: &str| library.bytes(name).is_err();
    let mut missing = Vec::new();
    let substitutes: Vec<_> = installed.iter().filter(|name| !is_missing(name)).collect();
    for (name, substitute) in
        cast.iter_mut().zip(substitutes.iter().copied().cycle()).filter(|(name, _)| is_missing(name))
    {
        missing.push(std::mem::replace(name, substitute.clone()));
    }
    if let Some(own) = scene.user.avatar.character(true).filter(|name| is_missing(name)) {
        missing.push(own.into());
        scene.user.avatar = Default::default();
    }
    missing.sort();
    missing.dedup();
    if !missing.is_empty() {
        warn(format!("others stand in for {}. `copresence cast import` adds characters", missing.join(", ")));
    }
    cast
}

/// The clips that the trial moved by, or else the built-in motion.
pub fn available_motion(origin: &TrialOrigin, scene: &Scene, library: &Library) -> MotionSet {
    match library.motion_for_study([scene.motion_request()], Some(&origin.pins)) {
        Ok((motion, pins)) => {
            let is_captured = |pins: &Pins| pins.get("motion set").is_some_and(|set| set == "rocketbox");
            if scene.motion.is_none() && is_captured(&origin.pins) && !is_captured(&pins) {
                warn("built-in motion stands in for the captured clips. `copresence cast fetch` gets them");
            }
            motion
        }
        Err(error) => {
            warn(format!("built-in motion stands in: {error}"));
            MotionSet::default()
        }
    }
}
