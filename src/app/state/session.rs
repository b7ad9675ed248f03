//! A session under way, joined to its recorder and the terminal.

use anyhow::Result;

use super::review::ReviewPlayer;
use super::room::Room;
use crate::lsl::Streams;
use crate::process::log_file;
use crate::ui::Alert;
use base::console;
use base::input::UserInput;
use base::space::Pose;
use study::format::Status;
use study::session::{Session, SessionCommand};
use study::storage::{Recorder, SaveStatus};

const NO_RECORDER: &str = "no LSL recorder is listening. The markers wait for one";

pub struct ActiveSession {
    pub session: Session,
    pub review: Option<ReviewPlayer>,
    recorder: Recorder,
    streams: Option<Box<Streams>>,
    report: SaveStatus,
    /// The session's clock at its first tick here.
    began_s: f64,
    announced: (usize, String),
    announced_s: f64,
    awaits_trial: bool,
}

impl ActiveSession {
    /// How long the last page stays up.
    const GOODBYE_S: f64 = 4.0;

    pub fn new((session, recorder): (Session, Recorder), streams: Option<Box<Streams>>) -> Self {
        let began_s = session.now_s();
        log_file::redact(&session.progress.header.participant);
        let unheard = streams.as_ref().map(|_| NO_RECORDER.into());
        for warning in session.study.warnings.iter().cloned().chain(session.eye_warning()).chain(unheard) {
            console::warn(warning);
        }
        Self {
            session,
            review: None,
            recorder,
            streams,
            report: SaveStatus::default(),
            began_s,
            announced: Default::default(),
            announced_s: began_s,
            awaits_trial: false,
        }
    }

    /// Call it before `advance`. The frame at `frame_s` on the clock of the ticks will be shown in `shown_in_s`.
    pub fn align_clocks(&mut self, frame_s: f64, shown_in_s: f64) {
        if let Some(streams) = &mut self.streams {
            streams.align(self.began_s + frame_s - shown_in_s, &mut self.session);
        }
    }

    /// The last of `samples` was heard at `heard_s` on the clock of the ticks.
    pub fn keep_voice(&mut self, heard_s: f64, samples: &[f32]) {
        self.session.keep_voice(self.began_s + heard_s, samples);
    }

    pub fn has_lsl_recorder(&self) -> bool {
        self.streams.as_ref().is_some_and(|streams| streams.is_heard)
    }

    fn exchange(&mut self) -> SaveStatus {
        self.recorder.exchange_with(&mut self.session, |output| {
            if let Some(streams) = &mut self.streams {
                streams.send(output);
            }
        })
    }

    /// Returns whether a trial has just begun to wait for its start.
    pub fn advance(&mut self, ticks: impl Iterator<Item = (f64, UserInput)>, missed_frames: u64) -> bool {
        self.session.count_missed_frames(missed_frames);
        for (time_s, input) in ticks {
            self.session.tick(self.began_s + time_s, &input);
        }
        self.save();
        let waited = std::mem::replace(&mut self.awaits_trial, self.session.awaits_trial());
        !waited && self.awaits_trial
    }

    fn save(&mut self) {
        let before = self.alerts();
        self.report = self.exchange();
        for alert in self.alerts() {
            if !before.contains(&alert) {
                console::warn(alert.text);
            }
        }
        let state = self.session.describe();
        if state != self.announced {
            let tasks = self.session.plan.tasks.len();
            console::say(format!("[{}/{tasks}] {}", tasks.min(state.0 + 1), state.1));
            self.announced = state;
            self.announced_s = self.session.now_s();
        }
    }

    /// Plays the clips of a review, if one is under way. `head` is in the room's frame.
    pub fn update_review(&mut self, head: &Pose, dt_s: f64) {
        let had_failed = self.review_error().is_some();
        self.review = ReviewPlayer::update(self.review.take(), &mut self.session, &self.recorder.folder, head, dt_s);
        if !had_failed && let Some(error) = self.review_error() {
            console::warn(error);
        }
    }

    fn review_error(&self) -> Option<String> {
        self.review.as_ref()?.error()
    }

    /// `cause` is how it showed that the play area had moved.
    pub fn resume_after_room_check(&mut self, cause: &'static str, room: &Room) {
        self.session.go_on_after_room_check(cause);
        // The operator decides whether a walk that no longer fits goes on.
        if room.play_area().is_some() && room.caution().is_some() {
            self.session.command(SessionCommand::Pause);
        }
    }

    pub fn alerts(&self) -> Vec<Alert> {
        let mut alerts = Vec::new();
        if let Some(why) = &self.report.trouble {
            alerts.push(Alert::error(format!("the session waits until it can save again: {why}")));
        }
        if self.session.status() == Some(Status::Stopped) {
            alerts.push(Alert::error(
                "an answer has stopped the session. See to the participant, and debrief them yourself",
            ));
        }
        alerts.extend(self.review_error().map(Alert::error));
        alerts.extend(self.report.warning.iter().chain(&self.session.study.warnings).map(Alert::warning));
        alerts.extend(self.session.eye_warning().into_iter().chain(self.session.frame_warning()).map(Alert::warning));
        if self.streams.is_some() && !self.has_lsl_recorder() {
            alerts.push(Alert::warning(NO_RECORDER));
        }
        alerts
    }

    /// Whether the session has ended, and its last page has been up for long enough.
    pub fn has_said_goodbye(&self) -> bool {
        self.session.status().is_some() && self.session.now_s() - self.announced_s >= Self::GOODBYE_S
    }

    /// It waits for the disk.
    pub fn finish(mut self, reason: &str) -> Result<()> {
        self.session.interrupt(reason);
        self.exchange();
        if let Some(streams) = self.streams.take() {
            streams.close();
        }
        if let Some(warning) = self.recorder.finish()? {
            console::warn(warning);
        }
        let folder = self.recorder.folder.display();
        console::say(match self.session.progress.status {
            _ if !self.recorder.folder.exists() => "Without consent, nothing was kept.".into(),
            Some(_) => format!("Saved in {folder}"),
            None => format!("Saved so far in {folder}. The same id can resume."),
        });
        Ok(())
    }
}
