//! A session's use of the microphone.

use super::{Phase, Session, SessionOutput};
use crate::file::MicrophoneUse;
use trial::Trial;

/// How the microphone is doing, when the session wants it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MicrophoneState {
    #[default]
    Ready,
    /// No trial begins yet.
    Opening,
    /// The session waits, as its trial would else go on unheard.
    Lost,
}

impl Session {
    /// From the start tile of a trial that has a use for it, and so never before consent.
    pub fn wants_microphone(&self) -> bool {
        self.active_trial().is_some_and(|active| match self.study.microphone {
            MicrophoneUse::Off => false,
            MicrophoneUse::Listen => active.trial.simulation.scene.listens(),
            MicrophoneUse::Record => true,
        })
    }

    pub fn report_microphone(&mut self, state: MicrophoneState) {
        self.microphone = state;
    }

    /// None in a pause, when the participant may be talking to the operator.
    pub fn live_trial(&mut self) -> Option<&mut Trial> {
        let is_live = self.after_save.is_none() && !self.is_held() && self.input.focused;
        match &mut self.phase {
            Phase::Running(active) if is_live => Some(&mut active.trial),
            _ => None,
        }
    }

    /// The last of `samples` was heard at `session_s`. They are dropped unless the study records.
    pub fn keep_voice(&mut self, session_s: f64, samples: &[f32]) {
        if self.study.microphone == MicrophoneUse::Record && !samples.is_empty() && self.live_trial().is_some() {
            self.outbox.push(SessionOutput::Voice { session_s, samples: samples.into() });
        }
    }
}
