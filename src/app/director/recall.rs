//! Shows a participant the clips that their review asks about, from the trial's own files.

use std::path::Path;

use anyhow::Result;

use crate::loading::Loading;
use crate::replay::{Carriage, Playback};
use crate::stage::SceneView;
use base::space::Pose;
use study::session::{Clip, Rerun, Session};
use study::storage::read_recording;

/// A clip stands still for this long, while the lights come up and the participant finds their bearings.
const SETTLING_S: f64 = 1.2;

pub struct Recall {
    /// The trial's folder in its session.
    trial: String,
    loading: Option<Loading<Playback>>,
    playback: Option<Result<Playback>>,
    clip: Option<Clip>,
    played_s: f64,
    carriage: Carriage,
}

impl Recall {
    fn new(rerun: &Rerun, folder: &Path, eye_height_m: Option<f64>) -> Self {
        let (scene, seed, folder) = (rerun.scene.clone(), rerun.start.seed, folder.join(&rerun.start.folder));
        let cast = scene.casting(rerun.cast, seed);
        let load = move || Ok(Playback::new(read_recording(&folder, &scene)?, scene, seed, cast, eye_height_m));
        Self {
            trial: rerun.start.folder.clone(),
            loading: Some(Loading::start(load)),
            playback: None,
            clip: None,
            played_s: 0.0,
            carriage: Carriage::default(),
        }
    }

    /// None outside a review. `folder` is the session's, and `head` is in the room's frame.
    pub fn follow(before: Option<Self>, session: &mut Session, folder: &Path, head: &Pose, dt_s: f64) -> Option<Self> {
        let rerun = session.rerun()?;
        let before = before.filter(|before| before.trial == rerun.start.folder);
        let mut recall = before.unwrap_or_else(|| Self::new(&rerun, folder, session.progress.eye_height_m));
        recall.playback = Loading::take(&mut recall.loading).or(recall.playback);
        let (Some(Ok(playback)), Some(clip)) = (&mut recall.playback, rerun.clip) else { return Some(recall) };
        if recall.clip.as_ref().is_none_or(|shown| shown.showing != clip.showing) {
            (recall.carriage, recall.played_s) = (Carriage::standing(head, &playback.vantage(&clip), 1.0), -SETTLING_S);
        } else if clip.runs {
            // A stall must not swallow the reaction.
            recall.played_s += dt_s.min(0.25);
        }
        if clip.span_s.start + recall.played_s >= clip.span_s.end {
            session.finish_clip();
        }
        recall.clip = Some(clip);
        Some(recall)
    }

    /// With the clip and the moment that are due. None before the first clip.
    pub fn showing(&self) -> Option<(&Playback, &Clip, f64)> {
        let (playback, clip) = (self.playback.as_ref()?.as_ref().ok()?, self.clip.as_ref()?);
        Some((playback, clip, (clip.span_s.start + self.played_s.max(0.0)).min(clip.span_s.end)))
    }

    pub fn stage(&mut self, stage: &mut SceneView) -> Option<Carriage> {
        let (.., time_s) = self.showing()?;
        self.playback.as_mut()?.as_mut().ok()?.stage(stage, time_s, true);
        Some(self.carriage)
    }

    pub fn is_heard(&self) -> bool {
        self.played_s > 0.0 && self.clip.as_ref().is_some_and(|clip| clip.runs)
    }

    pub fn trouble(&self) -> Option<String> {
        let error = self.playback.as_ref()?.as_ref().err()?;
        Some(format!("the game cannot be shown again: {error:#}. Put that right and resume, or skip the review"))
    }
}
