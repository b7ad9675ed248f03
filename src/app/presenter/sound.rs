//! Plays the scene that is shown, and tells the operator and the session's log whether it can be heard.

use audio::{Output, Soundscape, Speakers, Status};
use base::console;
use study::session::Session;

pub struct SoundOutput {
    pub speakers: Speakers,
    /// As of the latest scene that had sound.
    status: Option<Status>,
    /// What the session under way was last told.
    logged: Option<Status>,
    has_warned: bool,
}

impl SoundOutput {
    pub fn new(output: Output) -> Self {
        Self { speakers: Speakers::new(output), status: None, logged: None, has_warned: false }
    }

    /// Without a soundscape there is silence, and no need of a device.
    pub fn update(&mut self, soundscape: Option<Soundscape>, session: Option<&mut Session>) {
        if session.is_none() {
            self.logged = None;
        }
        let Some(soundscape) = soundscape else { return self.speakers.silence() };
        self.speakers.play(soundscape);
        self.status = self.speakers.status();
        if let Some(notice) = self.notice().filter(|_| !self.has_warned) {
            console::warn(notice);
            self.has_warned = true;
        }
        if let (Some(session), Some(status)) = (session.filter(|_| self.logged != self.status), &self.status) {
            match status {
                Status::Open(device) => session.log("runtime", "sound_on", device),
                Status::Muted => session.log("runtime", "sound_off", "muted"),
                Status::Failed(why) => session.log("runtime", "sound_off", why),
            }
            self.logged.clone_from(&self.status);
        }
    }

    pub fn notice(&self) -> Option<String> {
        let Some(Status::Failed(why)) = &self.status else { return None };
        Some(format!("the scene runs without sound, because {why}. `copresence sound` lists and tests the devices"))
    }
}
