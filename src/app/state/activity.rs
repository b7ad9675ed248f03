//! The things that can be going on, and what each has to show.

use super::free_scene::FreeScene;
use super::review::ReviewPlayer;
use super::session::ActiveSession;
use crate::demo::ActiveDemo;
use crate::overlay::participant;
use crate::replay::{Playback, Replay, ViewerTransform};
use crate::scene_view::SceneView;
use base::space::Pose;
use scene::mesh::Mesh;
use trial::Trial;

pub enum Activity {
    Lobby,
    Scene(FreeScene),
    Study(Box<ActiveSession>),
    Replay(Box<Replay>),
    Demo(Box<ActiveDemo>),
}

impl Activity {
    /// The trial that is being simulated, with its cast.
    pub fn trial(&self) -> Option<(&Trial, &[String])> {
        match self {
            Self::Lobby | Self::Replay(_) => None,
            Self::Scene(scene) => Some((&scene.trial, &scene.cast)),
            Self::Study(study) => study.session.active_trial().map(|live| (&live.trial, &live.cast[..])),
            Self::Demo(demo) => demo.trial(),
        }
    }

    fn review(&self) -> Option<&ReviewPlayer> {
        if let Self::Study(study) = self { study.review.as_ref() } else { None }
    }

    pub fn is_review(&self) -> bool {
        self.review().is_some()
    }

    /// The recording that is being shown: a replay, or a clip in a participant's review.
    pub fn playback(&self) -> Option<&Playback> {
        match self {
            Self::Replay(replay) => Some(&replay.playback),
            _ => Some(self.review()?.current()?.0),
        }
    }

    /// Changes whenever the same scene is begun again, or its viewer is put somewhere else in it.
    pub fn cuts(&self) -> u32 {
        match self {
            Self::Lobby => 0,
            Self::Scene(scene) => scene.restarts,
            Self::Study(_) => {
                self.review().and_then(ReviewPlayer::current).map_or(0, |(_, clip, _)| clip.showing as u32)
            }
            Self::Replay(replay) => replay.camera.blinks,
            Self::Demo(demo) => demo.phase_count,
        }
    }

    pub fn is_heard(&self) -> bool {
        match self {
            Self::Replay(replay) => replay.is_heard(),
            _ => self.review().is_none_or(ReviewPlayer::is_heard),
        }
    }

    /// Puts the recording's present moment into `scene_view`. None if no recording is being shown.
    pub fn show_recording(&mut self, scene_view: &mut SceneView, in_headset: bool) -> Option<ViewerTransform> {
        match self {
            Self::Replay(replay) => {
                replay.show(scene_view, in_headset);
                Some(replay.camera.viewer_transform)
            }
            Self::Study(study) => study.review.as_mut()?.show(scene_view),
            Self::Lobby | Self::Scene(_) | Self::Demo(_) => None,
        }
    }

    /// `eye` is in the scene.
    pub fn add_recording_marks(&self, mesh: &mut Mesh, eye: &Pose) {
        if let Self::Replay(replay) = self {
            replay.add_marks(mesh, eye);
        } else if let Some(playback) = self.playback() {
            participant::add_ring(mesh, &playback.user);
        }
    }
}
