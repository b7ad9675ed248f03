//! When the microphone is wanted, and where what it hears goes.

use super::{Activity, AppState};
use scene::repertoire::Heard;
use study::Wording;
use trial::Trial;

impl AppState {
    pub fn wants_microphone(&self) -> bool {
        let can_be_addressed =
            self.scene_in_full == self.scene_key() && self.trial().is_some_and(|it| it.simulation.scene.listens());
        match &self.activity {
            Activity::Study(study) => study.session.wants_microphone(),
            Activity::Scene(_) => can_be_addressed,
            Activity::Demo(demo) => {
                can_be_addressed && demo.has_visitor() && demo.tour.stop().is_some_and(|stop| stop.microphone)
            }
            Activity::Lobby | Activity::Replay(_) => false,
        }
    }

    /// The trial that the user can act on now.
    fn live_trial(&mut self) -> Option<&mut Trial> {
        match &mut self.activity {
            Activity::Study(study) => study.session.live_trial(),
            Activity::Scene(scene) => Some(&mut scene.trial),
            Activity::Demo(demo) => demo.trial_mut(),
            Activity::Lobby | Activity::Replay(_) => None,
        }
    }

    pub fn hear(&mut self, heard: Heard) {
        if let Some(trial) = self.live_trial() {
            trial.asking.hear(heard, &trial.simulation);
        }
    }

    /// The microphone's samples, up to this moment.
    pub fn keep_voice(&mut self, samples: &[f32]) {
        if let Activity::Study(study) = &mut self.activity {
            study.keep_voice(self.clock.frame_s() - self.shown_in_s, samples);
        }
    }

    /// Tells how to ask, while the guide invites a question.
    pub(super) fn invitation(&self) -> Option<String> {
        let trial = self.trial().filter(|trial| trial.placing.is_none() && !self.hides_scene())?;
        trial.simulation.dialogue.filter(|dialogue| dialogue.invites)?;
        let wording = self.session().map_or_else(Wording::default, |session| session.study.wording.clone());
        Some(if self.microphone_hears_speech.is_some() { wording.ask_aloud } else { wording.ask_by_menu })
    }
}
