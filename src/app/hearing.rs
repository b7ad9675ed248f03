//! Opens the microphone while the state wants it, and tells the state what is heard.

use crate::content::Listening;
use crate::presenter::SoundOutput;
use crate::state::AppState;
use crate::ui::Alert;
use audio::{Input, Microphone, Status};
use base::console;
use recognition::{Listener, Situation};
use scene::repertoire::Heard;
use study::session::MicrophoneState;

/// A sentence may still be in the room, or in what is being recognised, this long after it was said.
const ECHO_S: f64 = 3.0;

struct OpenMicrophone {
    microphone: Microphone,
    listener: Listener,
    is_speaking: bool,
    /// The agents' latest sentences, each with when it was last being said.
    overheard: Vec<(String, f64)>,
}

pub struct Hearing {
    input: Input,
    open: Option<OpenMicrophone>,
    /// As of the latest frame. None while the microphone is not wanted.
    status: Option<Status>,
    alert: Option<Alert>,
}

impl Hearing {
    pub fn new(input: Input) -> Self {
        Self { input, open: None, status: None, alert: None }
    }

    /// One frame, after the state's.
    pub fn update(&mut self, state: &mut AppState, sound: &SoundOutput) {
        let status = match &state.listening {
            Listening::Ready(interpreter) if state.wants_microphone() => {
                let open = self.open.get_or_insert_with(|| OpenMicrophone {
                    microphone: Microphone::open(self.input.clone()),
                    listener: Listener::start(interpreter.clone()),
                    is_speaking: false,
                    overheard: Vec::new(),
                });
                open.listen(state, sound.speakers.take_played());
                open.microphone.status()
            }
            Listening::Unable(why) if state.wants_microphone() => Some(Status::Failed(why.clone())),
            _ => {
                if self.open.take().is_some() {
                    sound.speakers.forget_played();
                    state.hear(Heard::VoiceEnds);
                }
                None
            }
        };
        let open = self.open.as_ref().filter(|_| !matches!(status, Some(Status::Failed(_))));
        state.microphone_hears_speech = open.map(|open| open.is_speaking);
        if let Some(session) = state.session_mut() {
            session.report_microphone(match status {
                Some(Status::Failed(_)) => MicrophoneState::Lost,
                None if open.is_some() => MicrophoneState::Opening,
                _ => MicrophoneState::Ready,
            });
        }
        if status != self.status {
            self.announce(&status, state);
            self.status = status;
        }
    }

    fn announce(&mut self, status: &Option<Status>, state: &mut AppState) {
        let (kind, detail) = match status {
            Some(Status::Open(device)) => ("microphone_on", &device[..]),
            Some(Status::Failed(why)) => ("microphone_off", &why[..]),
            _ => ("microphone_off", ""),
        };
        let alert = match (status, state.session()) {
            (Some(Status::Failed(why)), Some(_)) => {
                Some(Alert::error(format!("the session waits for its microphone: {why}")))
            }
            (Some(Status::Failed(why)), None) => {
                Some(Alert::warning(format!("nobody is heard, and the guide takes questions from its menu: {why}")))
            }
            // The operator of a demo looks at the desk long after its stop.
            (None, None) => self.alert.clone(),
            _ => None,
        };
        if let Some(alert) = alert.as_ref().filter(|_| alert != self.alert) {
            console::warn(&alert.text);
        }
        self.alert = alert;
        if let Some(session) = state.session_mut().filter(|session| session.status().is_none()) {
            session.log("runtime", kind, detail);
        }
    }

    pub fn alert(&self) -> Option<Alert> {
        self.alert.clone()
    }
}

impl OpenMicrophone {
    fn listen(&mut self, state: &mut AppState, played: Vec<f32>) {
        let captured = self.microphone.take();
        state.keep_voice(&captured);
        let situation = self.situation(state);
        for heard in self.listener.listen(captured, played, situation) {
            if matches!(heard, Heard::VoiceStarts | Heard::VoiceEnds) {
                self.is_speaking = heard == Heard::VoiceStarts;
            }
            state.hear(heard);
        }
        // A trial may have begun or gone on in the middle of the speech, and a lost microphone never tells its end.
        let is_open = matches!(self.microphone.status(), Some(Status::Open(_)));
        state.hear(if self.is_speaking && is_open { Heard::VoiceStarts } else { Heard::VoiceEnds });
    }

    fn situation(&mut self, state: &AppState) -> Situation {
        let Some(trial) = state.trial() else { return Situation::default() };
        let (now, time_s) = (&trial.simulation, state.time_s());
        match (now.sentence(), self.overheard.last_mut()) {
            (Some(sentence), Some((latest, said_s))) if sentence == latest => *said_s = time_s,
            (sentence, _) => self.overheard.extend(sentence.map(|sentence| (sentence.into(), time_s))),
        }
        self.overheard.retain(|(_, said_s)| self.is_speaking || time_s - said_s < ECHO_S);
        let dialogue = now.dialogue.unwrap_or_default();
        Situation {
            scene: now.scene.clone(),
            exhibit: dialogue.exhibit,
            is_for_guide: dialogue.is_addressed,
            overheard: self.overheard.iter().map(|(sentence, _)| sentence.clone()).collect(),
        }
    }
}
