//! The director's side of a recording that is on stage: a replay, or a clip in a participant's review.

use super::recall::Recall;
use super::{Activity, AppState};
use crate::replay::{Carriage, Playback, add_ring};
use crate::stage::SceneView;
use base::space::Pose;
use scene::mesh::Mesh;

impl AppState {
    fn recall(&self) -> Option<&Recall> {
        if let Activity::Study(sitting) = &self.activity { sitting.recall.as_ref() } else { None }
    }

    pub(super) fn playback(&self) -> Option<&Playback> {
        self.replay().map(|replay| &replay.playback).or_else(|| Some(self.recall()?.showing()?.0))
    }

    /// Changes whenever the viewer is put somewhere else in it.
    pub(super) fn blinks(&self) -> u32 {
        let clip = self.recall().and_then(Recall::showing).map(|(_, clip, _)| clip.showing as u32);
        self.replay().map(|replay| replay.camera.blinks).or(clip).unwrap_or(0)
    }

    /// Returns what takes the room into the scene, or none if no recording is shown.
    pub fn stage_recording(&mut self, stage: &mut SceneView) -> Option<Carriage> {
        match &mut self.activity {
            _ if self.room_check.is_some() => None,
            Activity::Replay(replay) => (replay.stage(stage, self.room.is_real), Some(replay.camera.carriage)).1,
            Activity::Study(sitting) => sitting.recall.as_mut()?.stage(stage),
            Activity::Lobby | Activity::Scene { .. } => None,
        }
    }

    /// `eye` is in the scene.
    pub fn mark_recording(&self, mesh: &mut Mesh, eye: &Pose) {
        if self.room_check.is_some() {
            return;
        }
        self.replay().inspect(|replay| replay.add_marks(mesh, eye));
        if let Some((playback, ..)) = self.recall().and_then(Recall::showing) {
            add_ring(mesh, &playback.user);
        }
    }

    /// None in a review, where the dog's words would give its guess away.
    pub fn captions(&self) -> Option<String> {
        self.scene().0.filter(|_| self.recall().is_none())?.0.captions()
    }

    pub fn is_heard(&self) -> bool {
        self.replay().is_none_or(|replay| replay.is_heard()) && self.recall().is_none_or(Recall::is_heard)
    }
}
